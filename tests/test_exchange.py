"""Snips JSON, SGD, TimeML with empty tags, and agreement between annotations."""

import json

import pytest

from tomn.evaluation.agreement import multi_kappa
from tomn.training.corpus import load_corpus

COMMAND = ("--text", "Book Friday from 2 to 4pm, or in an hour", "--reference-time", "2024-03-13T10:00")


def labels(path):
    (document,) = load_corpus(str(path)).documents
    return [(one.start, one.end, one.type, one.value, one.begin_id, one.end_id) for one in document.timexes]


def test_every_format_keeps_the_empty_timexes(run, tmp_path):
    for name, form in (("a.jsonl", "jsonl"), ("a.tml", "timeml"), ("a.json", "snips")):
        run("tomn-tag", *COMMAND, "--domain", "assistant", "--keep-text", "--format", form, "-o", name)
    assert labels(tmp_path / "a.jsonl") == labels(tmp_path / "a.tml") == labels(tmp_path / "a.json")
    assert 'value="PT2H" beginPoint="t2" endPoint="t3"/>' in (tmp_path / "a.tml").read_text()
    last = json.loads((tmp_path / "a.json").read_text())["commands"][0]["data"][-1]
    assert [(tag["expression"], tag["value"]) for tag in last["TIMEX3"]] == [
        ("an hour", "PT1H"),
        ("", "2024-03-13T11:00"),
    ]


def test_a_snips_slot_loses_its_preposition(tmp_path):
    data = [{"text": "a table "}, {"text": "in 2 days ", "entity": "timeRange"}, {"text": "for 4", "entity": "size"}]
    (tmp_path / "book.json").write_text(json.dumps({"Book": [{"data": data}]}))
    (document,) = load_corpus(str(tmp_path / "book.json")).documents
    assert (document.domain, [timex.text for timex in document.timexes]) == ("assistant", ["2 days"])


def test_sgd_is_scored_on_its_slots_alone(run, tmp_path):
    text = "Leave on the 4th at 5 pm, for three days"
    slots = {"day": ("4th", "2019-03-04"), "hour": ("5 pm", "17:00")}
    frame = {
        "slots": [
            {"slot": name, "start": text.index(said), "exclusive_end": text.index(said) + len(said)}
            for name, (said, _) in slots.items()
        ],
        "actions": [{"slot": name, "values": [one[0]], "canonical_values": [one[1]]} for name, one in slots.items()],
    }
    (tmp_path / "d.json").write_text(
        json.dumps([{"dialogue_id": "1", "turns": [{"utterance": text, "frames": [frame]}]}])
    )
    (document,) = load_corpus(str(tmp_path / "d.json")).documents
    assert [(timex.text, timex.value) for timex in document.timexes] == [("the 4th", "2019-03-04"), ("5 pm", "T17:00")]
    assert json.loads(run("tomn", "eval", "score", "d.json", "--format", "json").stdout)[0]["value_f1"] == 100


def test_multi_kappa_of_a_case_worked_out_on_paper():
    # The pairs agree on 3, 3 and 2 items of 4, and by chance on 1/2, 1/2 and 3/8.
    items = [["a", "a", "a"], ["a", "a", "b"], ["b", "a", "b"], ["b", "b", "b"]]
    assert multi_kappa(items) == pytest.approx((8 / 12 - 11 / 24) / (1 - 11 / 24))


def test_agreement_counts_a_missed_mention_and_a_wrong_value(run, tmp_path):
    day = {"start": 0, "end": 6, "type": "DATE", "value": "2024-03-15"}
    hour = {"start": 10, "end": 11, "type": "TIME", "value": "2024-03-15T17:00"}
    for name, timexes in {"a": [day, hour], "b": [day, hour | {"value": "2024-03-15T05:00"}], "c": [day]}.items():
        (tmp_path / f"{name}.jsonl").write_text(json.dumps({"text": "Friday at 5", "timexes": timexes}))
    rows = json.loads(run("tomn", "eval", "agreement", "a.jsonl", "b.jsonl", "c.jsonl", "--format", "json").stdout)
    assert [round(row["value_f1"]) for row in rows] == [50, 67, 67, 61]
    assert (rows[0]["type_kappa"], rows[-1]["annotations"]) == (1, "all")
    assert run("tomn", "eval", "agreement", "a.jsonl").returncode == 2
