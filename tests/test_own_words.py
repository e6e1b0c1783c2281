import pickle

import pytest

import tomn

PHRASES = {"sprint": "two weeks", "Founders’ Day": "9 May", "Independence Day": "15 August"}
LEXICON = """# Ours
[month]
September, Septiembre
[deictic day]
overmorrow = 2
[zone]
IST = Asia/Kolkata
[phrase]
pay day, payday = the 25th
"""


def found(tagger, text):
    return [(timex.text, timex.value) for timex in tagger.tag(text, "2024-03-13")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The work took three sprints.", [("three sprints", "P6W")]),
        ("It shipped a sprint ago.", [("a sprint ago", "2024-W09")]),
        ("We will close on Founders' Day.", [("Founders' Day", "2024-05-09")]),
        ("It broke two days before founders' day 2020.", [("two days before founders' day 2020", "2020-05-07")]),
        ("It opened on Independence Day 1990.", [("Independence Day 1990", "1990-08-15")]),
    ],
)
def test_a_phrase_is_found_and_composes(text, expected):
    assert found(tomn.Tagger(phrases=PHRASES), text) == expected


def test_phrases_stay_with_their_tagger():
    tagger = pickle.loads(pickle.dumps(tomn.Tagger(phrases=PHRASES)))
    assert tagger.normalize("Founders' Day 2020").value == "2020-05-09"
    assert tomn.normalize("Founders' Day 2020").value is None
    assert tomn.normalize("Independence Day 1990").value == "1990-07-04"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_lexicon_file_adds_words(tmp_path, encoding):
    (tmp_path / "ours.txt").write_text(LEXICON, encoding, newline="\r\n")
    tagger = tomn.Tagger(lexicons=[tmp_path / "ours.txt"])
    assert found(tagger, "It opened in Septiembre 2020.") == [("Septiembre 2020", "2020-09")]
    assert found(tagger, "We will leave overmorrow.") == [("overmorrow", "2024-03-15")]
    assert found(tagger, "You will be paid on payday.") == [("payday", "2024-03-25")]
    (call,) = tagger.tag("The call is at 3 pm IST.", "2024-03-13")
    assert call.interval.start.isoformat() == "2024-03-13T15:00:00+05:30"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[moth]\njanvier = 1", r"line 2: \[moth\] is not a class"),
        ("[month]\nsmarch = 13", "line 2: '13' is no meaning"),
        ("[unit]\nwhile = ages", "line 2: 'ages' is no meaning"),
        ("[holiday]\nour day = soon", "line 2: 'soon' is no meaning"),
        ("[zone]\nxst = Nowhere/City", "line 2: 'Nowhere/City' is no meaning"),
        ("[phrase]\nsprint = a brisk run", "line 2: cannot read 'a brisk run'"),
    ],
)
def test_a_wrong_line_is_named(tmp_path, content, message):
    (tmp_path / "ours.txt").write_text(content)
    with pytest.raises(tomn.DataError, match=f"ours.txt, {message}"):
        tomn.Tagger(lexicons=[tmp_path / "ours.txt"])


def test_the_command_takes_phrases(run):
    assert "P4W" in run("tomn-tag", "--phrase", "sprint=two weeks", "--text", "It took two sprints.").stdout
