"""What the words around a mention say of it, found without a parser."""

import re
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tomn.text.lexicon import OTHER, read_entries
from tomn.text.sentences import ends_sentence
from tomn.text.spelling import UNLISTED, Spellings, key_of
from tomn.text.tokens import is_letter

PAST: Final = -1
NO_TENSE: Final = 0
FUTURE: Final = 1

_ENTRIES: Final = read_entries("cues", OTHER)
_OF_PROSE: Final = ("past", "future", "present", "neutral", "dateline", "before participle")
_CUES: Final = {entry.form: entry.kind for entry in _ENTRIES if entry.kind in _OF_PROSE}
_OF_HOURS: Final = {entry.form: entry.kind for entry in _ENTRIES if entry.kind in ("am", "pm", "going out", "midday")}
_BEFORE_PARTICIPLE: Final = tuple(f" {form} " for form, kind in _CUES.items() if kind == "before participle")
# The cues of several words, by their first: "won't", "see you".
_PHRASES: Final[dict[str, tuple[str, ...]]] = {}
for _form in _CUES:
    if not _form.isalpha():
        _head = re.split("[ ']", _form)[0]
        _PHRASES[_head] = (*_PHRASES.get(_head, ()), _form)
_TELLING: Final = Spellings([*_CUES, *_PHRASES, "to"])
_TENSES: Final = ("past", "future", "present")
_REACH: Final = 200  # characters
_WORD: Final = re.compile(r"[a-z]+")
_DATELINE_START: Final = re.compile(r"\W*(?:(?P<place>[A-Z][A-Z .'-]+(?:, [\w .]+)?),|(?P<label>[\w ]+?):?)?\s*")
_DATELINE_END: Final = re.compile(r"[ \t]*(?:(?P<line_end>[\r\n])|[(—–_-])")


@final
@mypyc_attr(acyclic=True)
class Verb:
    """The word that sets a mention's tense. `kind` is "past", "future", "present" or "none".

    `word` is the cue itself, or "-ed". `place` tells how near it is, and on which side.
    """

    def __init__(self, kind: str, word: str, place: str) -> None:
        self.kind: Final = kind
        self.word: Final = word
        self.place: Final = place
        self.tense: Final = PAST if kind == "past" else FUTURE if kind == "future" else NO_TENSE


NO_VERB: Final = Verb("none", "", "")


def verb_near(text: str, folded: str, start: i64, end: i64) -> Verb:
    """The nearest verb before a mention in its sentence or, failing that, after it."""
    verb = _nearest_verb(text, folded, start - 1, max(-1, start - _REACH), -1)
    return verb or _nearest_verb(text, folded, end, min(len(text), end + _REACH), 1) or NO_VERB


def _nearest_verb(text: str, folded: str, position: i64, limit: i64, step: i64) -> Verb | None:
    passed, saw_infinitive = 0, False
    while position != limit:
        if not is_letter(folded, position):
            if ends_sentence(text, position):
                break
            position += step
            continue
        edge = position
        while position != limit and is_letter(folded, position):
            position += step
        first, last = (edge, position) if step > 0 else (position + 1, edge + 1)
        key = key_of(folded, first, last)
        if key and ord(folded[last - 1]) != 100 and _TELLING.place_of(key) == UNLISTED:  # no cue, and no "-ed"
            passed += 1
            continue
        word = folded[first:last]
        kind = _CUES.get(word)
        if kind is None and word.endswith("ed"):
            kind, word = "past", "-ed"
        for phrase in _PHRASES.get(word, ()):
            if folded.startswith(phrase, first):
                kind, word = _CUES[phrase], phrase
        # In "will be paid", "the revised text" and "the plan", the word is no finite verb.
        if kind in _TENSES and not folded.endswith(_BEFORE_PARTICIPLE, 0, first):
            place = "after" if step > 0 else "near" if passed < 3 else "before" if passed < 8 else "far"
            return Verb(kind or "", word, "infinitive" if saw_infinitive else place)
        # "agreed to meet Friday"
        saw_infinitive |= step < 0 and word == "to" and 0 < passed < 6 and _starts_verb(text, last + 1)
        passed += 1
    return None


def _starts_verb(text: str, start: i64) -> bool:
    word = _WORD.match(text, start)  # in lower case as given, so no name
    return word is not None and (word[0] == "be" or _CUES.get(word[0]) != "before participle")


def half_of_day_near(folded: str, start: int, end: int, hour: int, reach: int) -> str:
    """ "am" or "pm" for an hour from 1 to 11, by the nearest word such as "breakfast" or "dinner". Else nothing."""
    half, nearest, is_weak = "", _REACH, True
    for word in _WORD.finditer(folded, max(0, start - reach), end + reach * 2 // 3):
        kind = _OF_HOURS.get(word[0], "")
        distance = start - word.end() if word.start() < start else word.start() - end
        if kind == "midday":
            kind = "am" if hour >= 10 else "pm"
        elif kind == "going out":
            kind = "pm" if hour <= 10 and is_weak else ""
            half = kind or half
            continue
        if kind and distance < nearest:
            half, nearest, is_weak = kind, distance, False
    return half


def is_dateline(text: str, start: int, end: int) -> bool:
    """Whether a date near the top is the document's own: alone on a line, labelled, or after a PLACE."""
    if start > 300:
        return False
    line_start = max(text.rfind("\n", 0, start), text.rfind("\r", 0, start)) + 1
    before = _DATELINE_START.fullmatch(text, line_start, start)
    after = _DATELINE_END.match(text, end)
    if not before or not after:
        return False
    if before["label"]:  # "Date:" and "Published on", but not "Due date:" or "Date of birth:"
        label, *rest = before["label"].lower().split() or [""]
        return _CUES.get(label) == "dateline" and rest in ([], ["on"], ["at"])
    return bool(before["place"] or after["line_end"])
