from dataclasses import replace

import pytest

import tomn
from tomn import Document, Timex
from tomn.engine import load_model
from tomn.evaluation.values import on_gold_mentions
from tomn.learn.fit_ranker import Option, fit_ranker
from tomn.learn.ranker import RankerWeights
from tomn.training.adapt import adapt
from tomn.training.corpus import Corpus, load_corpus
from tomn.training.settings import PROFILES
from tomn.training.train import train


def rota(number, count=1):
    """In this office's notes, a weekday with no verb is the one to come."""
    text = f"Rota {number}: Monday. " * count
    starts = [index for index in range(len(text)) if text.startswith("Monday", index)]
    timexes = tuple(Timex("t", start, start + 6, "Monday", "DATE", "2024-03-18") for start in starts)
    return Document(text, number, "2024-03-14", "office", timexes=timexes)


def monday(model):
    return tomn.tag("Rota 7: Monday.", "2024-03-14", model=model)[0].value


def test_the_derivation_is_latent():
    """Two options give the right answer, and the one that the other choices explain gets the weight."""
    either = [Option(0.0, [("a", "x")], True), Option(0.0, [("b", "x")], True), Option(0.0, [("c", "x")], False)]
    only = [Option(0.0, [("a", "x")], True), Option(0.0, [("b", "x")], False)]
    pairs = fit_ranker([either] * 20 + [only] * 20, RankerWeights(), 0.5).pairs
    assert pairs["a"]["x"] > 0 > pairs["b"]["x"]
    assert pairs["c"]["x"] < 0


def test_gold_values_teach_the_ranker_and_a_few_leave_the_bases_alone():
    base = load_model(None)
    few = adapt(base, [Corpus("few", [rota(number) for number in range(10)])])
    assert few.rankers["office"] == base.rankers["news"]
    assert monday(few) == "2024-03-11"
    many = Corpus("many", [rota(number) for number in range(80)])
    assert monday(adapt(base, [many])) == monday(train([many])) == "2024-03-18"


def test_a_weight_whose_feature_is_gone_is_ignored():
    base = load_model(None)
    ranker = replace(base.rankers["news"], pairs={**base.rankers["news"].pairs, "gone": {"always": 99.0}})
    assert monday(replace(base, rankers={"news": ranker})) == monday(base)


@pytest.mark.parametrize("group", ["tense", "story"])
def test_values_suffer_without_tense_and_without_earlier_times(group):
    documents = load_corpus("sample").documents
    whole = on_gold_mentions(train([load_corpus("everyday")]), documents)
    less = on_gold_mentions(train([load_corpus("everyday")], PROFILES["default"].less(group)), documents)
    assert less.accuracy + 3 < whole.accuracy <= whole.oracle == 100


def test_an_aside_does_not_derail_the_story():
    text = "Congress voted on 7 August 1964. A report declassified in 2005 showed no attack on 4 August."
    timexes = tomn.tag(text, "2009-12-19", domain="narrative")
    assert (timexes[-1].value, timexes[-1].anchor_id) == ("1964-08-04", "t1")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("They left a week after tomorrow.", ["2024-03-21"]),
        ("It fell two days before Christmas last year.", ["2023-12-23"]),
        ("Sales fell in the third quarter of fiscal 1984.", ["1984-Q3"]),
        ("They struck in the early morning hours of 1 November 1954.", ["1954-11-01TMO"]),
        ("He resigned three days before the vote.", ["P3D"]),
        ("It ran from 1 June 2023 - 30 June 2023.", ["2023-06-01", "2023-06-30"]),
        ("The war lasted from 18 August - 15 September 1951.", ["1951-08-18", "1951-09-15"]),
    ],
)
def test_a_phrase_is_read_whole_and_no_further(text, expected):
    assert [timex.value for timex in tomn.tag(text, "2024-03-13") if timex.text] == expected


def test_an_explanation_shows_each_stage(run):
    explanation = tomn.explain("We will leave on Friday.", "2024-03-13")
    assert [(one.text, one.lexicon_class, one.label) for one in explanation.windows[0]][-2] == (
        "Friday",
        "weekday",
        "T",
    )
    (mention,) = explanation.mentions
    assert mention.timex == tomn.tag("We will leave on Friday.", "2024-03-13")[0]
    assert mention.tense == "future (will)"
    best = mention.candidates[0]
    assert (best.value, best.parse, best.anchor) == ("2024-03-15", "some week > day 5", "reference 2024-03-13")
    assert sum(one.probability for one in mention.candidates) == pytest.approx(1)
    done = run("tomn", "explain", "We will leave on Friday.", "--reference-time", "2024-03-13")
    assert done.stdout == f"{explanation}\n"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("They crossed on 24 June 1812. The emperor, who had been crowned in 1804, left on 19 October.", "1812-10-19"),
        ("They crossed on 24 June 1812. In 1830 the town rose, and on 19 October it fell.", "1830-10-19"),
        ("She married on 26 July 1895. A daughter was born two years later, in September.", "1897-09"),
    ],
)
def test_a_year_moves_the_story_unless_it_is_named_in_passing(text, value):
    assert tomn.tag(text, domain="narrative")[-1].value == value
