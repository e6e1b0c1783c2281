"""The bundled dialogue decoder, from Python and from the command line."""

import json
import pickle
import subprocess
import sys
from dataclasses import asdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tomn
from tomn.dialogue import Decoder, Dialogue, State, Turn, validate

NOW = "2024-03-13T09:00"  # a Wednesday


def call(script):
    """Turns are parted by " / ", and the operator's start with "O "."""
    turns = [
        Turn("operator", text[2:]) if text.startswith("O ") else Turn("user", text) for text in script.split(" / ")
    ]
    return Decoder().annotate(Dialogue(tuple(turns), "a", NOW))


def slots(turn):
    return [(slot.concept, slot.text) for act in turn.acts for slot in act.slots]


def test_the_papers_example_is_aligned_to_its_words():
    (act,) = call("does any train go to Prague around four pm").turns[0].acts
    assert (act.domain, act.speech_act, act.semantics) == ("task", "request-info", "DEPARTURE(TO(STATION), TIME)")
    assert act.aligned == "DEPARTURE(does any train go TO(to STATION(Prague)), TIME(around four pm))"
    assert [(slot.start, slot.end, slot.value) for slot in act.slots] == [
        (21, 27, "Prague"),
        (35, 42, "2024-03-13T16:00"),
    ]


def test_a_concept_takes_in_only_its_own_preposition():
    assert call("O it gets in at about 8:20").turns[0].acts[0].aligned == "ARRIVAL(it gets in TIME(at about 8:20))"


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("O Where to? / Sacramento", [("TO", "Sacramento")]),
        ("O Where from? / Sacramento", [("FROM", "Sacramento")]),
        ("O and where are you going / quorndale", [("TO", "quorndale")]),
        ("from upper zalk to mirecourt via oxbry", [("FROM", "upper zalk"), ("TO", "mirecourt"), ("THROUGH", "oxbry")]),
        ("I need a train from Yreka, CA.", [("FROM", "Yreka, CA")]),
        ("I'd like to go to Washington D.C. tomorrow", [("TO", "Washington D.C."), ("TIME", "tomorrow")]),
        ("TRAIN FROM LEEDS TO YORK", [("FROM", "LEEDS"), ("TO", "YORK")]),
        ("is there an express to vlim", [("TRAIN_TYPE", "express"), ("TO", "vlim")]),
        ("two returns to Saltburn please", [("TO", "Saltburn")]),
        ("from back bay up to weston super mare", [("FROM", "back bay"), ("TO", "weston super mare")]),
        ("Emeryville - Truckee, Dec 20", [("FROM", "Emeryville"), ("TO", "Truckee"), ("TIME", "Dec 20")]),
        ("from Zu\u0308rich to Plzen\u030c please", [("FROM", "Zu\u0308rich"), ("TO", "Plzen\u030c")]),
        ("a train to trenton / no not trenton princeton", [("TO", "trenton"), ("TO", "princeton")]),
        ("O 18:03, 18:30 or 19:00", [("TIME", "18:03"), ("TIME", "18:30"), ("TIME", "19:00")]),
        ("O On Sunday the first one is 9:15.", [("TIME", "Sunday"), ("TIME", "9:15")]),
        ("O Would you like to book your ticket today?", []),
        ("O Shall I book it? / Not at this time.", []),
        ("O please be on the platform ten minutes before it leaves", []),
        ("good morning i need two tickets to visit my sister", []),
    ],
)
def test_words_get_their_roles(script, expected):
    assert slots(call(script).turns[-1]) == expected


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("O Where to?", [("request-info", "DEPARTURE(TO(STATION))")]),
        ("hello i need a train to leeds", [("opening", "NIL"), ("request-info", "DEPARTURE(TO(STATION))")]),
        ("when does it arrive in leeds", [("request-info", "ARRIVAL(TO(STATION), TIME)")]),
        ("O there is one at eleven ten / at eleven ten", [("implicit-confirmation", "TIME")]),
        ("O did you say the 11th / no, the 12th", [("acknowledgment", "REJECT"), ("speech-repair", "TIME")]),
    ],
)
def test_a_turn_is_split_into_acts(script, expected):
    assert [(act.speech_act, act.semantics) for act in call(script).turns[-1].acts] == expected


@pytest.mark.parametrize(
    ("script", "date", "time"),
    [
        ("a train to Leeds on Friday / O there is one at eleven ten", "2024-03-15", "11:10"),
        ("a train at 8 am on Friday / what about the day after", "2024-03-16", "08:00"),
        ("a train at 8 am on Friday / is there one an hour later", "2024-03-15", "09:00"),
        ("a train at 11:30 pm on Friday / is there one an hour later", "2024-03-16", "00:30"),
        ("a train at 8 am on Friday / an hour later / no, two hours later", "2024-03-15", "10:00"),
        ("a train at 8 am on Friday / the next day / no, an hour earlier", "2024-03-16", "07:00"),
        ("a train at 8 am on Friday / the day after / O the day after?", "2024-03-16", "08:00"),
        ("a train on Friday / what about a week later", "2024-03-22", None),
        ("a train on June 11th / no, the 12th", "2024-06-12", None),
        ("a train on june 11th / O the 11th / no the 12th", "2024-06-12", None),
        ("a train on March 30th / no, the 2nd", "2024-04-02", None),
        ("a train on the 22nd / sorry I meant Thursday", "2024-03-21", None),
        ("a train on Friday / no, not Friday", None, None),
        ("a train to Leeds next week / O which day / Tuesday", "2024-03-19", None),
        ("a train tomorrow evening / O there is one at eight sixteen", "2024-03-14", "20:16"),
        ("a train tomorrow at eight / no, in the evening", "2024-03-14", "20:00"),
        ("a train tomorrow / O the first train is at six twenty", "2024-03-14", "06:20"),
        ("a train tonight / O there is one at twelve fifteen", "2024-03-14", "00:15"),
        ("a train tomorrow / O there is one at seventeen forty", "2024-03-14", "17:40"),
        ("a train tomorrow / O it leaves at 8 16", "2024-03-14", "08:16"),
        ("a train tomorrow / O one at eight ten and one at nine ten / the nine ten", "2024-03-14", "09:10"),
        ("a train tomorrow / O it leaves at 7 am / when does it arrive / O at nine fifteen", "2024-03-14", "07:00"),
        ("I need to arrive in Leeds by 2 pm tomorrow / O there is one at nine twenty", "2024-03-14", "09:20"),
        ("a train to Ely after 6 tonight", "2024-03-13", "18:00"),
        ("a train on Friday / O What time? / 0930", "2024-03-15", "09:30"),
        ("a train on Friday / 2024-03-20", "2024-03-20", None),
        ("a train on Friday / wait, not Friday, Saturday", "2024-03-16", None),
        ("a train on Friday / what about the week after", "2024-03-22", None),
        ("a train to Ely a week on Friday", "2024-03-22", None),
        ("a train to Ely two weeks from now", "2024-03-27", None),
        ("a train to Ely / O When? / in about forty minutes", "2024-03-13", "09:40"),
        ("a train at 8 am on Friday / an hour and a half later", "2024-03-15", "09:30"),
        ("a train at 8 am on Friday / an hour sooner", "2024-03-15", "07:00"),
        ("a train at 8 am on Friday / the next day, same time", "2024-03-16", "08:00"),
        ("a train at 8 am on Friday / can you push it back an hour", "2024-03-15", "09:00"),
        ("a train at 8 am on Friday / bring it forward by two days", "2024-03-13", "08:00"),
        ("a train on Friday / no, on February 30th", "2024-03-15", None),
    ],
)
def test_times_resolve_against_the_conversation(script, date, time):
    state = call(script).turns[-1].state
    assert (state["date"], state["time"]) == (date, time)


def test_the_state_tells_an_arrival_from_a_departure():
    asked, offered = call(
        "i need to be in leeds by 6 am on saturday / O it leaves on friday at 11:50 pm and arrives at 5:20 am"
    ).turns
    assert (asked.state["time_of"], offered.state["time_of"]) == ("arrival", "departure")
    assert offered.acts[-1].slots[0].value == "2024-03-16T05:20"


def test_a_correction_replaces_a_station_and_the_operator_does_not():
    turns = call("from York to Boston / O to Boston / no, Austin / O It leaves from Elm Depot.").turns
    assert [(turn.state["from"], turn.state["to"]) for turn in turns[1:]] == [
        ("York", "Boston"),
        *[("York", "Austin")] * 2,
    ]


def test_a_state_can_be_stored_and_used_twice():
    decoder = Decoder()
    _, state = decoder.decode("a train to Leeds at 8 am on Friday", "user", decoder.start(NOW))
    stored = State(**json.loads(json.dumps(asdict(state))))
    expected = decoder.decode("an hour later", "user", state)
    assert expected[1].inquiry["time"] == "09:00"
    assert decoder.decode("an hour later", "user", stored) == expected
    assert pickle.loads(pickle.dumps(decoder)).decode("an hour later", "user", state) == expected


PIECES = "to|from|Leeds|at|eight|16|:|no|,|.|'|the day after|an hour later|Friday|next week|tonight|now|in"
PIECES += "|9999|İ|\ud800|\0|\n|a week|18:30|push back|before"


@settings(max_examples=100)
@given(
    st.lists(st.lists(st.sampled_from(PIECES.split("|")), max_size=8).map(" ".join) | st.text(max_size=12), max_size=4)
)
def test_any_text_gives_valid_acts_whose_offsets_hold(texts):
    turns = tuple(Turn(("user", "operator")[number % 2], text) for number, text in enumerate(texts))
    dialogue = Decoder().annotate(Dialogue(turns, "a", NOW))
    assert validate(dialogue) == []
    for turn in dialogue.turns:
        edges = [
            edge
            for act in turn.acts
            for edge in (act.start, *(x for s in act.slots for x in (s.start, s.end)), act.end)
        ]
        assert edges == sorted(edges)
        assert all(turn.text[slot.start : slot.end] == slot.text for act in turn.acts for slot in act.slots)


def test_a_wrong_call_is_refused():
    decoder = Decoder()
    with pytest.raises(tomn.SettingError, match="'user' or 'operator'"):
        decoder.decode("hello", "system", decoder.start(NOW))
    with pytest.raises(tomn.SettingError, match="cannot read the reference time"):
        decoder.start("soon")


def test_a_model_of_the_other_task_is_refused_by_name():
    models = tomn.__path__[0] + "/models"
    with pytest.raises(tomn.ModelError, match="is a model for 'tomn tag'"):
        Decoder(f"{models}/bundled.tomn")
    with pytest.raises(tomn.ModelError, match="is a model for 'tomn dialogue'"):
        tomn.Tagger(model=f"{models}/dialogue.tomn")


def test_plain_tomn_does_not_import_dialogue():
    code = "import sys, tomn; tomn.tag('today', '2024-03-13'); assert 'tomn.dialogue' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


LINE = json.dumps({"id": 7, "reference_time": NOW, "turns": [{"speaker": "user", "text": "A train to Leeds tomorrow"}]})


def test_decode_writes_json_lines(run):
    done = run("tomn", "dialogue", "decode", "--format", "jsonl", stdin=LINE.encode())
    act = {"start": 0, "end": 25, "domain": "task", "speech_act": "request-info"} | {
        "semantics": "DEPARTURE(TO(STATION), TIME)",
        "slots": [
            {"concept": "TO", "start": 11, "end": 16, "text": "Leeds", "value": "Leeds"},
            {"concept": "TIME", "start": 17, "end": 25, "text": "tomorrow", "value": "2024-03-14"},
        ],
    }
    state = dict.fromkeys(["from", "through", "train_type", "time", "time_of"]) | {"to": "Leeds", "date": "2024-03-14"}
    assert json.loads(done.stdout) == {"id": 7, "turns": [{"acts": [act], "state": state}]}


def test_a_bad_line_is_named_and_the_rest_are_written(run, tmp_path):
    bad = {
        "{oops": "line 2: not valid JSON",
        '{"turns": 3}': 'line 3: no list of "turns"',
        LINE.replace('"user"', '"opertor"'): "line 4, turn 1: unknown speaker 'opertor'. Did you mean 'operator'?",
        LINE.replace('"text"', '"words"'): 'line 5, turn 1: no "text"',
        LINE.replace(NOW, "soon"): "line 6: cannot read the reference time 'soon'",
    }
    (tmp_path / "in.jsonl").write_text("\n".join([LINE, *bad, LINE]))
    done = run("tomn", "dialogue", "decode", "in.jsonl", "-o", "out.jsonl")
    assert done.returncode == 1
    assert all(f"in.jsonl, {message}" in done.stderr for message in bad.values())
    assert len((tmp_path / "out.jsonl").read_text().splitlines()) == 2


def test_an_output_is_kept_if_nothing_is_decoded_or_it_is_the_input(run, tmp_path):
    (tmp_path / "a.jsonl").write_text(LINE)
    assert run("tomn", "dialogue", "decode", "-o", "a.jsonl", stdin=b"hello").returncode == 1
    assert run("tomn", "dialogue", "decode", "a.jsonl", "-o", "a.jsonl").returncode == 2
    assert (tmp_path / "a.jsonl").read_text() == LINE


def test_the_table_lets_no_control_character_through(run):
    done = run("tomn", "dialogue", "decode", stdin=LINE.replace("A train", "A \\u001b[31m train").encode())
    assert "tomorrow = 2024-03-14" in done.stdout
    assert "\x1b" not in done.stdout
