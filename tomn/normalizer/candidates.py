"""Every value that a mention could have: each meaning, from each anchor, in each direction."""

from typing import Final, final

from tomn.grammar.evaluate import evaluate, stated_part
from tomn.grammar.meanings import NOW, THEN, Meaning, Open, Recurrence, Time
from tomn.grammar.operators import open_grain
from tomn.normalizer.context import NEAR, Context, Told
from tomn.recognizer.mention import Mention
from tomn.time.cell import DAY, WEEK, YEAR, Cell

# Where a candidate's anchor comes from.
NEEDS_NONE: Final = 0
REFERENCE: Final = 1
STORY: Final = 2
NEIGHBOUR: Final = 3  # the other end of a range, or the next in a list
MISSING: Final = 4  # there is none, and the value holds X


# The senses that are guesses, and the rival of each.
GUESSES: Final = {"am": "pm", "pm": "am", "mdy": "dmy", "dmy": "mdy", "years": "month", "month": "years"}


def sense_of(meaning: Meaning) -> str:
    time = meaning.every if isinstance(meaning, Recurrence) else meaning
    return time.sense if isinstance(time, Time) else ""


@final
class Candidate:
    """`turn` counts the open cells from the anchor's own to this one: next week's Friday is 1."""

    def __init__(self, meaning: Meaning, source: int, told: Told | None, cell: Cell | None, turn: int) -> None:
        self.meaning: Final = meaning
        self.source: Final = source
        self.told: Final = told
        self.cell: Final = cell
        self.turn: Final = turn
        self.distance = 0.0  # from the anchor, in open cells
        self.prior = 0.0
        self.score = 0.0
        self.probability = 1.0
        self.support = 1.0  # the probability of its value, however that is reached


def candidates_for(mention: Mention, context: Context, neighbour: Told | None) -> list[Candidate]:
    found: list[Candidate] = []
    for meaning in mention.meanings:
        if not isinstance(meaning, Time):
            found.append(Candidate(meaning, NEEDS_NONE, None, None, 0))
            continue
        origin = meaning.origin
        if isinstance(origin, Cell):
            found.append(Candidate(meaning, NEEDS_NONE, None, evaluate(meaning, origin), 0))
            continue
        found.append(Candidate(meaning, MISSING, None, None, 0))
        reference = context.reference
        # In a story, "the next day" is never the day after it was written.
        if reference is not None and not (origin is THEN and context.follows_story):
            _add_from(meaning, reference, REFERENCE, None, found)
        if neighbour is not None and (
            isinstance(origin, Open) or (origin is THEN and neighbour.mention.start < mention.start)
        ):
            _add_from(meaning, neighbour.cell, NEIGHBOUR, neighbour, found)
        if origin is not NOW:
            for told in context.story:
                if context.follows_story or origin is THEN or _may_anchor(told, meaning, mention, context):
                    _add_from(meaning, told.cell, STORY, told, found)
    return found


def _may_anchor(told: Told, time: Time, mention: Mention, context: Context) -> bool:
    """Outside a story, only a time close by competes with the reference time."""
    hole = open_grain(time)
    if hole is WEEK or hole is YEAR:
        return (hole is YEAR or told.cell.grain is WEEK) and context.is_close(told, mention)
    return mention.start - told.mention.end < NEAR


def _add_from(time: Time, anchor: Cell, source: int, told: Told | None, found: list[Candidate]) -> None:
    hole = time.origin
    if not isinstance(hole, Open):
        cell = evaluate(time, anchor)
        if cell is not None:
            found.append(Candidate(time, source, told, cell, 0))
    elif not anchor.grain.is_coarser_than(hole.grain):
        # Of this evening and this Friday, neither is before or after a reference time of noon today.
        if hole.grain is not DAY and DAY.is_coarser_than(anchor.grain):
            anchor = anchor.enclosing(DAY)
        home = anchor.enclosing(hole.grain)
        for direction in (0, -1, 1):
            # The first open cell that way in which the time exists. 29 February can be eight years off.
            for steps in range(1, 9 if direction else 2):
                origin = home.shifted(steps * direction)
                cell = evaluate(time, origin)
                if cell is not None:
                    candidate = Candidate(time, source, told, cell, steps * direction)
                    candidate.distance = _distance(stated_part(time, origin) or cell, anchor) / hole.grain.cycle_seconds
                    found.append(candidate)
                    break


def _distance(cell: Cell, anchor: Cell) -> int:
    """In seconds; 0 if the two overlap."""
    start, anchor_start = cell.start(), anchor.start()
    return 0 if start < anchor.end() and cell.end() > anchor_start else start - anchor_start
