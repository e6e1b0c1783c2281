import json
import re
from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import tomn
from tomn.formats import conll, jsonl, label_studio, table, timeml
from tomn.formats.files import read_all
from tomn.formats.source import ReadOptions
from tomn.formats.writing import WriteOptions

ARTICLE = """<?xml version="1.0" ?>
<TimeML><DOCID> a1 </DOCID>
<DCT>OSLO, <TIMEX3 tid="t0" type="DATE" value="2024-03-13" functionInDocument="CREATION_TIME">March 13</TIMEX3></DCT>
<TITLE>Talks of <TIMEX3 tid="t9" value="2020">2020</TIMEX3></TITLE>
<TEXT>A &amp; B <EVENT eid="e1">met</EVENT> <TIMEX3 tid="t1" type="DATE" value="2024-03-12">yesterday</TIMEX3>.</TEXT>
<TLINK lid="l1"/></TimeML>"""


def read(name, data):
    return list(read_all(name, data, ReadOptions(labelled=True)))


def written(module, documents, scheme="tomn"):
    return "".join(module.WRITER.frame(module.WRITER.render(one, WriteOptions(True, scheme)) for one in documents))


def labels(document):
    return [(timex.start, timex.end, timex.type, timex.value, timex.mod) for timex in document.timexes]


def test_timeml_gives_the_text_its_timexes_and_the_creation_time():
    (document,) = read("a.tml", ARTICLE.encode())
    assert (document.id, document.text, document.reference_time) == (
        "a1",
        "A & B met yesterday.",
        "2024-03-13",
    )
    assert labels(document) == [(10, 19, "DATE", "2024-03-12", None)]


@pytest.mark.parametrize(("module", "name"), [(jsonl, "f.jsonl"), (timeml, "f.tml"), (label_studio, "f.json")])
@given(
    noise=st.text(st.characters() | st.sampled_from('\r\n\t<&"\x00\x1b\x9b\ud800'), max_size=12),
    copies=st.integers(1, 2),
)
def test_what_is_written_reads_back_and_holds_no_control_character(module, name, noise, copies):
    body = f"{noise} It ended on 3 May 2020, not on February 30. {noise}"
    assume(not re.search("[\ud800-\udbff][\udc00-\udfff]", body))  # JSON would join such a pair
    document = tomn.Tagger(timezone="UTC").annotate(tomn.Document(body, "a", "2024-03-13", "social"))
    content = written(module, [document] * copies)
    assert not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f]", content)
    for back in read(name, content.encode()):
        assert (back.id, back.text, back.reference_time) == ("a", body, "2024-03-13")
        assert (back.domain, back.timezone) == ("social", "UTC")
        assert [label[:4] for label in labels(back)] == [label[:4] for label in labels(document)]


@pytest.mark.parametrize("doctype", ['[<!ENTITY a "b">]', '[<!ENTITY a SYSTEM "a.txt">]', 'SYSTEM "a.dtd"'])
def test_timeml_expands_no_entity(doctype):
    with pytest.raises(tomn.DataError, match="uses the entity 'a'"):
        read("f.tml", f"<!DOCTYPE TimeML {doctype}><TimeML><TEXT>&a;</TEXT></TimeML>".encode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("body", ["The café’s £5 offer ends on 3 May.\r\n", "£5", "Up 5 – 6 May"])
def test_text_is_read_as_people_save_it(body, encoding):
    assert read("f.txt", body.encode(encoding))[0].text == body
    line = json.dumps({"text": body, "timexes": []}, ensure_ascii=False) + "\r"
    assert [one.text for one in read("f.jsonl", (line * 2).encode(encoding))] == [body, body]


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"text": "today"}, 'no "timexes"'),
        ({"timexes": []}, 'no "text"'),
        ({"text": "today", "timexes": [{"start": 0, "end": 9}]}, "from 0 to 5"),
        ({"text": "today", "timexes": [{"start": 0, "end": 4, "text": "today"}]}, "its offsets hold 'toda'"),
        ({"text": "today", "timexes": [], "reference_time": [2024]}, "must be a string"),
    ],
)
def test_a_wrong_training_line_is_named(record, message):
    with pytest.raises(tomn.DataError, match=f"f.jsonl, line 2: .*{message}"):
        read("f.jsonl", b"\n" + json.dumps(record).encode())


def test_the_table_passes_no_control_character():
    document = tomn.Document("a", "\x1b[2Jname", timexes=(tomn.Timex("t1", 0, 1, "8\r\nMay\x07"),))
    content = written(table, [replace(document, text="\x1b")])
    assert all(line.isprintable() for line in content.split("\n"))
    assert "8 May" in content


def test_timex2_is_read_with_its_outer_tags():
    data = b"""<DOC><DOCID>w</DOCID><DATETIME> <TIMEX2 val="2009-12-19T17:00:00">x</TIMEX2> </DATETIME>
<TEXT>On <TIMEX2 val="1918-08-09">the day after <TIMEX2 val="1918-08-08">8 August</TIMEX2></TIMEX2>,
<TIMEX2 val="XXXX-XX-XX" set="YES">daily</TIMEX2>.</TEXT></DOC>"""
    (document,) = read("w.xml", data)
    assert (document.id, document.reference_time) == ("w", "2009-12-19T17:00:00")
    assert labels(document) == [(3, 25, "DATE", "1918-08-09", None), (27, 32, "SET", "XXXX-XX-XX", None)]


@pytest.mark.parametrize(
    ("scheme", "expected"),
    [
        ("tomn", "O M M N T  T O"),
        ("bio", "O B-DATE I-DATE I-DATE I-DATE B-DATE O"),
        ("bilou", "O B-DATE I-DATE I-DATE L-DATE U-DATE O"),
    ],
)
def test_conll_is_written_with_any_scheme_and_reads_back(scheme, expected):
    body = "# more than two weeks today."
    timexes = (tomn.Timex("t1", 2, 21, body[2:21], "DATE"), tomn.Timex("t2", 22, 27, "today", "DATE"))
    content = written(conll, [tomn.Document(body, "a", "2024-03-13", timexes=timexes)] * 2, scheme)
    assert " ".join(line.partition("\t")[2] for line in content.splitlines()[2:]).startswith(expected)
    for back in read("f.conll", content.encode()):
        assert (back.id, back.reference_time) == ("a", "2024-03-13")
        assert [timex.text for timex in back.timexes] == ["more than two weeks", "today"]


def test_conll_from_elsewhere_keeps_only_its_times():
    data = b"-DOCSTART- -X- O\r\n\r\nAnn NNP B-PER\r\nleft VBD O\r\nlast JJ I-TIMEX\r\nweek NN I-TIMEX\r\n# # O\r\n"
    (document,) = read("news.conll", data)
    assert (document.id, document.text.strip()) == ("news", "Ann left last week #")
    assert [timex.text for timex in document.timexes] == ["last week"]
    with pytest.raises(tomn.DataError, match="line 2: 'left VBD' does not end in a label"):
        read("f.conll", b"Ann O\nleft VBD\n")
