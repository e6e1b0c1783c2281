"""The windows of a text, tokenized one at a time. Training and tagging read the same ones."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tomn.recognizer.gate import Gate, words_after, words_before
from tomn.text.lexicon import Lexicon, Word
from tomn.text.sentences import ends_sentence
from tomn.text.tokens import Tokens

# A mention this near to an edge lacks the context that its features read, and may be cut short.
MARGIN: Final = 2


@final
@mypyc_attr(acyclic=True)
class Windows:
    """With no gate, each sentence is a window, and none grows."""

    def __init__(self, text: str, folded: str, gate: Gate | None, lexicon: Lexicon) -> None:
        self._folded: Final = folded
        self._lexicon: Final = lexicon
        self._spans: Final = _sentences(text) if gate is None else gate.windows(folded)
        self._may_grow: Final = gate is not None
        self._upcoming = 0
        self._floor: i64 = 0
        self._start: i64 = 0
        self._end: i64 = 0
        self._growth: i64 = 0

    def next(self) -> Tokens | None:
        if self._upcoming == len(self._spans):
            return None
        self._floor = self._end
        self._start, self._end = self._spans[self._upcoming]
        self._upcoming += 1
        self._growth = MARGIN
        tokens = Tokens(self._folded, self._start, self._end, self._lexicon)
        while True:
            words = tokens.words
            grown = self.grown(_is_attached(words, 0, 1), _is_attached(words, len(words) - 1, -1))
            if grown is None:
                return tokens
            tokens = grown

    def grown(self, left: bool, right: bool) -> Tokens | None:
        """The current window, wider on those sides by twice as much as last time. None if it cannot be."""
        left = left and self._start > self._floor
        right = right and self._end < len(self._folded)
        if not self._may_grow or not (left or right):
            return None
        if left:
            self._start = words_before(self._folded, self._start, self._growth, self._floor)
        if right:
            self._end = words_after(self._folded, self._end, self._growth)
        while self._upcoming < len(self._spans) and self._spans[self._upcoming][0] <= self._end:
            self._end = max(self._end, i64(self._spans[self._upcoming][1]))
            self._upcoming += 1
        self._growth *= 2
        return Tokens(self._folded, self._start, self._end, self._lexicon)


def _is_attached(words: list[Word], index: i64, step: i64) -> bool:
    """Whether only lexicon words lie between an edge and a time token, as in "end of this year"."""
    while 0 <= index < len(words) and not words[index].is_other:
        if words[index].is_time:
            return True
        index += step
    return False


def _sentences(text: str) -> list[tuple[int, int]]:
    ends = [position + 1 for position in range(len(text) - 1) if ends_sentence(text, position)]
    return list(zip([0, *ends], [*ends, len(text)], strict=True))
