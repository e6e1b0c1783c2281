"""Times that recur."""

from typing import NamedTuple

from tomn.grammar.meanings import Duration, Recurrence, Time
from tomn.grammar.operators import at_time, marked, nth, open_grain, some, weekday_of
from tomn.grammar.rules.clock import part_meant
from tomn.grammar.rules.durations import length_of
from tomn.grammar.rules.periods import Place, business_day_of, part_of_whole
from tomn.grammar.rules.symbols import Number, Ordinal, Unit, unit_meant
from tomn.grammar.table import reads, rule
from tomn.grammar.value import replace
from tomn.time.cell import DAY, MONTH, NIGHT, SEASON, WEEK, WEEKEND, YEAR


class Frequency(NamedTuple):
    times: int


def _can_recur(what: Time | Duration) -> bool:
    return not what.mod and (isinstance(what, Duration) or open_grain(what) is not None)


@reads("period adverb")
def period_adverb(meaning: str, text: str) -> list[Recurrence]:
    unit = unit_meant(meaning)
    # The corpora write "daily" both as P1D and as XXXX-XX-XX.
    cells = (
        [Recurrence(marked(some(unit.grain), sense="rare"))]
        if unit.size == 1 and unit.grain in (DAY, WEEK, YEAR)
        else []
    )
    return [Recurrence(length_of(1.0, unit)), *cells]


@reads("weekday plural")
def weekdays(meaning: str, text: str) -> list[Recurrence]:
    return [Recurrence(nth(DAY, int(meaning), some(WEEK)))]


@reads("weekend plural")
def weekends(meaning: str, text: str) -> list[Recurrence]:
    return [Recurrence(nth(WEEKEND, 1, some(WEEK)))]


@reads("season plural")
def seasons(meaning: str, text: str) -> list[Recurrence]:
    return [Recurrence(nth(SEASON, int(meaning), some(YEAR)))]


@reads("part_of_day plural")
def parts_of_days(meaning: str, text: str) -> list[Recurrence]:
    return [Recurrence(nth(part_meant(meaning), 1, some(DAY)))]


@reads("prefix frequency")
def frequency_word(meaning: str, text: str) -> list[Frequency]:
    return [Frequency(int(meaning))]


@rule(
    "every {what}",
    examples={"every Monday": "XXXX-WXX-1", "every April 22": "XXXX-04-22", "every two weeks": "P2W"},
)
def every(what: Time | Duration) -> Recurrence | None:
    is_counted = isinstance(what, Duration) and what.sense == "counted"  # "every third day" has a rule of its own
    return Recurrence(what, "EVERY") if _can_recur(what) and not is_counted else None


@rule("each|per {what}", examples={"each July": "XXXX-07", "per day": "P1D"})
def each(what: Time | Duration) -> Recurrence | None:
    return Recurrence(what, "EACH") if _can_recur(what) else None


@rule("every other {what}", examples={"every other day": "P2D", "every other Friday": "XXXX-WXX-5"})
def every_other(what: Time | Duration) -> Recurrence | None:
    if isinstance(what, Time):
        return Recurrence(what, "EVERY_OTHER", interval=2) if _can_recur(what) else None
    amount, grain = what.parts[0]
    return Recurrence(Duration(((2 * amount, grain),)), "EVERY") if amount else None


@rule("every {place} {unit}", examples={"every third day": "P3D"})
def every_nth(place: Ordinal, unit: Unit) -> Recurrence | None:
    return Recurrence(length_of(float(place.value), unit), "EVERY") if place.value > 0 and not unit.plural else None


@rule(
    "{place} {part} of|in {recurrence}",
    "every {place} {part} of the month",
    examples={"the last Friday of every month": "XXXX-WXX-5", "the first day of each month": "XXXX-XX-01"},
)
def part_of_every(place: Place, part: Unit | Time, recurrence: Recurrence | None) -> Recurrence | None:
    recurrence = recurrence or Recurrence(length_of(1.0, Unit(MONTH)), "EVERY")
    whole = recurrence.every
    if isinstance(whole, Time):  # "the first Monday of every March"
        time = part_of_whole(place, part, whole)
        return replace(recurrence, every=time) if time else None
    time = part_of_whole(place, part, some(whole.parts[0][1]))
    return at_time(recurrence, time) if time else None


@rule(
    "{place} <prefix_business> day of|in {recurrence}", examples={"the last business day of each month": "XXXX-XX-XX"}
)
def business_day_of_every(place: Place, recurrence: Recurrence) -> Recurrence | None:
    time = business_day_of(place, some(MONTH))
    return at_time(recurrence, time) if time else None


@rule("the {recurrence}", examples={"the weekends": "XXXX-WXX-WE"})
def the_recurrence(recurrence: Recurrence) -> Recurrence | None:
    return recurrence if isinstance(recurrence.every, Time) and not recurrence.every.sense else None


@rule("{count} time|x", examples={"three times a day": "P1D"})
def counted_times(count: Number) -> Frequency:
    return Frequency(count.value)


@rule(
    "{frequency} a|in {period}",
    "{frequency} -? {recurrence}",
    examples={"twice a week": "P1W", "once daily": "P1D"},
)
def so_many_times(frequency: Frequency, period: Duration | None, recurrence: Recurrence | None) -> Recurrence | None:
    if period is not None:
        recurrence = Recurrence(Duration(period.parts))
    return recurrence and replace(recurrence, freq=f"{frequency.times}X")


@rule(
    "{recurrence} ,|at|on|in? {time}",
    "{time} ,|on|of? {recurrence}",
    examples={
        "11pm every Saturday": "XXXX-WXX-6T23:00",
        "every day at 9 am": "XXXX-XX-XXT09:00",
        "Tuesday nights": "XXXX-WXX-2TNI",
        "the 15th of each month": "XXXX-XX-15",
    },
    rejects=["Mondays, Tuesday"],
)
def recurrence_at_time(recurrence: Recurrence, time: Time) -> Recurrence | None:
    return at_time(recurrence, time)


def _on_weekdays(first: int, last: int, every: Time | Duration | None = None) -> Recurrence:
    """TIMEX3 cannot leave some days out, so the value is that of every day. The rrule can."""
    days = tuple((first + step - 1) % 7 + 1 for step in range((last - first) % 7 + 1))
    return Recurrence(every or length_of(1.0, Unit(DAY)), "EVERY", weekdays=days)


@rule(
    "every|each weekday",
    "every|each <prefix_business> day",
    "weekdays",
    examples={"every weekday at 9am": "XXXX-XX-XXT09:00"},
)
def working_days() -> Recurrence:
    return _on_weekdays(1, 5)


@rule("every|each weeknight", "weeknights", examples={"weeknights": "XXXX-XX-XXTNI"})
def week_nights() -> Recurrence:
    return _on_weekdays(1, 5, nth(NIGHT, 1, some(DAY)))


@rule("weekday {parts}", examples={"weekday mornings": "XXXX-XX-XXTMO"})
def weekday_parts(parts: Recurrence) -> Recurrence | None:
    return _on_weekdays(1, 5, parts.every) if isinstance(parts.every, Time) and open_grain(parts.every) is DAY else None


@rule("{first} to|- {last}", examples={"every Monday through Saturday": "P1D", "Mondays to Fridays": "P1D"})
def run_of_weekdays(first: Recurrence, last: Time | Recurrence) -> Recurrence | None:
    ends = [first.every, last.every if isinstance(last, Recurrence) else last]
    days = [weekday_of(end) if isinstance(end, Time) and end.grain is DAY else 0 for end in ends]
    return _on_weekdays(days[0], days[1]) if all(days) and first.interval == 1 else None
