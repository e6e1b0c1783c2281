"""Dates and times that are written as one token of digits."""

import re

from tomn.grammar.meanings import Time
from tomn.grammar.operators import fixed, marked, nth, some, within
from tomn.grammar.rules.clock import on_the_clock
from tomn.grammar.rules.dates import month_and_day, year_in_century
from tomn.grammar.rules.numbers import Fraction
from tomn.grammar.table import reads
from tomn.time.cell import MINUTE, MONTH, SECOND, YEAR

_FIELDS = r"(\d{4})\D?(\d\d?)\D?(\d\d?)(?:[t ](\d\d?):?(\d\d)(?::?(\d\d))?(?:[.,]\d+)? ?(.*))?"


def either_order(first: int, second: int, year: Time) -> list[Time]:
    """03/04 has two readings. 25/12 has one, and its sense tells which order the document uses."""
    readings = [(first, second, "mdy"), (second, first, "dmy")]
    possible = [(month, day, order) for month, day, order in readings if month <= 12]
    if first == second:
        return [month_and_day(first, second, year)]
    return [marked(month_and_day(month, day, year), sense=order) for month, day, order in possible]


@reads("<date>", "<1/2/24>", "<01.02.24>", "<1.2.24>")
def numeric_date(meaning: str, text: str) -> list[Time]:
    first, second, third = re.split(r"\D", text)
    if len(first) == 4:
        return [month_and_day(int(second), int(third), fixed(YEAR, int(first)))]
    year = fixed(YEAR, int(third)) if len(third) == 4 else year_in_century(int(third))
    return either_order(int(first), int(second), year)


@reads("<1/2>")
def slashed_pair(meaning: str, text: str) -> list[Time | Fraction]:
    first, second = map(int, text.split("/"))
    fractions = [Fraction(first / second)] if first < second <= 4 else []
    return [*either_order(first, second, some(YEAR)), *fractions]


@reads("<2024-03>", "<3/2024>")
def numeric_month(meaning: str, text: str) -> list[Time]:
    month, year = sorted(map(int, re.split(r"\D", text)))
    time = nth(MONTH, month, fixed(YEAR, year))
    if "-" in text and month == (year + 1) % 100:  # "2007-08" is more often a season's two years
        return [marked(fixed(YEAR, year), sense="years"), marked(time, sense="month")]
    return [time]


@reads("<stamp>", "<20240313>")
def stamp(meaning: str, text: str) -> list[Time]:
    fields = re.fullmatch(_FIELDS, text)
    assert fields is not None
    year, month, day, hour, minute, second, zone = fields.groups()
    date = month_and_day(int(month), int(day), fixed(YEAR, int(year)))
    if hour is None:
        return [date]
    grain = SECOND if second else MINUTE
    clock = on_the_clock(int(hour), int(minute), int(second or 0), grain)
    time = clock and within(marked(clock, zone="+00:00" if zone == "z" else zone), date)
    return [time] if time else []
