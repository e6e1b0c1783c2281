"""The gate: find the few stretches of a text that can hold a mention, without tokenizing the rest."""

import re
from typing import Final, final

from ahocorasick_rs import BytesAhoCorasick, Implementation
from mypy_extensions import i64

from tomn.text.lexicon import Entry

# The automaton knows no word boundaries, so it reads an outline of the text in which all but the
# letters a to z is a space, and every digit is 0. Its patterns carry their own spaces.
_OUTLINE: Final = bytes(code if 97 <= code <= 122 else 48 if 48 <= code <= 57 else 32 for code in range(256))
_LETTERS: Final = b"abcdefghijklmnopqrstuvwxyz"
_ANY_NUMBER: Final = [bytes([before, 48]) for before in b" " + _LETTERS]
# Years, numbers in several parts, and numbers that touch a letter or follow "at": 1984, '85, 10:30, 3rd, Q3.
_TIME_LIKE_NUMBER: Final = [
    *[b" 0000 ", b"  00 ", b"0 00 ", b"0 0 0", b" at 0", b" on 0", b" until 0"],
    *[bytes([48, letter]) for letter in _LETTERS],
    *[bytes([letter, 48]) for letter in _LETTERS],
]
_LONGEST_WORD: Final = 200  # characters; a window may cut through a longer one
_SPACES: Final = re.compile(r"\s+")


def _outline(folded: str) -> bytes:
    return f" {folded} ".encode("ascii", "replace").translate(_OUTLINE)


def _pattern(words: list[str]) -> bytes:
    return b" " + _outline(" ".join(words)).strip() + b" "


def _patterns_of(words: list[str]) -> list[bytes]:
    """A phrase's longest word stands for it: beside its neighbour, or beside a gap that may be several spaces."""
    if len(words) == 1:
        return [_pattern(words)]
    place = words.index(max(words, key=len))
    alone = _pattern([words[place]])
    if place + 1 < len(words):
        return [_pattern(words[place : place + 2]), alone + b" "]
    return [_pattern(words[-2:]), b" " + alone]


@final
class Gate:
    """Opens `radius` words each side of every entry of the lexicon classes in `kinds`, and of numbers."""

    def __init__(self, entries: list[Entry], kinds: list[str], radius: int, any_number: bool) -> None:
        forms = {entry.form for entry in entries if entry.kind in kinds}
        patterns = set(_ANY_NUMBER if any_number else _TIME_LIKE_NUMBER)
        for form in forms:
            words = _SPACES.split(form)
            if len(words) == 1 or not any(word in forms for word in words):
                patterns.update(_patterns_of(words))
        self.radius: Final[i64] = radius
        self.any_number: Final = any_number
        self._automaton: Final = BytesAhoCorasick(sorted(patterns), implementation=Implementation.DFA)

    def windows(self, folded: str) -> list[tuple[int, int]]:
        """Stretches that do not overlap, in order."""
        windows: list[tuple[int, int]] = []
        start = end = i64(0)
        for match in self._automaton.find_matches_as_indexes(_outline(folded), True):
            # The outline's leading space makes this the offset of the word in the text.
            hit = min(i64(match[1]), len(folded) - 1)
            left = words_before(folded, hit, self.radius, end)
            if left > end:
                if end:
                    windows.append((start, end))
                start = left
            end = max(end, words_after(folded, hit, self.radius + 1))
        if end:
            windows.append((start, end))
        return windows


def words_before(text: str, position: i64, count: i64, floor: i64) -> i64:
    """The start of the word `count` before the one at `position`, or `floor` if that is nearer."""
    floor = max(floor, position - count * _LONGEST_WORD)
    in_word = True
    while position > floor:
        is_space = ord(text[position - 1]) <= 32
        if is_space and in_word:
            if count == 0:
                return position
            count -= 1
        in_word = not is_space
        position -= 1
    return floor


def words_after(text: str, position: i64, count: i64) -> i64:
    """The end of the `count`th word from `position`."""
    limit = min(i64(len(text)), position + count * _LONGEST_WORD)
    in_word = False
    while position < limit:
        is_space = ord(text[position]) <= 32
        if is_space and in_word:
            count -= 1
            if count == 0:
                return position
        in_word = not is_space
        position += 1
    return limit
