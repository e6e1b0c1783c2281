"""A table for people to read: a heading for each document, and a row for each mention."""

from collections.abc import Iterable, Iterator

from tomn.document import Document, Timex

_HEADER = ("start", "end", "text", "type", "value", "notes")


def printable(text: str) -> str:
    """One line, with no control character that a terminal would obey."""
    return "".join(letter if letter.isprintable() else "\ufffd" for letter in " ".join(text.split()))


def aligned(rows: list[tuple[str, ...]], right: range) -> str:
    """Rows as padded columns. Those numbered in `right` are set flush right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = (
        "  ".join(
            cell.rjust(width) if column in right else cell.ljust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in rows
    )
    return "".join(line.rstrip() + "\n" for line in lines)


def _row(timex: Timex) -> tuple[str, ...]:
    notes = [f"{key}={value}" for key in ("mod", "quant", "freq") if (value := getattr(timex, key))]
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
