"""What users can set, and what each domain's conventions are."""

from dataclasses import dataclass
from typing import Final

from tomn.errors import SettingError

DEFAULT_DOMAIN: Final = "news"
DATE_ORDERS: Final = ("mdy", "dmy")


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
