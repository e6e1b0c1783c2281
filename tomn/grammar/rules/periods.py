"""Seasons, quarters, decades and centuries, and the parts of a period."""

from typing import NamedTuple

from tomn.grammar.meanings import HERE, Duration, Move, Nth, NthWeekday, Time, Workdays
from tomn.grammar.operators import anchored, fixed, marked, move, nth, open_grain, shift, some, then, weekday_of, within
from tomn.grammar.rules.dates import Era, year_in_century
from tomn.grammar.rules.symbols import Bound, Number, Ordinal, Unit
from tomn.grammar.table import reads, rule
from tomn.grammar.value import replace
from tomn.time.cell import (
    CENTURY,
    DAY,
    DECADE,
    HALF,
    MILLENNIUM,
    MONTH,
    MORNING,
    QUARTER,
    SEASON,
    SECOND,
    UNITS,
    WEEK,
    WEEKEND,
    YEAR,
    Cell,
    Grain,
)


class Edge(NamedTuple):
    """ "Early", "the end of"."""

    mod: str


class Place(NamedTuple):
    """Which one of the parts of a period: "the third", "the last"."""

    n: int


@reads("season")
def season(meaning: str, text: str) -> list[Time]:
    return [nth(SEASON, int(meaning), some(YEAR))]


@reads("weekend")
def weekend(meaning: str, text: str) -> list[Time]:
    return [nth(WEEKEND, 1, some(WEEK))]


@reads("decade", "<90s>")
def decade_in_century(meaning: str, text: str) -> list[Time | Duration]:
    seconds = [Duration(((float(text[:2]), SECOND),), sense="seconds")] if text[:-1].isdigit() else []
    return [nth(DECADE, int(meaning or text[0]) + 1, some(CENTURY)), *seconds]


@reads("<1990s>")
def decade_digits(meaning: str, text: str) -> list[Time]:
    year = int(text.rstrip("'s"))
    # "The 1800s" is a century, but "the 2000s" a decade.
    return [fixed(CENTURY, year // 100) if year % 100 == 0 and year != 2000 else fixed(DECADE, year // 10)]


@reads("prefix edge")
def edge_word(meaning: str, text: str) -> list[Edge]:
    return [Edge(meaning)]


class EdgeNoun(NamedTuple):
    """ "End" is an edge only before "of" or a dash: talks may "end next week"."""

    mod: str


@reads("prefix edge noun")
def edge_noun(meaning: str, text: str) -> list[EdgeNoun]:
    return [EdgeNoun(meaning)]


@rule("{noun} of|-", examples={"the start of 1943": "1943", "end-March": "2024-03"}, rejects=["end next week"])
def edge_of(noun: EdgeNoun) -> Edge:
    return Edge(noun.mod)


@reads("period end", "period code")
def period_end(meaning: str, text: str) -> list[Time]:
    mod, name = meaning.split()
    return [marked(shift(anchored(HERE), UNITS[name], 0), mod=mod)]


@rule("' {decade}", examples={"the '80s": "198"})
def apostrophe_decade(decade: Time) -> Time | None:
    return decade if decade.grain is DECADE and open_grain(decade) else None


@rule("{place} -? {unit}", examples={"the 20th century": "19", "third millennium": "2"})
def counted_century(place: Ordinal, unit: Unit) -> Time | None:
    return fixed(unit.grain, place.value - 1) if unit.grain in (CENTURY, MILLENNIUM) and place.value > 0 else None


@rule("{years} {era}", examples={"the 4th century BC": "BC03", "the 470s BC": "BC047"})
def years_of_era(years: Time, era: Era) -> Time | None:
    cell = years.origin
    if not isinstance(cell, Cell) or years.steps or not cell.grain.is_coarser_than(YEAR) or cell.index < 0:
        return None
    return marked(fixed(cell.grain, -1 - cell.index), mod=years.mod) if era.before_christ else years


@rule("{ordinal}", examples={"the third quarter of 1984": "1984-Q3"})
def counted_place(ordinal: Ordinal) -> Place:
    return Place(ordinal.value)


@rule("last|final|latter", examples={"the final quarter of 2019": "2019-Q4"})
def last_place() -> Place:
    return Place(-1)


def _part_of_year(grain: Grain, n: int) -> Time | None:
    return nth(grain, n, some(YEAR)) if n and n * grain.period <= 12 else None


@rule(
    "{place} -? <prefix_plain>? quarter",
    examples={"fourth-quarter": "2023-Q4", "third qtr 2020": "2020-Q3"},
)
def counted_quarter(place: Place) -> Time | None:
    return _part_of_year(QUARTER, place.n) if place.n > 0 else None


@rule("{place} -? half", examples={"the latter half of 2008": "2008-H2"})
def counted_half(place: Place) -> Time | None:
    return _part_of_year(HALF, place.n)


@rule("{place} {weekday}", examples={"the first Thursday of every month": "XXXX-WXX-4"})
def counted_weekday(place: Ordinal, weekday: Time) -> Time | None:
    return part_of_whole(Place(place.value), weekday, some(MONTH)) if place.value <= 5 else None


@rule("{place} half of {whole}", examples={"the last half of the '80s": "198", "the first half of May 2020": "2020-05"})
def half_of_period(place: Place, whole: Time) -> Time | None:
    """Only a year's halves have values of their own."""
    if whole.grain is YEAR or whole.mod or place.n > 2:
        return None
    return marked(whole, mod="START" if place.n == 1 else "END")


@rule("q {number}", "{number} q", examples={"Q3 2025": "2025-Q3"})
def quarter_code(number: Number) -> Time | None:
    return _part_of_year(QUARTER, number.value)


@rule("{year} q {number}", "q {number} '|-? {year}", examples={"18Q4": "2018-Q4", "Q3 '25": "2025-Q3"})
def quarter_of_short_year(year: Number, number: Number) -> Time | None:
    quarter = _part_of_year(QUARTER, number.value) if year.digits == 2 and number.digits == 1 else None
    return quarter and within(quarter, year_in_century(year.value))


@rule("h {number}", examples={"H2 2025": "2025-H2"})
def half_code(number: Number) -> Time | None:
    return _part_of_year(HALF, number.value)


@rule("week {number}", examples={"week 12 of 2023": "2023-W12"})
def week_number(number: Number) -> Time | None:
    return marked(nth(WEEK, number.value, some(YEAR)), sense="numbered") if 1 <= number.value <= 53 else None


@rule(
    "{place} {part} of|in {whole}",
    examples={
        "the last day of September 2025": "2025-09-30",
        "the 2nd Friday of this month": "2024-03-08",
        "the first week of 2021": "2021-W01",
        "the last weekend in May 2020": "2020-W22-WE",
    },
)
def part_of_whole(place: Place, part: Unit | Time, whole: Time) -> Time | None:
    grain = part.grain
    if grain is None or whole.grain is None or not whole.grain.is_coarser_than(grain):
        return None
    if isinstance(part, Unit):
        return None if part.plural or part.size > 1 else nth(grain, place.n, whole)
    if weekday_of(part):  # the rest of its steps are the "evening" of "the first Monday evening"
        day = then(whole, NthWeekday(weekday_of(part), place.n), grain)
        return replace(day, steps=day.steps + part.steps[1:], sense=part.sense or day.sense)
    return nth(grain, place.n, whole) if grain is WEEKEND and open_grain(part) else None


@rule(
    "{place} <prefix_business> day of|in {whole}",
    "{place} weekday of|in {whole}",
    examples={"the last business day of March 2024": "2024-03-29", "the first working day of 2025": "2025-01-02"},
)
def business_day_of(place: Place, whole: Time) -> Time | None:
    if whole.grain is None or not whole.grain.is_coarser_than(DAY):
        return None
    edge = 1 if place.n > 0 else -1
    return then(then(nth(DAY, edge, whole), Move(DAY, -edge, defines=True), DAY), Workdays(place.n), DAY)


@rule(
    "{period} of {time}",
    examples={
        "the week of March 6": "2024-W10",
        "the month of April": "2024-04",
        "the weekend of 9 May 2020": "2020-W19-WE",
    },
)
def period_around(period: Unit | Time, time: Time) -> Time | None:
    if isinstance(period, Time):
        is_weekend = period.grain is WEEKEND and open_grain(period) and time.grain is DAY
        return shift(time, WEEKEND, 0) if is_weekend else None
    if period.plural or time.grain is None or time.grain.is_coarser_than(period.grain):
        return None
    return time if time.grain is period.grain else shift(time, WEEK, 0) if period.grain is WEEK else None


@rule("week beginning|starting on? {day}", examples={"the week commencing March 4": "2024-W10"})
def week_starting(day: Time) -> Time | None:
    return shift(day, WEEK, 0) if day.grain is DAY else None


@rule(
    "{edge} -|in|on? {time}",
    "{edge} part|days|weeks|months|years of {time}",
    examples={
        "mid-November 1989": "1989-11",
        "the end of last year": "2023",
        "earlier this month": "2024-03",
        "the early part of 1990": "1990",
    },
)
def edge_of_time(edge: Edge, time: Time) -> Time | None:
    # With the article outside it, "the end of last year" is no longer a bare "last year".
    return None if time.mod else marked(time, mod=edge.mod, sense="edged" if time.sense == "pointed" else "")


@rule(
    "{edge} -? {unit}",
    examples={"mid-week": "2024-W11", "end of month": "2024-03"},
)
def edge_of_unit(edge: Edge, unit: Unit) -> Time | None:
    if unit.plural or DAY.is_coarser_than(unit.grain):
        return None
    return marked(shift(anchored(HERE), unit.grain, 0), mod=edge.mod)


@rule(
    "{edge} ,|on? {day}",
    "{day} ,|at|by? {edge}",
    examples={"EOD Friday": "2024-03-15", "tomorrow end of day": "2024-03-14"},
)
def edge_of_day(edge: Time, day: Time) -> Time | None:
    is_edge = edge.mod and edge.origin is HERE and edge.grain is DAY
    return marked(day, mod=edge.mod) if is_edge and day.grain is DAY and not day.mod else None


@rule("rest of {time}", examples={"the rest of the year": "2024"})
def rest_of(time: Time) -> Time:
    return marked(plain_time(time), mod="REST")


@rule("{unit} -|'s? end", examples={"year-end": "2024", "month's end": "2024-03"})
def unit_end(unit: Unit) -> Time | None:
    return edge_of_unit(Edge("END"), unit)


@rule("early|small hours", examples={"the early hours of Monday": "2024-03-11TMO"})
def early_hours() -> Time:
    return marked(nth(MORNING, 1, some(DAY)), mod="START")


@rule("{bound} {time}", examples={"around 7:15 p.m.": "2024-03-13T19:15", "ca. 466 BC": "BC0466"})
def about_time(bound: Bound, time: Time) -> Time | None:
    return marked(time, mod=time.mod or bound.mod) if bound.mod == "APPROX" else None


@rule(
    "more|full|whole|only|calendar|all|right|near|sometime|part -|of|in? {time}",
    "{time} period|season|holiday",
    "its {time}",
    examples={"all of 1989": "1989", "the 1988 period": "1988"},
)
def plain_time(time: Time) -> Time:
    return marked(time, sense="edged") if time.sense == "pointed" else time


@rule("fiscal|fy -? {time}", "{time} fiscal year", examples={"fiscal 1989": "1989", "the 2019 fiscal year": "2019"})
def fiscal_time(time: Time) -> Time | None:
    return replace(plain_time(time), fiscal=True) if time.grain and time.grain.is_coarser_than(WEEK) else None


@rule("{time} calendar|full|whole? {unit}", examples={"Easter week 2000": "2000-W16"})
def named_unit(time: Time, unit: Unit) -> Time | None:
    if unit.plural or time.grain is None or not (open_grain(time) is YEAR or not time.steps):
        return None
    if (time.grain is DAY and unit.grain is WEEK) or (time.grain is MONTH and unit.grain is QUARTER):
        return shift(time, unit.grain, 0)
    # "The 1988 quarter" does not say which.
    is_named = time.grain is unit.grain is not DAY or (time.grain is YEAR and unit.grain is QUARTER)
    return time if is_named else None


@rule("{day} weekend", examples={"Memorial Day weekend 2021": "2021-W21-WE", "Easter weekend 2025": "2025-W16-WE"})
def holiday_weekend(day: Time) -> Time | None:
    """A Monday's is the one before it."""
    is_yearly = open_grain(day) is YEAR or (isinstance(day.origin, Cell) and day.origin.grain is YEAR)
    return shift(move(day, DAY, -1), WEEKEND, 0) if day.grain is DAY and is_yearly else None


@rule("{winter} -|/ {year}", examples={"the winter of 1912-13": "1913-WI", "winter 2019/2020": "2020-WI"})
def winter_of_two_years(winter: Time, year: Number) -> Time | None:
    first = winter.origin
    if not isinstance(first, Cell) or winter.steps != (Nth(SEASON, 1),) or year.value % 100 != (first.index + 1) % 100:
        return None
    return replace(winter, origin=first.shifted(1))
