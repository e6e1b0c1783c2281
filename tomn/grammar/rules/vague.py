"""Times that are only past, present or future."""

from tomn.grammar.meanings import Vague
from tomn.grammar.table import reads, rule


@reads("deictic", "deictic chat")
def deictic(meaning: str, text: str) -> list[Vague]:
    return [Vague(meaning)]


@reads("holiday undated")
def undated_holiday(meaning: str, text: str) -> list[Vague]:
    return [Vague("")]


@rule(
    "the|<prefix_plain>|most|very {time}",
    "{time} time|moment",
    examples={"right now": "PRESENT_REF", "the near future": "FUTURE_REF", "the past": "PAST_REF"},
)
def plain_vague(time: Vague) -> Vague:
    return time


@rule(
    "these days",
    "the|this moment",
    "the time being",
    "present|modern -? day",
    examples={"these days": "PRESENT_REF", "present-day": "PRESENT_REF"},
)
def the_present() -> Vague:
    return Vague("PRESENT_REF")


@rule("this time|point|date", "date", examples={"this point": "PRESENT_REF"})
def this_time() -> Vague:
    return Vague("PRESENT_REF", "fallback")


@rule(
    "the|that time",
    "a? long time? ago",
    "a while|moment ago|back",
    "some time ago",
    "earlier",
    examples={"a while ago": "PAST_REF"},
)
def the_past() -> Vague:
    return Vague("PAST_REF", "fallback")


@rule(
    "a later date",
    "the? near|short|long -? term",
    "someday",
    "some day",
    examples={"a later date": "FUTURE_REF"},
)
def the_future() -> Vague:
    return Vague("FUTURE_REF")


@rule("a? long|short? while", "some time", "a long|short time", examples={"a while": "PXX"})
def a_while() -> Vague:
    return Vague("PXX")


@rule("today", examples={"today": "2024-03-13"})
def today_as_nowadays() -> Vague:
    return Vague("PRESENT_REF", "rare")


@rule("recent|past <unit_plural>", examples={"recent weeks": "PXW"})
def recent_units() -> Vague:
    return Vague("PAST_REF", "rare")


@rule("coming|future <unit_plural>", "one day", examples={"coming weeks": "PXW"})
def coming_units() -> Vague:
    return Vague("FUTURE_REF", "rare")


@rule("this|last|next|that season|semester|term", examples={"last season": None})
def pointed_season() -> Vague:
    """A sport's or a school's, whose dates the text does not give."""
    return Vague("")
