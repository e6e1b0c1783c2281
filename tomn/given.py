"""Events and relations that a user brings, checked."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from numbers import Integral
from typing import Any

from tomn.document import RELATIONS, Event, Relation
from tomn.errors import DataError


def events_given(text: str, entries: Iterable[Any]) -> tuple[Event, ...]:
    """An entry is an `Event`, a mapping like it, or a start and an end. One with no `eid` is named by its place."""
    events: dict[str, Event] = {}
    for number, entry in enumerate(entries, 1):
        fields = _fields(entry)
        start, end, eid = _whole(fields.get("start")), _whole(fields.get("end")), str(fields.get("eid") or f"e{number}")
        if not 0 <= start < end <= len(text):
            raise DataError(f'event {number} needs a "start" and a greater "end": whole numbers up to {len(text)}.')
        words = text[start:end]
        if fields.get("text") not in (None, words) or words.isspace():
            raise DataError(
                f"event {number} has offsets that hold {words[:60]!r}, not its words. Offsets count code points."
            )
        if eid in events or re.fullmatch(r"t\d+", eid):
            raise DataError(f"event {number} has the id {eid!r}, which is that of another event or of a timex.")
        events[eid] = Event(eid, start, end, words)
    return tuple(events.values())


def _whole(offset: Any) -> int:
    """-1 if it is no whole number. A frame with a gap in a column holds 4 as 4.0."""
    return int(offset) if isinstance(offset, Integral) or (isinstance(offset, float) and offset.is_integer()) else -1


def _fields(entry: Any) -> Mapping[str, Any]:
    if isinstance(entry, tuple | list) and len(entry) == 2:
        return {"start": entry[0], "end": entry[1]}
    return asdict(entry) if isinstance(entry, Event) else entry if isinstance(entry, Mapping) else {}


def relations_given(entries: Iterable[Any], ids: set[str]) -> tuple[Relation, ...]:
    relations = []
    for number, entry in enumerate(entries, 1):
        fields = entry if isinstance(entry, Mapping) else {}
        source, target, label = (str(fields.get(key)) for key in ("source", "target", "relation"))
        confidence = fields.get("confidence")
        if source not in ids or target not in ids:
            raise DataError(f'relation {number} needs a "source" and a "target" that are ids of its events or timexes.')
        if label.lower() not in RELATIONS:
            raise DataError(f"relation {number} is {label[:40]!r}, and must be one of {', '.join(RELATIONS)}.")
        if confidence is not None and not (isinstance(confidence, int | float) and 0 <= confidence <= 1):
            raise DataError(f'relation {number} needs a "confidence" from 0 to 1, or none.')
        relations.append(Relation(source, target, label.lower(), confidence))
    return tuple(relations)
