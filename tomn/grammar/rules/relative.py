"""Times that count from the reference time, from an earlier mention or from another time."""

from typing import NamedTuple

from tomn.grammar.meanings import HERE, NOW, THEN, Anchor, Duration, Recurrence, Shift, Time, Vague, Workdays
from tomn.grammar.operators import (
    anchored,
    marked,
    move,
    nth,
    offset,
    open_grain,
    seek,
    shift,
    then,
    weekday_of,
    within,
)
from tomn.grammar.rules.symbols import Number, Ordinal, Unit
from tomn.grammar.table import reads, rule
from tomn.grammar.value import replace
from tomn.time.cell import DAY, MINUTE, NIGHT, QUARTER, WEEK, WEEKEND, YEAR


class Pointer(NamedTuple):
    """ "Last", "the following", "that": so many steps from an anchor."""

    anchor: Anchor
    steps: int
    sense: str = ""


@reads("deictic day")
def deictic_day(meaning: str, text: str) -> list[Time]:
    return [shift(anchored(NOW), DAY, int(meaning))]


@rule("this", examples={"this year": "2024", "this morning": "2024-03-13TMO", "this summer": "2024-SU"})
def this() -> Pointer:
    return Pointer(NOW, 0, "pointed")


@rule("current|present", examples={"the current fiscal year": "2024"})
def current() -> Pointer:
    return Pointer(NOW, 0)


@rule(
    "last",
    "this past|last",
    examples={"last week": "2024-W10", "last Friday": "2024-03-08", "last night": "2024-03-12TNI"},
)
def last() -> Pointer:
    return Pointer(NOW, -1, "pointed")


@rule("latest", examples={"the latest quarter": "2023-Q4"})
def latest() -> Pointer:
    return Pointer(NOW, -1)


@rule("next", examples={"next month": "2024-04", "next Friday": "2024-03-15", "next May": "2024-05"})
def next_() -> Pointer:
    return Pointer(NOW, 1, "pointed")


@rule("this? coming|new", examples={"this coming Sunday": "2024-03-17", "the new year": "2025"})
def coming() -> Pointer:
    return Pointer(NOW, 1)


@rule("that same|very?", "this|the? same", examples={"that year": "2024"})
def that() -> Pointer:
    return Pointer(THEN, 0)


@rule("the next", "following", examples={"the following day": "2024-03-14"})
def following() -> Pointer:
    return Pointer(THEN, 1)


@rule("previous", examples={"the previous year": "2023"})
def previous() -> Pointer:
    return Pointer(THEN, -1)


@rule("{pointer} fiscal {unit}", "{pointer} fy", examples={"last fiscal year": "2023", "next FY": "2025"})
def pointed_fiscal_unit(pointer: Pointer, unit: Unit | None) -> Time | None:
    time = pointed_unit(pointer, unit or Unit(YEAR))
    return time and replace(time, fiscal=True)


@rule(
    "{pointer} <prefix_business> day",
    "{pointer} weekday",
    examples={"the next business day": "2024-03-14", "previous working day": "2024-03-12"},
)
def pointed_business_day(pointer: Pointer) -> Time | None:
    return then(anchored(pointer.anchor), Workdays(pointer.steps), DAY) if pointer.steps else None


@rule("{pointer} <prefix_business> week", "{pointer} workweek", examples={"next working week": "2024-W12"})
def pointed_business_week(pointer: Pointer) -> Time | None:
    week = pointed_unit(pointer, Unit(WEEK))
    return week and marked(week, mod="WORKING")


@rule("this time {day}", examples={"this time tomorrow": "2024-03-14T10:00", "this time next week": "2024-03-20T10:00"})
def this_time_on(day: Time) -> Time | None:
    step = day.steps[0] if day.origin is NOW and len(day.steps) == 1 else None
    if not isinstance(step, Shift) or step.grain not in (DAY, WEEK):
        return None
    return shift(move(anchored(NOW), step.grain, step.steps), MINUTE, 0)


@rule(
    "{pointer} more|full|whole|calendar? {unit}",
    examples={"this decade": "202", "last calendar year": "2023"},
)
def pointed_unit(pointer: Pointer, unit: Unit) -> Time | None:
    if unit.plural or unit.size > 1:
        return None
    # Nobody says "next day" for tomorrow.
    anchor = THEN if unit.grain is DAY and pointer.steps > 0 else pointer.anchor
    if anchor is NOW and pointer.steps < 0 and not unit.grain.is_coarser_than(DAY):
        return None  # "last day" and "last minute" are final ones
    return marked(shift(anchored(anchor), unit.grain, pointer.steps), sense=pointer.sense)


@rule("{pointer} {time}", examples={"the next morning": "2024-03-14TMO", "next weekend": "2024-W12-WE"})
def pointed_time(pointer: Pointer, time: Time) -> list[Time | None]:
    hole, base = open_grain(time), anchored(pointer.anchor)
    if time.weekday and pointer.anchor is NOW:  # the date of "next Friday, 12 May" says which Friday
        return [time]
    if hole is None or time.sense or time.mod:
        return []
    if hole is DAY:
        base = anchored(THEN) if pointer.steps > 0 else base
        return [within(time, shift(base, DAY, pointer.steps))]
    if pointer.steps == 0:
        return [marked(time, sense="this") if pointer.anchor is NOW else within(time, shift(base, hole, 0))]
    nearest = seek(base, time, pointer.steps)
    if nearest is None or hole is not WEEK or pointer != Pointer(NOW, 1, "pointed"):
        return [nearest]
    in_next_week = within(time, shift(base, WEEK, 1))
    if time.grain is WEEKEND or in_next_week is None:
        return [in_next_week]
    return [marked(nearest, sense="coming"), marked(in_next_week, sense="next week")]


@rule("the fiscal year", examples={"the end of the fiscal year": "2024"})
def the_fiscal_year() -> Time:
    return replace(shift(anchored(HERE), YEAR, 0), fiscal=True)


@rule("the full|calendar? {unit}", examples={"the end of the month": "2024-03"})
def the_unit(unit: Unit) -> Time | None:
    if unit.plural or unit.size > 1 or DAY.is_coarser_than(unit.grain):
        return None
    return shift(anchored(HERE), unit.grain, 0)


@rule(
    "that|this same? time|period|date|moment|point",
    "the same? time|period",
    examples={"that time": "PAST_REF"},
)
def that_time() -> Time:
    return marked(anchored(THEN), sense="same time")


@rule("the? same time|period of|in? {year}", "this time {year}", examples={"the same period last year": "2023"})
def same_time_in_year(year: Time) -> Time | None:
    return year if year.grain is YEAR else None


def _at_distance(anchor: Anchor, duration: Duration, direction: int) -> Time | Vague:
    return offset(anchored(anchor), duration, direction) or Vague("PAST_REF" if direction < 0 else "FUTURE_REF")


@rule(
    "{duration} -? ago|back",
    examples={
        "three years ago": "2021",
        "two weeks ago": "2024-W09",
        "an hour and a half ago": "2024-03-13T08:30",
        "a decade ago": "2014",
        "years ago": "PAST_REF",
    },
)
def ago(duration: Duration) -> Time | Vague | None:
    return None if duration.side and len(duration.parts) > 1 else _at_distance(NOW, duration, -1)


@rule("{duration} from now", "{duration} hence", examples={"two years from now": "2026"})
def from_now(duration: Duration) -> Time | Vague:
    return _at_distance(NOW, duration, 1)


@rule(
    "{duration} -? earlier|before|previously|previous",
    examples={"a year earlier": "2023", "the day before": "2024-03-12"},
)
def earlier(duration: Duration) -> Time | Vague:
    return _at_distance(THEN, duration, -1)


@rule("{duration} later|after|following|on", examples={"two days later": "2024-03-15"})
def later(duration: Duration) -> Time | Vague:
    return _at_distance(THEN, duration, 1)


def _beside(distance: Duration | Time, base: Time, direction: int) -> Time | None:
    if isinstance(distance, Duration):
        return offset(base, distance, direction)
    if base.grain is not None and DAY.is_coarser_than(base.grain):
        return None  # "Friday after 5" is two times
    if open_grain(distance) is DAY and base.grain is DAY:
        return within(distance, move(base, DAY, direction))
    return seek(base, distance, direction) if open_grain(distance) is WEEK else None


@rule(
    "{distance} before {base}",
    examples={"the day before yesterday": "2024-03-11", "the Friday before Christmas 2020": "2020-12-18"},
)
def before_time(distance: Duration | Time, base: Time) -> Time | None:
    return _beside(distance, base, -1)


@rule(
    "{distance} after {base}",
    examples={"a week after tomorrow": "2024-03-21", "the morning after Halloween 2020": "2020-11-01TMO"},
)
def after_time(distance: Duration | Time, base: Time) -> Time | None:
    return _beside(distance, base, 1)


@rule("{distance} from {base}", examples={"a week from tomorrow": "2024-03-21"})
def from_time(distance: Duration, base: Time) -> Time | None:
    # "64 days from 21 November 1948" says how long and from when.
    time = offset(base, distance, 1) if base.grain is DAY and (base.origin is NOW or open_grain(base)) else None
    return time and (marked(time, sense="from a date") if open_grain(base) is YEAR else time)


@rule("{distance} ago {base}", examples={"a year ago today": "2023-03-13"})
def ago_from_time(distance: Duration, base: Time) -> Time | None:
    return offset(base, distance, -1) if base.origin is NOW or weekday_of(base) else None


def _counted_days(count: int, day: Time | Duration, base: Time, direction: int) -> Time | None:
    first = seek(base, day, direction) if isinstance(day, Time) and weekday_of(day) and count > 0 else None
    return first and move(first, WEEK, direction * (count - 1))


@rule("{count} {days} ago|back", examples={"two Sundays ago": "2024-03-03"})
def weekdays_ago(count: Number, days: Recurrence) -> Time | None:
    return _counted_days(count.value, days.every, anchored(NOW), -1)


@rule("{count} {days} from now", examples={"3 Fridays from now": "2024-03-29"})
def weekdays_from_now(count: Number, days: Recurrence) -> Time | None:
    return _counted_days(count.value, days.every, anchored(NOW), 1)


@rule("{place} {day} after {base}", examples={"the third Tuesday after Christmas 2014": "2015-01-13"})
def counted_weekday_after(place: Ordinal, day: Time, base: Time) -> Time | None:
    return _counted_days(place.value, day, base, 1)


@rule(
    "closest {day} to {base}", "{day} closest to? {base}", examples={"the closest Monday to 5 May 2024": "2024-05-06"}
)
def closest_weekday(day: Time, base: Time) -> Time | None:
    return _counted_days(1, day, move(base, DAY, -4), 1) if base.grain is DAY else None


def _two_away(what: Unit | Time, direction: int) -> Time | None:
    if isinstance(what, Unit):
        return None if what.plural else shift(anchored(NOW), what.grain, 2 * direction)
    if open_grain(what) is DAY and what.grain and what.grain.base is NIGHT:
        return nth(what.grain, 1, shift(anchored(NOW), DAY, 2 * direction))
    first = seek(anchored(NOW), what, direction)
    return first and seek(first, what, direction)


@rule("{what} after next", examples={"the week after next": "2024-W13", "the Tuesday after next": "2024-03-26"})
def after_next(what: Unit | Time) -> Time | None:
    return _two_away(what, 1)


@rule("{what} before last", examples={"the year before last": "2022", "the night before last": "2024-03-11TNI"})
def before_last(what: Unit | Time) -> Time | None:
    return _two_away(what, -1)


@rule("{part} before", examples={"the night before": "2024-03-12TNI"})
def part_before(part: Time) -> Time | None:
    return within(part, shift(anchored(THEN), DAY, -1)) if open_grain(part) is DAY else None


@rule("{part} after", examples={"the morning after": "2024-03-14TMO"})
def part_after(part: Time) -> Time | None:
    return within(part, shift(anchored(THEN), DAY, 1)) if open_grain(part) is DAY else None


@rule("the last|past {unit}", examples={"the past year": "P1Y"})
def the_last_unit(unit: Unit) -> Time | None:
    is_cell = not unit.plural and unit.size == 1 and unit.grain.is_coarser_than(DAY)
    return marked(shift(anchored(NOW), unit.grain, -1), sense="rare") if is_cell else None


@rule("the? latest period", examples={"the latest period": "2023-Q4"})
def latest_period() -> Time:
    return shift(anchored(NOW), QUARTER, -1)


@rule("{year} 's? quarter|period", examples={"the year-ago quarter": "2022-Q4"})
def quarter_of_year_before(year: Time) -> Time | None:
    """A company's report compares the quarter just ended with the same one in the year before."""
    if year.grain is not YEAR or year.steps != shift(anchored(NOW), YEAR, -1).steps:
        return None
    return marked(shift(anchored(NOW), QUARTER, -5), sense="report")


@rule("{day} week", examples={"Tuesday week": "2024-03-26"})
def weekday_week(day: Time) -> Time | None:
    """In Britain, a week after the coming one."""
    coming = seek(anchored(NOW), day, 1) if weekday_of(day) else None
    return coming and move(coming, WEEK, 1)
