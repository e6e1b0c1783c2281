"""Where a time starts and ends when it bounds a range, and what "early" or "the next three days" leaves of one."""

from datetime import datetime
from typing import Final

from tomn.grammar.evaluate import evaluate
from tomn.grammar.meanings import NOW, Duration, Time
from tomn.grammar.operators import anchored, offset
from tomn.normalizer.answer import Answer
from tomn.normalizer.context import Context
from tomn.normalizer.timexes import stretch_of
from tomn.time.cell import DAY, DAY_SECONDS, HOUR, MONTH, NIGHT, SECOND, WEEK, YEAR, Cell, Grain
from tomn.time.interval import Interval
from tomn.time.moments import after, moment_at, wall_second

_THIRDS: Final = {"START": 0, "EARLIER": 0, "MID": 1, "END": 2, "LATER": 2}
# The first and last hour of the start, middle and end of a day, and the same in days of a week.
_OF_DAY: Final = ((6, 10), (10, 14), (17, 24))
_OF_WEEK: Final = ((0, 3), (1, 4), (4, 7))


def now_of(context: Context) -> datetime | None:
    reference = context.reference
    return None if reference is None else moment_at(reference.start(), context.zone, context.fold)


def interval_of_answer(answer: Answer, context: Context) -> Interval | None:
    return None if answer.cell is None else stretch_of(answer.cell, answer.zone, answer.fold, context)


def closing(answer: Answer, interval: Interval) -> datetime | None:
    """A range runs through the end of its last day, but only up to a clock time."""
    cell = answer.cell
    return interval.start if cell is not None and cell.grain.is_clock() else interval.end


def narrowed(answer: Answer, context: Context) -> Interval | None:
    """ "Early March" is its first third. "Later today" and "the rest of the week" start now."""
    whole, cell, time = interval_of_answer(answer, context), answer.cell, answer.meaning
    if whole is None or whole.start is None or whole.end is None or cell is None or not isinstance(time, Time):
        return whole
    now = now_of(context)
    if now is not None and whole.contains(now) and whole.start != now and time.mod in ("LATER", "REST", "EARLIER"):
        return Interval(whole.start, now) if time.mod == "EARLIER" else Interval(now, whole.end)
    if time.mod == "WORKING":
        start, end = cell.start(), cell.start() + 5 * DAY_SECONDS
    elif time.mod in _THIRDS and not cell.grain.is_clock():
        start, end = _third(cell, _THIRDS[time.mod])
    else:
        return whole
    return Interval(moment_at(start, answer.zone), moment_at(end, answer.zone))


def _third(cell: Cell, third: int) -> tuple[int, int]:
    grain, start = cell.grain, cell.start()
    if grain is DAY or grain is WEEK:
        first, last = (_OF_DAY if grain is DAY else _OF_WEEK)[third]
        size = 3600 if grain is DAY else DAY_SECONDS
        return start + first * size, start + last * size
    if grain.base is NIGHT and third == 2:  # "late tonight" starts before midnight
        return start + grain.length // 5, cell.end()
    unit: Grain = HOUR
    if grain.in_months:
        unit = DAY if grain is MONTH else YEAR if grain.is_coarser_than(YEAR) else MONTH
    first_cell = unit.at(start)
    count = unit.at(cell.end()).index - first_cell.index
    if grain is MONTH:  # ten days each, and the last has the rest
        return start + 10 * third * DAY_SECONDS, cell.end() if third == 2 else start + 10 * (third + 1) * DAY_SECONDS
    lowest = count * third // 3
    return first_cell.shifted(lowest).start(), first_cell.shifted(max(lowest + 1, count * (third + 1) // 3)).start()


def moved(moment: datetime, length: Duration, direction: int, context: Context) -> datetime | None:
    """Days and longer keep the wall time. Hours and less are elapsed time."""
    time = offset(anchored(NOW) if length.business else Time(NOW, (), SECOND), length, direction)
    second = wall_second(moment)
    cell = None if time is None else evaluate(time, Cell(SECOND, second), context.almanac)
    if cell is None:
        return None
    if length.parts[0][1].is_clock():
        return after(moment, cell.start() - second)
    return moment_at(cell.start() + (second % DAY_SECONDS if length.business else 0), moment.tzinfo)


def from_reference(length: Duration, is_within: bool, context: Context) -> Interval | None:
    """ "Within two weeks" starts now. "The next three days" start tomorrow, and "the last three" end yesterday."""
    now, reference = now_of(context), context.reference
    if now is None or reference is None or reference.grain.is_coarser_than(length.parts[-1][1]):
        return None
    direction = length.side or 1
    if length.parts[-1][1].is_clock() or (is_within and not length.business):
        far = moved(now, length, direction, context)
        return None if far is None or far == now else Interval(now, far) if direction > 0 else Interval(far, now)
    today = reference.enclosing(DAY)
    midnight = moment_at(today.start(), context.zone)
    far = None if midnight is None else moved(midnight, length, direction, context)
    if far is None or far == midnight:
        return None
    if direction < 0:
        return Interval(far, midnight)
    start = now if is_within else moment_at(today.end(), context.zone)
    return Interval(start, moment_at(wall_second(far) + DAY_SECONDS, context.zone))
