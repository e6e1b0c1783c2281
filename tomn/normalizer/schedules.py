"""The recurrence rule of a phrase such as "every Monday through Saturday at 6 a.m. until June"."""

from datetime import datetime
from itertools import product
from typing import Final

from tomn.grammar.meanings import At, Duration, Move, Nth, NthWeekday, Recurrence, Time, Workdays
from tomn.grammar.operators import open_grain
from tomn.normalizer.answer import Answer
from tomn.normalizer.context import Context
from tomn.normalizer.phrases import UPPER, signal_of
from tomn.normalizer.stretches import interval_of_answer, moved, now_of
from tomn.recognizer.mention import NONE, RANGE
from tomn.text.requests import has_exception
from tomn.time.cell import DAY, DAY_SECONDS, HOUR, MINUTE, MONTH, SECOND, WEEK, WEEKEND, YEAR, Grain
from tomn.time.moments import after, moment_at, wall_second
from tomn.time.rrules import Rule, write_rule

_FREQUENCIES: Final = {
    SECOND: "SECONDLY",
    MINUTE: "MINUTELY",
    HOUR: "HOURLY",
    DAY: "DAILY",
    WEEK: "WEEKLY",
    MONTH: "MONTHLY",
    YEAR: "YEARLY",
}


def add_rules(answers: list[Answer], context: Context) -> None:
    """Each set gets the rule of its own days at the phrase's times. A clock time gets that of its host's days."""
    sets = [one for one in answers if isinstance(one.meaning, Recurrence)]
    days, clocks = _days_and_clocks(sets)
    for answer in sets:
        if answer.mention.host != NONE and _selects_hours(answer):
            answer.fields["type"], answer.fields["quant"] = "TIME", None
            answer.fields["anchor_id"] = f"t{answer.mention.host + 1}"
    for answer in days:
        answer.fields["rrule"] = _written([answer], clocks, answers, context)
    for answer in clocks:
        answer.fields["rrule"] = _written([answer], [answer], answers, context)


def rule_of_phrase(answers: list[Answer], context: Context) -> str | None:
    days, clocks = _days_and_clocks([one for one in answers if isinstance(one.meaning, Recurrence)])
    return _written(days or clocks[:1], clocks, answers, context)


def _days_and_clocks(sets: list[Answer]) -> tuple[list[Answer], list[Answer]]:
    """A rule states only when each occurrence starts, so the "5" of "from 9 to 5" is in neither."""
    guests = [one for one in sets if one.mention.host != NONE]
    clocks = [one for one in guests if _selects_hours(one) and one.mention.link != RANGE]
    days = [one for one in guests if not _selects_hours(one)]  # "every two weeks, on Monday"
    return days or [one for one in sets if one.mention.host == NONE], clocks


def _selects_hours(answer: Answer) -> bool:
    time = answer.meaning.every if isinstance(answer.meaning, Recurrence) else None
    return isinstance(time, Time) and time.grain is not None and DAY.is_coarser_than(time.grain)


def _rule(answer: Answer) -> Rule | None:
    """None where RFC 5545 cannot state it ("every Easter"), or the words do not ("twice a week")."""
    recurrence = answer.meaning
    if not isinstance(recurrence, Recurrence) or recurrence.freq not in ("", "1X") or answer.timex.value is None:
        return None
    every = recurrence.every
    rule = _of_length(every) if isinstance(every, Duration) else _of_time(every, recurrence.interval)
    if rule is None or not recurrence.weekdays:
        return rule
    return rule._replace(frequency="WEEKLY", weekdays=tuple([(day, 0) for day in recurrence.weekdays]))


def _of_length(length: Duration) -> Rule | None:
    if any(amount is None for amount, _ in length.parts) or length.business:
        return None
    if len({unit.in_months for _, unit in length.parts}) > 1:
        return None
    total = sum([(amount or 0.0) * unit.period for amount, unit in length.parts])
    finest = length.parts[-1][1]
    units = (YEAR, MONTH) if finest.in_months else (WEEK, DAY, HOUR, MINUTE, SECOND)
    for unit in units:
        if 0 < total < 1e9 and total % unit.period == 0 and (not unit.is_coarser_than(finest) or unit is units[-1]):
            return Rule(_FREQUENCIES[unit], int(total // unit.period))
    return None


def _of_time(time: Time, interval: int) -> Rule | None:
    whole: Grain | None = open_grain(time)
    if whole not in _FREQUENCIES or whole is None:
        return None
    rule, second = Rule(_FREQUENCIES[whole], interval), -1
    for step in time.steps:
        if isinstance(step, At):
            second = step.second
        elif isinstance(step, NthWeekday) and whole is MONTH:
            rule, whole = rule._replace(weekdays=((step.weekday, step.n),)), DAY
        elif isinstance(step, Workdays) and rule.month_days:
            rule = rule._replace(month_days=(), weekdays=tuple([(day, 0) for day in range(1, 6)]), place=step.steps)
        elif isinstance(step, Move) and step.defines and any(isinstance(one, Workdays) for one in time.steps):
            continue  # the step back from which business days are counted
        elif not isinstance(step, Nth):
            return None
        elif step.grain.is_part_of_day():
            second = step.grain.phase
        elif whole is WEEK:
            rule = rule._replace(weekdays=((6, 0), (7, 0)) if step.grain is WEEKEND else ((step.n, 0),))
        elif whole is MONTH and step.grain is DAY:
            rule = rule._replace(month_days=(step.n,))
        elif whole is YEAR and step.grain.in_months and step.n > 0:
            month = ((step.n - 1) * step.grain.period + step.grain.phase) % 12 + 1
            is_last = step is time.steps[-1]
            rule, whole = rule._replace(months=(month,), month_days=(1,) if is_last else ()), step.grain
        else:
            return None
    return rule if second < 0 else _at_second(rule, second)


def _at_second(rule: Rule, second: int) -> Rule | None:
    if second >= DAY_SECONDS:  # Friday's midnight is on Saturday
        if rule.month_days or any(n for _, n in rule.weekdays):
            return None
        rule = rule._replace(weekdays=tuple([(day % 7 + 1, 0) for day, _ in rule.weekdays]))
    return rule._replace(hours=(second // 3600 % 24,), minutes=(second // 60 % 60,), second=second % 60)


def _merged(days: list[Rule], clocks: list[Rule]) -> Rule | None:
    """A rule holds every combination of its parts, so it cannot say "at 8:15 and 20:30"."""
    first, timed = days[0], clocks or [rule for rule in days if rule.hours]
    dates: set[tuple[object, object]] = {(rule.months, rule.month_days) for rule in days}
    times: set[tuple[object, object]] = {(rule.hours, rule.minutes) for rule in timed}
    if any(
        (rule.frequency, rule.interval, rule.place) != (first.frequency, first.interval, first.place) for rule in days
    ):
        return None
    own_times: set[tuple[object, object]] = {
        ((rule.month_days, rule.weekdays), (rule.hours, rule.minutes)) for rule in timed
    }
    for pairs in (dates, times, own_times):
        if pairs != set(product({one for one, _ in pairs}, {other for _, other in pairs})):
            return None
    # A clock time's own rule has its host's days, unless it is a midnight, which has moved them on.
    moves_on = any(clock.weekdays not in [rule.weekdays for rule in days] for clock in clocks if clock.weekdays)
    weekdays = {(day % 7 + 1 if moves_on else day, n) for rule in days for day, n in rule.weekdays}
    return first._replace(
        months=tuple(sorted({month for rule in days for month in rule.months})),
        month_days=tuple(sorted({day for rule in days for day in rule.month_days})),
        weekdays=tuple(sorted(weekdays)),
        hours=tuple(sorted({hour for rule in timed for hour in rule.hours})),
        minutes=tuple(sorted({minute for rule in timed for minute in rule.minutes})),
        second=timed[0].second if timed else 0,
    )


def _written(days: list[Answer], clocks: list[Answer], phrase: list[Answer], context: Context) -> str | None:
    rules = [rule for rule in map(_rule, days + clocks) if rule is not None]
    now = now_of(context)
    if now is None or not days or len(rules) < len(days) + len(clocks):
        return None
    end = phrase[-1].mention.end
    if has_exception(context.folded[end : end + 14]):  # "except holidays", which no rule here could honour
        return None
    rule = _merged(rules[: len(days)], rules[len(days) :])
    zone = (clocks or days)[0].zone
    since, before = _bounds(phrase, now, context)
    if rule is None or since is None:
        return None
    # The present is one moment everywhere, but a date such as "June" is read on the clocks of the rule's zone.
    is_now = since is now and now.tzinfo is not None and 1 < now.year < 9999
    second = wall_second(now.astimezone(zone) if is_now else since)
    if not rule.hours and rule.frequency not in ("HOURLY", "MINUTELY", "SECONDLY"):
        second -= second % DAY_SECONDS  # a whole day is not over while it lasts
    start = moment_at(second, zone)
    before = None if before is None else before.replace(tzinfo=zone)
    return None if start is None else write_rule(rule, start, before)


def _bounds(phrase: list[Answer], now: datetime, context: Context) -> tuple[datetime | None, datetime | None]:
    """ "Until Friday" takes in that day, but "until June" stops where the month begins, unless it has begun."""
    since: datetime | None = now
    before: datetime | None = None
    for answer in phrase:
        whole, signal, cell = interval_of_answer(answer, context), signal_of(answer, context), answer.cell
        if whole is None or cell is None:
            continue
        if answer.mention.begin != NONE or (signal is not None and signal.mod in UPPER):
            is_until = context.folded.endswith(("until ", "till ", "til "), 0, answer.mention.start)
            is_short = is_until and cell.grain.is_coarser_than(DAY) and answer.timex.mod != "END"
            stops_early = (is_short and not whole.contains(now)) or (signal is not None and signal.mod == "BEFORE")
            before = whole.start if stops_early else whole.end
            if cell.grain.is_clock() and whole.start is not None and not stops_early:
                before = after(whole.start, 1)
        elif signal is not None or answer.mention.preposition in ("from", "between"):
            start = whole.end if signal is not None and signal.mod == "AFTER" else whole.start
            since = now if whole.contains(now) and start is whole.start else start
        else:  # "every Monday in June"
            since, before = now if whole.contains(now) else whole.start, whole.end
    for answer in phrase:
        if isinstance(answer.meaning, Duration) and since is not None and not is_length_of_each(answer.meaning, phrase):
            before = moved(since, answer.meaning, 1, context)
    return since, before


def is_length_of_each(length: Duration, phrase: list[Answer]) -> bool:
    """ "Every day for an hour" does not stop after an hour, but "every five minutes for an hour" does."""
    for answer in phrase:
        every = answer.meaning.every if isinstance(answer.meaning, Recurrence) else None
        if isinstance(every, Duration) and every.parts[0][1].is_clock():
            return False
    return length.parts[0][1].is_clock()
