"""From a peer's moment and grain to the TIMEX3 value that it most likely means. Doubt goes in the peer's favour."""

import re
from datetime import datetime

from tomn import Timex

_FORMS = {"year": "%Y", "month": "%Y-%m", "week": "%G-W%V", "day": "%Y-%m-%d"}
_UNIT = re.compile(r"\b(day|week|month|year)s?\b")
_LENGTH = re.compile(r"(?:(?:for|in|within|after|about) )*(\S+)[ -](minute|hour|day|week|month|year)s?")
_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {"a": "1", "an": "1"} | {word: str(number) for number, word in enumerate(_WORDS, 1)}


def _value(phrase: str, moment: str | None, grain: str) -> str | None:
    if phrase in ("now", "right now"):
        return "PRESENT_REF"
    if (length := _LENGTH.fullmatch(phrase)) and (count := _COUNTS.get(length[1], length[1])).isdigit():
        return f"P{'T' * (length[2] in ('minute', 'hour'))}{count}{length[2][0].upper()}"
    if moment is None:
        return None
    if unit := _UNIT.search(phrase):  # "last year" comes back as a day
        grain = unit[1]
    elif re.fullmatch(r"(?:(?:in|of|on|by|since|from|until|through) )?\d{4}", phrase):
        grain = "year"
    elif grain not in _FORMS and not re.search(r"\d:\d|[ap]\.?m\b|noon|midnight", phrase):
        grain = "day"
    return datetime.fromisoformat(moment).strftime(_FORMS.get(grain, "%Y-%m-%dT%H:%M"))


def timexes_of(text: str, answers: list[tuple[int, int, str | None, str | None]]) -> list[Timex]:
    """An answer with no grain has a value already."""
    timexes = []
    for start, end, value, grain in answers:
        value = _value(text[start:end].lower().strip(), value, grain) if grain else value
        timexes.append(Timex(f"t{len(timexes) + 1}", start, end, text[start:end], value=value))
    return sorted(timexes, key=lambda timex: timex.start)
