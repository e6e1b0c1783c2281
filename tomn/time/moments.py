"""Between cells and the standard library's datetimes and zones."""

import re
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import Final

from tomn.errors import SettingError
from tomn.time.cell import DAY, DAY_SECONDS, MONTH, SECOND, YEAR, Cell
from tomn.time.interval import Interval
from tomn.time.memo import Memo

_NAIVE_INTERVALS: Final = Memo[Interval | None]()
_YEAR_ONE: Final = datetime(1, 1, 1)
_END_OF_DATETIME: Final = date.max.toordinal() * DAY_SECONDS
_OFFSET: Final = re.compile(r"(?:UTC|GMT)?([+-])(\d\d??):?([0-5]\d)?")
_YEAR_OR_MONTH: Final = re.compile(r"(\d{4})(?:-(0[1-9]|1[0-2]))?")


@lru_cache(maxsize=256)
def zone_named(name: str) -> tzinfo:
    """An IANA zone such as Europe/London, or an offset such as +05:30."""
    offset = _OFFSET.fullmatch(name)
    try:
        if offset:
            size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
            return timezone(-size if offset[1] == "-" else size)
        from zoneinfo import ZoneInfo

        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise SettingError(
            f"unknown time zone {name!r}. Give an IANA name such as Europe/London, or an offset such as +05:30."
        ) from None


@lru_cache(maxsize=1)
def _zone_ids() -> dict[str, str]:
    from zoneinfo import available_timezones

    return {name.lower(): name for name in available_timezones()}


def zone_id(folded: str) -> str:
    """ "europe/london" with its capitals, or "" if there is no such zone."""
    return _zone_ids().get(folded, "")


def moment_at(second: int, zone: tzinfo | None, fold: int = 0) -> datetime | None:
    """The datetime of a wall time. None where a datetime cannot hold it: before AD 1, or past 9999.

    As in RFC 5545, a time that the clocks repeat is the first of the two, unless `fold` is 1, and a
    time that they skip is read with the offset from before the gap: 02:30 becomes 03:30.
    """
    if not 0 <= second < _END_OF_DATETIME:
        return None
    moment = (_YEAR_ONE if zone is None else datetime(1, 1, 1, 0, 0, 0, 0, zone)) + timedelta(0, second)
    if zone is None or isinstance(zone, timezone):
        return moment
    return after(moment.replace(fold=fold), 0)


def after(moment: datetime, seconds: int) -> datetime | None:
    """So much elapsed time on. Python's own addition moves the wall clock, whatever the zone does."""
    try:
        if moment.tzinfo is None:
            return moment + timedelta(0, seconds)
        return (moment.astimezone(UTC) + timedelta(0, seconds)).astimezone(moment.tzinfo)
    except OverflowError:
        return None


def wall_second(moment: datetime) -> int:
    return (moment.toordinal() - 1) * DAY_SECONDS + moment.hour * 3600 + moment.minute * 60 + moment.second


def interval_of(cell: Cell, zone: tzinfo | None, fold: int = 0) -> Interval | None:
    """None where a datetime cannot hold the cell."""
    if zone is not None:  # a caller's zone need not be hashable
        return _interval(cell, zone, fold)
    known = _NAIVE_INTERVALS.get(cell)
    return known if known is not None else _NAIVE_INTERVALS.put(cell, _interval(cell, None, 0))


def _interval(cell: Cell, zone: tzinfo | None, fold: int) -> Interval | None:
    start = moment_at(cell.start(), zone, fold)
    if start is None:
        return None
    # An hour is an hour long whatever the clocks do, but a day runs to the next midnight.
    end = after(start, cell.grain.length) if cell.grain.is_clock() else moment_at(cell.end(), zone)
    return None if end is None else Interval(start, end)


def read_reference_time(given: object, zone: tzinfo | None) -> tuple[Cell, tzinfo | None, int]:
    """The cell that a reference time names, as fine as it was given; the zone of the results; and its fold."""
    moment = given
    if isinstance(given, str):
        text = given.strip().upper()
        if text == "NOW":
            moment = datetime.now(zone)
        elif len(text) < 8 and (coarse := _YEAR_OR_MONTH.fullmatch(text)):
            year = int(coarse[1])
            return (Cell(MONTH, year * 12 + int(coarse[2]) - 1) if coarse[2] else Cell(YEAR, year)), zone, 0
        else:
            try:
                moment = date.fromisoformat(text) if len(text) <= 10 else datetime.fromisoformat(text)
            except ValueError:
                moment = None
    # pandas' NaT is a datetime that does not equal itself.
    if not isinstance(moment, date) or moment != moment:
        raise SettingError(
            f"cannot read the reference time {given!r}. Write it as 2024-03-13, 2024-03-13T09:00 or 'now'."
        )
    if not isinstance(moment, datetime):
        return Cell(DAY, moment.toordinal() - 1), zone, 0
    if zone is None:
        zone = moment.tzinfo
    elif moment.tzinfo is not None:
        try:
            moment = moment.astimezone(zone)
        except OverflowError:
            raise SettingError(f"the reference time {given!r} is out of range in {zone}.") from None
    return Cell(SECOND, wall_second(moment)), zone, moment.fold
