"""Tables as people save them give what a clean one gives."""

import gzip
import io
import json
from datetime import date, datetime

import openpyxl
import pyarrow as pa
import pytest
from pyarrow import parquet

import tomn
from tomn.formats.files import read_all
from tomn.formats.source import ReadOptions

CLEAN = [("a", "We met, yesterday.", "2024-03-13"), ("b", "Due today", "2024-04-03")]


def read(name, content, **options):
    data = content.encode() if isinstance(content, str) else content
    tagger = tomn.Tagger(date_order=options.get("date_order"))
    documents = [tagger.annotate(one) for one in read_all(name, data, ReadOptions(**options))]
    return [(one.id, one.text, one.reference_time and one.reference_time[:10]) for one in documents]


@pytest.mark.parametrize(
    "content",
    [
        'id,text,date\na,"We met, yesterday.",2024-03-13\nb,Due today,2024-04-03\n',
        "ID;Text;Date\r\na;We met, yesterday.;13.03.2024\r\nb;Due today;03.04.2024\r\n",
        "sep=;\nNotes\n;;\nDoc ID;Body ;Created At\n\na;We met, yesterday.;45364\n;;\nb;Due today;3 Apr 2024 9:05",
        "id\tmessage\tdate\ttime\ra\tWe met, yesterday.\t13/03/24\t9:00\rb\tDue today\t03/04/24\t\r",
        '\ufeff"id", "text", "sent",,\n"a", "We met, yesterday.", 1710320400,,\n'
        '"id", "text", "sent",,\nb,Due today,20240403',
    ],
)
def test_a_csv_file(content):
    assert read("t.csv", content, date_order="dmy") == CLEAN
    assert read("t.csv.gz", gzip.compress(content.removeprefix("\ufeff").encode("utf-16")), date_order="dmy") == CLEAN


def test_a_row_with_no_id_or_no_date():
    assert read("t.csv", "text,date\n\nOne,N/A\nTwo\n") == [(1, "One", None), (2, "Two", None)]


def test_a_file_that_quotes_nothing_keeps_its_quotes_and_commas():
    assert [text for _, text, _ in read("t.csv", 'text\n"Go" he said\nYes, today\n')] == ['"Go" he said', "Yes, today"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("body,comment\na,b", "'body' or 'comment' could hold the text. Its columns are 'body', 'comment'"),
        ("text,sent,created\na,,", "'sent' or 'created' could hold the time.*--time-column"),
        ("who,what\na,b", "Its columns are 'who', 'what'. Name one with --text-column"),
        ("text,date\nYes, today,2024-03-13", "line 2: more cells than"),
    ],
)
def test_what_is_ambiguous_is_named(content, message):
    with pytest.raises(tomn.DataError, match=message):
        read("t.csv", content)


def test_a_date_that_could_be_two_needs_the_date_order():
    with pytest.raises(tomn.SettingError, match=r"2024-03-04.* or 2024-04-03.*--date-order"):
        read("t.csv", "text,date\nHi,03/04/2024 9:00")


def test_columns_by_name():
    content = "who,what,On\n" + "".join(f'{name},"{text}",{day}\n' for name, text, day in CLEAN)
    assert read("t.csv", content, text_column="WHAT", time_column="on", id_column="who") == CLEAN
    lines = "".join(json.dumps({"who": name, "what": text, "on": day}) + "\n" for name, text, day in CLEAN)
    assert read("t.jsonl", lines, text_column="what", time_column="on", id_column="who") == CLEAN


def test_a_workbook_with_a_cover_sheet_and_a_title():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Export of 2024"])
    sheet = book.create_sheet()
    for row in (["Messages"], [], ["Id", "Text", "Date"], [*CLEAN[0][:2], datetime(2024, 3, 13, 9)], [], CLEAN[1]):
        sheet.append(row)
    book.save(file)
    assert read("t.xlsx", file.getvalue()) == CLEAN


@pytest.mark.parametrize("kind", [pa.date32(), pa.timestamp("ns"), pa.timestamp("ms", "UTC")])
def test_parquet(kind):
    days = pa.array([date(2024, 3, 13), date(2024, 4, 3)]).cast(kind)
    file = io.BytesIO()
    parquet.write_table(
        pa.table({"n": [1, 2], "ID": ["a", "b"], "text": [row[1] for row in CLEAN], "date": days}), file
    )
    assert read("t.parquet", file.getvalue()) == CLEAN


@pytest.mark.parametrize("name", ["t.xlsx", "t.parquet", "t.csv.gz"])
def test_a_damaged_file_is_named(name):
    with pytest.raises(tomn.DataError, match=f"{name} is.*damaged"):
        read(name, b"\x1f\x8b broken" if name.endswith("gz") else b"broken file")


def test_an_archive_that_unpacks_without_end_is_refused():
    with pytest.raises(tomn.DataError, match="unpacks to more than 500 times"):
        read("t.txt.gz", gzip.compress(b" " * 40_000_000))


@pytest.mark.parametrize("name", ["t.json", "t.jsonl"])
@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_list_is_read_as_its_lines_would_be(name, indent):
    records = [dict(zip(("id", "text", "reference_time"), row, strict=True)) for row in CLEAN]
    assert read(name, json.dumps(records, indent=indent)) == read(name, "\n".join(map(json.dumps, records))) == CLEAN


def test_a_stray_quote_loses_no_row():
    texts = ['"Great, see you', "Fine", 'He said "yes"', '"Last']
    assert [text for _, text, _ in read("t.tsv", "id\ttext\n" + "".join(f"1\t{one}\n" for one in texts))] == texts


def test_a_line_above_the_header_may_look_like_one():
    assert (
        read("t.csv", "Description,All tickets\nTicket ID,Message Text,Date (UTC)\nb,Due today,2024-04-03") == CLEAN[1:]
    )


@pytest.mark.parametrize(
    "cells",
    ["2024-03-13 9:00 PM,", "2024/03/13,9:00:00 PM", "2024-03-13 00:00:00,21:00", "45364,0.875", "20240313210000,N/A"],
)
def test_a_date_and_its_time_in_any_spelling(cells):
    (document,) = read_all("t.csv", f"text,date,time\nHi,{cells}".encode(), ReadOptions())
    assert datetime.fromisoformat(tomn.Tagger().annotate(document).reference_time) == datetime(2024, 3, 13, 21)


def test_a_date_that_may_start_with_its_year_is_not_guessed():
    with pytest.raises(tomn.SettingError, match="2013-03-24 or 2024-03-13"):
        read("t.csv", "text,date\nHi,24-03-13")
