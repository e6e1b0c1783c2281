"""Give a document's mentions their values, in the order in which they explain each other."""

from datetime import tzinfo
from typing import Final

from tomn.document import Timex
from tomn.grammar.meanings import NOW, THEN, Meaning, Open, Recurrence, Time
from tomn.normalizer.candidates import NEIGHBOUR, Candidate, candidates_for
from tomn.normalizer.context import Context, Told
from tomn.normalizer.ranking import Ranker
from tomn.normalizer.timexes import make_timex
from tomn.recognizer.mention import UNLINKED, Mention
from tomn.text.cues import is_dateline
from tomn.time.cell import DAY, YEAR, Cell
from tomn.time.moments import zone_named

_RIVAL_SENSES: Final = {"am": "pm", "pm": "am", "mdy": "dmy", "dmy": "mdy", "years": "month"}
_SETTLED: Final = 10.0  # a rival this far behind has been ruled out


def resolve(mentions: list[Mention], context: Context, zone: tzinfo | None) -> list[Timex]:
    context.date_order = context.date_order or _own_date_order(mentions)
    timexes: list[Timex] = []
    first = 0
    while first < len(mentions):
        last = first + 1
        while last < len(mentions) and mentions[last].link != UNLINKED:
            last += 1
        timexes += _resolve_chain(mentions, first, last, context, zone)
        first = last
    return timexes


def _own_date_order(mentions: list[Mention]) -> str:
    """The order of the dates that can be read only one way, such as 25/12/2024, if they agree."""
    order = ""
    for mention in mentions:
        if len(mention.meanings) == 1:
            sense = _sense_of(mention.meanings[0])
            if sense == "mdy" or sense == "dmy":
                if order and order != sense:
                    return ""
                order = sense
    return order


def _resolve_chain(
    mentions: list[Mention], first: int, last: int, context: Context, zone: tzinfo | None
) -> list[Timex]:
    """A range or list spreads from its most complete member: "July and September 2020"."""
    pivot = first
    for number in range(first + 1, last):
        if _completeness(mentions[number]) > _completeness(mentions[pivot]):
            pivot = number
    timexes: dict[int, Timex] = {}
    told: dict[int, Told] = {}
    for number in [*range(pivot, first - 1, -1), *range(pivot + 1, last)]:
        mention = mentions[number]
        beside = number + 1 if number < pivot else number - 1
        neighbour = told.get(beside)
        ranked = _rank(mention, context, neighbour, mentions[max(number, beside)].link)
        stated_zone = ""
        if ranked and isinstance(ranked[0].meaning, Time):
            best, time = ranked[0], ranked[0].meaning
            stated_zone = time.zone or (neighbour.zone if neighbour and best.source == NEIGHBOUR else "")
            # A story does not go on from a quoted "today", nor news from "a year earlier".
            if best.cell is not None and time.origin is not (NOW if context.follows_story else THEN):
                told[number] = Told(number, mention, best.cell, stated_zone)
        timexes[number] = make_timex(number, mention, ranked, context, zone_named(stated_zone) if stated_zone else zone)
    for number in range(first, last):
        if number in told:
            _remember(told[number], context)
    return [timexes[number] for number in range(first, last)]


def _remember(told: Told, context: Context) -> None:
    cell, mention = told.cell, told.mention
    is_day = not cell.grain.is_coarser_than(DAY)
    if context.reference is None and is_day and is_dateline(context.text, mention.start, mention.end):
        context.reference = cell
    if not cell.grain.is_coarser_than(YEAR):
        context.tell(told)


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


def _sense_of(meaning: Meaning) -> str:
    time = meaning.every if isinstance(meaning, Recurrence) else meaning
    return time.sense if isinstance(time, Time) else ""


def _rank(mention: Mention, context: Context, neighbour: Told | None, link: int) -> list[Candidate]:
    """The best candidate and, if it is a guess of am or pm or of the date order, the best of the other reading."""
    candidates = candidates_for(mention, context, neighbour)
    if len(candidates) < 2:
        return candidates
    ranker = Ranker(mention, context, link)
    best = candidates[0]
    for candidate in candidates:
        candidate.score = ranker.score(candidate)
        if candidate.score > best.score:
            best = candidate
    rival_sense = _RIVAL_SENSES.get(_sense_of(best.meaning))
    rival: Candidate | None = None
    if rival_sense is not None:
        for candidate in candidates:
            floor = best.score - _SETTLED if rival is None else rival.score
            if _sense_of(candidate.meaning) == rival_sense and candidate.score > floor:
                rival = candidate
    return [best] if rival is None else [best, rival]
