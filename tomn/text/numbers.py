"""Tokens in digits, classed by shape: a year, a numeric date, a clock time or just a number."""

import re
from functools import cache
from typing import Final

# The role, the lexicon class and an example of each shape.
SHAPES: Final = {
    "<1-12>": ("N", "digits", "3"),
    "<13-31>": ("N", "digits", "15"),
    "<32-99>": ("N", "digits large", "45"),
    "<00>": ("N", "digits", "05"),
    "<100>": ("N", "digits large", "430"),
    "<0000>": ("N", "digits large", "0930"),
    "<10000>": ("N", "digits large", "12000"),
    "<20240313>": ("N", "date compact", "20240313"),
    "<1,000>": ("N", "digits large", "1,200"),
    "<0.5>": ("N", "digits decimal", "2.5"),
    "<7.45>": ("N", "digits decimal", "7.45"),
    "<1/2>": ("N", "digits slash", "1/2"),
    "<1st>": ("N", "ordinal", "3rd"),
    "<code>": ("O", "code", "1.2.3.4"),
    "<amount>": ("O", "amount", "1.2.3.4"),  # of money, or a percentage
    "<1066>": ("T", "year", "1215"),
    "<1500>": ("T", "year", "1500"),
    "<1984>": ("T", "year", "1945"),
    "<1990s>": ("T", "decade", "1990s"),
    "<90s>": ("T", "decade", "90s"),
    "<stamp>": ("T", "date", "2024-03-13"),
    "<date>": ("T", "date", "13/03/2024"),
    "<2024-03>": ("T", "date short", "2024-03"),
    "<3/2024>": ("T", "date short", "3/2024"),
    "<1/2/24>": ("T", "date short", "1/2/24"),
    "<1.2.24>": ("N", "version", "1.2.24"),
    "<01.02.24>": ("T", "date short", "01.02.24"),
    "<10:30>": ("T", "clock digits", "10:30"),
    "<zone id>": ("T", "zone", "utc"),  # no number, but known by its shape too: Europe/London
}

_CURRENCIES: Final = (36, 163, 165, 8364, 8377)  # $ £ ¥ € ₹
_DAY: Final = r"(?:3[01]|[12]\d|0?[1-9])"
_MONTH: Final = r"(?:1[0-2]|0?[1-9])"
_YEAR: Final = r"[12]\d{3}"
_CLOCK: Final = r"(?:2[0-4]|[01]?\d):[0-5]\d(?::[0-5]\d(?:[.,]\d{1,9})?)?"
_YEAR_DASHED: Final = "|".join(f"{_YEAR}{mark}{_MONTH}{mark}{_DAY}" for mark in ("-", "/"))
_YEAR_FIRST: Final = rf"{_YEAR_DASHED}|{_YEAR}\.(?=\d\d\.\d\d){_MONTH}\.{_DAY}"  # 2024.3.1 is a version


def _day_and_month(mark: str) -> str:
    return f"(?:{_MONTH}{mark}{_DAY}|{_DAY}{mark}{_MONTH})"


def _year_last(marks: tuple[str, ...], year: str) -> str:
    return "|".join(f"{_day_and_month(mark)}{mark}{year}" for mark in marks)


# Each pattern is followed by what may not come next: a date is not the head of a longer number,
# though a dash may join it to a second date. The first that fits wins.
_END: Final = r"(?![.:/-]?\d)"
_END_OR_DASH: Final = r"(?![.:/]?\d)"
_COMPOUNDS: Final = (
    ("<10:30>", rf"(?:2[0-3]|[01]\d):[0-5]\d:[0-5]\d [+-][01]\d:?[0-5]\d{_END}"),  # with a mail header's offset
    ("<10:30>", rf"{_CLOCK}{_END_OR_DASH}"),
    ("<1,000>", rf"\d{{1,3}}(?:,\d{{3}})+(?:\.\d+)?{_END_OR_DASH}"),
    ("<7.45>", rf"(?:2[0-3]|[01]?\d)\.[0-5]\d{_END_OR_DASH}"),
    ("<0.5>", rf"\d+\.\d+{_END_OR_DASH}"),
    ("<stamp>", rf"(?:{_YEAR_FIRST})(?:t{_CLOCK}(?:z\b|[+-][01]\d(?::?[0-5]\d)?(?![\d:]))?)(?!\d)"),
    ("<stamp>", rf"(?:{_YEAR_FIRST}) \d\d:\d\d:\d\d(?:\.\d+)?-[01]\d:?[0-5]\d{_END}"),
    ("<stamp>", rf"(?:{_YEAR_FIRST}) {_CLOCK}(?:z\b|\+[01]\d:?[0-5]\d| [+-][01]\d[0-5]\d)?(?!\d)"),
    ("<stamp>", rf"{_YEAR}(?:0[1-9]|1[0-2])(?:3[01]|[0-2]\d)t(?:2[0-3]|[01]\d)(?:[0-5]\d){{1,2}}z?\b"),
    ("<date>", rf"(?:{_YEAR_FIRST})(?:{_END}|(?=[/-]{_YEAR}[./-]))"),
    ("<date>", rf"(?:{_year_last(('/', '[.]'), _YEAR)}){_END_OR_DASH}"),
    ("<date>", rf"(?:{_year_last(('-',), _YEAR)}){_END}"),
    ("<1/2/24>", rf"(?:{_year_last(('/',), '[0-9]{2}')}){_END_OR_DASH}"),
    ("<01.02.24>", rf"(?=\d\d.\d\d)(?:{_year_last(('-', '[.]'), '[0-9]{2}')}){_END}"),
    ("<1.2.24>", rf"(?:{_year_last(('-', '[.]'), '[0-9]{2}')}){_END}"),
    ("<2024-03>", rf"{_YEAR}-(?:0[1-9]|1[0-2]){_END}"),
    ("<3/2024>", rf"{_MONTH}/{_YEAR}{_END_OR_DASH}"),
    ("<1/2>", rf"{_day_and_month('/')}{_END_OR_DASH}"),
    ("<code>", rf"(?:\d{{3}}-\d{{4}}|[1-9]\d{{3}}-0\d{{3}}|20\d\d-1\d{{3}}){_END}"),  # a phone or an invoice number
    # A plain number after all: one end of a range, one of a list, or the year of a web log's stamp.
    ("", rf"\d+(?=,|-\d{{1,4}}(?:[.:]\d\d)?{_END})|{_YEAR}(?=/\d{{2,4}}{_END}|:\d\d:\d\d:\d\d)"),
    ("<code>", r"\d+(?:[.:/-]\d+)*"),
)
_COMPACT_DATE: Final = re.compile(r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:3[01]|[12]\d|0[1-9])")
_SUFFIX: Final = re.compile(r"(?:(st|nd|rd|th)|'?s)(?![a-z])")


@cache
def _compound() -> re.Pattern[str]:
    """Compiled on first use, since that takes as long as loading the model."""
    return re.compile("|".join(f"({pattern})" for _, pattern in _COMPOUNDS), re.ASCII)


def _plain_shape(value: int, width: int, padded: bool) -> str:
    if width <= 2:
        return "<00>" if padded else "<1-12>" if value <= 12 else "<13-31>" if value <= 31 else "<32-99>"
    if width != 4:
        return "<100>" if width == 3 else "<10000>"
    if not 1000 <= value < 2200:
        return "<0000>"
    if 1900 < value < 2100:
        return "<1984>"
    return "<1066>" if value % 50 else "<1500>"


def scan_number(text: str, start: int, limit: int) -> tuple[int, str]:
    """The end and the shape of the token that starts with the digit at `start`."""
    end, shape = _scan_digits(text, start, limit)
    is_amount = (start > 0 and ord(text[start - 1]) in _CURRENCIES) or (end < limit and ord(text[end]) == 37)
    return end, "<amount>" if is_amount else shape


def _scan_digits(text: str, start: int, limit: int) -> tuple[int, str]:
    end, value = start, 0
    while end < limit and 48 <= ord(text[end]) <= 57:
        if end - start < 5:
            value = value * 10 + ord(text[end]) - 48
        end += 1
    width = end - start
    if end + 1 < limit and 48 <= ord(text[end + 1]) <= 57 and text[end] in ".,:/-t":
        compound = _compound().match(text, start, limit)
        if compound and compound.end() > end:
            return compound.end(), _COMPOUNDS[(compound.lastindex or 0) - 1][0]
    if end < limit and text[end] in "snrt'" and (suffix := _SUFFIX.match(text, end, limit)):
        if suffix[1]:
            return suffix.end(), "<1st>" if width <= 3 else "<code>"
        if value % 10 == 0 and 2 <= width <= 4:
            return suffix.end(), "<90s>" if width == 2 else "<1990s>"
    if width == 8 and _COMPACT_DATE.match(text, start, end):
        return end, "<20240313>"
    return end, _plain_shape(value, width, ord(text[start]) == 48)
