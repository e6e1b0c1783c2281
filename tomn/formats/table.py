"""A table for people to read: a heading for each document, and a row for each mention or event."""

from datetime import datetime, timedelta

from tomn.document import Document, Event, Placement, Timex
from tomn.formats.writing import WriteOptions, Writer, joined
from tomn.text.layout import aligned, printable

_HEADER = ("start", "end", "text", "type", "value", "notes")


def _row(timex: Timex) -> tuple[str, ...]:
    notes = [f"{key}={value}" for key in ("mod", "quant", "freq") if (value := getattr(timex, key))]
    if not timex.text:
        notes.append("the range above" if timex.begin_id else "where that lands")
    if timex.rrule:
        notes.append(timex.rrule.partition("RRULE:")[2])
    notes += [f"or {other.value}" for other in timex.alternatives or ()] or ["uncertain"] * bool(timex.uncertain)
    return (
        str(timex.start),
        str(timex.end),
        printable(timex.text),
        timex.type or "",
        timex.value or "-",
        ", ".join(notes),
    )


def _edge(moment: datetime | None, days_back: int) -> str:
    """A midnight stands for a day, which for an open end is the one before it."""
    if moment is None:
        return ""
    return moment.isoformat()[:16] if moment.hour or moment.minute else str(moment.date() - timedelta(days_back))


def _when(placement: Placement) -> str:
    first, last = _edge(placement.earliest, 0), _edge(placement.latest, 1)
    if first and last:
        return placement.value or (first if first == last else f"{first} to {last}")
    return placement.value or (f"from {first}" if first else f"by {last}" if last else "-")


def _in_context(text: str, event: Event) -> str:
    ahead, behind = text[max(0, event.start - 24) : event.start], text[event.end : event.end + 32]
    ahead = ahead.partition(" ")[2] if event.start > 24 else ahead
    behind = behind.rpartition(" ")[0] if event.end + 32 < len(text) else behind
    return f"{ahead}[{event.text}]{behind}"


def _render(document: Document, options: WriteOptions) -> str:
    dated = f" ({document.reference_time})" if document.reference_time else ""
    lines = [f"| {printable(line)}\n" for line in document.text.strip().splitlines()] if options.keep_text else []
    if document.timeline is None:
        rows = [_row(timex) for timex in document.timexes or ()]
        table = aligned([_HEADER, *rows], right=range(2)) if rows else "no time expressions\n"
    else:
        events = {event.eid: event for event in document.events or ()}
        rows = [(one.eid, _when(one), _in_context(document.text, events[one.eid])) for one in document.timeline]
        shown = [("event", "when", "text"), *(tuple(map(printable, row)) for row in rows)]
        table = aligned(shown, right=range(0)) if rows else "no events\n"
    return "".join([printable(f"{document.id}{dated}"), "\n", *lines, table])


WRITER = Writer(_render, joined("", "\n", ""))
