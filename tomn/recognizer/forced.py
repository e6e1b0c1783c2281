"""Dates that nobody could mistake, whose labels are not left to the CRF."""

from typing import Final

from mypy_extensions import i64

from tomn.grammar.parser import Parser
from tomn.text.lexicon import Word
from tomn.text.tokens import BLANK_LINE, Tokens

_DAYS: Final = ("<1-12>", "<13-31>", "<00>", "<1st>")
_LONGEST_ANSWER: Final = 80  # characters
_MARKS: Final = (",", "-", "/", "of")


def unmistakable(tokens: Tokens, is_message: bool) -> list[tuple[i64, i64]]:
    """The token ranges of ISO stamps, numeric dates, "12 March 2021", "9:30 pm" and, in a message, "EOD"."""
    words = tokens.words
    found: list[tuple[i64, i64]] = []
    for index in range(i64(len(words))):
        word = words[index]
        if word.is_numeral and _is_spoken_year(words, index):
            found.append((index, index + 2))
        if not word.is_time:
            continue
        first = last = index
        if (
            word.kind == "date"
            or word.form == "<1/2/24>"
            or word.is_defined
            or (word.kind == "period code" and is_message)
        ):
            last = index + 1
        elif word.lemma == "day" and _is_day_before_or_after(words, index):
            first, last = index - 1, index + 2
        elif word.kind == "season" and index + 3 < len(words) and tokens.between(index + 1, index + 3) == "of '":
            last = index + 4 if words[index + 3].is_numeral else index  # "the summer of '69"
            first -= index > 0 and words[index - 1].lemma == "the" and last > index
        elif word.kind == "year":
            first, last = _start_of_full_date(words, index), index + 1
            if first == index:
                continue
        elif (
            word.kind == "clock digits"
            and index > 1
            and words[index - 2].kind == "year"
            and tokens.between(index - 1, index) == ":"
        ):
            first, last = index - 1, index + 1  # a web log's "10/Oct/2023:13:55:36"
        elif word.kind == "clock suffix" and index and words[index - 1].kind == "clock digits":
            first, last = index - 1, index + 1
        if first < last and all(tokens.gap_before(token) != BLANK_LINE for token in range(first + 1, last)):
            found.append((first, last))
    return found


def whole_answer(tokens: Tokens, parser: Parser) -> list[tuple[i64, i64]]:
    """A command that is a time and nothing else, such as "3pm tmrw" in answer to "When?"."""
    words, text = tokens.words, tokens.text
    first, last = i64(0), i64(len(words))
    if (
        last == 0
        or len(text) > _LONGEST_ANSWER
        or text[: tokens.starts[0]].strip()
        or text[tokens.ends[last - 1] :].strip()
    ):
        return []
    while first < last and tokens.between(last - 1, last) in ".!?":
        last -= 1
    while first < last and words[first].is_joint:
        first += 1
    if first == last or any(word.kind.startswith("word") for word in words[first:last]):
        return []
    phrase = tokens.between(first, last)
    is_read = parser.parse(phrase).meanings or (first == 1 and parser.parse(tokens.between(0, last)).meanings)
    return [(first, last)] if is_read else []


def _is_spoken_year(words: list[Word], index: i64) -> bool:
    """ "Nineteen eighty" and "twenty nineteen" count nothing."""
    if words[index].lemma not in ("nineteen", "twenty") or index + 1 == len(words):
        return False
    following = words[index + 1]
    return following.kind == "cardinal" and following.lemma.endswith(("teen", "ty"))


def _is_day_before_or_after(words: list[Word], day: i64) -> bool:
    """ "The day after", at the end of its clause."""
    if day < 1 or day + 2 >= len(words) or words[day - 1].lemma != "the":
        return False
    return words[day + 1].lemma in ("before", "after") and words[day + 2].kind in ("symbol", "comma")


def _start_of_full_date(words: list[Word], year: i64) -> i64:
    """Where the day and month before a year start, or `year` if there are none."""
    second = _before(words, year)
    first = _before(words, second)
    if first < 0:
        return year
    day, month = (words[first], words[second]) if words[second].kind == "month" else (words[second], words[first])
    return first if month.kind == "month" and day.form in _DAYS else year


def _before(words: list[Word], index: i64) -> i64:
    return index - 2 if index > 0 and words[index - 1].form in _MARKS else index - 1
