import json
import random

import pytest

import tomn
from tomn.document import Document, Event, Relation
from tomn.evaluation.timelines import score_timelines
from tomn.events.model import event_model
from tomn.training.stories import load_stories

VERBS = ["packed", "called", "walked", "signed", "cooked", "landed", "waited", "voted"]
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


@pytest.fixture
def corpus(tmp_path):
    """A made-up convention that no other model has: "but" puts the second event first."""
    chance, lines = random.Random(0), []
    for number in range(120):
        (first, second), joint = chance.sample(VERBS, 2), chance.choice(["and", "but"])
        lines.append(
            {
                "id": number,
                "text": f"She {first} {joint} he {second}.",
                "timexes": [],
                "events": [
                    {"start": 4, "end": 4 + len(first)},
                    {"start": 12 + len(first), "end": 12 + len(first + second)},
                ],
                "relations": [{"source": "e1", "target": "e2", "relation": "before" if joint == "and" else "after"}],
            }
        )
    (tmp_path / "own.jsonl").write_text("\n".join(map(json.dumps, lines)))
    return tmp_path / "own.jsonl"


def assert_has_learned(model):
    assert [one.text for one in tomn.timeline("She voted but he cooked.", model=model)] == ["cooked", "voted"]
    assert [one.text for one in tomn.timeline("She voted and he cooked.", model=model)] == ["voted", "cooked"]


def test_a_small_model_learns_a_corpus_and_is_refused_elsewhere(run, corpus, tmp_path):
    done = run("tomn-train", corpus, "--task", "timeline", "-o", "own.tomn")
    assert "not trained on" in done.stdout, done.stderr
    assert_has_learned(tmp_path / "own.tomn")
    assert "trained on" in run("tomn", "eval", "timeline", corpus, "--model", "own.tomn").stderr
    assert "Corpus own.jsonl" in run("tomn", "model", "own.tomn").stdout
    with pytest.raises(tomn.ModelError, match="tomn timeline"):
        tomn.tag("today", model=tmp_path / "own.tomn")
    (tmp_path / "cut.tomn").write_bytes((tmp_path / "own.tomn").read_bytes()[:-40])
    with pytest.raises(tomn.ModelError, match=r"cut\.tomn is damaged"):
        tomn.timeline("We met.", model=tmp_path / "cut.tomn")


def test_a_neural_model_learns_a_corpus(run, corpus, tmp_path):
    pytest.importorskip("transformers", reason="needs the extra 'neural'")
    done = run(
        "tomn-train",
        corpus,
        "--task",
        "timeline",
        "--encoder",
        ENCODER,
        "--epochs",
        2,
        "-o",
        "own.tomn",
        XDG_CACHE_HOME=None,
    )
    assert done.returncode == 0, done.stderr
    assert_has_learned(tmp_path / "own.tomn")
    assert (tmp_path / "own.tomn").stat().st_size < 2_000_000


def test_the_bundled_adapter_fits_its_encoder():
    pytest.importorskip("transformers", reason="needs the extra 'neural'")
    text = "The police said that a car had exploded. " + "x" * 5000 + " " + "語" * 3000
    assert [one.text for one in tomn.timeline(text, model="neural")] == ["exploded", "said"]


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["sample", "--task", "timeline"], 1, '"events"'),
        (["sample", "--task", "timeline", "--scheme", "bio"], 2, "--scheme is for --task tagger"),
        (["sample", "--task", "timeline", "--epochs", "2"], 2, "--encoder"),
    ],
)
def test_a_wrong_call_names_its_cause(run, tmp_path, arguments, status, cause):
    done = run("tomn-train", *arguments, "-o", "own.tomn")
    assert (done.returncode, cause in done.stderr, (tmp_path / "own.tomn").exists()) == (status, True, False)


def test_vague_counts_as_no_relation_and_is_forgiven_when_relaxed():
    text = "She packed, and then she left, and then she landed."
    events = tuple(
        Event(verb, text.index(verb), text.index(verb) + len(verb), verb) for verb in ("packed", "left", "landed")
    )
    gold = (
        Relation("packed", "left", "before"),
        Relation("landed", "left", "before"),
        Relation("packed", "landed", "vague"),
    )
    frame = score_timelines(
        [Document(text, timexes=(), events=events, relations=gold)], event_model("bundled").scorer, tomn.Tagger()
    )
    scores = frame.set_index("measure").round(1)
    assert scores.loc["event-event, gold events"].tolist() == [2, 33.3, 50.0, 40.0]
    assert scores.loc["event-event, gold events, relaxed"].tolist() == [2, 50.0, 50.0, 50.0]


def test_matres_joins_its_timeml(public_corpora, monkeypatch):
    monkeypatch.setenv("TOMN_CORPORA", str(public_corpora))
    for use, count in (("train", 6336 + 6404 - 4), ("test", 837)):
        pairs = 0
        for document in load_stories("matres", use).documents:
            eids = {event.eid for event in document.events}
            pairs += sum({one.source, one.target} <= eids for one in document.relations)
        assert pairs == count
