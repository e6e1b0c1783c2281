"""What the words of a command say of a mention: whether it looks back, is being changed, or opens a range."""

import re
from functools import cache
from typing import Final, final

from mypy_extensions import mypyc_attr

from tomn.text.cues import NO_VERB, PAST, Verb
from tomn.text.lexicon import OTHER, read_entries
from tomn.text.sentences import ends_sentence, next_sentence_end

_ENTRIES: Final = read_entries("cues", OTHER)
_OF_VERBS: Final = (
    "past",
    "future",
    "present",
    "neutral",
    "request",
    "change",
    "past question",
    "subject",
    "conjunction",
)
# Of a word in two classes, the later one counts.
_KINDS: Final = {entry.form: entry.kind for entry in _ENTRIES if entry.kind in _OF_VERBS}
_NOT_BEFORE_VERB: Final = {entry.form for entry in _ENTRIES if entry.kind in ("before participle", "auxiliary")}
_DETERMINERS: Final = {entry.form for entry in _ENTRIES if entry.kind == "before participle"}
_RECORDS: Final = {entry.form for entry in _ENTRIES if entry.kind == "record"}
_LOOK_UPS: Final = {entry.form for entry in _ENTRIES if entry.kind == "look up"}
_MODS: Final = {entry.form: entry.meaning for entry in _ENTRIES if entry.kind.startswith("signal")}
_WORD: Final = re.compile(r"[a-z]+")
_REACH: Final = 150  # characters


def _any_of(kind: str) -> str:
    return "|".join(entry.form.replace(" ", r"\s+") for entry in _ENTRIES if entry.kind == kind)


_SIGNAL_BEFORE: Final = rf"\b({_any_of('signal before')})(?:\s+(?:on|at|from|in|about|around))*\s*$"
_EXCEPTION: Final = rf"\b(?:{_any_of('exception')})\b"
_SIGNAL_AFTER: Final = rf"\s+({_any_of('signal after')})\b(?!\s+\d)"


def _sentence_start(text: str, position: int) -> int:
    floor = max(0, position - _REACH)
    while position > floor and not ends_sentence(text, position - 1):
        position -= 1
    return position


def verb_of_command(text: str, folded: str, start: int, end: int) -> Verb:
    """A command looks ahead, unless it asks about the past ("what did I spend") or tells of it.

    The place of a past verb is "near" only in such a question. Elsewhere it is weaker evidence: what
    "I booked for Friday" is still to come.
    """
    words = _WORD.findall(folded, _sentence_start(text, start), start)
    verb = _last_verb(words)
    if verb is NO_VERB and len(words) < 3:  # "On Monday, what did I spend?"
        verb = _last_verb(_WORD.findall(folded, end, next_sentence_end(text, end, min(len(text), end + _REACH))))
    if (verb is NO_VERB or verb.word in _LOOK_UPS) and len(words) > 1 and _is_record(words):
        return Verb("past", "records", "near")
    return verb


def _is_record(words: list[str]) -> bool:
    """ "The photos of the lake from Friday", "my expenses for May"."""
    return words[-1] in ("from", "for") and any(word in _RECORDS for word in words[-6 if words[-1] == "from" else -2 :])


def _last_verb(words: list[str]) -> Verb:
    verb, before = NO_VERB, ""
    for place, word in enumerate(words):
        kind, after_kind = _KINDS.get(word, ""), _KINDS.get(before, "")
        if kind == "past question":
            is_question = word.startswith("did") or (place < 4 and after_kind != "subject")
            verb = Verb("past", word, "near" if is_question else "far")
        elif kind == "past" or (not kind and word.endswith("ed")):
            # After a request it is a participle ("the call planned for Friday"), unless it has a subject.
            is_finite = after_kind == "subject" and not (verb.tense == PAST and verb.place == "near")
            if is_finite or (verb is NO_VERB and before not in _NOT_BEFORE_VERB):
                verb = Verb("past", word, "far")
        elif kind in ("request", "change", "future", "present"):
            # In "when did I book it", the request is what was done. "The call" is none.
            is_done = verb.word.startswith("did") and after_kind != "conjunction" and before != "to"
            if not is_done and before not in _DETERMINERS:
                verb = Verb("future", word, "near")
        before = word
    return verb


def asks_for_change(text: str, folded: str, since: int, start: int) -> bool:
    """Whether a verb such as "move" stands before a mention in its sentence, and after the offset `since`."""
    words = _WORD.findall(folded, max(since, _sentence_start(text, start)), start)
    for place, word in enumerate(words):
        # "An oil change" is a noun, and so is a "shift" with nothing to shift.
        is_noun = any(one in _DETERMINERS for one in words[max(0, place - 2) : place]) and words[place - 1] not in (
            "to",
            "and",
        )
        if _KINDS.get(word) == "change" and not is_noun and words[place : place + 2] != ["shift", "from"]:
            return True
    return False


def has_exception(folded: str) -> bool:
    return re.search(_EXCEPTION, folded) is not None


@final
@mypyc_attr(acyclic=True)
class Signal:
    """Words such as "by" and "or later" that open a range at a mention. The offsets take in both."""

    def __init__(self, mod: str, start: int, end: int) -> None:
        self.mod: Final = mod
        self.start: Final = start
        self.end: Final = end


@cache
def _signals() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Compiled on first use, since prose seldom needs them."""
    return re.compile(_SIGNAL_BEFORE), re.compile(_SIGNAL_AFTER)


def signal_at(folded: str, start: int, end: int) -> Signal | None:
    before = _signals()[0].search(folded, max(0, start - 32), start)
    if before is not None:
        return Signal(_MODS[" ".join(before[1].split())], before.start(), end)
    after = _signals()[1].match(folded, end)
    return None if after is None else Signal(_MODS[" ".join(after[1].split())], start, after.end())
