"""Years, months and days by name, and how they settle each other."""

from typing import NamedTuple

from tomn.grammar.meanings import Easter, Holiday, Move, NthWeekday, Time
from tomn.grammar.operators import fixed, marked, nth, open_grain, some, then, together, weekday_of, within
from tomn.grammar.rules.clock import Zone
from tomn.grammar.rules.symbols import Month, Number, Ordinal
from tomn.grammar.table import reads, rule
from tomn.grammar.value import replace
from tomn.time.cell import CENTURY, DAY, HALF, MONTH, QUARTER, SECOND, WEEK, YEAR
from tomn.time.regions import check_region


class Era(NamedTuple):
    before_christ: bool


class Joint(NamedTuple):
    """A comma or a preposition between two times."""


def year_in_century(year: int) -> Time:
    return nth(YEAR, year + 1, some(CENTURY))


def month_and_day(month: int, day: int, year: Time | None = None) -> Time:
    return nth(DAY, day, nth(MONTH, month, year or some(YEAR)))


def is_day(day: Number | Ordinal) -> bool:
    return 1 <= day.value <= 31 and (isinstance(day, Ordinal) or day.digits <= 2)


@reads("<1066>", "<1500>", "<1984>")
def year_digits(meaning: str, text: str) -> list[Time | Number]:
    return [fixed(YEAR, int(text)), Number(int(text), 4)]


@reads("month")
def month_name(meaning: str, text: str) -> list[Month | Time]:
    return [Month(int(meaning)), nth(MONTH, int(meaning), some(YEAR))]


@reads("weekday")
def weekday_name(meaning: str, text: str) -> list[Time]:
    return [nth(DAY, int(meaning), some(WEEK))]


@reads("era")
def era_name(meaning: str, text: str) -> list[Era]:
    return [Era(meaning == "bc")]


@reads("holiday")
def holiday(meaning: str, text: str) -> list[Time]:
    month, *rest = meaning.split()
    if month in ("easter", "orthodox"):
        time = then(some(YEAR), Easter(month == "orthodox"), DAY)
    elif month.startswith("@"):
        check_region(month[1:])
        time, rest = then(some(YEAR), Holiday(month[1:].upper(), " ".join(rest)), DAY), []
    else:
        day, _, n = rest.pop(0).partition("#")
        whole = nth(MONTH, int(month), some(YEAR))
        time = then(whole, NthWeekday(int(day), int(n)), DAY) if n else nth(DAY, int(day), whole)
    return [then(time, Move(DAY, int(rest[0]), defines=True), DAY) if rest else time]


@rule("{number} {era}", "{era} {number}", examples={"480 BC": "BC0480", "AD 79": "0079"})
def year_of_era(number: Number, era: Era) -> Time | None:
    return fixed(YEAR, 1 - number.value if era.before_christ else number.value) if number.value else None


@rule("the? year {number}", examples={"the year two thousand": "2000", "the year 476": "0476"})
def the_year_number(number: Number) -> Time | None:
    return fixed(YEAR, number.value) if 100 <= number.value <= 9999 else None


@rule("new year", examples={"5 days before New Year": "2023-12-27"})
def new_year() -> Time:
    return marked(month_and_day(1, 1), sense="rare")


@rule("fy '? {number}", examples={"FY25": "2025"})
def short_fiscal_year(number: Number) -> Time | None:
    return replace(year_in_century(number.value), fiscal=True) if number.digits == 2 else None


@rule("' {number}", "cy {number}", examples={"'99": "1999", "CY18": "2018"})
def short_year(number: Number) -> Time | None:
    return year_in_century(number.value) if number.digits == 2 else None


@rule(
    "{century} -? {year}",
    "{century} oh {year}",
    examples={"nineteen ninety-six": "1996", "twenty twenty four": "2024", "nineteen oh five": "1905"},
    rejects=["twenty four"],
)
def spoken_year(century: Number, year: Number) -> Time | None:
    if century.digits or year.digits or not 17 <= century.value <= 20 or year.value > 99:
        return None
    return None if century.value == 20 and year.value < 10 else fixed(YEAR, century.value * 100 + year.value)


@rule("{number}", examples={"two thousand and four": "2004"})
def spoken_thousands(number: Number) -> Time | None:
    return fixed(YEAR, number.value) if not number.digits and 2000 <= number.value < 2100 else None


@rule(
    "{month} the|-|/? {day}",
    "{day} of|-|/|.? {month}",
    "{day} day of {month}",
    examples={"March 8": "2024-03-08", "8th of March": "2024-03-08", "February 30": None},
)
def day_of_month(month: Month, day: Number | Ordinal) -> Time | None:
    is_prose = day == Number(1) and month.value == 5  # "one may ask"
    return month_and_day(month.value, day.value) if is_day(day) and not is_prose else None


@rule(
    "{day} -|/ {month} -|/ {year}",
    "{month} -|/ {day} -|/ {year}",
    examples={"24-Oct-21": "2021-10-24"},
    rejects=["18 August - 15"],
)
def day_month_short_year(day: Number, month: Month, year: Number) -> Time | None:
    if not is_day(day) or year.digits != 2:
        return None
    return month_and_day(month.value, day.value, year_in_century(year.value))


@rule("{day} of? {month} {year}", examples={"25th Dec 15": "2015-12-25"}, rejects=["3 May 10"])
def day_month_spaced_year(day: Number | Ordinal, month: Month, year: Number) -> Time | None:
    """A smaller number would as likely be an hour, or the next day in a column of dates."""
    fits = is_day(day) and year.digits == 2 and year.value > (12 if isinstance(day, Ordinal) else 31)
    return month_and_day(month.value, day.value, year_in_century(year.value)) if fits else None


@rule("{day} {month} {year}", "{year} {month} {day}", examples={"31 10 1974": "1974-10-31"}, rejects=["3 4 2020"])
def spaced_numbers(day: Number, month: Number, year: Number) -> Time | None:
    fits = year.digits == 4 and 1900 <= year.value < 2100 and month.digits == day.digits == 2
    return (
        month_and_day(month.value, day.value, fixed(YEAR, year.value))
        if fits and 1 <= month.value <= 12 < day.value <= 31
        else None
    )


@rule("{month} , {day}", examples={"October, 1st": "2023-10-01"})
def month_comma_day(month: Month, day: Ordinal) -> Time | None:
    return day_of_month(month, day)


@rule("{month} of {year}", examples={"April of 87": "1987-04"})
def month_of_short_year(month: Month, year: Number) -> Time | None:
    return nth(MONTH, month.value, year_in_century(year.value)) if year.digits == 2 and year.value > 31 else None


@rule(
    "{date} ,? {year}",
    examples={
        "6 April seventeen hundred thirty three": "1733-04-06",
        "25 December 800": "0800-12-25",
        "Christmas Day 800": "0800-12-25",
    },
)
def day_in_far_year(date: Time, year: Number) -> Time | None:
    is_year = year.value >= 100 and year.digits in (3, 4) if year.digits else 1100 <= year.value < 2100
    if date.grain is not DAY or open_grain(date) is not YEAR or not is_year:
        return None
    return within(date, fixed(YEAR, year.value))


@rule("the {day}", "{digits}", examples={"the twelfth": "2024-03-12", "10th": "2024-03-10"}, rejects=["third"])
def day_alone(day: Ordinal | None, digits: Ordinal | None) -> Time | None:
    day = day or (digits if digits and digits.in_digits else None)
    return nth(DAY, day.value, some(MONTH)) if day and is_day(day) else None


@rule("{weekday} ,? {day}", examples={"Friday 15": "2024-03-15"})
def weekday_and_day(weekday: Time, day: Number) -> Time | None:
    if not weekday_of(weekday) or weekday.grain is not DAY or not day.digits or not 13 <= day.value <= 31:
        return None
    return within(weekday, nth(DAY, day.value, some(MONTH)))


@rule(",|of|in|on|at", examples={"March of 2020": "2020-03"})
def joint_word() -> Joint:
    return Joint()


@rule(
    "{first} {joint}? {second}",
    "{first} , {joint} {second}",
    examples={
        "September 2006": "2006-09",
        "2006 September": "2006-09",
        "Friday, March 1": "2024-03-01",
        "June last year": "2023-06",
        "tomorrow at 3 pm": "2024-03-14T15:00",
        "the morning of 31 January 1965": "1965-01-31TMO",
        "Tuesday night, 8 August 2017": "2017-08-08TNI",
        "2 am last night": "2024-03-13T02:00",
    },
    rejects=["Monday, Tuesday", "2019 2020", "1806 on 2 March", "2019, March"],
)
def time_with_time(first: Time, joint: Joint | None, second: Time) -> Time | None:
    # "The 2nd Friday" is not Friday the 2nd, nor "the third evening" that of the 3rd.
    is_counted = weekday_of(second) or (second.grain is not None and second.grain.is_part_of_day() and joint is None)
    if open_grain(first) is MONTH and is_counted:
        return None
    # The wider time may come first in "Friday at 3" and "2006 September", but not in "1700 in September".
    is_wide = first.grain is not None and first.grain.is_coarser_than(WEEK)
    return within(first, second) if joint is not None and is_wide else together(first, second)


@rule("{first} ( {second} )", "{first} (|- {second}", examples={"Friday (March 15)": "2024-03-15"})
def day_with_its_weekday(first: Time, second: Time) -> Time | None:
    are_days = first.grain is DAY and second.grain is DAY
    return within(first, second) if are_days and open_grain(second) is YEAR else None


@rule("{year} - {part}", examples={"2017-Q1": "2017-Q1"})
def year_dash_part(year: Time, part: Time) -> Time | None:
    return within(part, year) if part.grain in (QUARTER, HALF) and not year.steps else None


@rule("{date} -|/ {year}", examples={"24-Oct-2021": "2021-10-24", "Mar-2012": "2012-03"})
def dashed_year(date: Time, year: Time) -> Time | None:
    return within(date, year) if open_grain(date) is YEAR and not year.steps else None


@rule(
    "{year} -|/ {month} -|/ {day}",
    "{year} / {day} / {month}",
    examples={"2021-Oct-24": "2021-10-24"},
    rejects=["2023 - 30 June"],
)
def year_month_day(year: Number, month: Month, day: Number) -> Time | None:
    return month_and_day(month.value, day.value, fixed(YEAR, year.value)) if year.digits == 4 and is_day(day) else None


@rule("{date} {clock} {zone}? {year}", examples={"Tue May 31 14:03:22 2022": "2022-05-31T14:03:22"})
def year_after_clock(date: Time, clock: Time, zone: Zone | None, year: Number) -> Time | None:
    """As the Unix date command writes it."""
    time = within(clock, date) if clock.grain is SECOND and year.digits == 4 else None
    return time and within(marked(time, zone=zone.name if zone else ""), fixed(YEAR, year.value))


@rule("{whole} 's {part}", examples={"last year's third quarter": "2023-Q3"}, rejects=["Monday's 9 pm"])
def possessive(whole: Time, part: Time) -> Time | None:
    return within(part, whole) if whole.grain in (YEAR, WEEK) else None


@rule("{day} from {week}", examples={"Sunday from last week": "2024-03-10"})
def day_from_week(day: Time, week: Time) -> Time | None:
    return within(day, week) if week.grain is WEEK else None


@rule("the|a {time}", examples={"the 1990s": "199"})
def article(time: Time) -> Time | None:
    # "The next day" and "the last week" have rules of their own.
    return None if time.sense == "pointed" else time
