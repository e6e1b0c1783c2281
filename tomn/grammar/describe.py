"""A meaning in words, for a person who asks why."""

from calendar import day_name

from tomn.grammar.meanings import (
    NOW,
    THEN,
    At,
    Duration,
    Holiday,
    Meaning,
    Move,
    Nth,
    NthWeekday,
    Open,
    Recurrence,
    Seek,
    Shift,
    Step,
    Time,
    Workdays,
)
from tomn.time.cell import Cell
from tomn.time.values import write_cell, write_duration


def describe(meaning: Meaning) -> str:
    """ "Friday night" is "some week > day 5 > part of day NI"."""
    if isinstance(meaning, Duration):
        return f"a length of {write_duration(meaning.parts)}"
    if isinstance(meaning, Recurrence):
        return f"every ({describe(meaning.every)})"
    if not isinstance(meaning, Time):
        return meaning.value or "a time with no value"
    origin = meaning.origin
    if isinstance(origin, Cell):
        start = write_cell(origin)
    elif isinstance(origin, Open):
        start = f"some {origin.grain.name}"
    else:
        start = "the reference time" if origin is NOW else "an earlier time" if origin is THEN else "the time at hand"
    return " > ".join([start, *map(_step, meaning.steps)])


def _step(step: Step) -> str:
    match step:
        case Nth(grain=grain, n=n):
            return f"part of day {grain.code}" if grain.is_part_of_day() else f"{grain.name} {n}"
        case NthWeekday(weekday=weekday, n=n):
            return f"{day_name[weekday - 1]} {n}"
        case At(second=second):
            return f"{second // 3600:02}:{second // 60 % 60:02}"
        case Shift(grain=grain, steps=steps):
            return f"its {grain.name} {steps:+}" if steps else f"its {grain.name}"
        case Move(unit=unit, steps=steps):
            return f"{steps:+} {unit.name}"
        case Seek(pattern=pattern, direction=direction):
            return f"{'next' if direction > 0 else 'latest'} ({describe(pattern)})"
        case Workdays(steps=steps):
            return f"{steps:+} business day"
        case Holiday(region=region, name=name):
            return f"{name} in {region}"
    return "Easter"
