"""The stretch of time that a value covers."""

from dataclasses import dataclass
from datetime import UTC, datetime

_ORIGIN = datetime(2000, 1, 1, tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Interval:
    """Half-open: 8 March runs from its own midnight up to, not including, that of 9 March.

    A timex's interval has both its ends. That of a `When` such as "after 5pm" has None for the open one.
    """

    start: datetime | None
    end: datetime | None

    def overlaps(self, other: "Interval") -> bool:
        """Whether the two share a moment. Where one has no zone, they are compared by wall time."""
        return _precedes(self.start, other.end) and _precedes(other.start, self.end)

    def contains(self, other: "Interval | datetime") -> bool:
        """Whether a moment, or all of another interval, lies in this one."""
        if isinstance(other, datetime):
            return not (self.start and _precedes(other, self.start)) and _precedes(other, self.end)
        starts_early = self.start is not None and _precedes(other.start, self.start)
        return not starts_early and not (self.end is not None and _precedes(self.end, other.end))


def elapsed(earlier: datetime, later: datetime) -> float:
    """In seconds. Python subtracts two times of one zone by their wall clocks, which is wrong across a change."""
    return ((later - _ORIGIN) - (earlier - _ORIGIN)).total_seconds()


def _precedes(earlier: datetime | None, later: datetime | None) -> bool:
    """An open start precedes everything, and everything precedes an open end."""
    if earlier is None or later is None:
        return True
    if earlier.tzinfo is None and later.tzinfo is None:
        return earlier < later
    if earlier.tzinfo is None or later.tzinfo is None:
        return earlier.replace(tzinfo=None) < later.replace(tzinfo=None)
    return elapsed(earlier, later) > 0
