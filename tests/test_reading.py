"""TIMEX3 values as data."""

from datetime import date, datetime

import pytest
from dateutil.relativedelta import relativedelta
from hypothesis import given
from hypothesis import strategies as st

import tomn
from tomn.time.cell import DAY_SECONDS, PARTS_OF_DAY, SEASON, UNITS, WEEKEND
from tomn.time.reading import canonical, read_cell
from tomn.time.values import write_cell, write_duration

# An hour is written T15:00, which reads back as the minute that it starts with.
GRAINS = [grain for grain in (*UNITS.values(), *PARTS_OF_DAY.values(), SEASON, WEEKEND) if grain.name != "hour"]


@given(st.sampled_from(GRAINS), st.integers(-3_000_000 * DAY_SECONDS, 3_000_000 * DAY_SECONDS))
def test_a_cell_survives_a_write_and_a_read(grain, second):
    cell = grain.at(second)
    assert read_cell(write_cell(cell)) == (cell, "")


@given(st.sampled_from(["year", "month", "week", "day", "hour", "minute", "second"]), st.integers(1, 5000))
def test_a_duration_survives_a_write_and_a_read(unit, amount):
    assert tomn.to_duration(write_duration(((float(amount), UNITS[unit]),))) == relativedelta(**{f"{unit}s": amount})


@given(
    st.dates(date(1500, 1, 1), date(2199, 12, 31)),
    st.sampled_from(
        ["{d.day} {d:%B} {d.year}", "{d:%A}, {d:%b}. {d.day}, {d.year}", "{d}", "{d:%d-%b-%Y}", "{d:%m/%d/%Y}"]
    ),
)
def test_a_generated_phrase_gives_back_its_date(day, pattern):
    phrase = pattern.format(d=day).replace("May.", "May")
    assert [timex.value for timex in tomn.tag(f"It was signed on {phrase} in Rome.")] == [day.isoformat()]


@given(st.dates(date(1900, 1, 1), date(2100, 1, 1)), st.integers(2, 120))
def test_counting_back_agrees_with_dateutil_and_isocalendar(day, count):
    def ago(unit):
        return tomn.normalize(f"{count} {unit} ago", day).value

    year, week, _ = (day - relativedelta(weeks=count)).isocalendar()
    assert ago("days") == (day - relativedelta(days=count)).isoformat()
    assert ago("weeks") == f"{year}-W{week:02}"
    assert ago("months") == f"{day - relativedelta(months=count):%Y-%m}"
    assert tomn.normalize(f"{count} months after {day}").value == (day + relativedelta(months=count)).isoformat()


@pytest.mark.parametrize(
    ("value", "start", "end"),
    [
        ("2024-W11", "2024-03-11", "2024-03-18"),
        ("2020-W53-7", "2021-01-03", "2021-01-04"),
        ("2000-W2", "2000-01-10", "2000-01-17"),
        ("199X", "1990-01-01", "2000-01-01"),
        ("19XX", "1900-01-01", "2000-01-01"),
        ("1998-10-XX", "1998-10-01", "1998-11-01"),
        ("1989-QX", "1989-01-01", "1990-01-01"),
        ("1989-H2", "1989-07-01", "1990-01-01"),
        ("1989-11-06T17", "1989-11-06T17:00", "1989-11-06T18:00"),
        ("1989-10-27T24", "1989-10-28T00:00", "1989-10-28T00:01"),
        ("1998-02-13TMI", "1998-02-13T12:00", "1998-02-13T14:00"),
        ("2003-03-19T21:34-05", "2003-03-19T21:34-05:00", "2003-03-19T21:35-05:00"),
    ],
)
def test_any_taggers_value_gives_its_interval(value, start, end):
    assert tomn.to_interval(value) == tomn.Interval(datetime.fromisoformat(start), datetime.fromisoformat(end))


@pytest.mark.parametrize(
    "value", [None, "P2D", "PAST_REF", "XXXX-03-08", "1998-XX-08", "2023-02-30", "2021-W53", "BC0480"]
)
def test_a_value_with_no_place_on_the_calendar_has_no_interval(value):
    assert tomn.to_interval(value) is None


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("P2Y6M", relativedelta(years=2, months=6)),
        ("P2.5Y", relativedelta(years=2, months=6)),
        ("P1DT1.5H", relativedelta(days=1, hours=1, minutes=30)),
        ("P1DE", relativedelta(years=10)),
        ("P2Q", relativedelta(months=6)),
        ("P1.5M", None),
        ("PXY", None),
        ("PRESENT_REF", None),
        ("2024", None),
    ],
)
def test_any_taggers_value_gives_its_duration(value, expected):
    assert tomn.to_duration(value) == expected


def test_what_is_no_value_is_refused():
    with pytest.raises(tomn.DataError, match="'tomorrow' is not a TIMEX3 value"):
        tomn.to_interval("tomorrow")


def test_spellings_of_one_value_are_made_one():
    assert canonical("2014-XX-XX") == "2014"
    assert canonical("1989-11-06T17") == canonical("1989-11-06T17:00")
