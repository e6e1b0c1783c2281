"""A table for people to read: a heading for each document, and a row for each mention."""

from tomn.document import Document, Timex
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


def _render(document: Document, options: WriteOptions) -> str:
    dated = f" ({document.reference_time})" if document.reference_time else ""
    lines = [f"| {printable(line)}\n" for line in document.text.strip().splitlines()] if options.keep_text else []
    rows = [_row(timex) for timex in document.timexes or ()]
    table = aligned([_HEADER, *rows], right=range(2)) if rows else "no time expressions\n"
    return "".join([printable(f"{document.id}{dated}"), "\n", *lines, table])


WRITER = Writer(_render, joined("", "\n", ""))
