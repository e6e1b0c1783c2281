"""Between cells and the standard library's datetimes and zones."""

import re
from datetime import date, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import Final

from tomn.errors import SettingError
from tomn.time.cell import DAY, DAY_SECONDS, MONTH, SECOND, YEAR, Cell
from tomn.time.interval import Interval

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


def interval_of(cell: Cell, zone: tzinfo | None) -> Interval | None:
    """None where a datetime cannot hold the cell: before AD 1, or past 9999."""
    return _naive_interval(cell) if zone is None else _interval(cell, zone)


def _interval(cell: Cell, zone: tzinfo | None) -> Interval | None:
    start, end = cell.start(), cell.end()
    if start < 0 or end >= _END_OF_DATETIME:
        return None
    origin = datetime(1, 1, 1, 0, 0, 0, 0, zone)
    return Interval(origin + timedelta(0, start), origin + timedelta(0, end))


@lru_cache(maxsize=4096)
def _naive_interval(cell: Cell) -> Interval | None:
    """Only these are kept, since a caller's zone need not be hashable."""
    return _interval(cell, None)


def read_reference_time(given: object, zone: tzinfo | None) -> tuple[Cell, tzinfo | None]:
    """The cell that a reference time names, as fine as it was given, and the zone of the results."""
    moment = given
    if isinstance(given, str):
        text = given.strip().upper()
        if text == "NOW":
            moment = datetime.now(zone)
        elif coarse := _YEAR_OR_MONTH.fullmatch(text):
            year = int(coarse[1])
            return (Cell(MONTH, year * 12 + int(coarse[2]) - 1) if coarse[2] else Cell(YEAR, year)), zone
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
        return Cell(DAY, moment.toordinal() - 1), zone
    if zone is None:
        zone = moment.tzinfo
    elif moment.tzinfo is not None:
        try:
            moment = moment.astimezone(zone)
        except OverflowError:
            raise SettingError(f"the reference time {given!r} is out of range in {zone}.") from None
    second = moment.hour * 3600 + moment.minute * 60 + moment.second
    return Cell(SECOND, (moment.toordinal() - 1) * DAY_SECONDS + second), zone
