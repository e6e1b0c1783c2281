"""Every value that a mention could have: each meaning, from each anchor, in each direction."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from tomn.grammar.evaluate import evaluate, stated_part
from tomn.grammar.meanings import HERE, NOW, THEN, Meaning, Move, Open, Recurrence, Shift, Time
from tomn.grammar.operators import anchored, fixed, move, nth, open_grain, shift, within
from tomn.grammar.value import replace
from tomn.normalizer.context import NEAR, Context, Told
from tomn.recognizer.mention import Mention
from tomn.time.cell import DAY, HOUR, MINUTE, MONTH, WEEK, YEAR, Cell
from tomn.time.moments import after, moment_at, wall_second

# Where a candidate's anchor comes from.
NEEDS_NONE: Final = 0
REFERENCE: Final = 1
STORY: Final = 2
NEIGHBOUR: Final = 3  # the other end of a range, or the next in a list
MISSING: Final = 4  # there is none, and the value holds X
HOST: Final = 5  # the day that a clock time falls on


_THIS_MONTH: Final = Shift(MONTH, 0)

# The senses that are guesses, and the rival of each.
GUESSES: Final = {"am": "pm", "pm": "am", "mdy": "dmy", "dmy": "mdy", "years": "month", "month": "years"}


def sense_of(meaning: Meaning) -> str:
    time = meaning.every if isinstance(meaning, Recurrence) else meaning
    return time.sense if isinstance(time, Time) else ""


@final
@mypyc_attr(acyclic=True)
class Candidate:
    """`turn` counts the open cells from the anchor's own to this one: next week's Friday is 1."""

    def __init__(self, meaning: Meaning, source: int, told: Told | None, cell: Cell | None, turn: int) -> None:
        self.meaning: Final = meaning
        self.source: Final = source
        self.told: Final = told
        self.cell: Final = cell
        self.turn: Final = turn
        self.fold = 0  # 1 for the second of two times that a change of clocks gives one wall time
        self.distance = 0.0  # from the anchor, in open cells
        self.prior = 0.0
        self.score = 0.0
        self.probability = 1.0
        self.support = 1.0  # the probability of its value, however that is reached


def candidates_on(host: Told, mention: Mention, context: Context) -> list[Candidate]:
    """Those of a mention within its host: "at 8" on a day, or in an evening."""
    cell = host.cell
    outers = [fixed(cell.grain, cell.index)]
    if cell.grain.is_part_of_day():  # a time that the part cannot hold still falls on its day
        outers = [nth(cell.grain, 1, fixed(DAY, cell.index)), fixed(DAY, cell.index)]
    for outer in outers:
        times = [within(time, outer) for time in mention.meanings if isinstance(time, Time)]
        found = [
            Candidate(time, HOST, host, evaluate(time, time.origin, context.almanac), 0)
            for time in times
            if time is not None and isinstance(time.origin, Cell)
        ]
        if found:
            return found
    return []


def candidates_for(mention: Mention, context: Context, neighbour: Told | None) -> list[Candidate]:
    found: list[Candidate] = []
    for meaning in mention.meanings:
        if not isinstance(meaning, Time):
            found.append(Candidate(meaning, NEEDS_NONE, None, None, 0))
            continue
        if context.commands and meaning.origin is HERE and len(meaning.steps) > 1 and meaning.steps[0] == _THIS_MONTH:
            meaning = replace(meaning, origin=Open(MONTH), steps=meaning.steps[1:])  # "the 1st of the month" to come
        origin = meaning.origin
        if isinstance(origin, Cell):
            found.append(Candidate(meaning, NEEDS_NONE, None, evaluate(meaning, origin, context.almanac), 0))
            continue
        found.append(Candidate(meaning, MISSING, None, None, 0))
        reference = context.reference_in(meaning.zone) if open_grain(meaning) is DAY else context.reference
        # In a story, "the next day" is never the day after it was written.
        if reference is not None and not (origin is THEN and context.follows_story):
            _add_from(meaning, reference, REFERENCE, None, context, found)
        if neighbour is not None and (
            isinstance(origin, Open) or (origin is THEN and neighbour.mention.start < mention.start)
        ):
            _add_from(meaning, neighbour.cell, NEIGHBOUR, neighbour, context, found)
        if origin is not NOW:
            for told in context.story:
                if context.follows_story or origin is THEN or _may_anchor(told, meaning, mention, context):
                    _add_from(_as_planned(meaning, mention, told, context), told.cell, STORY, told, context, found)
    return found


def _as_planned(time: Time, mention: Mention, told: Told, context: Context) -> Time:
    """In a plan, "a week later" than a day is a day. In prose it is only that week."""
    step = time.steps[0] if context.looks_ahead and time.origin is THEN and len(time.steps) == 1 else None
    if not isinstance(step, Shift) or not step.grain.is_coarser_than(DAY) or told.cell.grain.is_coarser_than(DAY):
        return time
    is_distance = mention.outline.endswith(("later", "earlier")) or mention.outline.startswith(
        ("a ", "cardinal", "digits")
    )
    return shift(move(anchored(THEN), step.grain, step.steps), DAY, 0) if is_distance else time


def _may_anchor(told: Told, time: Time, mention: Mention, context: Context) -> bool:
    """Outside a story, only a time close by competes with the reference time."""
    hole = open_grain(time)
    if hole is WEEK or hole is YEAR:
        return (hole is YEAR or told.cell.grain is WEEK) and context.is_close(told, mention)
    return mention.start - told.mention.end < NEAR


def counted_from(time: Time, anchor: Cell, source: int, told: Told | None, context: Context) -> Candidate | None:
    """Hours and less are elapsed time, so "24 hours from now" is not "this time tomorrow" when the clocks change."""
    anchor = MINUTE.at(anchor.start()) if anchor.grain is HOUR else anchor  # "an hour later" than 2 pm
    cell, fold = evaluate(time, anchor, context.almanac), 0
    if cell is None:
        return None
    step = time.steps[0] if time.steps else None
    if context.zone is not None and isinstance(step, Move) and step.unit.is_clock() and cell.grain.is_clock():
        start = moment_at(anchor.start(), context.zone, context.fold if told is None else 0)
        moment = None if start is None else after(start, cell.start() - anchor.start())
        if moment is not None:
            cell, fold = cell.grain.at(wall_second(moment)), moment.fold
    candidate = Candidate(time, source, told, cell, 0)
    candidate.fold = fold
    return candidate


def _add_from(
    time: Time, anchor: Cell, source: int, told: Told | None, context: Context, found: list[Candidate]
) -> None:
    hole, almanac = time.origin, context.almanac
    if not isinstance(hole, Open):
        counted = counted_from(time, anchor, source, told, context)
        if counted is not None:
            found.append(counted)
    elif not anchor.grain.is_coarser_than(hole.grain):
        # Of this evening and this Friday, neither is before or after a reference time of noon today.
        if hole.grain is not DAY and DAY.is_coarser_than(anchor.grain):
            anchor = anchor.enclosing(DAY)
        home = anchor.enclosing(hole.grain)
        if hole.grain is WEEK and almanac.week_lead and anchor.grain is DAY:
            home = WEEK.at(anchor.start() + almanac.week_lead)
        for direction in (0, -1, 1):
            # The first open cell that way in which the time exists. 29 February can be eight years off.
            for steps in range(1, 9 if direction else 2):
                origin = home.shifted(steps * direction)
                cell = evaluate(time, origin, almanac)
                if cell is not None:
                    candidate = Candidate(time, source, told, cell, steps * direction)
                    stated = stated_part(time, origin, almanac) or cell
                    candidate.distance = _distance(stated, anchor) / hole.grain.cycle_seconds
                    found.append(candidate)
                    break


def _distance(cell: Cell, anchor: Cell) -> int:
    """In seconds; 0 if the two overlap."""
    start, anchor_start = cell.start(), anchor.start()
    return 0 if start < anchor.end() and cell.end() > anchor_start else start - anchor_start
