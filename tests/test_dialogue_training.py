"""Training a dialogue model, and scoring it."""

import json
from itertools import product

from tomn.dialogue import Act, Decoder, Dialogue, Slot, Turn, load_tagset
from tomn.evaluation.dialogue_scores import score
from tomn.evaluation.scores import Tally
from tomn.training.dialogue_corpus import load_dialogues

PARCELS = """
domains = ["work", "talk"]
speech_acts = ["ask", "tell", "greet"]
top = ["SEND"]
[concepts]
SEND = { holds = ["SENDER", "RECEIVER", "WHEN"] }
SENDER = { needs = "PERSON", state = "sender" }
RECEIVER = { needs = "PERSON", state = "receiver" }
PERSON = { value = "words" }
WHEN = { value = "time" }
"""


def test_another_task_is_learned_from_abstract_annotation(run, tmp_path):
    rows = []
    names = ["abeni", "borka", "cilla", "dovid", "eszter", "fumio"]
    for (one, other), day in product(zip(names, names[1:] + names[:1], strict=True), ["tomorrow", "friday"]):
        rows += [
            "dialogue",
            "user | talk | greet | NIL | hello",
            f" | work | tell | SEND(SENDER(PERSON), RECEIVER(PERSON), WHEN) | take it from {one} to {other} {day}",
            "dialogue",
            "operator | work | ask | SEND(RECEIVER(PERSON)) | who is it for",
            f"user | work | tell | SEND(RECEIVER(PERSON)) | {one}",
        ]
    (tmp_path / "parcels.acts").write_text("\n".join(rows))
    (tmp_path / "parcels.toml").write_text(PARCELS)
    done = run("tomn-train", "--task", "dialogue", "parcels.acts", "--tagset", "parcels.toml", "-o", "own.tomn")
    assert done.returncode == 0, done.stderr
    decoder = Decoder(tmp_path / "own.tomn")
    turn, state = decoder.decode("hello take it from zuleika to yorick tomorrow", "user", decoder.start("2024-03-13"))
    assert [act.aligned for act in turn.acts] == [
        "NIL(hello)",
        "SEND(take it SENDER(from PERSON(zuleika)), RECEIVER(to PERSON(yorick)), WHEN(tomorrow))",
    ]
    assert [state.inquiry[key] for key in ("sender", "receiver", "date")] == ["zuleika", "yorick", "2024-03-14"]


def test_abstract_annotation_is_aligned_well_enough_to_find_slots(run):
    assert run("tomn", "dialogue", "convert", "inquiries", "--abstract", "-o", "trees.jsonl").returncode == 0
    assert "round 3" in run("tomn-train", "--task", "dialogue", "trees.jsonl", "-o", "own.tomn").stderr
    done = run("tomn", "eval", "dialogue", "inquiries", "--model", "own.tomn", "--format", "json")
    assert "the model was trained on" in done.stderr
    assert {row["measure"]: row["f1"] for row in json.loads(done.stdout)}["slot"] > 80


def test_a_faulty_corpus_trains_no_model(run, tmp_path):
    (tmp_path / "a.acts").write_text("user | task | ofer | NIL | hm\n")
    done = run("tomn-train", "--task", "dialogue", "a.acts", "-o", "own.tomn")
    assert (done.returncode, "a.acts, line 1" in done.stderr, "'offer'?" in done.stderr) == (1, True, True)
    assert not (tmp_path / "own.tomn").exists()


def test_scores_count_segments_slots_and_states():
    text, leeds = "no to Leeds", Slot("TO", 6, 11, "Leeds")
    refusal, repair = (
        Act(0, 2, "task", "acknowledgment", "REJECT", ()),
        ("task", "speech-repair", "TO(STATION)", (leeds,)),
    )
    gold = Turn("user", text, (refusal, Act(3, 11, *repair)), {"date": "2024-03-14", "time": None})
    found = Turn("user", text, (Act(0, 11, *repair),), {"date": "2024-03-15", "time": None})
    assert score([Dialogue((gold,))], [Dialogue((found,))]) == {
        "segment": Tally(0, 1, 2),
        "speech act": Tally(1, 1, 2),
        "tree": Tally(1, 1, 2),
        "slot": Tally(1, 1, 1),
        "slot TO": Tally(1, 1, 1),
        "date and time": Tally(0, 1, 1),
    }


def test_the_bundled_model_keeps_its_accuracy(public_corpora, monkeypatch):
    monkeypatch.setenv("TOMN_CORPORA", str(public_corpora))
    gold = load_dialogues("sgd/test", load_tagset()).dialogues
    scores = score(gold, list(map(Decoder().annotate, gold)))
    assert min(scores[name].f1 for name in ("speech act", "slot FROM", "slot TO", "slot TIME")) >= 90
    assert scores["tree"].recall >= 85
    assert scores["date and time"].recall >= 95


def test_the_bundled_model_keeps_its_accuracy_on_spoken_calls():
    gold = load_dialogues("inquiries-test", load_tagset()).dialogues
    scores = score(gold, list(map(Decoder().annotate, gold)))
    assert min(scores[name].f1 for name in ("speech act", "slot", "date and time")) >= 90
    assert scores["tree"].recall >= 85
