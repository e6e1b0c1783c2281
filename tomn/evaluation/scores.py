"""Scores as TempEval-3 defines them (UzZaman et al. 2013).

A strict match has the same extent as a gold mention, and a relaxed match overlaps it. A type or a
value is right if it is on a relaxed match and is the same string as the gold's.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from tomn.document import Timex


@dataclass(frozen=True, slots=True)
class Tally:
    right: int = 0
    found: int = 0
    gold: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.right + other.right, self.found + other.found, self.gold + other.gold)

    @property
    def precision(self) -> float:
        return 100 * self.right / self.found if self.found else 0.0

    @property
    def recall(self) -> float:
        return 100 * self.right / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        return 200 * self.right / (self.found + self.gold) if self.right else 0.0


Pair = tuple[Sequence[Timex], Sequence[Timex]]  # a document's gold and found timexes
MEASURES = ("strict", "relaxed", "type", "value")


def _extent(timex: Timex) -> tuple[int, int]:
    return timex.start, timex.end


def _overlap(one: Timex, other: Timex) -> bool:
    return one.start < other.end and other.start < one.end


def align(gold: Sequence[Timex], found: Sequence[Timex]) -> Iterator[tuple[Timex | None, Timex | None]]:
    """Pair mentions that overlap, each at most once. A miss or a false hit is paired with None."""
    # An empty timex has no extent of its own, so it is paired by its order among the empty ones.
    yield from zip_longest([one for one in gold if not one.text], [one for one in found if not one.text])
    gold, found = [one for one in gold if one.text], [one for one in found if one.text]
    position = 0
    for wanted in gold:
        while position < len(found) and found[position].end <= wanted.start:
            yield None, found[position]
            position += 1
        if position < len(found) and _overlap(wanted, found[position]):
            yield wanted, found[position]
            position += 1
        else:
            yield wanted, None
    yield from ((None, timex) for timex in found[position:])


def score_document(gold: Sequence[Timex], found: Sequence[Timex]) -> dict[str, Tally]:
    """A gold mention with no type or no value is left out of that score, as is its match."""
    pairs = list(align(gold, found))

    def tally(right: Iterable[bool], counted: list[tuple[Timex | None, Timex | None]]) -> Tally:
        return Tally(sum(right), sum(b is not None for _, b in counted), sum(a is not None for a, _ in counted))

    scores = {
        "strict": tally((_extent(a) == _extent(b) or not a.text for a, b in pairs if a and b), pairs),
        "relaxed": tally((True for a, b in pairs if a and b), pairs),
    }
    for name in ("type", "value"):
        counted = [(a, b) for a, b in pairs if a is None or getattr(a, name) is not None]
        scores[name] = tally((getattr(a, name) == getattr(b, name) for a, b in counted if a and b), counted)
    return scores


def without_unasked(documents: list[Pair]) -> list[Pair]:
    """Empty timexes count only against a corpus that has some."""
    if any(not timex.text for gold, _ in documents for timex in gold):
        return documents
    return [(gold, [timex for timex in found if timex.text]) for gold, found in documents]


def score(documents: Iterable[Pair]) -> dict[str, Tally]:
    """Each of MEASURES, over pairs of a document's gold and found timexes."""
    totals = dict.fromkeys(MEASURES, Tally())
    for gold, found in without_unasked(list(documents)):
        for name, tally in score_document(gold, found).items():
            totals[name] += tally
    return totals
