"""What a user's conventions change in the calendar: weeks, the fiscal year and days off."""

from typing import Final, final

from tomn.conventions import WEEK_STARTS, Conventions
from tomn.grammar.meanings import Meaning, Nth, Open, Seek, Shift, Step, Time
from tomn.grammar.value import replace
from tomn.time.cell import DAY_SECONDS, HALF, QUARTER, YEAR, Cell, Grain, variant
from tomn.time.regions import DEFAULT_REGION


@final
class Almanac:
    """`own_holidays` are days off beside the region's. A week starts `week_lead` seconds before Monday."""

    def __init__(self, conventions: Conventions, own_holidays: list[Time]) -> None:
        self.region: Final = conventions.region or DEFAULT_REGION
        self.own_holidays: Final = own_holidays
        self.week_lead: Final = WEEK_STARTS[conventions.week_start or "monday"] * DAY_SECONDS
        self.next_weekday: Final = conventions.next_weekday or ""
        # A fiscal year is named for the year in which it ends, so it starts this many months before that one.
        self.fiscal_lead: Final = (13 - (conventions.fiscal_year_start or 1)) % 12

    def in_fiscal_terms(self, meaning: Meaning) -> Meaning:
        """A fiscal year, and any quarter or half, counts from the start of the fiscal year."""
        return self._fiscal_time(meaning) if isinstance(meaning, Time) else meaning

    def _fiscal_time(self, time: Time) -> Time:
        steps = [self._fiscal_step(step) if isinstance(step, Seek) else step for step in time.steps]
        if not time.fiscal and not any(isinstance(one, Nth | Shift) and one.grain in (QUARTER, HALF) for one in steps):
            return replace(time, steps=tuple(steps))
        origin = time.origin
        # The March of "the March quarter" is the calendar's.
        is_fiscal = time.fiscal or not (isinstance(steps[0], Nth) and QUARTER.is_coarser_than(steps[0].grain))
        if is_fiscal and isinstance(origin, Open):
            origin = Open(self._fiscal_grain(origin.grain))
        elif is_fiscal and isinstance(origin, Cell):
            origin = Cell(self._fiscal_grain(origin.grain), origin.index)
        return replace(time, origin=origin, steps=tuple([self._fiscal_step(step) for step in time.steps]))

    def _fiscal_step(self, step: Step) -> Step:
        if isinstance(step, Nth):
            return Nth(self._fiscal_grain(step.grain), step.n)
        if isinstance(step, Shift):
            return Shift(self._fiscal_grain(step.grain), step.steps)
        return Seek(self._fiscal_time(step.pattern), step.direction) if isinstance(step, Seek) else step

    def _fiscal_grain(self, grain: Grain) -> Grain:
        return variant(grain, -self.fiscal_lead, 0) if grain in (YEAR, HALF, QUARTER) else grain


PLAIN: Final = Almanac(Conventions(), [])
