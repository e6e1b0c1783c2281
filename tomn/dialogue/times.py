"""A time in the light of the conversation. The normaliser lists its candidates, and this chooses their anchor."""

from dataclasses import dataclass
from itertools import product
from typing import Final

from tomn.conventions import COMMAND_DOMAIN
from tomn.dialogue.phrases import is_clock, needs_day
from tomn.dialogue.state import State
from tomn.engine import Engine, Job
from tomn.grammar.meanings import THEN, Meaning, Time
from tomn.grammar.operators import clock_second, fixed, open_grain, within
from tomn.normalizer.arrange import is_present
from tomn.normalizer.candidates import NEIGHBOUR, STORY, Candidate, candidates_for
from tomn.normalizer.context import Told
from tomn.recognizer.mention import Mention
from tomn.time.cell import DAY, DAY_SECONDS, MINUTE, MONTH, NIGHT, SECOND, WEEK, YEAR, Cell

_RELUCTANCE: Final = 3  # how many times farther a time seems if it lies back, or in another week or month
_DUSK: Final = 17 * 3600  # seconds after midnight: "five tonight" is 17:00
_SMALL_HOURS: Final = 4 * 3600  # seconds after midnight


def is_within_day(cell: Cell) -> bool:
    return DAY.is_coarser_than(cell.grain)


def _on_day(clock: Cell, day: Cell) -> Cell:
    return clock.moved(DAY, day.enclosing(DAY).index - clock.enclosing(DAY).index)


@dataclass(frozen=True, slots=True)
class Agreed:
    """`date` may be as rough as a week or a month. `clock` is the latest time of day, which may be "the morning".

    Where that is an arrival and a departure is to be read, `departure` is the one agreed. If there is none,
    the arrival `is_deadline`.
    """

    date: Cell | None
    clock: Cell | None
    departure: Cell | None = None
    is_deadline: bool = False


class Times:
    """Resolves mentions one at a time, against a state's reference time."""

    def __init__(self, engine: Engine, state: State, date_order: str | None) -> None:
        self.parser, self._engine = engine.parser, engine
        self._job = engine.job("", state.reference_time, COMMAND_DOMAIN, state.timezone, date_order)

    def resolve(self, mention: Mention, agreed: Agreed) -> Cell | None:
        mention.meanings = [one for one in mention.meanings if isinstance(one, Time)] or mention.meanings
        time, reference = mention.meanings[0], self._job.context.reference
        if is_present(mention) and reference is not None:
            return reference.enclosing(MINUTE) if reference.grain is SECOND else reference
        if isinstance(time, Time):
            if needs_day(mention):
                return self._time_of_day(mention, time, agreed)
            if time.origin is THEN and agreed.date is not None:
                return self._counted(mention, agreed.date, agreed.clock)
            if open_grain(time) in (WEEK, MONTH, YEAR) and time.sense in ("", "am", "pm") and agreed.date is not None:
                return self._near(mention, agreed.date)
        return self._alone(mention)

    def _cleared(self) -> Job:
        self._job.context.story.clear()
        return self._job

    def _alone(self, mention: Mention) -> Cell | None:
        return self._engine.resolve(self._cleared(), [mention])[0].cell

    def _from(self, mention: Mention, anchor: Cell, source: int) -> list[Candidate]:
        told, context = Told(0, Mention(0, 0, [], 1.0), anchor, "", False), self._job.context
        context.story[:] = [told] if source == STORY else []
        return [one for one in candidates_for(mention, context, told) if one.source == source and one.cell is not None]

    def _counted(self, mention: Mention, date: Cell, clock: Cell | None) -> Cell | None:
        """ "An hour later" than a day, or than a morning, is no one time. "The week after" a Friday is a Friday."""
        anchor = clock if is_clock(mention) and clock is not None and clock.grain.is_clock() else date
        cell = next((one.cell for one in self._from(mention, anchor, STORY)), None)
        if cell is not None and cell.grain is WEEK and date.grain is DAY:
            return date.moved(WEEK, cell.index - date.enclosing(WEEK).index)
        return cell

    def _near(self, mention: Mention, date: Cell) -> Cell | None:
        """After "April 11th", "the 12th" is in April. It is never sooner than it would be with nothing agreed."""
        alone = self._engine.resolve(self._cleared(), [mention])[0]
        if alone.cell is None or alone.meaning is None:
            return None
        mention.meanings, soonest = [alone.meaning], alone.cell.start()
        found = [one for one in self._from(mention, date, NEIGHBOUR) if one.cell and one.cell.start() >= soonest]
        best = min(found, key=lambda one: abs(one.distance) * (_RELUCTANCE if one.turn else 1), default=None)
        return alone.cell if best is None else best.cell

    def _time_of_day(self, mention: Mention, time: Time, agreed: Agreed) -> Cell | None:
        date, clock = agreed.date, agreed.clock
        if time.sense == "same time":
            return clock if clock is None or date is None or date.grain is not DAY else _on_day(clock, date)
        is_open = len(mention.meanings) > 1
        if clock is not None and is_open:
            anchors = [clock] if agreed.departure is None else [clock, agreed.departure]
            pairs = product(mention.meanings, anchors)
            mention.meanings = [min(pairs, key=lambda pair: _distance(pair[0], pair[1], agreed.is_deadline))[0]]
        if date is None:
            return self._alone(mention)
        # The "twelve fifteen" that follows "tonight" or "eleven forty" is on the next day.
        is_late = clock is not None and (is_open or clock.grain is NIGHT) and clock.start() % DAY_SECONDS >= NIGHT.phase
        is_past_midnight = is_late and 0 <= _second_of(mention.meanings[0]) < _SMALL_HOURS
        day = fixed(DAY, date.enclosing(DAY).index + is_past_midnight)
        mention.meanings = [
            placed for one in mention.meanings if isinstance(one, Time) and (placed := within(one, day)) is not None
        ]
        return self._alone(mention)


def _second_of(meaning: Meaning) -> int:
    return clock_second(meaning) if isinstance(meaning, Time) else -1


def _distance(meaning: Meaning, clock: Cell, is_deadline: bool) -> int:
    """After "eight in the evening", "nine ten" is 21:10. A timetable is mostly read forwards."""
    second, start, end = _second_of(meaning), clock.start(), clock.end()
    if clock.grain is NIGHT:
        start, end = _DUSK, _DUSK + DAY_SECONDS // 2
    if (second - start) % DAY_SECONDS < end - start:
        return 0
    ahead, back = (second - end) % DAY_SECONDS, (start - second) % DAY_SECONDS
    return min(_RELUCTANCE * ahead, back) if is_deadline else min(ahead, _RELUCTANCE * back)
