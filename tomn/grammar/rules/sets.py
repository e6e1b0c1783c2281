"""Times that recur."""

from dataclasses import dataclass, replace

from tomn.grammar.meanings import Duration, Recurrence, Time
from tomn.grammar.operators import marked, nth, open_grain, some, together
from tomn.grammar.rules.durations import length_of
from tomn.grammar.rules.symbols import Number, unit_meant
from tomn.grammar.table import reads, rule
from tomn.time.cell import DAY, PARTS_OF_DAY, SEASON, WEEK, WEEKEND, YEAR


@dataclass(frozen=True, slots=True)
class Frequency:
    times: int


def _can_recur(what: Time | Duration) -> bool:
    return not what.mod and (isinstance(what, Duration) or open_grain(what) is not None)


@reads("period adverb")
def period_adverb(meaning: str, text: str) -> list[Recurrence]:
    unit = unit_meant(meaning)
    # The corpora write "daily" both as P1D and as XXXX-XX-XX.
    cells = (
        [Recurrence(marked(some(unit.grain), sense="rare"))]
        if unit.count == 1 and unit.grain in (DAY, WEEK, YEAR)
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
    return [Recurrence(nth(PARTS_OF_DAY[meaning], 1, some(DAY)))]


@reads("prefix frequency")
def frequency_word(meaning: str, text: str) -> list[Frequency]:
    return [Frequency(int(meaning))]


@rule(
    "every {what}",
    examples={"every Monday": "XXXX-WXX-1", "every April 22": "XXXX-04-22", "every two weeks": "P2W"},
)
def every(what: Time | Duration) -> Recurrence | None:
    return Recurrence(what, "EVERY") if _can_recur(what) else None


@rule("each|per {what}", examples={"each July": "XXXX-07", "per day": "P1D"})
def each(what: Time | Duration) -> Recurrence | None:
    return Recurrence(what, "EACH") if _can_recur(what) else None


@rule("every other {what}", examples={"every other day": "P2D", "every other Friday": "XXXX-WXX-5"})
def every_other(what: Time | Duration) -> Recurrence | None:
    if isinstance(what, Time):
        return Recurrence(what, "EVERY_OTHER") if _can_recur(what) else None
    amount, grain = what.parts[0]
    return Recurrence(Duration(((2 * amount, grain),)), "EVERY") if amount else None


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
    "{recurrence} ,|at? {time}",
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
    pattern = recurrence.every
    if open_grain(time) is None:
        return None
    if isinstance(pattern, Duration):
        return replace(recurrence, every=time) if pattern.parts == ((1.0, open_grain(time)),) else None
    both = together(pattern, time)
    return replace(recurrence, every=both) if both else None


@rule("every|each weekday", "weekdays", examples={"every weekday at 9am": "XXXX-XX-XXT09:00"})
def working_days() -> Recurrence:
    """TIMEX3 cannot leave the weekend out."""
    return Recurrence(length_of(1.0, unit_meant("day")), "EVERY")
