"""What the words around a mention say of it, found without a parser."""

import re
from typing import Final

from mypy_extensions import i64

from tomn.text.lexicon import OTHER, read_entries
from tomn.text.sentences import ends_sentence
from tomn.text.tokens import is_letter

PAST: Final = -1
NO_TENSE: Final = 0
FUTURE: Final = 1

_CUES: Final = {entry.form: entry.kind for entry in read_entries("cues", OTHER)}
_BEFORE_PARTICIPLE: Final = tuple(f" {form} " for form, kind in _CUES.items() if kind == "before participle")
_REACH: Final = 200  # characters
_WORD: Final = re.compile(r"[a-z]+")
_DATELINE_START: Final = re.compile(r"\W*(?:(?P<place>[A-Z][A-Z .'-]+(?:, [\w .]+)?),|(?P<label>[\w ]+?):?)?\s*")
_DATELINE_END: Final = re.compile(r"[ \t]*(?:(?P<line_end>[\r\n])|[(—–_-])")


def tense_near(text: str, folded: str, start: i64, end: i64) -> int:
    """The tense of the nearest verb before a mention in its sentence or, failing that, after it."""
    kind = _nearest_cue(text, folded, start - 1, max(-1, start - _REACH), -1)
    kind = kind or _nearest_cue(text, folded, end, min(len(text), end + _REACH), 1)
    return PAST if kind == "past" else FUTURE if kind == "future" else NO_TENSE


def _nearest_cue(text: str, folded: str, position: i64, limit: i64, step: i64) -> str:
    while position != limit:
        if not is_letter(folded, position):
            if ends_sentence(text, position):
                break
            position += step
            continue
        edge = position
        while position != limit and is_letter(folded, position):
            position += step
        word = folded[edge:position] if step > 0 else folded[position + 1 : edge + 1]
        kind = _CUES.get(word)
        if kind == "past" or (kind is None and word.endswith("ed")):
            if word == "won" and folded.startswith("'t", max(edge + 1, position)):
                return "future"
            # In "will be paid" and "the revised plan", the tense is that of an earlier word.
            if not folded.endswith(_BEFORE_PARTICIPLE, 0, min(edge, position + 1)):
                return "past"
        elif kind == "future" or kind == "present":
            return kind
    return ""


def half_of_day_near(folded: str, start: int, end: int) -> str:
    """ "am" or "pm" if a word such as "breakfast" or "dinner" is close by, else nothing."""
    for word in _WORD.findall(folded, max(0, start - 40), end + 25):
        kind = _CUES.get(word, "")
        if kind == "am" or kind == "pm":
            return kind
    return ""


def is_dateline(text: str, start: int, end: int) -> bool:
    """Whether a date near the top is the document's own: alone on a line, labelled, or after a PLACE."""
    if start > 300:
        return False
    line_start = max(text.rfind("\n", 0, start), text.rfind("\r", 0, start)) + 1
    before = _DATELINE_START.fullmatch(text, line_start, start)
    after = _DATELINE_END.match(text, end)
    if not before or not after:
        return False
    if before["label"]:
        return any(_CUES.get(word) == "dateline" for word in before["label"].lower().split()[:2]) and (
            " of " not in before["label"].lower()  # "Date of birth"
        )
    return bool(before["place"] or after["line_end"])
