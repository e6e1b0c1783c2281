"""CSV and TSV in, with any of four separators. CSV out, with one row for each mention."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice

from tomn.document import MOST_CHARACTERS, Document, Timex
from tomn.errors import DataError
from tomn.formats import columns
from tomn.formats.source import ReadOptions, Record, Source
from tomn.formats.writing import WriteOptions, Writer, joined
from tomn.text.layout import without_controls

_SEPARATORS = ",;\t|"
_FIELDS = ("tid", "start", "end", "text", "type", "value", "confidence", "grain")
_MORE_FIELDS = ("mod", "quant", "freq", "anchor_id", "begin_id", "end_id", "uncertain", "rrule")
_HEADER = ("id", "reference_time", *_FIELDS, "interval_start", "interval_end", *_MORE_FIELDS)
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")


def read(source: Source, options: ReadOptions) -> Iterator[Record]:
    csv.field_size_limit(max(csv.field_size_limit(), MOST_CHARACTERS))
    lines = source.lines()
    head = list(islice(lines, columns.HEAD_ROWS))
    separator, width = _layout(head, options)
    yield from columns.documents(_rows(chain(head, lines), separator, width, source.name), source.name, options)


def _layout(head: list[str], options: ReadOptions) -> tuple[str, int]:
    """The separator that gives the widest header with a text column, else the widest row; and that width."""

    def rank(separator: str) -> tuple[bool, int]:
        rows = [next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True), []) for line in head]
        place = columns.header_among(rows, options)
        return (False, max(map(len, rows[:5]), default=0)) if place is None else (True, len(rows[place]))

    separator = max(_SEPARATORS, key=rank)
    return separator, rank(separator)[1]


def _rows(lines: Iterator[str], separator: str, width: int, source: str) -> Iterator[columns.Row | DataError]:
    recent: list[str] = []  # the lines of the row at hand
    again: deque[str] = deque()  # those that a stray quote ran on into
    number = 0

    def next_line() -> str:
        line = again.popleft() if again else next(lines, "")
        recent.append(line)
        return line

    while True:
        number += len(recent)
        place = f"{source}, line {number + 1}"
        recent.clear()
        try:
            cells = next(csv.reader(iter(next_line, ""), delimiter=separator, skipinitialspace=True, strict=True), None)
        except csv.Error:  # a file that quotes nothing, in which a quote is text: "Go," he said
            again.extendleft(reversed([line for line in recent[1:] if line]))
            del recent[1:]
            cells = recent[0].rstrip("\r\n").split(separator)
        if cells is None:
            return
        if width == 1 and len(cells) > 1:
            cells = [cells[0] if not any(cells[1:]) else "".join(recent).rstrip("\r\n")]
        if any(cell.strip() for cell in cells[width:]):
            yield DataError(
                f"{place}: more cells than the header's {width}. Put quotes around a text that has {separator!r}."
            )
        else:
            yield place, cells


def _cell(value: object) -> str:
    """An apostrophe keeps a spreadsheet from running a user's text as a formula."""
    text = "" if value is None else without_controls(str(value).replace("\r\n", "\n").replace("\r", "\n"))
    return f"'{text}" if isinstance(value, str) and _FORMULA.match(text) else text


def _row(document: Document, timex: Timex) -> list[str]:
    ends = (timex.interval.start, timex.interval.end) if timex.interval else (None, None)
    cells = [document.id, document.reference_time, *(getattr(timex, name) for name in _FIELDS)]
    cells += [*(end and end.isoformat() for end in ends), *(getattr(timex, name) for name in _MORE_FIELDS)]
    return [_cell(cell) for cell in cells]


def _render(document: Document, options: WriteOptions) -> str:
    lines = io.StringIO()
    for timex in document.timexes or ():
        # A spreadsheet that splits at semicolons or tabs must not find the start of a cell inside a text.
        row = _row(document, timex)
        is_risky = re.search("[;\t]", "".join(row))
        csv.writer(lines, lineterminator="\n", quoting=csv.QUOTE_ALL if is_risky else csv.QUOTE_MINIMAL).writerow(row)
    return lines.getvalue()


WRITER = Writer(_render, joined(",".join(_HEADER) + "\n", "", ""))
