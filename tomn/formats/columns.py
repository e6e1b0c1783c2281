"""From the rows of any table to documents: find the header, and in it the text, the date and the id."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time
from functools import cache
from itertools import chain, islice
from typing import Final, TypeAlias

from tomn.document import Document
from tomn.errors import DataError
from tomn.formats.source import ReadOptions, Record
from tomn.normalizer.reference import in_iso
from tomn.text.fold import fold
from tomn.text.lexicon import OTHER, read_entries

Row: TypeAlias = tuple[str, Sequence[object]]  # its place, for messages, and its cells
HEAD_ROWS: Final = 50  # the header must be among so many
_OWN_SETTINGS: Final = ("timezone", "date_order", "domain")


def _key(name: object) -> str:
    return re.sub(r"[\s_.:-]|\(.*\)", "", fold(str(name)))


@cache
def _listed(kind: str) -> list[str]:
    return [entry.form for entry in read_entries("columns", OTHER) if entry.kind == kind]


def _matches(header: Sequence[object], kind: str, named: str | None) -> list[int]:
    keys = [_key(name) for name in header]
    wanted = [_key(named)] if named else [_key(name) for name in _listed(kind)]
    if named and named in header:
        return [place for place, name in enumerate(header) if name == named]
    return [place for place, key in enumerate(keys) if key in (wanted[:1] if wanted[0] in keys else wanted)]


def _filled(cells: Sequence[object]) -> int:
    return sum(cell is not None and str(cell).strip() != "" for cell in cells)


def header_among(rows: Sequence[Sequence[object]], options: ReadOptions) -> int | None:
    """The widest row that names a text column, and the first of those. A title such as "Notes" is narrower."""
    found = [place for place, cells in enumerate(rows) if _matches(cells, "text", options.text_column)]
    return max(found, key=lambda place: _filled(rows[place]), default=None)


class Columns:
    """Where a header has each thing. `when` is one column, or a date and a time of day."""

    def __init__(self, header: Sequence[object], source: str, options: ReadOptions) -> None:
        self._header, self._source = header, source
        self.text = self._find("text", options.text_column)[0]
        self.when = self._find("time", options.time_column)
        self.id = self._find("id", options.id_column)
        keys = [_key(name) for name in header]
        self.settings = {name: keys.index(_key(name)) for name in _OWN_SETTINGS if _key(name) in keys}

    def _find(self, kind: str, named: str | None) -> list[int]:
        found = _matches(self._header, kind, named)
        if kind == "time" and sorted(_key(self._header[place]) for place in found) == ["date", "time"]:
            return sorted(found, key=lambda place: _key(self._header[place]))
        if len(found) > 1 or (not found and (named or kind == "text")):
            raise no_column(self._header, self._source, kind, named, found)
        return found

    def used(self) -> list[int]:
        return sorted({self.text, *self.when, *self.id, *self.settings.values()})

    def document(self, cells: Sequence[object], number: int, place: str) -> Document:
        def cell(index: int) -> str:
            return _as_text(cells[index]) if index < len(cells) else ""

        day, *clock = [cell(index).strip() for index in self.when] or [""]
        when = "" if is_missing(day) else day if not clock or is_missing(clock[0]) else _with_clock(day, clock[0])
        own = {name: cell(index).strip() or None for name, index in self.settings.items()}
        name = (cell(self.id[0]).strip() if self.id else "") or number
        # In scraped data, "domain" is a web site.
        domain = None if "." in (own.get("domain") or "") else own.get("domain")
        return Document(
            cell(self.text), name, when or None, domain, own.get("timezone"), own.get("date_order"), source=place
        )


def is_missing(date: str) -> bool:
    return not date or date.lower() in _listed("missing")


def _with_clock(day: str, clock: str) -> str:
    """A spreadsheet may give the day its midnight, and the time as a fraction of a day."""
    if re.fullmatch(r"0[.,]\d+", clock):
        minutes, seconds = divmod(round(float(clock.replace(",", ".")) * 86_400), 60)
        clock = f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    day = str(in_iso(day, None)) if day.isdigit() else re.sub(r"[ T]00:00(?::00)?$", "", day)
    return f"{day} {clock}"


def no_column(header: Sequence[object], source: str, kind: str, named: str | None, found: list[int]) -> DataError:
    names = ", ".join(repr(str(name)[:40]) for name in header[:50] if name)
    if found:
        problem = f"{' or '.join(repr(header[place]) for place in found)} could hold the {kind}"
    else:
        problem = f"no column is called {named!r}" if named else f"no column is named as the {kind}"
    return DataError(f"{source}: {problem}. Its columns are {names or 'none'}. Name one with --{kind}-column.")


def _as_text(cell: object) -> str:
    if isinstance(cell, datetime):  # a spreadsheet keeps a plain date as its midnight
        return (cell.date() if cell.tzinfo is None and cell.time() == time() else cell).isoformat()
    if isinstance(cell, date | time):
        return cell.isoformat()
    if isinstance(cell, float):
        return "" if cell != cell else str(int(cell)) if cell.is_integer() else str(cell)
    return "" if cell is None else cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell)


def documents(rows: Iterable[Row | DataError], source: str, options: ReadOptions, first: int = 1) -> Iterator[Record]:
    """A row with no id gets its number among those that hold anything, counted from `first`."""
    rows = (row for row in rows if isinstance(row, DataError) or _filled(row[1]))
    head = list(islice(rows, HEAD_ROWS))
    cells = [() if isinstance(row, DataError) else row[1] for row in head]
    place = header_among(cells, options)
    if place is None:
        if errors := [row for row in head if isinstance(row, DataError)]:
            raise errors[0]
        if head:
            raise no_column(max(cells, key=_filled), source, "text", options.text_column, [])
        return
    header = cells[place]
    columns = Columns(header, source, options)
    body = (row for row in chain(head[place + 1 :], rows) if isinstance(row, DataError) or row[1] != header)
    for number, row in enumerate(body, first):
        yield row if isinstance(row, DataError) else columns.document(row[1], number, row[0])
