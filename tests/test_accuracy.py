"""Floors under the figures in docs/results.md. These read scores only, never the test sets' errors."""

import pytest

import tomn
from tomn.engine import load_model
from tomn.evaluation.outcomes import outcomes_of, totals
from tomn.evaluation.scores import score
from tomn.evaluation.timelines import score_timelines
from tomn.events.model import event_model
from tomn.training.corpus import load_corpus
from tomn.training.stories import load_stories
from tomn.training.train import train


def scores_on(tagger, folder):
    documents = load_corpus(str(folder)).documents
    return score(zip((document.timexes for document in documents), tagger.pipe(documents), strict=True))


@pytest.mark.parametrize(
    ("name", "strict", "value"),
    [("te3-platinum", 81, 79), ("wikiwars/test", 90, 89), ("tweets/test", 94, 90)],
)
def test_the_bundled_model(public_corpora, name, strict, value):
    scores = scores_on(tomn.Tagger(), public_corpora / name)
    assert scores["strict"].f1 >= strict
    assert scores["value"].f1 >= value


def test_a_model_trained_on_timebank_and_aquaint(public_corpora):
    model = train([load_corpus(str(public_corpora / name)) for name in ("timebank", "aquaint")])
    assert scores_on(tomn.Tagger(model=model), public_corpora / "te3-platinum")["strict"].f1 >= 80


@pytest.mark.parametrize(("name", "strict", "value"), [("commands-test", 95, 94), ("sgd/test", 98, 99)])
def test_the_bundled_model_on_commands(public_corpora, monkeypatch, name, strict, value):
    monkeypatch.setenv("TOMN_CORPORA", str(public_corpora))
    scores = totals(outcomes_of(load_model(None), load_corpus(name).documents))
    assert scores["strict"].f1 >= strict
    assert scores["value"].f1 >= value


def test_the_bundled_event_model(public_corpora, monkeypatch):
    monkeypatch.setenv("TOMN_CORPORA", str(public_corpora))
    frame = score_timelines(load_stories("matres", "test").documents, event_model("bundled").scorer, tomn.Tagger())
    scores = frame.set_index("measure")["f1"]
    assert scores["events"] >= 83
    assert scores["event-event, gold events"] >= 73
    assert scores["event-event, own events"] >= 58
    assert scores["event-time, gold events, accuracy"] >= 88
    assert scores["event-time, own events, accuracy"] >= 72
