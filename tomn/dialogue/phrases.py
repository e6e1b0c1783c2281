"""The words of a slot that is known to be a time, read as mentions, and what those need from the conversation."""

import re
from typing import Final

from tomn.dialogue.lexicon import listed
from tomn.grammar.meanings import THEN, Meaning, Move, Seek, Shift, Time
from tomn.grammar.operators import open_grain
from tomn.grammar.parser import Parser
from tomn.recognizer.mention import Mention
from tomn.text.tokens import Tokens
from tomn.time.cell import DAY

_RESPELLINGS: Final = listed("respelling") | dict.fromkeys(listed("hesitation"), "")
_RESPELLED: Final = re.compile(rf"\b(?:{'|'.join(sorted(_RESPELLINGS, key=len, reverse=True))})\b")
_SPACED_CLOCK: Final = re.compile(r"\b(\d\d?) ([0-5]\d)\b")  # "8 16"
_LONGEST: Final = 120  # characters


def needs_day(mention: Mention) -> bool:
    """Whether it is a time of day that names no day: "at eight", "the morning", "the same time"."""
    time = mention.meanings[0]
    return isinstance(time, Time) and (open_grain(time) is DAY or time.sense == "same time")


def counts_on(mention: Mention) -> bool:
    """Whether it counts from an earlier time: "the day after", "an hour later"."""
    return any(isinstance(time, Time) and time.origin is THEN for time in mention.meanings)


def moves_on(mention: Mention) -> bool:
    """Whether it counts from an earlier time and leaves it, as "the day after" does and "that day" does not."""
    steps = (step for time in mention.meanings if isinstance(time, Time) and time.origin is THEN for step in time.steps)
    return any(isinstance(step, Seek) or (isinstance(step, Shift | Move) and step.steps) for step in steps)


def is_clock(mention: Mention) -> bool:
    time = mention.meanings[0]
    return isinstance(time, Time) and time.grain is not None and time.grain.is_clock()


def mentions_in(phrase: str, preposition: str, parser: Parser) -> list[Mention]:
    """One mention, or a few as in "same time tomorrow". None at all if a word that matters cannot be read."""
    if len(phrase) > _LONGEST:
        return []
    whole, plain = whole_meanings(phrase, preposition, parser), _respelled(phrase)
    mentions = [Mention(0, 0, meanings, 1.0) for meanings in ([whole] if whole else _parts(plain, parser))]
    for mention in mentions:
        mention.preposition = preposition
        mention.outline = plain
    return mentions


def whole_meanings(phrase: str, preposition: str, parser: Parser) -> list[Meaning]:
    return _meanings(_respelled(phrase), preposition, parser) or _meanings(phrase, preposition, parser)


def _respelled(phrase: str) -> str:
    plain = _RESPELLED.sub(lambda found: _RESPELLINGS[found[0]], phrase)
    return _SPACED_CLOCK.sub(r"\1:\2", " ".join(plain.split()))


def _meanings(phrase: str, preposition: str, parser: Parser) -> list[Meaning]:
    """In a timetable, a bare "seventeen forty" is no year."""
    words = Tokens(phrase, 0, len(phrase), parser.lexicon).words
    spellings = [phrase, f"the {phrase}", f"{phrase}th"]
    if all(word.is_numeral or word.kind in ("year", "linker") for word in words):
        spellings.insert(0, f"the {phrase}th" if preposition == "the" and phrase.isdigit() else f"at {phrase}")
    return next((meanings for one in spellings if words and (meanings := parser.parse(one).meanings)), [])


def _parts(phrase: str, parser: Parser) -> list[list[Meaning]]:
    parts = parser.parse(phrase).parts
    found = [part.meanings for part in parts]
    for start, end in zip([0, *(part.end for part in parts)], [*(part.start for part in parts), None], strict=True):
        rest = phrase[start:end].strip(" ,")
        words = Tokens(rest, 0, len(rest), parser.lexicon).words
        if any(word.is_time or word.is_numeral or word.kind == "suffix" for word in words):
            found.append(_meanings(rest, "", parser))
    times: list[list[Meaning]] = [[one for one in meanings if isinstance(one, Time)] for meanings in found]
    return times if all(times) else []
