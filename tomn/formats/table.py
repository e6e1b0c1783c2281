"""A table for people to read: a heading for each document, and a row for each mention."""

from collections.abc import Iterable, Iterator

from tomn.document import Document, Timex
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


def write(documents: Iterable[Document], keep_text: bool) -> Iterator[str]:
    for number, document in enumerate(documents):
        dated = f" ({document.reference_time})" if document.reference_time else ""
        yield "\n" * bool(number) + printable(f"{document.id}{dated}") + "\n"
        if keep_text:
            yield "".join(f"| {printable(line)}\n" for line in document.text.strip().splitlines())
        rows = [_row(timex) for timex in document.timexes or ()]
        yield aligned([_HEADER, *rows], right=range(2)) if rows else "no time expressions\n"
