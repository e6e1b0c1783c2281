"""TIMEX3 values as data: any tagger's value, turned into an interval or a duration."""

import re
from datetime import timedelta, tzinfo
from functools import lru_cache
from typing import TYPE_CHECKING

from tomn.errors import DataError
from tomn.time.cell import (
    CENTURY,
    DAY,
    DAY_SECONDS,
    DECADE,
    HALF,
    HOUR,
    MIDNIGHT,
    MILLENNIUM,
    MINUTE,
    MONTH,
    PARTS_OF_DAY,
    QUARTER,
    SEASON,
    SECOND,
    WEEK,
    WEEKEND,
    YEAR,
    Cell,
)
from tomn.time.civil import day_number, iso_week, year_month_day
from tomn.time.interval import Interval
from tomn.time.moments import interval_of, zone_named
from tomn.time.values import SEASONS, is_value, write_cell

if TYPE_CHECKING:
    from dateutil.relativedelta import relativedelta

# Unknown fields at the end only make a value coarser: 1998-10-XX is October, and 199X the 1990s.
_UNKNOWN_END = r"(?:-[WQH]?XX?|[T:]XX)+$|(?<=\d)X+$"
_FIELDS = (
    r"(?P<bc>BC)?(?P<years>\d{1,4})"
    r"(?:-(?:(?P<month>\d\d)(?:-(?P<day>\d\d))?|W(?P<week>\d\d?)(?:-(?P<weekday>\d|WE))?|(?P<part>[QH]\d|[A-Z]{2})))?"
    r"(?:T(?:(?P<code>[A-Z]{2})|(?P<clock>\d\d(?::\d\d){0,2})(?:\.\d+)?(?P<zone>Z|[+-][\d:]+)?))?"
)
_BY_DIGITS = {4: YEAR, 3: DECADE, 2: CENTURY, 1: MILLENNIUM}
# Each code's unit, and how many of it. TimeML 1.2.1 has only the first four and the three after T.
_DATE_UNITS = {
    **{"Y": ("months", 12), "M": ("months", 1), "W": ("days", 7), "D": ("days", 1), "Q": ("months", 3)},
    **{"WE": ("days", 2), "DE": ("months", 120), "CE": ("months", 1200), "ML": ("months", 12_000)},
    **{"E": ("months", 120), "C": ("months", 1200), "L": ("months", 12_000)},
}
_CLOCK_UNITS = {"H": ("hours", 1), "M": ("minutes", 1), "S": ("seconds", 1)}


def read_cell(value: str) -> tuple[Cell, str] | None:
    """The cell that a value names, and the zone that it states, if any. None if it names no one cell."""
    fields = re.fullmatch(_FIELDS, re.sub(_UNKNOWN_END, "", value), re.ASCII)
    cell = fields and _date(fields)
    if fields is None or cell is None:
        return None
    if not fields["code"] and not fields["clock"]:
        return cell, ""
    cell = _time(cell, fields) if cell.grain is DAY else None
    return None if cell is None else (cell, (fields["zone"] or "").replace("Z", "+00:00"))


def _date(fields: re.Match[str]) -> Cell | None:
    grain, year = _BY_DIGITS[len(fields["years"])], int(fields["years"])
    if fields["bc"]:
        year = 1 - year if grain is YEAR else -1 - year
    if not (fields["month"] or fields["week"] or fields["part"]):
        return Cell(grain, year)
    if grain is not YEAR:
        return None
    if part := fields["part"]:
        if part in SEASONS:
            return Cell(SEASON, 4 * year + SEASONS.index(part))
        count, grain = (4, QUARTER) if part[0] == "Q" else (2, HALF)
        return Cell(grain, count * year + int(part[1]) - 1) if part[1] in "1234"[:count] else None
    if fields["week"]:
        week = day_number(year, 1, 4) // 7 + int(fields["week"]) - 1
        if iso_week(week) != (year, int(fields["week"])):
            return None
        weekday = fields["weekday"]
        return (
            Cell(WEEKEND if weekday else WEEK, week)
            if weekday in (None, "WE")
            else Cell(DAY, 7 * week + int(weekday) - 1)
        )
    date = year, int(fields["month"]), int(fields["day"] or 1)
    if year_month_day(day_number(*date)) != date:
        return None
    day = Cell(DAY, day_number(*date))
    return day if fields["day"] else day.enclosing(MONTH)


def _time(day: Cell, fields: re.Match[str]) -> Cell | None:
    if fields["code"]:
        return Cell(PARTS_OF_DAY[fields["code"]], day.index) if fields["code"] in PARTS_OF_DAY else None
    parts = [int(part) for part in fields["clock"].split(":")]
    second = sum(part * size for part, size in zip(parts, (3600, 60, 1), strict=False))
    if second > DAY_SECONDS or max(parts[1:], default=0) > 59:
        return None
    return (
        Cell(MIDNIGHT, day.index)
        if second == DAY_SECONDS
        else (HOUR, MINUTE, SECOND)[len(parts) - 1].at(day.start() + second)
    )


def canonical(value: str) -> str:
    """One spelling of a value that corpora write in several: 199X and 199, T17 and T17:00."""
    found = read_cell(value)
    return value if found is None else write_cell(found[0])


def _checked(value: str) -> str:
    if not isinstance(value, str) or not is_value(value):
        raise DataError(f"{value!r} is not a TIMEX3 value, such as 2024-W11, 1998-02-13T15:00 or P2Y6M.")
    return value


def to_interval(value: str | None, timezone: str | tzinfo | None = None) -> Interval | None:
    """The stretch of time that a TIMEX3 value covers: `to_interval("2024-W11")` is 11 to 18 March.

    None if it has no place on the calendar (a duration, PAST_REF, XXXX-03-08, 30 February) or a
    datetime cannot hold it (BC). A zone in the value wins over `timezone`.
    """
    found = None if value is None else read_cell(_checked(value))
    if found is None:
        return None
    zone = found[1] or timezone
    return interval_of(found[0], zone_named(zone) if isinstance(zone, str) else zone)


@lru_cache(maxsize=1024)
def _months_and_seconds(value: str) -> tuple[int, float] | None:
    if not value.startswith("P") or "X" in value or value.endswith("_REF"):
        return None
    amounts = dict.fromkeys(("months", "days", "hours", "minutes", "seconds"), 0.0)
    for fields, units in zip(value[1:].partition("T")[::2], (_DATE_UNITS, _CLOCK_UNITS), strict=True):
        for amount, code in re.findall(r"([\d.]+)([A-Z]+)", fields):
            unit, size = units[code]
            amounts[unit] += float(amount) * size
    months = round(amounts["months"], 6)
    seconds = ((amounts["days"] * 24 + amounts["hours"]) * 60 + amounts["minutes"]) * 60 + amounts["seconds"]
    return None if months % 1 else (int(months), seconds)


def to_duration(value: str | None) -> "relativedelta | None":
    """The length that a TIMEX3 value states. None if it states none (a date, PXY), or part of a month (P1.5M)."""
    from dateutil.relativedelta import relativedelta

    length = None if value is None else _months_and_seconds(_checked(value))
    return length and relativedelta(months=length[0], microseconds=round(length[1] * 1e6))


def to_length(value: str | None) -> "timedelta | relativedelta | None":
    """As `to_duration`, but the standard library's type wherever that can hold it, which is without months."""
    length = None if value is None else _months_and_seconds(_checked(value))
    if length is None or length[0] or length[1] > timedelta.max.total_seconds() / 2:
        return to_duration(value)
    return timedelta(seconds=length[1])
