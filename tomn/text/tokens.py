"""Tokens with offsets, for any stretch of folded text."""

import re
from typing import Final, final

from librt.strings import isalpha
from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from tomn.text.lexicon import Lexicon, Word
from tomn.text.numbers import scan_number
from tomn.time.moments import zone_id

# What lies between a token and the one before it. One line break is a space, so that wrapping changes nothing.
TOUCHING: Final = 0
SPACE: Final = 1
BLANK_LINE: Final = 2

# A URL, a handle or the domain of a mail address. Dates inside one are not part of the text.
_ADDRESS: Final = re.compile(r"(?:https?://|www\.)\S+|@[a-z_][\w.]*")
_ZONE_ID: Final = re.compile(
    r"(?:africa|america|antarctica|asia|atlantic|australia|europe|indian|pacific|us)(?:/[a-z]+(?:[_-][a-z]+)*){1,2}"
)


@final
@mypyc_attr(acyclic=True)
class Tokens:
    """The tokens of `text[start:end]`: runs of letters, numbers, single marks and the lexicon's phrases."""

    def __init__(self, text: str, start: i64, end: i64, lexicon: Lexicon) -> None:
        words: list[Word] = []
        starts, ends = vec[i64](capacity=16), vec[i64](capacity=16)
        position = start
        while position < end:
            code = ord(text[position])
            if code <= 32:
                position += 1
                continue
            starts = append(starts, position)
            if 48 <= code <= 57:
                position, shape = scan_number(text, position, end)
                word = lexicon.words[shape]
                if position < end and is_letter(text, position):  # "2nite"
                    position, word = _longest(
                        lexicon.words.get(text[starts[len(starts) - 1] : position]), word, text, position, end
                    )
            else:
                position, word = _scan_word(text, position, end, lexicon)
                last = len(words) - 1
                if last >= 0 and position == ends[last] + 1 and 48 <= ord(text[position - 2]) <= 57:
                    word = lexicon.words.get("_" + text[position - 1], word)  # the "a" of "9a" is no article
            ends = append(ends, position)
            words.append(word)
        self.text: Final = text
        self.words: Final = words
        self.starts: Final = starts
        self.ends: Final = ends

    def between(self, first: i64, last: i64) -> str:
        """The text of the tokens from `first` up to, not including, `last`."""
        return self.text[self.starts[first] : self.ends[last - 1]]

    def gap_before(self, index: i64) -> int:
        start = self.starts[index]
        if index == 0:
            return SPACE
        previous = self.ends[index - 1]
        if previous == start:
            return TOUCHING
        feeds = returns = 0
        for position in range(previous, start):
            code = ord(self.text[position])
            feeds += code == 10
            returns += code == 13
        return BLANK_LINE if max(feeds, returns) > 1 else SPACE


def is_letter(text: str, position: i64) -> bool:
    code = ord(text[position])
    return 97 <= code <= 122 or (code > 127 and isalpha(code))


def _scan_word(text: str, start: i64, limit: i64, lexicon: Lexicon) -> tuple[i64, Word]:
    end = start + 1
    if is_letter(text, start):
        while end < limit and is_letter(text, end):
            end += 1
    first, following = ord(text[start]), ord(text[end]) if end < limit else 0
    may_be_address = first == 64 or (first == 104 and following == 58) or (first == 119 and following == 46)
    if may_be_address and (address := _ADDRESS.match(text, start, limit)):
        return address.end(), lexicon.address
    if following == 47 and (zone := _ZONE_ID.match(text, start, limit)) and zone_id(zone[0]):
        return zone.end(), lexicon.words["<zone id>"]
    word = lexicon.word_at(text, start, end)
    return _longest(word, word, text, end, limit) if word.longer else (end, word)


def _longest(head: Word | None, otherwise: Word, text: str, end: i64, limit: i64) -> tuple[i64, Word]:
    """The longest form that goes on from `head`, which ends at `end`."""
    onward = end
    while onward < limit and ord(text[onward]) <= 32:
        onward += 1
    if head is not None and onward < limit:
        second = i64(ord(text[onward]))
        for phrase in head.longer:
            if phrase.second == second and (phrase_end := _match_rest(phrase.form, len(head.form), text, end, limit)):
                return phrase_end, phrase
    return end, otherwise


def _match_rest(form: str, offset: i64, text: str, position: i64, limit: i64) -> i64:
    """Where `form[offset:]` ends if it stands at `position`, else 0. A space matches any run of spaces."""
    for index in range(offset, len(form)):
        if position == limit:
            return 0
        if ord(form[index]) == 32 and ord(text[position]) <= 32:
            while position < limit and ord(text[position]) <= 32:
                position += 1
        elif ord(form[index]) == ord(text[position]):
            position += 1
        else:
            return 0
    cuts_word = position < limit and is_letter(text, position) and is_letter(text, position - 1)
    return 0 if cuts_word else position
