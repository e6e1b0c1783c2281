"""The tagset, the validator, and the formats of annotated dialogues."""

import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tomn import DataError, SettingError
from tomn.dialogue import Act, Dialogue, Turn, load_tagset, validate
from tomn.dialogue.semantics import canonical, read_semantics, write_semantics
from tomn.formats.dialogue_files import RENDERERS, read_dialogues
from tomn.formats.source import Source
from tomn.training.dialogue_corpus import OWN, load_dialogues

# The labels are those of Table 1 in Jurčíček, Zahradil and Jelínek (2005), row by row. The words are our own.
TABLE_1 = """\
Speaker\tConversational domain\tSpeech act\tSemantics\tWords
operator\tcommunication\topening\tNIL\ttimetable desk
user\tcommunication\topening\tNIL\tgood day
\ttask\trequest-info\tDEPARTURE(TIME, TRAIN_TYPE, TO(STATION))\twhat goes today by slow train to plzenec
operator\tframe\tstatus-report\tNIL\tfew trains run there
\ttask\tpresent-info\tTIME, TIME\tat eight sixteen and then at eleven ten
user\tcommunication\timplicit-confirm\tTIME\televen ten
\ttask\tacknowledgment\tACCEPT(TIME, FROM(STATION))\televen ten from the main station will do
\ttask\trequest-info\tVERIFY(TRAIN_TYPE)\tmay a pram come along
operator\ttask\tacknowledgment\tACCEPT\tcertainly
user\ttask\trequest-info\tVERIFY(TRAIN_TYPE)\tthe carriages are modern then
operator\tframe\tapology\tNIL\tsorry modern in what way
user\ttask\trequest-info\tVERIFY(TRAIN_TYPE)\tdoes it travel in the van
\ttask\trequest-info\tVERIFY(TRAIN_TYPE)\tor in the family coach
operator\ttask\tacknowledgment\tACCEPT(TRAIN_TYPE)\tin the family coach
user\tcommunication\tclosing\tNIL\tfine then
"""
CALL = """\
dialogue | a | 2024-03-13T09:00
user | communication | opening | NIL | hello
 | task | request-info | DEPARTURE(TO(STATION), TIME) | a train to [Plzeň](TO) [tomorrow](TIME 2024-03-14)
state | to=Plzeň | date=2024-03-14 | time=
operator | task | request-info | DEPARTURE(FROM(STATION)) | where from
"""


def read(text, encoding="utf-8"):
    return list(read_dialogues(Source("f", io.BytesIO(text.encode(encoding))), labelled=True))


def faults(semantics, domain="task", speech_act="offer"):
    return validate(Dialogue((Turn("user", "hm", (Act(0, 2, domain, speech_act, semantics),)),)))


def test_the_papers_sample_dialogue_validates(run, tmp_path):
    (tmp_path / "table.tsv").write_text(TABLE_1)
    done = run("tomn", "dialogue", "validate", "table.tsv")
    assert (done.returncode, done.stdout) == (0, "No fault in 1 dialogue.\n")
    (dialogue,) = read(TABLE_1)
    assert [len(turn.acts) for turn in dialogue.turns] == [1, 2, 2, 3, 1, 1, 1, 2, 1, 1]
    assert all(act.slots is None for turn in dialogue.turns for act in turn.acts)


@pytest.mark.parametrize(
    ("semantics", "message"),
    [
        ("DEPARTURE(TO(STATON))", "column 14: unknown concept 'STATON'. Did you mean 'STATION'?"),
        ("departure", "column 1: unknown concept 'departure'. Did you mean 'DEPARTURE'?"),
        ("DEPARTURE_CONF(TIME)", "Did you mean 'DEPARTURE.CONF'?"),
        ("nil", "Did you mean 'NIL'?"),
        ("DEPARTURE(STATION)", "column 11: DEPARTURE cannot hold STATION. It belongs under VERIFY"),
        ("DEPARTURE(TIME, TO)", "column 17: TO must hold STATION. Write TO(STATION)."),
        ("TIME(DEPARTURE)", "column 6: TIME cannot hold DEPARTURE. It belongs at the top."),
        ("STATION", "column 1: STATION cannot stand at the top."),
        ("DEPARTURE(TIME", "column 15: expected ',' or ')', found the end."),
        ("DEPARTURE(TIME))", "column 16: expected ',' or the end, found ')'."),
        ("DEPARTURE()", "column 11: expected a concept, found ')'."),
        ("TIME TIME", "column 6: expected ',' or the end, found 'TIME'."),
        ("A(" * 5000, "nested more than 20 deep"),
    ],
)
def test_a_wrong_tree_is_named_with_its_column(semantics, message):
    (fault,) = faults(semantics)
    assert fault.startswith("turn 1, segment 1: ")
    assert message in fault


def test_a_wrong_domain_or_speech_act_gets_the_nearest_name():
    assert "Did you mean 'task'?" in faults("NIL", domain="tsak")[0]
    assert "Did you mean 'acknowledgment'?" in faults("NIL", speech_act="acknowledgement")[0]
    assert "has no semantics" in faults("TIME", domain="frame")[0]


@given(st.text("TIME(), O", max_size=20))
def test_any_semantics_is_read_and_written_back_or_refused(text):
    try:
        concepts = read_semantics(text)
    except DataError as error:
        assert str(error).startswith("column ")
    else:
        assert read_semantics(write_semantics(concepts)) == concepts


def test_the_order_of_siblings_does_not_change_a_tree():
    assert canonical("DEPARTURE(TO(STATION),TIME)") == canonical("DEPARTURE(TIME, TO(STATION))")
    assert canonical("DEPARTURE(TIME)") != canonical("DEPARTURE(TIME, TIME)")


def test_validate_names_the_file_line_and_turn_of_every_fault(run, tmp_path):
    wrong = CALL.replace("FROM(", "FORM(").replace("](TO)", "](FROM)").replace("to=", "too=")
    (tmp_path / "calls.acts").write_text(wrong + "dialogue | b\nuser | task\n", "utf-8")
    done = run("tomn", "dialogue", "validate", "calls.acts")
    assert (done.returncode, done.stderr) == (1, "tomn dialogue: found 4 faults.\n")
    slot, key, typo, row = done.stdout.splitlines()
    assert slot.startswith("calls.acts, line 3, dialogue a, turn 1, segment 2: the slot 'Plzeň' is FROM, but")
    assert key.endswith("Did you mean 'to'?")
    assert typo.startswith("calls.acts, line 5, dialogue a, turn 2, segment 1: ")
    assert typo.endswith("column 11: unknown concept 'FORM'. Did you mean 'FROM'?")
    assert row.startswith("calls.acts, line 7: a row needs five columns")


def test_the_overview_shows_no_word_and_no_value(run):
    done = run("tomn", "dialogue", "overview", stdin=CALL.encode())
    assert [" ".join(line.split()) for line in done.stdout.strip().splitlines()] == [
        "a",
        "turn speaker domain speech act semantics",
        "1 user communication opening NIL",
        "task request-info DEPARTURE(TO(STATION), TIME)",
        "2 operator task request-info DEPARTURE(FROM(STATION))",
    ]


@pytest.mark.parametrize("name", ["acts", "jsonl"])
def test_a_corpus_is_written_and_read_back(name):
    (dialogue,) = read(CALL)
    assert [(slot.start, slot.end, slot.value) for slot in dialogue.turns[0].acts[1].slots] == [
        (17, 22, None),
        (23, 31, "2024-03-14"),
    ]
    assert read(RENDERERS[name](dialogue, True)) == [dialogue]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CALL.replace("\n", "\r\n"), "utf-8-sig"),
        (CALL, "utf-16"),
        (CALL.replace(" | ", "\t").replace("09:00\n", "09:00\t\t\n"), "utf-8"),
        ("".join('"' + line.replace(" | ", '"\t"') + '"\n' for line in CALL.splitlines()), "utf-8"),
        ("\n# notes | more\n\n" + CALL.replace("user", "User"), "utf-8"),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(text, encoding):
    assert read(text, encoding) == read(CALL)


def test_a_title_or_a_sixth_column_is_named_and_not_taken_for_words():
    title, dialogue = read("My calls\n" + CALL)
    assert str(title).startswith("f, line 1: a row needs five columns")
    assert [dialogue] == read(CALL)
    (error,) = read("user\ttask\toffer\tNIL\thello\ta note\n")
    assert str(error).startswith("f, line 1: a row needs five columns")
    with pytest.raises(DataError, match=r"f, line 1: neither JSON Lines .* nor rows parted by"):
        read(CALL.replace(" | ", ";"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"end": 99}, 'segment 1: it needs a "start" and a later "end", from 0 to 5.'),
        ({"semantics": None}, 'segment 1: no "semantics".'),
        ({"slots": [{"concept": "TO", "start": 0, "end": 4, "text": "Leeds"}]}, "slot 1: it says 'Leeds', but"),
    ],
)
def test_a_malformed_act_is_refused(change, message):
    act = {"start": 0, "end": 5, "domain": "task", "speech_act": "offer", "semantics": "NIL"} | change
    (error,) = read(json.dumps({"turns": [{"speaker": "user", "text": "Leeds", "acts": [act]}]}))
    assert str(error).startswith("f, line 1, turn 1, ")
    assert message in str(error)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("domains = [", "is not valid TOML"),
        ('domain = ["task"]', "unknown key: 'domain'. Did you mean 'domains'?"),
        ('domains = ["a"]\nspeech_acts = ["b"]\n[concepts]\nX = { holds = ["Y"] }', "unknown concept: 'Y'"),
        ('domains = ["a"]\nspeech_acts = ["b"]\n[concepts]\nX = { value = "tiem" }', "Did you mean 'time'?"),
        ('domains = ["a b"]\nspeech_acts = ["b"]', "domains must list names"),
    ],
)
def test_a_wrong_tagset_is_refused(tmp_path, content, message):
    (tmp_path / "own.toml").write_text(content)
    with pytest.raises(SettingError) as caught:
        load_tagset(tmp_path / "own.toml")
    assert message in str(caught.value)


@pytest.mark.parametrize("name", OWN)
def test_our_own_dialogues_are_valid(name):
    assert len(load_dialogues(name, load_tagset()).dialogues) > 10


def _sgd_turn(speaker, text, actions, slots=()):
    frame = {
        "service": "Trains_1",
        "actions": [{"act": act, "slot": slot, "canonical_values": values} for act, slot, *values in actions],
        "slots": [
            {"slot": slot, "start": text.index(own), "exclusive_end": text.index(own) + len(own)} for slot, own in slots
        ],
    }
    return {"speaker": speaker, "utterance": text, "frames": [frame]}


def test_sgd_is_converted_by_the_table():
    turns = [
        _sgd_turn("SYSTEM", "Where to?", [("REQUEST", "to")]),
        _sgd_turn(
            "USER",
            "No, make it the 9th.",
            [("NEGATE", ""), ("INFORM", "date_of_journey", "2019-03-09")],
            [("date_of_journey", "the 9th")],
        ),
        _sgd_turn("SYSTEM", "It ends at Elm Depot.", [("INFORM", "to_station", "x")], [("to_station", "Elm Depot")]),
        _sgd_turn("USER", "thanks that's all", [("THANK_YOU", ""), ("GOODBYE", "")]),
    ]
    (dialogue,) = read(json.dumps([{"dialogue_id": "1", "services": ["Trains_1"], "turns": turns}]))
    assert [
        (turn.text[one.start : one.end], one.speech_act, one.semantics) for turn in dialogue.turns for one in turn.acts
    ] == [
        ("Where to?", "request-info", "DEPARTURE(TO(STATION))"),
        ("No,", "acknowledgment", "REJECT"),
        ("make it the 9th.", "speech-repair", "TIME"),
        ("It ends at Elm Depot.", "present-info", "ARRIVAL(TO(STATION))"),
        ("thanks", "thanking", "NIL"),
        ("that's all", "closing", "NIL"),
    ]
    assert dialogue.turns[-1].state == {"date": "2019-03-09", "time": None}


def test_agreement_covers_acts(run, tmp_path):
    (tmp_path / "a.acts").write_text(CALL, "utf-8")
    (tmp_path / "b.acts").write_text(CALL.replace("operator | task | request-info", "operator | task | offer"), "utf-8")
    (row,) = json.loads(run("tomn", "eval", "agreement", "a.acts", "b.acts", "--format", "json").stdout)
    # Two of three agree, and chance would give one of three.
    assert (row["domain_kappa"], row["speech_act_kappa"], row["semantics_kappa"]) == (1, 0.5, 1)
    assert (row["segment_f1"], row["slot_f1"]) == (100, 100)
    (tmp_path / "b.acts").write_text(CALL.replace("hello", "hi"), "utf-8")
    done = run("tomn", "eval", "agreement", "a.acts", "b.acts")
    assert (done.returncode, "other words" in done.stderr) == (1, True)
