import pytest

from tomn import Timex
from tomn.evaluation.scores import Tally, score


def timex(start, end, value="2020", kind="DATE"):
    return Timex("t", start, end, "x" * (end - start), kind, value)


def test_each_measure_counts_what_tempeval_counts():
    gold = [timex(0, 4), timex(10, 20), timex(30, 34), timex(40, 44)]
    found = [timex(0, 4, "2021"), timex(12, 20), timex(22, 24), timex(40, 44, kind="TIME"), timex(50, 54)]
    scores = score([(gold, found)])
    assert scores == {
        "strict": Tally(2, 5, 4),
        "relaxed": Tally(3, 5, 4),
        "type": Tally(2, 5, 4),
        "value": Tally(2, 5, 4),
    }
    assert (scores["relaxed"].precision, scores["relaxed"].recall) == (60, 75)
    assert scores["relaxed"].f1 == pytest.approx(200 / 3)


def test_a_mention_matches_only_once():
    assert score([([timex(0, 9)], [timex(0, 4), timex(5, 9)])])["relaxed"] == Tally(1, 2, 1)
    assert score([([timex(0, 4), timex(5, 9)], [timex(0, 9)])])["relaxed"] == Tally(1, 1, 2)


def test_a_gold_mention_with_no_value_is_left_out_of_the_value_score():
    assert score([([timex(0, 4, None), timex(5, 9)], [timex(0, 4), timex(5, 9)])])["value"] == Tally(1, 1, 1)


def test_empty_timexes_count_only_if_the_gold_has_them():
    found = [timex(0, 4), timex(4, 4)]
    assert score([([timex(0, 4)], found)])["strict"] == Tally(1, 1, 1)
    assert score([(found, found)])["strict"] == Tally(2, 2, 2)
