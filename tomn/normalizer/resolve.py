"""Give a document's mentions their values, in the order in which they explain each other."""

import math
import re
from collections.abc import Callable
from typing import Final, TypeAlias, final

from mypy_extensions import mypyc_attr

from tomn.grammar.evaluate import evaluate
from tomn.grammar.meanings import NOW, THEN, Duration, Meaning, Open, Recurrence, Time
from tomn.grammar.operators import clock_second
from tomn.grammar.value import replace
from tomn.learn.ranker import RankerWeights
from tomn.normalizer.answer import Answer
from tomn.normalizer.arrange import arrange, hole_of, settled
from tomn.normalizer.candidates import (
    NEEDS_NONE,
    NEIGHBOUR,
    REFERENCE,
    Candidate,
    candidates_for,
    candidates_on,
    counted_from,
    sense_of,
)
from tomn.normalizer.context import Context, Told
from tomn.normalizer.implied import add_implied
from tomn.normalizer.prior import Prior
from tomn.normalizer.ranking import Choice
from tomn.normalizer.timexes import make_answer
from tomn.recognizer.mention import CHANGE, NONE, RANGE, UNLINKED, Mention
from tomn.text.cues import is_dateline
from tomn.time.cell import DAY, DAY_SECONDS, YEAR, Cell
from tomn.time.moments import zone_named

_LONGEST_LIST: Final = 8  # of hours that share one "am"
_BACKWARD: Final = 4  # how much longer a step back in a list counts
_MINUTES: Final = re.compile(r"\d[:.][0-5]\d")
_AFTER_NOON: Final = re.compile(r"(?<![\d:.+])(?:1[3-9]|2[0-4])[:.][0-5]\d(?![./]\d)")

# Sees each weighed choice with its mention's number, and may return a candidate to take instead of the best.
Observer: TypeAlias = Callable[[int, Choice], Candidate | None]


def log_odds(chance: float) -> float:
    chance = min(max(chance, 0.002), 0.998)
    return math.log(chance / (1.0 - chance))


@final
@mypyc_attr(acyclic=True)
class _Work:
    """One document, as far as it is resolved."""

    def __init__(self, mentions: list[Mention], context: Context, observer: Observer | None) -> None:
        self.mentions: Final = mentions
        self.context: Final = context
        self.observer: Final = observer
        self.upcoming: Final = _upcoming(mentions) if context.follows_story and context.reads_story else []
        self.is_begun: Final = [False] * len(mentions)
        self.answers: Final[list[Answer | None]] = [None] * len(mentions)
        self.told: Final[list[Told | None]] = [None] * len(mentions)


@final
class Resolver:
    """One domain's ranker, and the slope and intercept that calibrate the log-odds of its confidence."""

    def __init__(self, ranker: RankerWeights, calibration: tuple[float, float] | None) -> None:
        self._scale: Final = ranker.scale
        self._pairs: Final = ranker.pairs
        self._calibration: Final = calibration

    def resolve(self, mentions: list[Mention], context: Context, observer: Observer | None = None) -> list[Answer]:
        if not mentions:
            return []
        if context.almanac.fiscal_lead:
            for mention in mentions:
                mention.meanings = [context.almanac.in_fiscal_terms(meaning) for meaning in mention.meanings]
        context.date_order = context.date_order or _own_date_order(mentions)
        arrange(mentions, context)
        work = _Work(mentions, context, observer)
        for number in range(len(mentions)):
            self._resolve_chain(work, number)
        answers = [answer for answer in work.answers if answer is not None]
        add_implied(answers, context)
        return answers

    def _resolve_chain(self, work: _Work, member: int) -> None:
        """A range or list spreads from its most complete member: "July and September 2020". Hosts go first."""
        mentions = work.mentions
        if work.is_begun[member]:
            return
        while mentions[member].partner != NONE:
            member = mentions[member].partner
        chain: list[int] = []
        pivot = 0
        while member != NONE:
            work.is_begun[member] = True
            if chain and mentions[chain[0]].host == NONE:
                is_fuller = _completeness(mentions[member]) > _completeness(mentions[chain[pivot]])
                pivot = len(chain) if is_fuller and mentions[member].partner_link != CHANGE else pivot
            chain.append(member)
            member = mentions[member].follower
        for number in chain:
            if mentions[number].host != NONE:
                self._resolve_chain(work, mentions[number].host)
        work.context.upcoming = work.upcoming[chain[-1] + 1] if work.upcoming else None
        for step in range(len(chain)):
            place = pivot - step if step <= pivot else step
            beside = NONE if step == 0 else chain[place + 1] if place < pivot else chain[place - 1]
            self._resolve_one(work, chain[place], beside)
        for number in chain:
            told = work.told[number]
            if told is not None:
                _remember(told, work.context)

    def _resolve_one(self, work: _Work, number: int, beside: int) -> None:
        mentions, context = work.mentions, work.context
        mention = mentions[number]
        neighbour = None if beside == NONE else work.told[beside]
        if mention.partner != NONE or mention.follower != NONE:
            _settle_half(work, number, beside)
        if neighbour is None and beside != NONE and mention.host == NONE and hole_of(mention) is DAY:
            # "every Monday from 9 to 5"
            is_set = _is_set(mentions[beside])
            mention.host = beside if is_set and mentions[beside].host == NONE else mentions[beside].host
        candidates = _hosted(work, number) if mention.host != NONE else []
        link = UNLINKED if beside == NONE else mentions[max(number, beside)].partner_link
        choice = Choice(mention, context, candidates or candidates_for(mention, context, neighbour), link)
        choice.weigh(self._scale, self._pairs)
        ranked = choice.answers()
        if work.observer is not None and (taken := work.observer(number, choice)) is not None:
            ranked = [taken]
        stated_zone = _stated_zone(ranked[0]) if ranked else ""
        if not stated_zone and mention.follower != NONE:
            stated_zone = _zone_of(mentions[mention.follower]) if ranked and _second_of(ranked[0].meaning) >= 0 else ""
        if ranked:
            work.told[number] = _as_told(number, mention, ranked[0], stated_zone, context)
        confidence = self._calibrated(mention.confidence * (ranked[0].support if ranked else 0.5))
        zone = zone_named(stated_zone) if stated_zone else context.zone
        answer = work.answers[number] = make_answer(number, mention, ranked, confidence, context, zone)
        reference = context.reference
        if mention.target is not None and reference is not None and isinstance(answer.meaning, Duration):
            target = counted_from(mention.target, reference, REFERENCE, None, context)
            if target is not None:
                answer.cell, answer.fold = target.cell, target.fold

    def _calibrated(self, chance: float) -> float:
        if self._calibration is None:
            return chance
        slope, level = self._calibration
        return 1.0 / (1.0 + math.exp(-slope * log_odds(chance) - level))


def _hosted(work: _Work, number: int) -> list[Candidate]:
    """The candidates of a mention on its host's day. A host with no day, such as a set, lends its meaning instead."""
    mention, context = work.mentions[number], work.context
    host, reference = work.answers[mention.host], context.reference
    if host is None:
        return []
    if host.cell is None:
        both = [settled(meaning, _without_clock(host.meaning)) for meaning in mention.meanings]
        mention.meanings = [meaning for meaning in both if meaning is not None] or mention.meanings
        return []
    is_far = host.mention.guest != number and not mention.touches
    if is_far and reference is not None and host.cell.end() <= reference.start():
        prior = Prior(mention, context, UNLINKED)
        if not prior.is_past():  # "I missed it yesterday, so remind me at 5"
            mention.host = NONE
            return []
    return candidates_on(Told(mention.host, host.mention, host.cell, "", False), mention, context)


def _is_set(mention: Mention) -> bool:
    return bool(mention.meanings) and isinstance(mention.meanings[0], Recurrence)


def _without_clock(meaning: Meaning | None) -> Meaning | None:
    """The end of "Mondays 9am to 5pm" falls on Mondays."""
    time = meaning.every if isinstance(meaning, Recurrence) else None
    if not isinstance(meaning, Recurrence) or not isinstance(time, Time) or clock_second(time) < 0:
        return meaning
    return replace(meaning, every=Time(time.origin, time.steps[:-1], DAY))


def _second_of(meaning: Meaning | None) -> int:
    time = meaning.every if isinstance(meaning, Recurrence) else meaning
    return clock_second(time) if isinstance(time, Time) else -1


def _settle_half(work: _Work, number: int, beside: int) -> None:
    """The "6" of "6 to 9pm" takes the half of the day that makes the range shortest. A list mostly runs forward."""
    mention = work.mentions[number]
    other = mention.follower if beside == NONE else beside
    if other == NONE or len(mention.meanings) != 2:
        return
    for _ in range(_LONGEST_LIST if beside == NONE else 0):  # "at 6, 6:15 and 6:30 am"
        following = work.mentions[other].follower
        if len(work.mentions[other].meanings) == 2 and following != NONE:
            other = following
    known, answer = work.mentions[other].meanings, work.answers[other]
    second = _second_of(answer.meaning if answer is not None else known[0] if len(known) == 1 else None)
    is_range = work.mentions[max(number, other)].partner_link == RANGE
    if second >= 0 and (other > number or not is_range) and _share_full_clock(mention, work.mentions[other], work):
        mention.half = "pm" if _second_of(mention.meanings[0]) // 3600 % 12 == 0 else "am"
        return
    shortest = _BACKWARD * DAY_SECONDS
    for meaning in mention.meanings if second >= 0 else []:
        own = _second_of(meaning)
        onward = second - own if other > number else own - second
        gap = onward % DAY_SECONDS if is_range else max(onward, -_BACKWARD * onward)
        if own >= 0 and 0 < gap < shortest:
            shortest, mention.half = gap, sense_of(meaning)


def _share_full_clock(mention: Mention, other: Mention, work: _Work) -> bool:
    """Beside "20:30", "8:15" is on the 24-hour clock too."""
    text = work.context.folded
    has_minutes = _MINUTES.search(text, mention.start, mention.end) is not None
    return has_minutes and _AFTER_NOON.search(text, other.start, other.end) is not None


def _zone_of(mention: Mention) -> str:
    time = mention.meanings[0] if mention.meanings else None
    return time.zone if isinstance(time, Time) else ""


def _stated_zone(best: Candidate) -> str:
    """The text's own zone, which the ends of a range share."""
    time = best.meaning.every if isinstance(best.meaning, Recurrence) else best.meaning
    if not isinstance(time, Time):
        return ""
    return time.zone or (best.told.zone if best.told is not None and best.source == NEIGHBOUR else "")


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
        return YEAR.seconds if isinstance(time, Recurrence) else 0
    origin = time.origin
    if isinstance(origin, Open):
        reach = origin.grain.seconds
    else:
        reach = YEAR.seconds * (1000 if isinstance(origin, Cell) or origin is NOW else 0)
    return reach - (time.sense == "am" or time.sense == "pm")
