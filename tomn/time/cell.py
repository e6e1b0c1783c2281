"""Grains, which tile the time line, and cells, which are their tiles."""

from functools import cache
from typing import Final, final

from mypy_extensions import mypyc_attr

from tomn.time.civil import first_day_of_month, year_month_day

DAY_SECONDS: Final = 86_400
_MONTH_SECONDS: Final = 2_629_746  # the mean, for comparing grains


@final
class Grain:
    """A way to tile time: a new cell starts every `period`, the first at `phase`, and lasts `length`.

    The three count months if `in_months`, else seconds. Cells need not touch: a weekend is the
    last two days of a period of seven. `code` is the grain's letters in a TIMEX3 value. A grain that
    a user's conventions have moved, such as a fiscal year, is written as its `base` is.
    """

    def __init__(
        self, name: str, code: str, period: int, *, in_months: bool = False, phase: int = 0, length: int = 0
    ) -> None:
        self.name: Final = name
        self.code: Final = code
        self.period: Final = period
        self.in_months: Final = in_months
        self.phase: Final = phase
        self.length: Final = length or period
        scale = _MONTH_SECONDS if in_months else 1
        self.seconds: Final = (length or period) * scale
        self.cycle_seconds: Final = period * scale
        self.base: Grain = self

    def __repr__(self) -> str:
        return f"Grain({self.name!r}, {self.code!r})"

    def is_coarser_than(self, other: "Grain") -> bool:
        return self.seconds > other.seconds

    def is_clock(self) -> bool:
        """Whether its cells are times on a clock: an hour, a minute, a second or midnight."""
        return self.base.seconds <= 3600

    def is_part_of_day(self) -> bool:
        return not self.in_months and self.period == DAY_SECONDS and self.length < DAY_SECONDS

    def at(self, second: int) -> "Cell":
        """The cell that holds this second or, if cells do not touch, the one in the same period."""
        if not self.in_months:
            return Cell(self, second // self.period)
        year, month, _ = year_month_day(second // DAY_SECONDS)
        return Cell(self, (year * 12 + month - 1 - self.phase) // self.period)


@final
@mypyc_attr(acyclic=True)
class Cell:
    """One calendar unit: 44 BC is Cell(YEAR, -43). Times are seconds from the start of day 0."""

    def __init__(self, grain: Grain, index: int) -> None:
        self.grain: Final = grain
        self.index: Final = index

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cell) and self.grain is other.grain and self.index == other.index

    def __hash__(self) -> int:
        return self.index * 31 + self.grain.seconds

    def __repr__(self) -> str:
        return f"Cell({self.grain!r}, {self.index})"

    def start(self) -> int:
        return self._edge(0)

    def end(self) -> int:
        return self._edge(self.grain.length)

    def _edge(self, offset: int) -> int:
        grain = self.grain
        edge = self.index * grain.period + grain.phase + offset
        return first_day_of_month(edge) * DAY_SECONDS if grain.in_months else edge

    def enclosing(self, grain: Grain) -> "Cell":
        """The cell of another grain that this one belongs to."""
        if grain is self.grain:
            return self
        if self.grain is MIDNIGHT:
            return grain.at(self.start() - 1)
        # Weeks and winters straddle New Year, and go with their middle.
        if self.grain is WEEK or self.grain is SEASON:
            return grain.at((self.start() + self.end()) // 2)
        return grain.at(self.start())

    def weekday(self) -> int:
        """From 1 for Monday."""
        return self.enclosing(DAY).index % 7 + 1

    def shifted(self, steps: int) -> "Cell":
        return Cell(self.grain, self.index + steps)

    def moved(self, unit: Grain, steps: int) -> "Cell":
        """The cell of this grain that is `steps` units away. A month after 31 January is February's last day."""
        if not unit.in_months:
            return self.grain.at(self.start() + steps * unit.period)
        month = self.enclosing(MONTH)
        target = month.shifted(steps * unit.period)
        second = target.start() + self.start() - month.start()
        while second >= target.end():
            second -= DAY_SECONDS
        return self.grain.at(second)


@cache
def variant(base: Grain, phase: int, length: int) -> Grain:
    """Grains are compared by identity, so each variant is made once."""
    grain = Grain(base.name, base.code, base.period, in_months=base.in_months, phase=phase, length=length)
    grain.base = base
    return grain


def _part_of_day(code: str, hour: int, hours: int) -> Grain:
    return Grain("part_of_day", code, DAY_SECONDS, phase=hour * 3600, length=hours * 3600)


SECOND: Final = Grain("second", "S", 1)
MINUTE: Final = Grain("minute", "M", 60)
HOUR: Final = Grain("hour", "H", 3600)
MORNING: Final = _part_of_day("MO", 6, 6)
MIDDAY: Final = _part_of_day("MI", 12, 2)
AFTERNOON: Final = _part_of_day("AF", 12, 6)
EVENING: Final = _part_of_day("EV", 18, 4)
NIGHT: Final = _part_of_day("NI", 20, 10)
DAYTIME: Final = _part_of_day("DT", 6, 12)
# The midnight that ends a day, which TimeML writes as that day's T24:00.
MIDNIGHT: Final = Grain("minute", "24:00", DAY_SECONDS, phase=DAY_SECONDS, length=60)
DAY: Final = Grain("day", "D", DAY_SECONDS)
WEEKEND: Final = Grain("weekend", "WE", 7 * DAY_SECONDS, phase=5 * DAY_SECONDS, length=2 * DAY_SECONDS)
WEEK: Final = Grain("week", "W", 7 * DAY_SECONDS)
MONTH: Final = Grain("month", "M", 1, in_months=True)
# A year's first season is the winter that began in the December before it.
SEASON: Final = Grain("season", "", 3, in_months=True, phase=-1)
QUARTER: Final = Grain("quarter", "Q", 3, in_months=True)
HALF: Final = Grain("half", "H", 6, in_months=True)
YEAR: Final = Grain("year", "Y", 12, in_months=True)
DECADE: Final = Grain("decade", "", 120, in_months=True)
CENTURY: Final = Grain("century", "", 1200, in_months=True)
MILLENNIUM: Final = Grain("millennium", "", 12_000, in_months=True)

UNITS: Final = {
    grain.name: grain
    for grain in (SECOND, MINUTE, HOUR, DAY, WEEK, MONTH, QUARTER, HALF, YEAR, DECADE, CENTURY, MILLENNIUM)
}
PARTS_OF_DAY: Final = {grain.code: grain for grain in (MORNING, MIDDAY, AFTERNOON, EVENING, NIGHT, DAYTIME, MIDNIGHT)}
# From the finest to the coarsest.
GRAIN_NAMES: Final = tuple(
    one.name for one in sorted([*UNITS.values(), MORNING, WEEKEND, SEASON], key=lambda one: one.seconds)
)
