"""A region's holidays and working days, from the `holidays` package. It is imported on first use."""

import warnings
from datetime import MAXYEAR, MINYEAR, date
from functools import lru_cache
from typing import TYPE_CHECKING

from tomn.errors import SettingError
from tomn.time.civil import day_number

if TYPE_CHECKING:
    from holidays import HolidayBase

DEFAULT_REGION = "US"


def _calendar(region: str, years: list[int], *, every_kind: bool = False) -> "HolidayBase":
    from holidays import country_holidays

    country, _, subdivision = region.upper().partition("-")
    try:
        kinds = country_holidays(country, subdivision or None).supported_categories
    except (NotImplementedError, TypeError, AttributeError):
        raise SettingError(
            f"unknown region {region!r}. Give an ISO 3166 code such as CA, or one with a subdivision such as GB-SCT."
        ) from None
    # The package warns of a year that its lunar tables do not reach. There the holiday just has no date.
    with warnings.catch_warnings(action="ignore"):
        return country_holidays(
            country,
            subdivision or None,
            [year for year in years if MINYEAR <= year <= MAXYEAR],
            expand=False,
            observed=not every_kind,
            language="en_US",  # else the host's locale would choose
            categories=kinds if every_kind else None,
        )


@lru_cache(maxsize=64)
def check_region(region: str) -> None:
    _calendar(region, [])


@lru_cache(maxsize=256)
def named_days(region: str, year: int) -> dict[str, int]:
    """The first day of each holiday in a year, by its names in lower case. A day off in lieu does not count."""
    days: dict[str, int] = {}
    calendar = _calendar(region, [year - 1, year], every_kind=True)
    latest: dict[str, int] = {}
    for day in sorted(calendar):
        for names in calendar.get_list(day):
            for name in (one.partition(" (")[0] for one in names.lower().split(" / ")):
                # A Hanukkah that runs into January began in the year before.
                if day.year == year and latest.get(name) != day.toordinal() - 1:
                    days.setdefault(name, day.toordinal() - 1)
                latest[name] = day.toordinal()
    return days


@lru_cache(maxsize=256)
def working_days(region: str, year: int) -> frozenset[int]:
    """The days that are neither the region's weekend nor its public holidays, as they are observed."""
    if not MINYEAR <= year <= MAXYEAR:
        return frozenset()
    calendar = _calendar(region, [year])
    days = range(day_number(year, 1, 1), day_number(year + 1, 1, 1))
    return frozenset(day for day in days if calendar.is_working_day(date.fromordinal(day + 1)))
