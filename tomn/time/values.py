"""TIMEX3 values, written once from integers and checked when they are read."""

import re
from functools import lru_cache
from typing import Final

from tomn.time.cell import (
    CENTURY,
    DAY,
    DAY_SECONDS,
    DECADE,
    HALF,
    HOUR,
    MILLENNIUM,
    MINUTE,
    MONTH,
    QUARTER,
    SEASON,
    SECOND,
    WEEK,
    WEEKEND,
    YEAR,
    Cell,
    Grain,
)
from tomn.time.civil import iso_week, year_month_day
from tomn.time.memo import Memo

TYPES: Final = ("DATE", "TIME", "DURATION", "SET")
MODS: Final = (
    "START",
    "MID",
    "END",
    "APPROX",
    "BEFORE",
    "AFTER",
    "ON_OR_BEFORE",
    "ON_OR_AFTER",
    "LESS_THAN",
    "MORE_THAN",
    "EQUAL_OR_LESS",
    "EQUAL_OR_MORE",
)
SEASONS: Final = ("WI", "SP", "SU", "FA")
_YEAR_DIGITS: Final = {YEAR: 4, DECADE: 3, CENTURY: 2, MILLENNIUM: 1}
# A fraction of a unit is written in the next one down, where that is exact: 2.5 hours is PT2H30M.
_SMALLER: Final = {YEAR: (MONTH, 12), DAY: (HOUR, 24), HOUR: (MINUTE, 60), MINUTE: (SECOND, 60)}

_VALUES: Final = Memo[str]()
_FIELD: Final = re.compile(r"\d\d?|BC|SP|SU|FA|WI|.")
_AMOUNT: Final = r"(?:\d{0,24}\.)?\d{1,24}|X"
_CLOCK: Final = r"T(?:[\dX]{2}(?::[\dX]{2}){0,2}(?:\.\d+)?(?:Z|[+-][01]\d(?::?[0-5]\d)?)?|MO|MI|AF|EV|NI|DT)"
_DATE: Final = (
    r"(?:BC)?[\dX]{1,4}(?:-(?:[\dX]{2}(?:-[\dX]{2})?|W[\dX]{1,2}(?:-(?:[1-7X]|WE))?|[QH][1-4X]|SP|SU|FA|WI))?"
)
_DURATION: Final = rf"P(?=.)(?:(?:{_AMOUNT})(?:DE|CE|ML|WE|[YMWDQECLX]))*(?:T(?:(?:{_AMOUNT})[HMS])+)?"
_VALUE: Final = rf"(?:PAST|PRESENT|FUTURE)_REF|{_DURATION}|{_DATE}(?:{_CLOCK})?|{_CLOCK}"


def _digits(number: int, width: int = 2) -> str:
    return str(number).zfill(width)


def _years(grain: Grain, index: int) -> str:
    """A year or a run of years: 1984, 198, 19; BC0480, BC047 for the 470s BC, BC03 for the 4th century BC."""
    width = _YEAR_DIGITS[grain]
    if grain is YEAR:
        return _digits(index, width) if index > 0 else "BC" + _digits(1 - index, width)
    return _digits(index, width) if index >= 0 else "BC" + _digits(-1 - index, width)


def can_write(cell: Cell) -> bool:
    """TIMEX3 has four digits for the year."""
    return -9998 * YEAR.seconds < cell.index * cell.grain.cycle_seconds < 9998 * YEAR.seconds


def write_cell(cell: Cell) -> str:
    return _VALUES.get(cell) or _VALUES.put(cell, _write_cell(cell.grain.base, cell.index))


def _write_cell(grain: Grain, index: int) -> str:
    cell = Cell(grain, index)
    if grain is DAY:
        year, month, day = year_month_day(index)
        return f"{_years(YEAR, year)}-{_digits(month)}-{_digits(day)}"
    if grain is MONTH:
        return f"{_years(YEAR, index // 12)}-{_digits(index % 12 + 1)}"
    if grain is WEEK or grain is WEEKEND:
        year, week = iso_week(index)
        return f"{_years(YEAR, year)}-W{_digits(week)}{'-WE' if grain is WEEKEND else ''}"
    if grain is SEASON:
        return f"{_years(YEAR, index // 4)}-{SEASONS[index % 4]}"
    if grain is QUARTER or grain is HALF:
        in_year = 12 // grain.period
        return f"{_years(YEAR, index // in_year)}-{grain.code}{index % in_year + 1}"
    if grain.in_months:
        return _years(grain, index)
    day_value = write_cell(cell.enclosing(DAY))
    if grain.is_part_of_day():
        return f"{day_value}T{grain.code}"
    second = cell.start() % DAY_SECONDS
    clock = f"{day_value}T{_digits(second // 3600)}:{_digits(second // 60 % 60)}"
    return f"{clock}:{_digits(second % 60)}" if grain is SECOND else clock


def write_common(cells: list[Cell]) -> str:
    """What cells of one grain have in common, with X for the rest: XXXX-03-08, XXXX-WXX-5T15:00."""
    values = [_FIELD.findall(write_cell(cell)) for cell in cells]
    if len({len(fields) for fields in values}) > 1:  # some are BC
        values = [[field for field in fields if field != "BC"] for fields in values]
    common = "".join(same[0] if len(set(same)) == 1 else "X" * len(same[0]) for same in zip(*values, strict=True))
    weekdays = {cell.weekday() for cell in cells}
    if common.startswith("XXXX-XX-XX") and len(weekdays) == 1:
        return f"XXXX-WXX-{weekdays.pop()}{common[10:]}"
    return common


@lru_cache(maxsize=1024)
def write_duration(parts: tuple[tuple[float | None, Grain], ...]) -> str:
    """P2Y6M from amounts of units, largest first. An amount of None is X."""
    amounts: dict[Grain, float | None] = {}
    for amount, unit in parts:
        # TimeML 1.2.1 has no letters for quarters, decades and the like.
        target = unit if not unit.in_months else YEAR if unit.period >= 12 else MONTH
        if amount is None:
            amounts[target] = None
            continue
        amount = amount * (unit.period // target.period) + (amounts.get(target) or 0.0)
        while amount % 1 and target in _SMALLER:
            smaller, ratio = _SMALLER[target]
            rest = round(amount % 1 * ratio, 6)
            if rest % 1:
                break
            if amount >= 1:
                amounts[target] = amount // 1
            amount, target = rest, smaller
        amounts[target] = amount
    date, clock = "", ""
    for unit, total in amounts.items():
        field = ("X" if total is None else f"{total:.4f}".rstrip("0").rstrip(".")) + unit.code
        if DAY.is_coarser_than(unit):
            clock += field
        else:
            date += field
    return f"P{date}T{clock}" if clock else f"P{date}"


def is_value(value: str) -> bool:
    """Whether this is a TIMEX3 value, counting the forms that the public corpora add to TimeML 1.2.1."""
    return re.fullmatch(_VALUE, value) is not None


def type_of(value: str) -> str:
    """DATE, TIME or DURATION, as far as a value alone tells."""
    if value.endswith("_REF"):
        return "DATE"
    if value.startswith("P"):
        return "DURATION"
    return "TIME" if "T" in value else "DATE"


def type_named(label: str) -> str | None:
    """The type that an annotation tool's label names: "" for a time of any type, and None for what is no time."""
    label = label.upper()
    return label if label in TYPES else "" if label.startswith("TIMEX") else None
