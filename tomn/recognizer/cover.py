"""Which tokens the grammar could read as part of a time, and where in it they would stand.

The CRF weighs this like any other feature. The grammar reads a stand-in for each token ("march"
for any month, "15" for 13 to 31), so a few thousand parses serve for any amount of text.
"""

from typing import Final, final

from librt.strings import StringWriter
from mypy_extensions import i64

from tomn.grammar.meanings import Duration, Meaning, Recurrence, Time
from tomn.grammar.parser import PARSER
from tomn.text.lexicon import Lexicon, Word
from tomn.text.numbers import SHAPES
from tomn.text.tokens import Tokens

_TYPES: Final = ("time", "duration", "set", "vague")
_PLACES: Final = ("alone", "first", "inner", "last")
COVER_VALUES: Final = ["unread", *[f"{kind} {place}" for kind in _TYPES for place in _PLACES]]

# The classes in which one word reads like any other.
_ALIKE: Final = ("month", "weekday", "weekday plural", "season", "holiday", "zone", "deictic day", "decade")
_CACHE_SIZE: Final = 20_000
_LONGEST_CACHED: Final = 30  # tokens


@final
class Cover:
    def __init__(self, lexicon: Lexicon) -> None:
        first_of_kind: dict[str, str] = {}
        numbers: dict[str, int] = {}
        self._numbers: Final[list[int]] = []
        for word in lexicon.indexed:
            self._numbers.append(numbers.setdefault(_stand_in(word, first_of_kind), len(numbers)))
        self._stand_ins: Final = list(numbers)
        self._cache: Final[dict[str, bytes]] = {}

    def of(self, tokens: Tokens, first: i64, last: i64) -> bytes:
        """For each of some tokens, its index in COVER_VALUES."""
        writer = StringWriter()
        for index in range(first, last):
            writer.append(self._numbers[tokens.words[index].index])
        key = writer.getvalue()
        found = self._cache.get(key)
        if found is None:
            found = _cover([self._stand_ins[ord(letter)] for letter in key])
            if len(key) <= _LONGEST_CACHED:
                if len(self._cache) >= _CACHE_SIZE:
                    self._cache.clear()
                self._cache[key] = found
        return found


def _stand_in(word: Word, first_of_kind: dict[str, str]) -> str:
    if word.form in SHAPES:
        return SHAPES[word.form][2]
    if word.kind in _ALIKE:
        return first_of_kind.setdefault(word.kind, word.lemma)
    return "?" if word.is_other else word.lemma


def _cover(words: list[str]) -> bytes:
    starts, position = [], 0
    for word in words:
        starts.append(position)
        position += len(word) + 1
    values = [0] * len(words)
    index = 0
    for part in PARSER.parse_afresh(" ".join(words)).parts:
        while index < len(words) and starts[index] < part.start:
            index += 1
        first = index
        while index < len(words) and starts[index] < part.end:
            index += 1
        base = 1 + len(_PLACES) * _type_of(part.meanings)
        for token in range(first, index):
            values[token] = base + (
                0 if index - first == 1 else 1 if token == first else 3 if token == index - 1 else 2
            )
    return bytes(values)


def _type_of(meanings: list[Meaning]) -> int:
    return min(
        0 if isinstance(one, Time) else 1 if isinstance(one, Duration) else 2 if isinstance(one, Recurrence) else 3
        for one in meanings
    )
