"""The Schema-Guided Dialogue corpus: each turn is a document, labelled with its date and time slots."""

import re
from collections.abc import Iterator
from typing import Any

from tomn.document import Document
from tomn.formats.slots import slot_timexes
from tomn.formats.source import ReadOptions

TODAY = "2019-03-01"  # in every dialogue
_DATE_OR_TIME = re.compile(r"\d{4}-\d\d-\d\d|(\d\d:\d\d)")


def fits(content: Any) -> bool:
    """The file of the services' schemas lies among the dialogues, and holds none."""
    first = content[0] if isinstance(content, list) and content else None
    return isinstance(first, dict) and ("turns" in first or "service_name" in first)


def documents(content: Any, source: str, options: ReadOptions) -> Iterator[Document]:
    for dialogue in content:
        for number, turn in enumerate(dialogue.get("turns", ()), 1):
            text = turn["utterance"]
            slots = [slot for frame in turn["frames"] for slot in _slots(frame, text)]
            yield Document(
                text,
                f"{dialogue['dialogue_id']}:{number}",
                TODAY,
                "assistant",
                timexes=slot_timexes(text, slots),
                source=f"{source}, dialogue {dialogue['dialogue_id']}, turn {number}",
                partly_labelled=True,
            )


def _slots(frame: dict[str, Any], text: str) -> Iterator[tuple[int, int, str | None]]:
    """A clock time's day is agreed in other turns, so its value is only T15:00."""
    values = {
        (action["slot"], said): canonical
        for action in frame["actions"]
        for said, canonical in zip(action["values"], action["canonical_values"], strict=False)
    }
    for slot in frame["slots"]:
        start, end = slot["start"], slot["exclusive_end"]
        found = _DATE_OR_TIME.fullmatch(values.get((slot["slot"], text[start:end]), ""))
        if found:
            yield start, end, "T" * bool(found[1]) + found[0]
