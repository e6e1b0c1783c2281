"""What users can set, and what each domain's conventions are."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Final

from tomn.errors import SettingError
from tomn.time.regions import check_region

DEFAULT_DOMAIN: Final = "news"
COMMAND_DOMAIN: Final = "assistant"
DATE_ORDERS: Final = ("mdy", "dmy")
DIRECTIONS: Final = ("past", "future")
# How many days before Monday each lies.
WEEK_STARTS: Final = {"monday": 0, "sunday": 1, "saturday": 2}

_CHOICES: Final = {
    "date_order": DATE_ORDERS,
    "prefer": DIRECTIONS,
    "week_start": tuple(WEEK_STARTS),
    "next_weekday": ("next week", "coming"),
}
_TABLES: Final = {
    "parts_of_day": 'evening = "17:00-21:00"',
    "holidays": '"Founders\' Day" = "9 May"',
    "phrases": 'sprint = "two weeks"',
}
_HOURS: Final = re.compile(r"([01]?\d|2[0-3]):([0-5]\d) ?[-–] ?([01]?\d|2[0-3]|24(?=:00)):([0-5]\d)", re.ASCII)


@dataclass(frozen=True, slots=True)
class Domain:
    """How a kind of text is read. A domain that a user's model adds is read as news is."""

    name: str
    # "4 August" counts from the dates told before it, not from the reference time.
    follows_story: bool = False
    # A mention may hold more than its time, as in TIMEX2: "two months of bitter fighting".
    long_extents: bool = False
    # With no tense to go by, "Friday" is the coming one.
    looks_ahead: bool = False
    # The text is a command: it is spoken now, and its date and its time are separate timexes.
    commands: bool = False


DOMAINS: Final = {
    domain.name: domain
    for domain in (
        Domain("news"),
        Domain("narrative", follows_story=True, long_extents=True),
        Domain("social", looks_ahead=True),
        Domain("assistant", looks_ahead=True, commands=True),
    )
}


def check_date_order(order: str | None) -> None:
    if order is not None and order not in DATE_ORDERS:
        raise SettingError(f"unknown date order {order!r}. Use 'mdy' (month first) or 'dmy' (day first).")


def check_prefer(prefer: str | None) -> None:
    if prefer is not None and prefer not in DIRECTIONS:
        raise SettingError(f"prefer must be 'past' or 'future', not {prefer!r}.")


def read_hours(hours: str) -> tuple[int, int]:
    """The second of the day at which "22:00-06:00" starts, and its length."""
    found = _HOURS.fullmatch(hours.strip())
    if found is None:
        raise SettingError(f"cannot read the hours {hours!r}. Write them as 17:00-21:00.")
    start, end = (int(found[group]) * 3600 + int(found[group + 1]) * 60 for group in (1, 3))
    if (end - start) % 86_400 == 0:
        raise SettingError(f"the hours {hours!r} must be a part of the day, not none or all of it.")
    return start, (end - start) % 86_400


@dataclass(frozen=True, kw_only=True)
class Conventions:
    """What a conventions file sets. A field that is None or empty leaves the default."""

    region: str | None = None
    date_order: str | None = None
    prefer: str | None = None
    week_start: str | None = None
    next_weekday: str | None = None
    fiscal_year_start: int | None = None
    parts_of_day: Mapping[str, str] = field(default_factory=dict, hash=False)
    holidays: Mapping[str, str] = field(default_factory=dict, hash=False)
    phrases: Mapping[str, str] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if (value := getattr(self, name)) is not None:
                if str(value).lower() not in choices:
                    raise SettingError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}.")
                vars(self)[name] = value.lower()
        for name, example in _TABLES.items():
            table = getattr(self, name)
            if not isinstance(table, Mapping) or not all(
                isinstance(one, str) for pair in table.items() for one in pair
            ):
                raise SettingError(f"{name} must map each name to a string, as in {example}.")
            vars(self)[name] = dict(table)
        if isinstance(self.fiscal_year_start, str) and self.fiscal_year_start.isdecimal():
            vars(self)["fiscal_year_start"] = int(self.fiscal_year_start[:3])
        month = self.fiscal_year_start
        if month is not None and (type(month) is not int or not 1 <= month <= 12):
            raise SettingError(f"fiscal_year_start must be a month from 1 to 12, not {month!r}.")
        if self.region is not None:
            check_region(str(self.region))
        for hours in self.parts_of_day.values():
            read_hours(hours)

    @classmethod
    def from_table(cls, table: Mapping[str, Any]) -> "Conventions":
        known = [one.name for one in fields(cls)]
        for key in table:
            if key not in known:
                raise SettingError(f"unknown key {key!r}. The keys are {', '.join(known)}.")
        # In TOML, a key that is typed below a [table] belongs to it.
        for name in _TABLES:
            for key in table[name] if isinstance(table.get(name), Mapping) else ():
                if key in known:
                    raise SettingError(f"the key {key!r} is inside [{name}]. Move it above the first table.")
        return cls(**table)

    def table(self) -> dict[str, Any]:
        """What is set, as plain data."""
        return {name: value for name, value in vars(self).items() if value}

    def over(self, defaults: "Conventions") -> "Conventions":
        """These, with what they leave unset taken from `defaults`."""
        tables: dict[str, Any] = {name: {**getattr(defaults, name), **getattr(self, name)} for name in _TABLES}
        return Conventions(**(defaults.table() | self.table() | tables))
