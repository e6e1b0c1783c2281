"""Give a document's mentions their values, in the order in which they explain each other."""

import math
from collections.abc import Callable
from datetime import tzinfo
from typing import Final, TypeAlias, final

from tomn.document import Timex
from tomn.grammar.evaluate import evaluate
from tomn.grammar.meanings import NOW, THEN, Open, Time
from tomn.learn.ranker import RankerWeights
from tomn.normalizer.candidates import NEEDS_NONE, NEIGHBOUR, Candidate, candidates_for, sense_of
from tomn.normalizer.context import Context, Told
from tomn.normalizer.ranking import Choice
from tomn.normalizer.timexes import make_timex
from tomn.recognizer.mention import UNLINKED, Mention
from tomn.text.cues import is_dateline
from tomn.time.cell import DAY, YEAR, Cell
from tomn.time.moments import zone_named

# Sees each weighed choice with its mention's number, and may return a candidate to take instead of the best.
Observer: TypeAlias = Callable[[int, Choice], Candidate | None]


def log_odds(chance: float) -> float:
    chance = min(max(chance, 0.002), 0.998)
    return math.log(chance / (1.0 - chance))


@final
class Resolver:
    """One domain's ranker, and the slope and intercept that calibrate the log-odds of its confidence."""

    def __init__(self, ranker: RankerWeights, calibration: tuple[float, float] | None) -> None:
        self._scale: Final = ranker.scale
        self._pairs: Final = ranker.pairs
        self._calibration: Final = calibration

    def resolve(
        self, mentions: list[Mention], context: Context, zone: tzinfo | None, observer: Observer | None = None
    ) -> list[Timex]:
        context.date_order = context.date_order or _own_date_order(mentions)
        upcoming = _upcoming(mentions) if context.follows_story and context.reads_story else []
        timexes: list[Timex] = []
        first = 0
        while first < len(mentions):
            last = first + 1
            while last < len(mentions) and mentions[last].link != UNLINKED:
                last += 1
            context.upcoming = upcoming[last] if upcoming else None
            timexes += self._resolve_chain(mentions, first, last, context, zone, observer)
            first = last
        return timexes

    def _resolve_chain(
        self,
        mentions: list[Mention],
        first: int,
        last: int,
        context: Context,
        zone: tzinfo | None,
        observer: Observer | None,
    ) -> list[Timex]:
        """A range or list spreads from its most complete member: "July and September 2020"."""
        pivot = first
        for number in range(first + 1, last):
            if _completeness(mentions[number]) > _completeness(mentions[pivot]):
                pivot = number
        timexes: list[Timex] = []
        told: list[Told | None] = [None] * (last - first)
        for step in range(last - first):
            number = pivot - step if pivot - step >= first else first + step
            mention = mentions[number]
            beside = number + 1 if number < pivot else number - 1
            neighbour = told[beside - first] if step else None
            candidates = candidates_for(mention, context, neighbour)
            choice = Choice(mention, context, candidates, mentions[max(number, beside)].link)
            choice.weigh(self._scale, self._pairs)
            answers = choice.answers()
            if observer is not None and (taken := observer(number, choice)) is not None:
                answers = [taken]
            stated_zone = _stated_zone(answers[0]) if answers else ""
            if answers:
                told[number - first] = _as_told(number, mention, answers[0], stated_zone, context)
            confidence = self._calibrated(mention.confidence * (answers[0].support if answers else 0.5))
            own_zone = zone_named(stated_zone) if stated_zone else zone
            timexes.append(make_timex(number, mention, answers, confidence, context, own_zone))
            if number == first:
                timexes.reverse()
        for one in told:
            if one is not None:
                _remember(one, context)
        return timexes

    def _calibrated(self, chance: float) -> float:
        if self._calibration is None:
            return chance
        slope, level = self._calibration
        return 1.0 / (1.0 + math.exp(-slope * log_odds(chance) - level))


def _stated_zone(best: Candidate) -> str:
    """The text's own zone, which the ends of a range share."""
    if not isinstance(best.meaning, Time):
        return ""
    return best.meaning.zone or (best.told.zone if best.told is not None and best.source == NEIGHBOUR else "")


def _as_told(number: int, mention: Mention, best: Candidate, zone: str, context: Context) -> Told | None:
    time = best.meaning
    # A story does not go on from a quoted "today", nor news from "a year earlier".
    if best.cell is None or not isinstance(time, Time) or time.origin is (NOW if context.follows_story else THEN):
        return None
    return Told(number, mention, best.cell, zone, best.source == NEEDS_NONE)


def _remember(told: Told, context: Context) -> None:
    cell, mention = told.cell, told.mention
    is_day = not cell.grain.is_coarser_than(DAY)
    if context.reference is None and is_day and is_dateline(context.text, mention.start, mention.end):
        context.reference = cell
    if not cell.grain.is_coarser_than(YEAR):
        context.tell(told)


def _own_date_order(mentions: list[Mention]) -> str:
    """The order of the dates that can be read only one way, such as 25/12/2024, if they agree."""
    order = ""
    for mention in mentions:
        if len(mention.meanings) == 1:
            sense = sense_of(mention.meanings[0])
            if sense == "mdy" or sense == "dmy":
                if order and order != sense:
                    return ""
                order = sense
    return order


def _upcoming(mentions: list[Mention]) -> list[Cell | None]:
    """From each mention on, the first date that is stated in full."""
    cells: list[Cell | None] = [None] * (len(mentions) + 1)
    for number in range(len(mentions) - 1, -1, -1):
        meanings = mentions[number].meanings
        time = meanings[0] if meanings else None
        stated = evaluate(time, time.origin) if isinstance(time, Time) and isinstance(time.origin, Cell) else None
        cells[number] = stated or cells[number + 1]
    return cells


def _completeness(mention: Mention) -> int:
    """How little a mention leaves to its context: "March 2020" beats "12 March", which beats "the 12th"."""
    time = mention.meanings[0] if mention.meanings else None
    if not isinstance(time, Time):
        return 0
    origin = time.origin
    if isinstance(origin, Open):
        reach = origin.grain.seconds
    else:
        reach = YEAR.seconds * (1000 if isinstance(origin, Cell) or origin is NOW else 0)
    return reach - (time.sense == "am" or time.sense == "pm")
