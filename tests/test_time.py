from datetime import date, timedelta

import pytest
from dateutil.relativedelta import relativedelta
from hypothesis import given
from hypothesis import strategies as st

from tomn.time.cell import DAY, MONTH, WEEK, YEAR, Cell
from tomn.time.civil import day_number, year_month_day
from tomn.time.values import is_value, type_of, write_cell

DATES = st.dates(date(200, 1, 1), date(9800, 1, 1))


def cell_of(day):
    return Cell(DAY, day.toordinal() - 1)


def test_every_day_of_a_400_year_cycle_agrees_with_datetime():
    day = date(1801, 1, 1)
    while day.year < 2201:
        assert year_month_day(day.toordinal() - 1) == (day.year, day.month, day.day)
        day += timedelta(1)


@given(st.integers(-3_000_000, 3_000_000))
def test_day_numbers_survive_a_round_trip_also_before_christ(number):
    assert day_number(*year_month_day(number)) == number


@given(DATES)
def test_weeks_agree_with_isocalendar(day):
    year, week, weekday = day.isocalendar()
    assert write_cell(cell_of(day).enclosing(WEEK)) == f"{year:04}-W{week:02}"
    assert cell_of(day).weekday() == weekday


@given(DATES, st.integers(-150, 150))
def test_moves_agree_with_dateutil(day, steps):
    assert cell_of(day).moved(MONTH, steps) == cell_of(day + relativedelta(months=steps))
    assert cell_of(day).moved(YEAR, steps) == cell_of(day + relativedelta(years=steps))


@pytest.mark.parametrize(
    ("value", "kind"),
    [
        ("1998-02-13", "DATE"),
        ("BC0480-SP", "DATE"),
        ("1990-W32-WE", "DATE"),
        ("PAST_REF", "DATE"),
        ("1998-02-13TNI", "TIME"),
        ("2003-03-19T21:34-05", "TIME"),
        ("PT1H30M", "DURATION"),
        ("P1DE", "DURATION"),
    ],
)
def test_a_value_tells_its_type(value, kind):
    assert is_value(value)
    assert type_of(value) == kind


@pytest.mark.parametrize("value", ["P1C-#19", "THIS XXXX-WXX-5", "", "P", "2014-1-1"])
def test_malformed_values_are_told_apart(value):
    assert not is_value(value)
