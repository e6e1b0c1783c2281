"""One answer for each phrase, for an application that does not want to know TIMEX3."""

import re
from datetime import timedelta
from typing import Final

from tomn.document import When
from tomn.grammar.meanings import Duration, Recurrence, Time
from tomn.grammar.operators import clock_second
from tomn.normalizer.answer import Answer
from tomn.normalizer.arrange import is_present
from tomn.normalizer.context import Context
from tomn.normalizer.implied import finest, timexes_of
from tomn.normalizer.phrases import UPPER, phrase_at, signal_of
from tomn.normalizer.schedules import is_length_of_each, rule_of_phrase
from tomn.normalizer.stretches import closing, interval_of_answer, narrowed, now_of
from tomn.recognizer.mention import LIST, NONE, RANGE
from tomn.time.cell import DAY, DAY_SECONDS
from tomn.time.interval import Interval
from tomn.time.moments import moment_at, wall_second
from tomn.time.reading import to_length

_LAST_WORD: Final = re.compile(r"[a-z]+\s+$")


def whens_of(answers: list[Answer], context: Context) -> list[When]:
    whens: list[When] = []
    first = 0
    while first < len(answers):
        last = phrase_at(answers, first, context).last
        whens.append(_when(answers, first, last, context))
        first = last
    return whens


def _when(answers: list[Answer], first: int, last: int, context: Context) -> When:
    members = answers[first:last]
    timexes = tuple(timexes_of(members))
    spans = [one for one in timexes if one.type == "DURATION" and one.interval is not None]
    lengths = [one for one in members if isinstance(one.meaning, Duration)]
    placed = [one for one in members if one.cell is not None]
    placed = [one for one in placed if not is_present(one.mention)] or placed  # "two weeks from now"
    interval, grain, rrule, is_range = None, None, None, False
    duration = to_length(lengths[0].timex.value) if lengths else None
    if any(isinstance(one.meaning, Recurrence) for one in members):
        rrule, duration = rule_of_phrase(members, context), _length_of_each(members)
    elif spans:
        interval, is_range = _range(answers, first, last, spans[-1].interval, context), True
        duration = to_length(spans[-1].value)
        grain = _grain_of(finest(placed)) if placed else _unit_of(lengths[0])
    elif placed:
        time = finest(placed)
        grain = _grain_of(time)
        interval = _bounded(time, placed, context)
        is_range = interval is not None
        if interval is None:
            interval, grain = _with_shared_clock(answers, last, time, context) or (narrowed(time, context), grain)
    start, end = _extent(members, is_range, context)
    is_guess = any(one.uncertain for one in timexes if one.grain != "part_of_day" or grain == "part_of_day")
    return When(context.text[start:end], start, end, interval, grain, duration, rrule, is_range, is_guess, timexes)


def _if_forward(interval: Interval) -> Interval | None:
    return interval if interval.overlaps(interval) else None


def _grain_of(answer: Answer) -> str | None:
    cell = answer.cell
    return None if cell is None else cell.grain.name


def _unit_of(length: Answer) -> str | None:
    """ "The next two weeks" are counted in days."""
    unit = length.meaning.parts[-1][1] if isinstance(length.meaning, Duration) else DAY
    return "minute" if unit.is_clock() and unit.period > 1 else unit.name if unit.is_clock() else DAY.name


def _extent(members: list[Answer], is_range: bool, context: Context) -> tuple[int, int]:
    """The words that make it a range or point it ahead are part of the phrase. A plain "on" or "at" is not."""
    head = members[0].mention
    start, end = head.start, members[-1].mention.end
    for answer in (members[0], members[-1]):
        signal = signal_of(answer, context)
        if signal is not None:
            start, end = min(start, signal.start), max(end, signal.end)
    leads = (is_range and head.preposition in ("from", "between", "within")) or (
        head.target is not None and head.preposition == "in"
    )
    word = _LAST_WORD.search(context.folded, max(0, head.start - 20), head.start) if leads else None
    return (start if word is None else min(start, word.start())), end


def _range(answers: list[Answer], first: int, last: int, whole: Interval | None, context: Context) -> Interval | None:
    """ "From mid-March to early May" runs from the start of the one to the end of the other."""
    for ending in answers[first:last]:
        if ending.mention.begin != NONE and whole is not None:
            opening, closing_part = narrowed(answers[ending.mention.begin], context), narrowed(ending, context)
            if opening is not None and closing_part is not None:
                part = _if_forward(Interval(opening.start, closing(ending, closing_part)))
                whole = part if part is not None and whole.contains(part) else whole
    return whole


def _bounded(time: Answer, placed: list[Answer], context: Context) -> Interval | None:
    """The open range of "after 5pm" or "by Friday". That of "Friday after 5pm" closes with its day."""
    days = [one for one in placed if one is not time and signal_of(one, context) is None]
    signals = [(one, signal_of(one, context)) for one in placed]
    start, end, is_open = None, None, False
    for answer, signal in signals:
        bound = time if answer.mention.guest != NONE and signal is not None and len(placed) == 2 else answer
        whole = narrowed(bound, context)
        if signal is None or whole is None:
            continue
        is_open = True
        if signal.mod in UPPER:
            is_until = answer.mention.preposition == "until" and _grain_of(bound) == "part_of_day"
            end = whole.start if signal.mod == "BEFORE" or is_until else closing(bound, whole)
            now = now_of(context)
            if start is None and signal.mod != "BEFORE" and now is not None and Interval(None, end).contains(now):
                start = now
        else:
            start = closing(bound, whole) if signal.mod == "AFTER" else whole.start
        if bound is not answer:
            days = []
    if not is_open:
        return None
    day = interval_of_answer(days[0], context) if days else None
    if day is not None and day.start is not None and day.end is not None:
        if days[0] is placed[0]:  # "by 5pm on Friday" may be met on Thursday
            start = start if start is not None and day.contains(start) else day.start
        end = end or day.end
    return _if_forward(Interval(start, end))


def _with_shared_clock(
    answers: list[Answer], last: int, day: Answer, context: Context
) -> tuple[Interval, str | None] | None:
    """The Monday of "Monday or Tuesday at 5" is at 5 too, and has its grain."""
    if day.cell is None or day.cell.grain is not DAY:
        return None
    for number in range(last, min(len(answers), last + 7)):
        other = answers[number]
        if other.mention.link != LIST or other.cell is None or other.cell.grain is not DAY:
            return None
        if other.mention.guest > number:
            clock = answers[other.mention.guest]
            follows = other.mention.guest + 1 < len(answers) and answers[other.mention.guest + 1].mention.link == RANGE
            whole = None if follows or signal_of(clock, context) else interval_of_answer(clock, context)
            if whole is None or whole.start is None or whole.end is None:
                return None
            shift = day.cell.start() - other.cell.start()
            start, end = wall_second(whole.start) + shift, wall_second(whole.end) + shift
            return Interval(moment_at(start, clock.zone), moment_at(end, clock.zone)), _grain_of(clock)
    return None


def _length_of_each(members: list[Answer]) -> timedelta | None:
    """How long each occurrence of "every Monday from 9 to 5" lasts."""
    seconds = []
    for answer in members:
        time = answer.meaning.every if isinstance(answer.meaning, Recurrence) else None
        if isinstance(time, Time) and clock_second(time) >= 0:
            seconds.append(clock_second(time))
            if answer.mention.link == RANGE and len(seconds) > 1:
                return timedelta(seconds=(seconds[-1] - seconds[-2]) % DAY_SECONDS)
        elif isinstance(answer.meaning, Duration) and is_length_of_each(answer.meaning, members):
            length = to_length(answer.timex.value)
            return length if isinstance(length, timedelta) else None
    return None
