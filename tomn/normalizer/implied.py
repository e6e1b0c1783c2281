"""What timexes imply together: the target of "in an hour", the length of a range, the rule of a set."""

from tomn.document import Timex
from tomn.grammar.meanings import Duration, Recurrence, Vague
from tomn.normalizer.answer import Answer, timex_of
from tomn.normalizer.arrange import is_present
from tomn.normalizer.context import Context
from tomn.normalizer.phrases import Phrase, phrase_at, signal_of
from tomn.normalizer.schedules import add_rules
from tomn.normalizer.stretches import closing, from_reference, interval_of_answer, moved
from tomn.recognizer.mention import NONE
from tomn.time.cell import DAY, DAY_SECONDS, HOUR, MINUTE, MONTH, SECOND, WEEK, YEAR, Cell, Grain
from tomn.time.interval import Interval, elapsed
from tomn.time.values import write_cell, write_duration


def add_implied(answers: list[Answer], context: Context) -> None:
    count = len(answers)  # empty timexes are numbered after the others
    for answer in answers:
        if isinstance(answer.meaning, Vague) and is_present(answer.mention):
            _place_present(answer, context)
    first = 0
    while first < len(answers):
        phrase = phrase_at(answers, first, context)
        recurs = False
        for number in range(phrase.first, phrase.last):
            answer = answers[number]
            recurs |= isinstance(answer.meaning, Recurrence)
            if isinstance(answer.meaning, Duration):
                count += _place_length(answers, number, answer.meaning, phrase, count, context)
            elif context.commands and answer.timex.mod is None and (signal := signal_of(answer, context)):
                answer.fields["mod"] = signal.mod
        for number in range(phrase.first + 1, phrase.last):
            count += _add_span(answers, number, phrase, count, context)
        if recurs:
            add_rules(answers[phrase.first : phrase.last], context)
        first = phrase.last


def timexes_of(answers: list[Answer]) -> list[Timex]:
    timexes: list[Timex] = []
    for answer in answers:
        timexes.append(answer.timex)
        if answer.implied is not None:
            timexes.append(answer.implied)
    return timexes


def _place_present(answer: Answer, context: Context) -> None:
    """ "Now" can end a range anywhere, but only in a command is it surely this moment and not this era."""
    answer.cell, answer.fold = context.reference, context.fold
    if context.commands and answer.cell is not None:
        answer.fields["grain"], answer.fields["interval"] = answer.cell.grain.name, interval_of_answer(answer, context)


def _imply(holder: Answer, count: int, kind: str, value: str, confidence: float | None) -> dict[str, object]:
    end = holder.mention.end
    fields: dict[str, object] = {"tid": f"t{count + 1}", "start": end, "end": end, "text": "", "type": kind}
    fields["value"], fields["confidence"] = value, confidence
    holder.implied = timex_of(fields)
    return fields


def _place_length(
    answers: list[Answer], number: int, length: Duration, phrase: Phrase, count: int, context: Context
) -> int:
    """Tie a length to the calendar, where the words do. The result is how many empty timexes that took."""
    answer = answers[number]
    cell, mention = answer.cell, answer.mention
    if cell is not None:
        ends_later = number + 1 < phrase.last and is_present(answers[number + 1].mention)
        kind = "TIME" if DAY.is_coarser_than(cell.grain) else "DATE"
        target = _imply(answers[number + ends_later], count, kind, write_cell(cell), answer.timex.confidence)
        target["grain"], target["interval"] = cell.grain.name, interval_of_answer(answer, context)
        answer.fields["begin_id"], answer.fields["end_id"] = "t0", target["tid"]
        return 1
    starts = [one for one in answers[phrase.first : phrase.last] if one.cell is not None]
    if starts and not any(isinstance(one.meaning, Recurrence) for one in answers[phrase.first : phrase.last]):
        start = finest(starts)  # "at 5 for two hours"
        whole = interval_of_answer(start, context)
        end = None if whole is None or whole.start is None else moved(whole.start, length, 1, context)
        if whole is not None and end is not None and end != whole.start:
            answer.fields["begin_id"], answer.fields["interval"] = start.timex.tid, Interval(whole.start, end)
        return 0
    is_within = mention.preposition == "within" and context.looks_ahead
    # "The last two weeks of March" do not count from now.
    if (length.side or is_within) and not context.follows_story and mention.following not in ("of", "before", "after"):
        answer.fields["interval"] = from_reference(length, is_within, context)
    return 0


def finest(answers: list[Answer]) -> Answer:
    """The first of those with the shortest cell."""
    best, shortest = answers[0], -1
    for answer in answers:
        cell = answer.cell
        size = -1 if cell is None else 0 if cell.grain.is_clock() else cell.grain.seconds
        if size >= 0 and (shortest < 0 or size < shortest):
            best, shortest = answer, size
    return best


def _add_span(answers: list[Answer], number: int, phrase: Phrase, count: int, context: Context) -> int:
    """The empty length of the range that a timex ends, if it does. The result is how many were added."""
    last = answers[number]
    if last.mention.begin == NONE:
        return 0
    first = answers[last.mention.begin]
    if first.cell is None or last.cell is None or isinstance(first.meaning, Duration):
        return 0
    sizes = sorted([first.cell.grain.seconds, last.cell.grain.seconds])
    if (
        sizes[0] <= HOUR.seconds
        and sizes[1] > DAY.seconds
        and not (is_present(first.mention) or is_present(last.mention))
    ):
        return 0  # the dash of "3pm - this week" makes no range
    opening, ending = interval_of_answer(first, context), interval_of_answer(last, context)
    seconds = (last.cell.start() if last.cell.grain.is_clock() else last.cell.end()) - first.cell.start()
    interval = None if opening is None or ending is None else Interval(opening.start, closing(last, ending))
    if interval is not None and interval.start is not None and interval.end is not None:
        start, end = interval.start, interval.end
        if first.cell.grain.is_clock() and last.cell.grain.is_clock() and start.tzinfo and end.tzinfo:
            seconds = round(elapsed(start, end))
    if seconds <= 0:
        return 0
    # It stands after the day that the range ends on, as in "until 5pm on Friday".
    has_day_after = number + 1 in (first.mention.host, last.mention.host) and number + 1 < phrase.last
    holder = answers[number + 1] if has_day_after else last
    confidence = min(first.timex.confidence or 0.0, last.timex.confidence or 0.0)
    fields = _imply(holder, count, "DURATION", _length_between(first.cell, last.cell, seconds), confidence)
    fields["begin_id"], fields["end_id"], fields["interval"] = first.timex.tid, last.timex.tid, interval
    return 1


def _length_between(first: Cell, last: Cell, seconds: int) -> str:
    parts: list[tuple[float | None, Grain]] = []
    if first.grain.in_months and last.grain.in_months:
        months = MONTH.at(last.end()).index - MONTH.at(first.start()).index
        parts = [(float(months // 12), YEAR)] if months % 12 == 0 else [(float(months), MONTH)]
    elif first.grain is WEEK and last.grain is WEEK:
        parts = [(float(seconds // (7 * DAY_SECONDS)), WEEK)]
    else:
        for unit in (DAY, HOUR, MINUTE, SECOND):
            amount, seconds = divmod(seconds, unit.period)
            if amount:
                parts.append((float(amount), unit))
    return write_duration(tuple(parts))
