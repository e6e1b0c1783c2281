"""Text on its way to a terminal."""

import re


def without_controls(text: str) -> str:
    """With one mark in place of each control character, other than a tab or a line feed."""
    return re.sub("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "\ufffd", text)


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
