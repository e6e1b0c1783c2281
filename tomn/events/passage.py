"""A text as whole words and sentences, which is how the event models read it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from tomn.text.fold import fold
from tomn.text.lexicon import OTHER, Lexicon, read_entries
from tomn.text.sentences import ends_sentence
from tomn.text.tokens import BLANK_LINE, TOUCHING, Tokens

LONGEST_SENTENCE = 100  # in words. A longer one is cut, so that pairs grow no faster than the text.
MOST_EVENTS = 14  # in a sentence. More count as a sentence of their own.
_MOST_TIMES = 12  # that an event may be linked to

Pair = tuple[int, int]

_NO_WORDS = Lexicon([], [])
_KINDS = {(entry.kind, entry.form) for entry in read_entries("sentences", OTHER)}
# Tokens that make one word: "re-elected", "didn't", "U.S.", "'ll", "--" and the quotes of wire copy.
_WHOLE = re.compile(r"(?:[a-z]\.){2,}|\w+n't\b|\w+(?:-\w+)+|(?<=\w)'(?:s|d|m|ll|re|ve)\b|``|''|-{2,}|\.{2,}")
_SPELLINGS = {"``": '"', "''": '"', "_": "--"}
_CLOSERS = ('"', "'", ")", "]")


class Passage:
    """`words` are folded. `sentences` are ranges of words, and `sentence_of` gives each word's number in them."""

    def __init__(self, text: str) -> None:
        folded = fold(text)
        tokens = Tokens(folded, 0, len(folded), _NO_WORDS)
        self.text = text
        self.starts: list[int] = []
        self.ends: list[int] = []
        self._gaps: list[int] = []
        reach = 0
        for index in range(len(tokens.words)):
            start, end = tokens.starts[index], tokens.ends[index]
            if start < reach:
                self.ends[-1] = end
                continue
            whole = _WHOLE.match(folded, start, start + 60)
            reach = whole.end() if whole else 0
            self.starts.append(start)
            self.ends.append(end)
            self._gaps.append(tokens.gap_before(index))
        forms = (folded[start:end] for start, end in zip(self.starts, self.ends, strict=True))
        self.words = [_SPELLINGS.get(form, form) for form in forms]
        self.is_capitalised = [text[start].isupper() for start in self.starts]
        self.sentences = [range(*bounds) for bounds in pairwise([*self._sentence_starts(), len(self.words)])]
        self.sentence_of = [number for number, sentence in enumerate(self.sentences) for _ in sentence]
        self._is_cased = [
            not all(
                self.is_capitalised[word] for word in one if len(self.words[word]) > 3 and self.words[word].isalpha()
            )
            for one in self.sentences
        ]

    def has_lower_case(self, word: int) -> bool:
        """Whether a capital in its sentence marks a name, as it does not in a headline or in all capitals."""
        return self._is_cased[self.sentence_of[word]]

    def touches_previous(self, word: int) -> bool:
        return self._gaps[word] == TOUCHING

    def opens_paragraph(self, word: int) -> bool:
        return self._gaps[word] == BLANK_LINE

    def words_in(self, start: int, end: int) -> range:
        """The words that a span of characters touches, or else the nearest one."""
        first = min(bisect_right(self.ends, start), len(self.words) - 1)
        return range(first, max(first + 1, bisect_right(self.starts, end - 1)))

    def groups(self, heads: Sequence[int]) -> list[int]:
        """For words in text order, a number that rises by one from each sentence to the next."""
        groups: list[int] = []
        extra = 0
        for sentence, own in groupby(heads, self.sentence_of.__getitem__):
            count = len(list(own))
            groups += [sentence + extra + number // MOST_EVENTS for number in range(count)]
            extra += (count - 1) // MOST_EVENTS
        return groups

    def pairs(self, heads: Sequence[int]) -> list[Pair]:
        """Of words in text order, the places of each two that are in the same or in adjacent sentences."""
        groups = self.groups(heads)
        return [(a, b) for a, group in enumerate(groups) for b in range(a + 1, bisect_right(groups, group + 1))]

    def links(self, heads: Sequence[int], times: Sequence[range]) -> list[Pair]:
        """The places of each event and each time that share a sentence."""
        starts, links = [time.start for time in times], []
        for event, head in enumerate(heads):
            sentence, nearest = self.sentences[self.sentence_of[head]], bisect_left(starts, head)
            first = max(bisect_left(starts, sentence.start), nearest - _MOST_TIMES // 2)
            links += [
                (event, time) for time in range(first, min(bisect_left(starts, sentence.stop), first + _MOST_TIMES))
            ]
        return links

    def _sentence_starts(self) -> Iterator[int]:
        start, has_ended = -LONGEST_SENTENCE, False
        for index, word in enumerate(self.words):
            if has_ended and word in _CLOSERS and self.touches_previous(index):
                continue
            if has_ended or self.opens_paragraph(index) or index - start >= LONGEST_SENTENCE:
                start = index
                yield index
            has_ended = word[-1] in ".!?" and self._ends_sentence(index)

    def _ends_sentence(self, index: int) -> bool:
        """The tagger's test passes over every short name, as in "Iraq.", and every abbreviation."""
        word = self.words[index - 1] if self.words[index] == "." and index else self.words[index]
        if ("title", word) in _KINDS:
            return False
        ahead = range(index + 1, min(index + 5, len(self.words)))
        following = next((one for one in ahead if self.words[one] not in _CLOSERS), None)
        if following is None or (self.touches_previous(index + 1) and following == index + 1):
            return False
        is_initials = word[0].isalpha() and (len(word) == 1 or "." in word)
        if is_initials or ("abbreviation", word) in _KINDS:
            return self.is_capitalised[following] and ("opener", self.words[following]) in _KINDS
        return self.is_capitalised[following] or ends_sentence(self.text, self.ends[index] - 1)
