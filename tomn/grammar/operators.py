"""The few ways to build one time from others. An operator gives None where its parts do not fit."""

from typing import Final

from tomn.grammar.meanings import (
    Anchor,
    At,
    Duration,
    Meaning,
    Move,
    Nth,
    Open,
    Recurrence,
    Seek,
    Shift,
    Step,
    Time,
    Workdays,
)
from tomn.grammar.value import replace
from tomn.time.cell import (
    DAY,
    DAY_SECONDS,
    DAYTIME,
    HOUR,
    MIDDAY,
    MIDNIGHT,
    MINUTE,
    MONTH,
    MORNING,
    NIGHT,
    SEASON,
    SECOND,
    WEEK,
    WEEKEND,
    YEAR,
    Cell,
    Grain,
)

_NOON: Final = DAY_SECONDS // 2
_SMALLER: Final = {
    YEAR: (MONTH, 12),
    WEEK: (DAY, 7),
    DAY: (HOUR, 24),
    HOUR: (MINUTE, 60),
    MINUTE: (SECOND, 60),
}


def fixed(grain: Grain, index: int) -> Time:
    return Time(Cell(grain, index), (), grain)


def anchored(anchor: Anchor) -> Time:
    return Time(anchor, (), None)


def some(grain: Grain) -> Time:
    """A cell that the context will choose."""
    return Time(Open(grain), (), grain)


def then(time: Time, step: Step, grain: Grain | None) -> Time:
    return Time(time.origin, (*time.steps, step), grain, time.mod, time.zone, 0, time.sense, time.fiscal)


def marked(time: Time, *, mod: str = "", zone: str = "", sense: str = "") -> Time:
    mod, zone, sense = mod or time.mod, zone or time.zone, sense or time.sense
    return Time(time.origin, time.steps, time.grain, mod, zone, time.weekday, sense, time.fiscal)


def nth(grain: Grain, n: int, whole: Time) -> Time:
    return then(whole, Nth(grain, n), grain)


def shift(base: Time, grain: Grain, steps: int) -> Time:
    return then(base, Shift(grain, steps), grain)


def move(base: Time, unit: Grain, steps: int) -> Time:
    return then(base, Move(unit, steps), base.grain)


def seek(base: Time, pattern: Time, direction: int) -> Time | None:
    """ "Last Friday", "the Monday after Christmas"."""
    if open_grain(pattern) is None or pattern.grain is None or DAY.is_coarser_than(pattern.grain):
        return None
    if not pattern.steps or pattern.mod or pattern.sense:
        return None
    return then(base, Seek(pattern, direction), pattern.grain)


def open_grain(time: Time) -> Grain | None:
    """The grain that a time leaves open, if any."""
    return time.origin.grain if isinstance(time.origin, Open) else None


def weekday_of(time: Time) -> int:
    """The weekday that a time such as "Friday night" starts from, else 0."""
    if open_grain(time) is WEEK and time.steps:
        step = time.steps[0]
        if isinstance(step, Nth) and step.grain is DAY:
            return step.n
    return 0


def offset(base: Time, duration: Duration, direction: int) -> Time | None:
    """A time at a distance from another.

    From an anchor, the result is as coarse as the unit ("two years ago" is a year), but hours keep
    their minutes. From a stated time it is as fine as that time ("a week from Friday" is a day).
    """
    if duration.business:
        days = duration.parts[0][0]
        is_day = base.grain is None or base.grain is DAY
        return then(base, Workdays(direction * round(days)), DAY) if days is not None and is_day else None
    if base.grain is HOUR and HOUR.is_coarser_than(duration.parts[-1][1]):
        base = nth(MINUTE, 1, base)  # "3 pm" is a moment in "10 minutes before 3 pm"
    time, finest = base, YEAR
    for stated, unit in duration.parts:
        if stated is None:
            return None
        amount = stated
        if unit.in_months:
            smaller = YEAR if unit.period >= 12 else MONTH
            amount, unit = amount * (unit.period // smaller.period), smaller
        while amount % 1 and unit in _SMALLER:
            unit, ratio = _SMALLER[unit]
            amount = round(amount * ratio, 6)
        time, finest = move(time, unit, direction * round(amount)), unit
    if base.grain is not None and not base.grain.is_coarser_than(finest):
        return marked(time, mod=duration.mod and "APPROX")
    if base.grain is not None:
        return None  # "two days before 1990" names no day
    if len(duration.parts) == 1 and not DAY.is_coarser_than(finest):
        step = time.steps[-1]
        assert isinstance(step, Move)
        time = shift(base, finest, step.steps)
    else:
        time = shift(time, MINUTE if finest is HOUR else finest, 0)
    return marked(time, mod=duration.mod and "APPROX")


def within(inner: Time, outer: Time) -> Time | None:
    """Settle what `inner` leaves open: "March" in "2020", "3 pm" on "Friday", "Friday" on "8 March"."""
    hole, grain = open_grain(inner), outer.grain
    if hole is None or grain is None or not inner.steps:
        return None
    steps, weekday, sense = inner.steps, inner.weekday or outer.weekday, inner.sense or outer.sense
    if hole is grain:
        steps = outer.steps + steps
    elif grain is DAY and weekday_of(inner) and not weekday and _may_name_weekday(outer):
        steps, weekday, sense = outer.steps + steps[1:], weekday_of(inner), outer.sense or inner.sense
    elif hole is DAY and grain.is_part_of_day() and isinstance(outer.steps[-1], Nth):
        last = _in_part_of_day(inner, grain.base)
        if last is None:
            return None
        steps, sense = (*outer.steps[:-1], last), outer.sense
    else:
        return None
    # The end of "late Friday" says nothing of its 3 pm.
    mod = inner.mod or (
        "" if inner.grain is not None and inner.grain.is_clock() and outer.mod != "APPROX" else outer.mod
    )
    zone, fiscal = inner.zone or outer.zone, inner.fiscal or outer.fiscal
    return Time(outer.origin, steps, inner.grain, mod, zone, weekday, sense, fiscal)


def _may_name_weekday(day: Time) -> bool:
    """ "Monday, Tuesday" and "Monday, next Friday" are lists."""
    return not weekday_of(day) and not (day.steps and isinstance(day.steps[-1], Seek))


def _in_part_of_day(clock: Time, part: Grain) -> Step | None:
    """A clock time within a part of the day, which settles am or pm. "2 last night" is early today."""
    step = clock.steps[0]
    if len(clock.steps) > 1 or part is MIDNIGHT:
        return None
    if not isinstance(step, At):
        return step if clock.grain is MIDNIGHT and part is NIGHT else None
    if part is NIGHT and step.second < 5 * 3600:
        return At(step.grain, step.second + DAY_SECONDS)
    if part is MORNING:
        fits = step.second < _NOON
    elif part is MIDDAY:
        fits = 10 * 3600 <= step.second < 16 * 3600
    elif part is DAYTIME:
        fits = part.phase <= step.second < part.phase + part.length
    else:
        fits = step.second >= (17 * 3600 if part is NIGHT else _NOON)
    return step if fits else None


def together(first: Time, second: Time) -> Time | None:
    return within(first, second) or within(second, first)


def at_time(recurrence: Recurrence, time: Time) -> Recurrence | None:
    """Narrow a set: "every Monday" at "9", "every two weeks" on "Friday"."""
    pattern, hole = recurrence.every, open_grain(time)
    if hole is None:
        return None
    if isinstance(pattern, Time) and pattern.grain is WEEKEND and hole is DAY:
        return replace(recurrence, every=time, weekdays=(6, 7)) if recurrence.interval == 1 else None
    if isinstance(pattern, Time):
        both = together(pattern, time)
        return replace(recurrence, every=both) if both else None
    count, unit = pattern.parts[0]
    if unit is not hole or len(pattern.parts) > 1 or not count or count % 1:
        return None
    return replace(recurrence, every=time, interval=int(count))


def without_days(recurrence: Recurrence, days: Meaning) -> Recurrence | None:
    """A daily set, less a weekday or the weekend."""
    every, time = recurrence.every, days.every if isinstance(days, Recurrence) else days
    is_daily = every.parts == ((1.0, DAY),) if isinstance(every, Duration) else open_grain(every) is DAY
    if not is_daily or not isinstance(time, Time) or open_grain(time) is not WEEK or len(time.steps) != 1:
        return None
    left_out = (6, 7) if time.grain is WEEKEND else (weekday_of(time),)
    kept = [day for day in recurrence.weekdays or (1, 2, 3, 4, 5, 6, 7) if day not in left_out]
    return replace(recurrence, weekdays=tuple(kept)) if kept else None


def clock_second(time: Time) -> int:
    """The second of the day that a clock time names, or -1 if it is none."""
    step = time.steps[-1] if time.steps else None
    return step.second if isinstance(step, At) else DAY_SECONDS if time.grain is MIDNIGHT else -1


def may_be_any(time: Time) -> bool:
    """ "At night" and "in winter" need not mean one night or one winter."""
    grain = time.grain
    is_bare = isinstance(time.origin, Open) and len(time.steps) == 1 and not time.sense
    return is_bare and grain is not None and (grain is SEASON or grain.is_part_of_day()) and grain is not MIDNIGHT
