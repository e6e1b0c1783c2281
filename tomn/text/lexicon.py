"""Lexicon files, and the table of words that the tokenizer looks tokens up in."""

import re
from functools import cache
from importlib.resources import files
from typing import Final, NamedTuple, final

from tomn.text.numbers import SHAPES

TIME: Final = "T"
MODIFIER: Final = "M"
NUMERAL: Final = "N"
OTHER: Final = "O"

# A word in several files takes its class for the CRF from the first. The grammar sees them all.
_FILES: Final = (
    ("time_tokens", TIME),
    ("parts_of_day", TIME),
    ("numerals", NUMERAL),
    ("modifiers", MODIFIER),
    ("zones", TIME),
)
_ENDINGS: Final = ("ed", "ing", "ly", "s")
_FIRST_TOKEN: Final = re.compile(r"[^\W\d_]+|.")


class Entry(NamedTuple):
    """One form on one line of a lexicon file: ("sept.", "T", "month", "september", "9")."""

    form: str
    role: str
    kind: str
    lemma: str
    meaning: str


def read_entries(name: str, role: str) -> list[Entry]:
    entries = []
    kind = ""
    for raw in (files("tomn.lexicons") / f"{name}.txt").read_text("utf-8").splitlines():
        line = raw.strip()
        if line.startswith("["):
            kind = line[1:-1]
        elif line and not line.startswith("#"):
            listed, _, meaning = line.partition(" = ")
            forms = listed.split(", ")
            entries += [Entry(form, role, kind, forms[0], meaning or forms[0]) for form in forms]
    return entries


@cache
def current_entries() -> list[Entry]:
    """The lexicons of this release. A model carries its own copy."""
    return [entry for name, role in _FILES for entry in read_entries(name, role)]


@final
class Word:
    """What a lexicon knows of a token. Numbers of one shape share a Word, as do unknown words."""

    def __init__(self, index: int, form: str, role: str, kind: str, lemma: str) -> None:
        self.index: Final = index
        self.form: Final = form
        self.role: Final = role
        self.kind: Final = kind
        self.lemma: Final = lemma
        self.is_time: Final = role == TIME
        self.is_numeral: Final = role == NUMERAL
        self.is_other: Final = role == OTHER
        # A joint can stand inside a mention, but not at its edge.
        self.is_joint: Final = kind in ("linker", "comma", "preposition")
        self.senses: Final[list[Entry]] = []
        # Forms that start with this word and run on, longest first: "oct." and "christmas eve".
        self.longer: Final[list[Word]] = []


@final
class Lexicon:
    """Lexicon entries, and the plain `vocabulary` that a model has weights for."""

    def __init__(self, entries: list[Entry], vocabulary: list[str]) -> None:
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
            first = _FIRST_TOKEN.match(word.form)
            if word.senses and first and first[0] != word.form:
                self._add_plain(first[0]).longer.append(word)
        for form in vocabulary:
            self._add_plain(form)

    def _add(self, form: str, role: str, kind: str, lemma: str) -> Word:
        if form not in self.words:
            self.words[form] = Word(len(self.words), form, role, kind, lemma)
        return self.words[form]

    def _add_plain(self, form: str) -> Word:
        if not form[0].isalpha():
            return self._add(form, OTHER, self.symbol.kind, form)
        like = self.unknown(form)
        return self._add(form, OTHER, like.kind, like.lemma)

    def unknown(self, form: str) -> Word:
        """An unlisted word is known by its ending, which tells "1800 troops" from "1800 brought"."""
        if len(form) > 3:
            for position, ending in enumerate(_ENDINGS):
                if form.endswith(ending):
                    return self._inflected[position]
        return self._word
