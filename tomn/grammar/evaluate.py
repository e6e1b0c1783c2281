"""Follow a time's steps from the cell that its origin turned out to be."""

from typing import Final

from tomn.grammar.almanac import PLAIN, Almanac
from tomn.grammar.meanings import At, Easter, Holiday, Move, Nth, NthWeekday, Open, Seek, Shift, Step, Time
from tomn.time.cell import DAY, DAY_SECONDS, MONTH, WEEK, WEEKEND, YEAR, Cell
from tomn.time.regions import named_days, working_days
from tomn.time.values import can_write

_MOST_WORKDAYS: Final = 1000  # they are counted one by one


def evaluate(time: Time, origin: Cell, almanac: Almanac = PLAIN) -> Cell | None:
    """None if the calendar has no such time ("February 30"), or the origin is too coarse to tell."""
    cell = origin
    for step in time.steps:
        following = _follow(step, cell, almanac)
        if following is None:
            return None
        cell = following
    return cell if can_write(cell) else None


def stated_part(time: Time, origin: Cell, almanac: Almanac) -> Cell | None:
    """The cell that a time counts from, if it does: the Friday of "a week from Friday"."""
    for position, step in enumerate(time.steps):
        if isinstance(step, Seek) or (isinstance(step, Move) and not step.defines):
            return evaluate(Time(time.origin, time.steps[:position], None), origin, almanac)
    return None


def _follow(step: Step, cell: Cell, almanac: Almanac) -> Cell | None:
    if isinstance(step, Nth):
        if cell.grain is WEEK and step.grain is DAY and (8 - step.n) * DAY_SECONDS <= almanac.week_lead:
            cell = cell.shifted(-1)  # weeks are numbered from Monday, whichever day they start on
        return _nth(step, cell)
    if isinstance(step, Shift):
        if step.grain is WEEK and almanac.week_lead and WEEK.is_coarser_than(cell.grain):
            cell = WEEK.at(cell.start() + almanac.week_lead)
        return None if cell.grain.is_coarser_than(step.grain) else cell.enclosing(step.grain).shifted(step.steps)
    if isinstance(step, At):
        return step.grain.at(cell.start() + step.second)
    if isinstance(step, Move):
        return None if cell.grain.is_coarser_than(step.unit) else cell.moved(step.unit, step.steps)
    if isinstance(step, Seek):
        return _seek(step, cell, almanac)
    if isinstance(step, NthWeekday):
        return _nth_weekday(step, cell)
    if isinstance(step, Holiday):
        day = named_days(step.region, cell.enclosing(YEAR).index).get(step.name)
        return None if day is None else Cell(DAY, day)
    if isinstance(step, Easter):
        return _easter(cell.enclosing(YEAR).index, step.orthodox)
    return _workdays(cell, step.steps, almanac)


def _nth(step: Nth, whole: Cell) -> Cell | None:
    grain = step.grain
    if grain.is_part_of_day():
        return Cell(grain, whole.index)
    if grain is MONTH and whole.grain.base is YEAR and step.n > 0:  # a fiscal year's March is not its third month
        first = whole.enclosing(MONTH)
        return first.shifted((step.n - 1 - first.index) % 12) if step.n <= 12 else None
    start, end = whole.start(), whole.end()
    # A week counts where its Thursday lies, as in ISO 8601; a weekend where its Saturday does.
    lead = 3 * DAY_SECONDS if grain is WEEK else DAY_SECONDS if grain is WEEKEND else 0
    if step.n > 0:
        cell = grain.at(start + lead).shifted(step.n - 1)
    else:
        tail = 5 * DAY_SECONDS if grain is WEEKEND else lead
        cell = grain.at(end - 1 - tail).shifted(step.n + 1)
    return cell if cell.start() < end and cell.end() > start else None


def _nth_weekday(step: NthWeekday, whole: Cell) -> Cell | None:
    first, last = whole.start() // DAY_SECONDS, whole.end() // DAY_SECONDS - 1
    if step.n > 0:
        day = first + (step.weekday - 1 - first) % 7 + 7 * (step.n - 1)
    else:
        day = last - (last - step.weekday + 1) % 7 + 7 * (step.n + 1)
    return Cell(DAY, day) if first <= day <= last else None


def _seek(step: Seek, base: Cell, almanac: Almanac) -> Cell | None:
    hole = step.pattern.origin
    assert isinstance(hole, Open)
    if base.grain.is_coarser_than(hole.grain):
        return None
    home = base.enclosing(hole.grain)
    for distance in range(-1, 9):  # 29 February can be eight years away
        cell = evaluate(step.pattern, home.shifted(distance * step.direction), almanac)
        if cell is not None and (cell.start() >= base.end() if step.direction > 0 else cell.end() <= base.start()):
            return cell
    return None


def _easter(year: int, orthodox: bool) -> Cell | None:
    from dateutil.easter import EASTER_ORTHODOX, EASTER_WESTERN, easter

    # dateutil's Gregorian dates hold for these years.
    if not 1583 <= year <= 4099:
        return None
    return Cell(DAY, easter(year, EASTER_ORTHODOX if orthodox else EASTER_WESTERN).toordinal() - 1)


def _workdays(base: Cell, steps: int, almanac: Almanac) -> Cell | None:
    if base.grain.is_coarser_than(DAY) or abs(steps) > _MOST_WORKDAYS:
        return None
    day, left = base.enclosing(DAY), abs(steps)
    while left:
        day = day.shifted(1 if steps > 0 else -1)
        year = day.enclosing(YEAR)
        working = working_days(almanac.region, year.index)
        if not working:
            return None
        if day.index in working and not any(_falls_on(own, year, day) for own in almanac.own_holidays):
            left -= 1
    return day


def _falls_on(holiday: Time, year: Cell, day: Cell) -> bool:
    origin = holiday.origin
    cell = evaluate(holiday, origin if isinstance(origin, Cell) else year)
    return cell is not None and cell == day
