"""The part of a window that is worth labelling. Most of its tokens are only context."""

from typing import Final

from mypy_extensions import i64

from tomn.text.lexicon import Word

_COUNTS: Final = frozenset({"digits", "digits large", "digits decimal", "cardinal", "multiplier"})
_BEFORE_TIME: Final = frozenset({"at", "on", "until", "'", "nineteen", "twenty"})


def focus_of(words: list[Word], any_number: bool) -> tuple[i64, i64]:
    """From the first time token or numeral to the last, the lexicon words around those, and one word more.

    Unless `any_number`, a plain count needs a word such as "at" before it. With nothing to label, the range is empty.
    """
    count = i64(len(words))
    first, last = count, i64(0)
    for index in range(count):
        word = words[index]
        if word.is_time or (word.is_numeral and (any_number or _may_be_time(words, index))):
            first, last = min(first, index), index + 1
    if last == 0:
        return 0, 0
    while first > 0 and not words[first].is_other:
        first -= 1
    while last < count and not words[last - 1].is_other:
        last += 1
    return first, last


def _may_be_time(words: list[Word], index: i64) -> bool:
    return words[index].kind not in _COUNTS or (index > 0 and words[index - 1].lemma in _BEFORE_TIME)
