"""Follow a time's steps from the cell that its origin turned out to be."""

from tomn.grammar.meanings import At, Move, Nth, NthWeekday, Open, Seek, Shift, Step, Time
from tomn.time.cell import DAY, DAY_SECONDS, WEEK, WEEKEND, YEAR, Cell
from tomn.time.values import can_write


def evaluate(time: Time, origin: Cell) -> Cell | None:
    """None if the calendar has no such time ("February 30"), or the origin is too coarse to tell."""
    cell = origin
    for step in time.steps:
        following = _follow(step, cell)
        if following is None:
            return None
        cell = following
    return cell if can_write(cell) else None


def stated_part(time: Time, origin: Cell) -> Cell | None:
    """The cell that a time counts from, if it does: the Friday of "a week from Friday"."""
    for position, step in enumerate(time.steps):
        if isinstance(step, (Move, Seek)):
            return evaluate(Time(time.origin, time.steps[:position], None), origin)
    return None


def _follow(step: Step, cell: Cell) -> Cell | None:
    if isinstance(step, Nth):
        return _nth(step, cell)
    if isinstance(step, Shift):
        return None if cell.grain.is_coarser_than(step.grain) else cell.enclosing(step.grain).shifted(step.steps)
    if isinstance(step, At):
        return step.grain.at(cell.start() + step.second)
    if isinstance(step, Move):
        return None if cell.grain.is_coarser_than(step.unit) else cell.moved(step.unit, step.steps)
    if isinstance(step, Seek):
        return _seek(step, cell)
    if isinstance(step, NthWeekday):
        return _nth_weekday(step, cell)
    return _easter(cell.enclosing(YEAR).index)


def _nth(step: Nth, whole: Cell) -> Cell | None:
    grain = step.grain
    if grain.is_part_of_day():
        return Cell(grain, whole.index)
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


def _seek(step: Seek, base: Cell) -> Cell | None:
    hole = step.pattern.origin
    assert isinstance(hole, Open)
    if base.grain.is_coarser_than(hole.grain):
        return None
    home = base.enclosing(hole.grain)
    for distance in range(-1, 9):  # 29 February can be eight years away
        cell = evaluate(step.pattern, home.shifted(distance * step.direction))
        if cell is not None and (cell.start() >= base.end() if step.direction > 0 else cell.end() <= base.start()):
            return cell
    return None


def _easter(year: int) -> Cell | None:
    from dateutil.easter import easter

    # dateutil's Western Easter holds for these years.
    return Cell(DAY, easter(year).toordinal() - 1) if 1583 <= year <= 4099 else None
