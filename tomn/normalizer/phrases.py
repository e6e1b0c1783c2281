"""Which timexes make one phrase: "April 27th from 10:30 to 11:30", "every Monday at 6 until June"."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from tomn.grammar.meanings import Duration, Recurrence, Time
from tomn.normalizer.answer import Answer
from tomn.normalizer.arrange import is_present
from tomn.normalizer.context import Context
from tomn.recognizer.mention import CHANGE, LIST, NONE, RANGE
from tomn.text.requests import Signal, signal_at
from tomn.time.cell import DAY

_LONGEST: Final = 16  # timexes; this keeps the work on a phrase bounded
UPPER: Final = ("BEFORE", "ON_OR_BEFORE")  # the mods of a range's end


@final
@mypyc_attr(acyclic=True)
class Phrase:
    """The answers from `first` up to `last`."""

    def __init__(self, first: int, last: int) -> None:
        self.first: Final = first
        self.last: Final = last


def signal_of(answer: Answer, context: Context) -> Signal | None:
    """What opens a range at a time. The "until" of "from 2 until 4" closes one instead."""
    mention = answer.mention
    if answer.cell is None or mention.begin != NONE or mention.link == CHANGE or isinstance(answer.meaning, Duration):
        return None
    return signal_at(context.folded, mention.start, mention.end)


def phrase_at(answers: list[Answer], first: int, context: Context) -> Phrase:
    last = first + 1
    recurs = isinstance(answers[first].meaning, Recurrence)
    while last < min(len(answers), first + _LONGEST) and _goes_on(answers, first, last, recurs, context):
        recurs |= isinstance(answers[last].meaning, Recurrence)
        last += 1
    return Phrase(first, last)


def _goes_on(answers: list[Answer], first: int, number: int, recurs: bool, context: Context) -> bool:
    answer, before = answers[number], answers[number - 1]
    mention, meaning = answer.mention, answer.meaning
    if mention.link == CHANGE:
        return False
    if mention.link == LIST:
        return recurs and isinstance(meaning, Recurrence) and _are_alike(answers, first, number)
    if mention.link == RANGE:
        return True
    if not mention.touches:  # "after 9 but before 11"
        return mention.start - before.mention.end < 16 and _are_bounds(before, answer, context)
    if not recurs and before.mention.link == RANGE and mention.host == number - 2:
        return False  # "Monday to Friday from 9 to 5" is two ranges
    if first <= mention.host < number or (mention.guest != NONE and mention.guest < number):
        return True
    if isinstance(meaning, Duration):
        return mention.preposition == "for" and (recurs or _fits(before, meaning))
    if isinstance(before.meaning, Duration) and number - 1 == first:
        starts = mention.preposition == "from" or _is_lower(signal_of(answer, context))
        return starts and (is_present(mention) or isinstance(meaning, Time))
    if recurs:  # "until June", "next week"
        is_period = answer.cell is not None and answer.cell.grain.is_coarser_than(DAY)
        is_bound = mention.preposition in ("from", "between") or signal_of(answer, context) is not None
        return isinstance(meaning, Time) and (is_period or is_bound)
    return _are_bounds(before, answer, context) or (
        isinstance(meaning, Recurrence) and signal_of(before, context) is not None
    )


def _are_alike(answers: list[Answer], first: int, number: int) -> bool:
    """One rule can hold "Mondays and Fridays at 9", but not "Mondays at 9 and Fridays at 5"."""
    is_clock = answers[number].mention.host != NONE
    return is_clock or all(answers[one].mention.host == NONE for one in range(first, number))


def _fits(start: Answer, length: Duration) -> bool:
    """ "At 5 for two hours" is one stretch. In "on Friday for two hours", the hours may be any."""
    cell = start.cell
    return cell is not None and (cell.grain.is_clock() or not cell.grain.is_coarser_than(length.parts[-1][1]))


def _is_lower(signal: Signal | None) -> bool:
    return signal is not None and signal.mod not in UPPER


def _are_bounds(lower: Answer, upper: Answer, context: Context) -> bool:
    signal = signal_of(upper, context)
    is_later = lower.cell is not None and upper.cell is not None and upper.cell.start() >= lower.cell.end()
    return is_later and signal is not None and signal.mod in UPPER and _is_lower(signal_of(lower, context))
