"""JSON Lines: one document a line. With its text kept, the output is also a training corpus."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from typing import Any

from tomn.document import Alternative, Document, Event, Placement, Relation, Timex
from tomn.errors import DataError
from tomn.formats.source import ReadOptions, Record, Source
from tomn.formats.writing import WriteOptions, Writer
from tomn.time.interval import Interval

_SETTINGS = ("reference_time", "domain", "timezone", "date_order")
_LABELS = ("type", "value", "mod", "quant", "freq", "anchor_id", "begin_id", "end_id")
_OPTIONAL = {"grain", "mod", "quant", "freq", "anchor_id", "begin_id", "end_id", "uncertain", "rrule"}
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_decode = json.JSONDecoder(strict=False).decode  # a tab that was typed into a string is a tab
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def read_lines(lines: Iterable[str], source: Source, options: ReadOptions) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if not line.isspace():
            place = f"{source.name}, line {number}"
            try:
                yield document_of(_parsed(line, place), number, place, options)
            except DataError as error:
                yield error


def _parsed(line: str, source: str) -> Any:
    try:
        return _decode(line.lstrip("\ufeff"))  # files that were joined have a mark at each joint
    except (ValueError, RecursionError) as error:
        cause = f"{error.msg} at column {error.colno}" if isinstance(error, json.JSONDecodeError) else "too large"
        raise DataError(f"{source}: not valid JSON ({cause}). Write one object on each line.") from None


def document_of(record: Any, number: int, source: str, options: ReadOptions) -> Document:
    labelled, texts = options.labelled, options.texts
    if isinstance(record, dict) and (options.text_column or options.time_column or options.id_column):
        record = _renamed(record, options)
    if texts and isinstance(record, dict) and "text" not in record:
        record["text"] = texts.get(str(record.get("id", number)))
        if record["text"] is None:
            raise DataError(f"{source}: no gold document has the id {record.get('id', number)!r}.")
    if isinstance(record, dict) and record.get("text", "") is None and not labelled:
        record["text"] = ""  # an empty cell of the table that it was exported from
    if not isinstance(record, dict) or not isinstance(record.get("text"), str):
        key = options.text_column or "text"
        raise DataError(f'{source}: no "{key}". Each line must be an object such as {{"{key}": "We met today."}}.')
    settings: dict[str, Any] = {key: _string(record, key, source) for key in _SETTINGS}
    name = id_of(record, number, source)
    timexes = _timexes(record, source) if labelled else None
    is_partial = labelled and record.get("partly_labelled") is True
    document = Document(
        record["text"],
        name,
        **settings,
        timexes=timexes,
        source=source,
        partly_labelled=is_partial,
    )
    return _with_events(document, record) if options.events else document


def id_of(record: dict[str, Any], number: int, source: str) -> str | int:
    name: Any = record.get("id")
    if isinstance(name, list | dict) or name != name:  # NaN is no JSON
        raise DataError(f'{source}: "id" must be a string or a number.')
    return number if name is None else name


def _with_events(document: Document, record: dict[str, Any]) -> Document:
    """A labelled record must have its events, and may have relations."""
    from tomn.given import events_given, relations_given

    entries, pairs = record.get("events"), record.get("relations") or []
    if entries is None and document.timexes is None:
        return document
    try:
        if not isinstance(entries, list):
            raise DataError('"events" must be a list such as [{"start": 3, "end": 6}].')
        document = replace(document, events=events_given(document.text, entries))
        if document.timexes is None:
            return document
        ids = {*(event.eid for event in document.events or ()), *(timex.tid for timex in document.timexes)}
        return replace(document, relations=relations_given(pairs if isinstance(pairs, list) else [pairs], ids))
    except DataError as error:
        raise DataError(f"{document.source}: {error}") from None


def _renamed(record: dict[str, Any], options: ReadOptions) -> dict[str, Any]:
    names = {"text": options.text_column, "reference_time": options.time_column, "id": options.id_column}
    if options.text_column and options.text_column not in record:
        return {}
    return record | {own: record.get(key) for own, key in names.items() if key}


def _string(record: dict[str, Any], key: str, source: str) -> str | None:
    value = record.get(key)
    if key == "reference_time" and type(value) in (int, float):
        return str(value)
    if value is not None and not isinstance(value, str):
        raise DataError(f'{source}: "{key}" must be a string, not {json.dumps(value)[:40]}.')
    return value or None


def _timexes(record: dict[str, Any], source: str) -> tuple[Timex, ...]:
    entries, text = record.get("timexes"), record["text"]
    if not isinstance(entries, list):
        raise DataError(f'{source}: no "timexes". A labelled record needs the list, and [] if it has none.')
    timexes = []
    for number, entry in enumerate(entries, 1):
        start, end = (entry.get("start"), entry.get("end")) if isinstance(entry, dict) else (None, None)
        if type(start) is not int or type(end) is not int or not 0 <= start <= end <= len(text):
            raise DataError(f'{source}: timex {number} needs a "start" and an "end" from 0 to {len(text)}, in order.')
        if entry.get("text") not in (None, text[start:end]):
            raise DataError(
                f"{source}: timex {number} says {entry['text']!r}, but its offsets hold {text[start:end]!r}. "
                "Offsets count code points."
            )
        labels: dict[str, Any] = {key: _string(entry, key, source) for key in _LABELS}
        timexes.append(Timex(str(entry.get("tid", f"t{number}")), start, end, text[start:end], **labels))
    return tuple(sorted(timexes, key=lambda timex: (timex.start, timex.end)))


def timex_record(timex: Timex) -> dict[str, Any]:
    record: dict[str, Any] = {
        "tid": timex.tid,
        "start": timex.start,
        "end": timex.end,
        "text": timex.text,
        "type": timex.type,
        "value": timex.value,
        "confidence": timex.confidence,
    }
    for key, value in vars(timex).items():  # a tagger sets only those that apply
        if value is not None and key in _OPTIONAL:
            record[key] = value
    if timex.interval and timex.interval.start and timex.interval.end:
        record["interval"] = {
            "start": timex.interval.start.isoformat(),
            "end": timex.interval.end.isoformat(),
        }
    if timex.alternatives:
        record["alternatives"] = [
            {"value": other.value, "probability": other.probability} for other in timex.alternatives
        ]
    return record


def timex_from(record: dict[str, Any]) -> Timex:
    """The reverse of `timex_record`."""
    fields = dict(record)
    if "interval" in fields:
        fields["interval"] = Interval(*map(datetime.fromisoformat, fields["interval"].values()))
    if "alternatives" in fields:
        fields["alternatives"] = tuple(Alternative(**one) for one in fields["alternatives"])
    return Timex(**fields)


def settings_of(document: Document) -> dict[str, str]:
    return {key: str(value) for key in _SETTINGS if (value := getattr(document, key)) is not None}


def record_of(document: Document, keep_text: bool) -> dict[str, Any]:
    record: dict[str, Any] = {"id": document.id}
    if keep_text:
        record |= {"text": document.text, **settings_of(document)}
    if document.partly_labelled:
        record["partly_labelled"] = True
    record["timexes"] = [timex_record(timex) for timex in document.timexes or ()]
    if document.events is not None:
        record["events"] = [_fields(event) for event in document.events]
        record["relations"] = [_fields(relation) for relation in document.relations or ()]
        record["timeline"] = [_fields(placement) for placement in document.timeline or ()]
    return record


def _fields(entry: Event | Relation | Placement) -> dict[str, Any]:
    values = ((name, getattr(entry, name)) for name in entry.__slots__)
    return {
        name: value.isoformat() if isinstance(value, datetime) else value for name, value in values if value is not None
    }


def encode(content: Any) -> str:
    """JSON leaves some characters bare that a terminal obeys, or that some readers take for a line end."""
    text = _encode(content)
    return text if text.isascii() and "\x7f" not in text else _UNSAFE.sub(lambda one: f"\\u{ord(one[0]):04x}", text)


def _render(document: Document, options: WriteOptions) -> str:
    return encode(record_of(document, options.keep_text)) + "\n"


WRITER = Writer(_render)
