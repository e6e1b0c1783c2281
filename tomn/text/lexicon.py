"""Lexicon files, and the table of words that the tokenizer looks tokens up in."""

import re
from functools import cache
from typing import Final, NamedTuple, final

from librt.strings import isalpha
from mypy_extensions import i64, mypyc_attr

from tomn.data import data_file
from tomn.text.numbers import SHAPES
from tomn.text.spelling import UNLISTED, Spellings, key_of

TIME: Final = "T"
MODIFIER: Final = "M"
NUMERAL: Final = "N"
OTHER: Final = "O"

DEFINED: Final = "phrase"  # the class of a phrase that a user defines by another

# A word in several files takes its class for the CRF from the first. The grammar sees them all.
_FILES: Final = (
    ("time_tokens", TIME),
    ("holidays", TIME),
    ("parts_of_day", TIME),
    ("numerals", NUMERAL),
    ("modifiers", MODIFIER),
    ("zones", TIME),
)
_ENDINGS: Final = ["ed", "ing", "ly", "s"]
_FINAL_LETTERS: Final = [ord(ending[-1]) for ending in _ENDINGS]
_FIRST_TOKEN: Final = re.compile(r"[^\W\d_]+|.")


class Entry(NamedTuple):
    """One form on one line of a lexicon file: ("sept.", "T", "month", "september", "9")."""

    form: str
    role: str
    kind: str
    lemma: str
    meaning: str
    is_defined: bool = False  # by a user, as a phrase


def numbered_entries(text: str, role: str) -> list[tuple[int, Entry]]:
    """The entries of a lexicon file, each with its line number."""
    entries = []
    kind = ""
    for number, raw in enumerate(text.splitlines(), 1):
        line = " ".join(raw.split())
        if line.startswith("["):
            kind = line.strip("[] ")
        elif line and not line.startswith("#"):
            listed, _, meaning = line.partition("=")
            forms = [form.strip() for form in listed.split(",") if form.strip()] or [listed.strip()]
            entries += [(number, Entry(form, role, kind, forms[0], meaning.strip() or forms[0])) for form in forms]
    return entries


@cache
def read_entries(name: str, role: str) -> list[Entry]:
    text = data_file("lexicons", f"{name}.txt").read_text("utf-8")
    return [entry for _, entry in numbered_entries(text, role)]


@cache
def current_entries() -> list[Entry]:
    """The lexicons of this release. A model carries its own copy."""
    return [entry for name, role in _FILES for entry in read_entries(name, role)]


def _first_token(form: str) -> str:
    first = _FIRST_TOKEN.match(form)
    return first[0] if first else form


@final
@mypyc_attr(acyclic=True)
class Word:
    """What a lexicon knows of a token. Numbers of one shape share a Word, as do unknown words."""

    def __init__(self, index: int, form: str, role: str, kind: str, lemma: str) -> None:
        self.index: Final[i64] = index
        self.form: Final = form
        self.role: Final = role
        self.kind: Final = kind
        self.lemma: Final = lemma
        self.is_time: Final = role == TIME
        self.is_numeral: Final = role == NUMERAL
        self.is_other: Final = role == OTHER
        # A joint can stand inside a mention, but not at its edge.
        self.is_joint: Final = kind in ("linker", "comma", "preposition")
        # What the ranker knows of it: which month or number it is says nothing of direction.
        self.outline: Final = kind if role == NUMERAL or kind in ("month", "weekday", "year") else lemma
        self.is_defined = False  # by a user, and so always a time
        self.senses: Final[list[Entry]] = []
        # Forms that start with this word and run on, longest first: "oct." and "christmas eve".
        self.longer: Final[list[Word]] = []
        self.second: i64 = 0  # of such a form, the character with which it runs on


@final
class Lexicon:
    """Lexicon entries, and the plain `vocabulary` that a model has weights for.

    A user's `own` entry has no weights, so it shares the index of the listed word that is most like it.
    """

    def __init__(self, entries: list[Entry], vocabulary: list[str], own: list[Entry] | None = None) -> None:
        self.words: Final[dict[str, Word]] = {}
        for shape, (role, kind, _) in SHAPES.items():
            self._add(shape, role, kind, shape)
        self.symbol: Final = self._add("<symbol>", OTHER, "symbol", "<symbol>")
        self.address: Final = self._add("<address>", OTHER, "address", "<address>")
        self._word: Final = self._add("<word>", OTHER, "word", "<word>")
        self._inflected: Final = [self._add(f"<-{end}>", OTHER, f"word -{end}", f"<-{end}>") for end in _ENDINGS]
        for entry in entries:
            self._add(entry.form, entry.role, entry.kind, entry.lemma).senses.append(entry)
        for word in sorted(self.words.values(), key=lambda word: -len(word.form)):
            if word.senses and _first_token(word.form) != word.form:
                self._add_plain(_first_token(word.form)).longer.append(word)
        for form in vocabulary:
            self._add_plain(form)
        self.indexed: Final = list(self.words.values())
        for entry in own or []:
            self._add_own(entry, entries)
        self._listed: Final = list(self.words.values())
        self._spellings: Final = Spellings(list(self.words))
        self._marks: Final = [self.words.get(chr(code), self.symbol) for code in range(128)]
        for word in self._listed:
            for phrase in word.longer:
                phrase.second = ord(phrase.form[len(word.form) :].lstrip()[0])

    def _add_own(self, entry: Entry, entries: list[Entry]) -> None:
        kind = "holiday" if entry.kind == DEFINED else entry.kind
        peers = [other for other in entries if other.kind == kind and self.words[other.form].kind == kind]
        best = [other for other in peers if other.lemma == entry.lemma or other.meaning == entry.meaning]
        like = self.words[(best or peers)[0].form] if peers else self._word
        word = Word(like.index, entry.form, entry.role, kind, entry.lemma)
        word.senses.append(entry)
        word.is_defined = entry.is_defined
        if entry.form in self.words:
            word.longer.extend(self.words[entry.form].longer)
        self.words[entry.form] = word
        first = _first_token(entry.form)
        if first != entry.form:
            plain = self.unknown(first)
            head = self.words.setdefault(first, Word(plain.index, first, OTHER, plain.kind, plain.lemma))
            head.longer.insert(0, word)
            head.longer.sort(key=lambda other: -len(other.form))

    def _add(self, form: str, role: str, kind: str, lemma: str) -> Word:
        if form not in self.words:
            self.words[form] = Word(len(self.words), form, role, kind, lemma)
        return self.words[form]

    def _add_plain(self, form: str) -> Word:
        if not form[0].isalpha():
            return self._add(form, OTHER, self.symbol.kind, form)
        like = self.unknown(form)
        return self._add(form, OTHER, like.kind, like.lemma)

    def word_at(self, text: str, start: i64, end: i64) -> Word:
        """A run of letters, or one other character."""
        code, key = ord(text[start]), key_of(text, start, end)
        if key:
            place = self._spellings.place_of(key)
            return self._unknown_at(text, start, end) if place == UNLISTED else self._listed[place]
        if code < 128 and end - start == 1:
            return self._marks[code]
        word = self.words.get(text[start:end])
        return word if word is not None else self._unknown_at(text, start, end) if isalpha(code) else self.symbol

    def unknown(self, form: str) -> Word:
        return self._unknown_at(form, 0, len(form))

    def _unknown_at(self, text: str, start: i64, end: i64) -> Word:
        """An unlisted word is known by its ending, which tells "1800 troops" from "1800 brought"."""
        if end - start > 3:
            final_letter = ord(text[end - 1])
            for number in range(len(_ENDINGS)):
                if final_letter == _FINAL_LETTERS[number] and _ends_with(text, end, _ENDINGS[number]):
                    return self._inflected[number]
        return self._word


def _ends_with(text: str, end: i64, ending: str) -> bool:
    start = end - len(ending)
    return all(ord(text[start + index]) == ord(ending[index]) for index in range(len(ending)))
