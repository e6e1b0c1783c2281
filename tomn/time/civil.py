"""The proleptic Gregorian calendar on integers, so that BC dates are ordinary arithmetic.

Year 0 is 1 BC. Day 0 is Monday 1 January AD 1.
"""

from typing import Final

_DAYS_IN_400_YEARS: Final = 146_097
# Counting years from 1 March puts the leap day last. This is day 0, counted from 1 March of year 0.
_DAY_ZERO: Final = 306


def day_number(year: int, month: int, day: int) -> int:
    months_since_march = (month + 9) % 12
    year -= months_since_march // 10
    leap_days = year // 4 - year // 100 + year // 400
    return year * 365 + leap_days + (153 * months_since_march + 2) // 5 + day - 1 - _DAY_ZERO


def year_month_day(number: int) -> tuple[int, int, int]:
    year = (number + _DAY_ZERO + 1) * 400 // _DAYS_IN_400_YEARS + 1
    while day_number(year, 3, 1) > number:
        year -= 1
    days_since_march = number - day_number(year, 3, 1)
    months_since_march = (5 * days_since_march + 2) // 153
    day = days_since_march - (153 * months_since_march + 2) // 5 + 1
    return year + months_since_march // 10, (months_since_march + 2) % 12 + 1, day


def first_day_of_month(months: int) -> int:
    """The first day of a month, counted in months from January of year 0."""
    return day_number(months // 12, months % 12 + 1, 1)


def iso_week(week: int) -> tuple[int, int]:
    """The ISO year and number of a week, counted from day 0. A week belongs to its Thursday's year."""
    thursday = week * 7 + 3
    year = year_month_day(thursday)[0]
    return year, (thursday - day_number(year, 1, 1)) // 7 + 1
