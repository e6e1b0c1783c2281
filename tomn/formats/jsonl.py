"""JSON Lines: one document a line. With its text kept, the output is also a training corpus."""

import io
import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from tomn.document import Document, Timex
from tomn.errors import DataError
from tomn.text.decoding import decode

_SETTINGS = ("reference_time", "domain", "timezone", "date_order")
_LABELS = ("type", "value", "mod", "quant", "freq", "anchor_id", "begin_id", "end_id")
_OPTIONAL = ("grain", "mod", "quant", "freq", "anchor_id", "begin_id", "end_id", "uncertain", "rrule")
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def read(data: bytes, source: str, labelled: bool, texts: Mapping[str, str] | None = None) -> Iterator[Document]:
    """`texts` has, by id, the text of lines that were written without theirs."""
    for number, line in enumerate(io.StringIO(decode(data, source), newline=None), 1):
        if line.strip():
            yield _document(line, number, f"{source}, line {number}", labelled, texts or {})


def _document(line: str, number: int, source: str, labelled: bool, texts: Mapping[str, str]) -> Document:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        cause = f"{error.msg} at column {error.colno}" if isinstance(error, json.JSONDecodeError) else "too large"
        raise DataError(f"{source}: not valid JSON ({cause}). Write one object on each line.") from None
    if texts and isinstance(record, dict) and "text" not in record:
        record["text"] = texts.get(str(record.get("id", number)))
        if record["text"] is None:
            raise DataError(f"{source}: no gold document has the id {record.get('id', number)!r}.")
    if not isinstance(record, dict) or not isinstance(record.get("text"), str):
        raise DataError(f'{source}: no "text". Each line must be an object such as {{"text": "We met today."}}.')
    settings = {key: _string(record, key, source) for key in _SETTINGS}
    timexes = _timexes(record, source) if labelled else None
    is_partial = labelled and record.get("partly_labelled") is True
    return Document(
        record["text"], record.get("id", number), **settings, timexes=timexes, source=source, partly_labelled=is_partial
    )


def _string(record: dict[str, Any], key: str, source: str) -> str | None:
    value = record.get(key)
    if value is not None and not isinstance(value, str):
        raise DataError(f'{source}: "{key}" must be a string, not {json.dumps(value)[:40]}.')
    return value or None


def _timexes(record: dict[str, Any], source: str) -> tuple[Timex, ...]:
    entries, text = record.get("timexes"), record["text"]
    if not isinstance(entries, list):
        raise DataError(f'{source}: no "timexes". A labelled line needs the list, and [] if it has none.')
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
    for key in _OPTIONAL:
        if (value := getattr(timex, key)) is not None:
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


def write(documents: Iterable[Document], keep_text: bool) -> Iterator[str]:
    for document in documents:
        record: dict[str, Any] = {"id": document.id}
        if keep_text:
            record["text"] = document.text
            record |= {key: str(value) for key in _SETTINGS if (value := getattr(document, key)) is not None}
        if document.partly_labelled:
            record["partly_labelled"] = True
        record["timexes"] = [timex_record(timex) for timex in document.timexes or ()]
        yield _encode(record) + "\n"
