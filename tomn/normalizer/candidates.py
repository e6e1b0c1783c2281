"""Every value that a mention could have: each meaning, from each anchor, in each direction."""

from typing import Final, final

from tomn.grammar.evaluate import evaluate
from tomn.grammar.meanings import NOW, THEN, Meaning, Open, Time
from tomn.normalizer.context import Context, Told
from tomn.recognizer.mention import Mention
from tomn.time.cell import Cell

# Where a candidate's anchor comes from.
NEEDS_NONE: Final = 0
REFERENCE: Final = 1
STORY: Final = 2
NEIGHBOUR: Final = 3  # the other end of a range, or the next in a list
MISSING: Final = 4  # there is none, and the value holds X


@final
class Candidate:
    """`turn` counts the open cells from the anchor's own to this one: next week's Friday is 1."""

    def __init__(self, meaning: Meaning, source: int, told: Told | None, cell: Cell | None, turn: int) -> None:
        self.meaning: Final = meaning
        self.source: Final = source
        self.told: Final = told
        self.cell: Final = cell
        self.turn: Final = turn
        self.score = 0.0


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
                if context.follows_story or origin is THEN or mention.start - told.mention.end < 300:
                    _add_from(meaning, told.cell, STORY, told, found)
    return found


def _add_from(time: Time, anchor: Cell, source: int, told: Told | None, found: list[Candidate]) -> None:
    hole = time.origin
    if not isinstance(hole, Open):
        cell = evaluate(time, anchor)
        if cell is not None:
            found.append(Candidate(time, source, told, cell, 0))
    elif not anchor.grain.is_coarser_than(hole.grain):
        home = anchor.enclosing(hole.grain)
        _add_first(time, home, 0, source, told, found)
        _add_first(time, home, -1, source, told, found)
        _add_first(time, home, 1, source, told, found)


def _add_first(time: Time, home: Cell, direction: int, source: int, told: Told | None, found: list[Candidate]) -> None:
    """The first open cell that way in which the time exists. 29 February can be eight years off."""
    for distance in range(1, 9 if direction else 2):
        cell = evaluate(time, home.shifted(distance * direction))
        if cell is not None:
            found.append(Candidate(time, source, told, cell, distance * direction))
            return
