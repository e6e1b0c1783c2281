"""A period that a user asks for, and which times fall in it."""

from dataclasses import dataclass
from datetime import tzinfo

from tomn.errors import SettingError
from tomn.time.cell import Cell
from tomn.time.interval import Interval
from tomn.time.moments import moment_at, wall_second, zone_named
from tomn.time.reading import read_cell
from tomn.time.values import is_value


@dataclass(frozen=True, slots=True)
class Period:
    """`start` and `end` are wall seconds, which reach back to BC as datetimes do not."""

    start: int
    end: int
    interval: Interval | None

    @classmethod
    def read(cls, written: str, timezone: str | None = None) -> "Period":
        """A TIMEX3 value, or START/END. It runs through the end of a last day, but up to a last clock time."""
        sides = written.strip().upper().split("/")
        cells = [read_cell(side.strip()) if is_value(side.strip()) else None for side in sides]
        first, last = cells[0], cells[-1]
        if first is None or last is None or len(sides) > 2:
            raise SettingError(f"cannot read the period {written!r}. Write it as 2024-W11 or 2024-03-01/2024-04-15.")
        start = first[0].start()
        end = last[0].start() if len(sides) == 2 and last[0].grain.is_clock() else last[0].end()
        if end <= start:
            raise SettingError(f"the period {written!r} ends before it starts.")
        moments = moment_at(start, _zone(first, timezone)), moment_at(end, _zone(last, timezone))
        return cls(start, end, None if None in moments else Interval(*moments))

    def holds(self, value: str | None, interval: Interval | None) -> bool:
        """Whether a time overlaps this period and is no longer: March is not in one of its weeks."""
        if interval is not None and interval.start is not None and interval.end is not None:
            start, end = wall_second(interval.start), wall_second(interval.end)
        elif value is not None and value.startswith("BC") and (found := read_cell(value)):
            start, end = found[0].start(), found[0].end()
        else:
            return False
        if interval is not None and self.interval is not None:
            return end - start <= self.end - self.start and self.interval.overlaps(interval)
        return end - start <= self.end - self.start and start < self.end and self.start < end


def _zone(side: tuple[Cell, str], timezone: str | None) -> tzinfo | None:
    name = side[1] or timezone
    return zone_named(name) if name else None
