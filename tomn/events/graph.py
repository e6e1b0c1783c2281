"""Choose the labels of all pairs together, so that they contradict neither each other nor the dates.

Pairs join only neighbouring sentences, so every cycle has a chord: where each triangle is transitive, there is no
cycle at all. For the same reason a piece needs to know of those before it only the sentence that they share.
"""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, permutations

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import csr_matrix

from tomn.document import RELATIONS
from tomn.events.order import ALWAYS, Order, Span, shared
from tomn.events.passage import Pair
from tomn.events.scorer import Floats

# A label is worth giving from this probability on, which is half the F1 that can be expected. Else a pair is vague.
LEAST_FOR_LABEL = 0.38
LEAST_FOR_LINK = 0.5
_LINK_WEIGHT = 30.0  # against one pair: a date in the text outweighs the guesses at an event's pairs
_PIECE = 60  # pairs, but whole sentences
_BEFORE, _AFTER, _EQUAL = range(3)

Row = tuple[list[tuple[int, float]], float]  # the sum of its variables, each times a factor, is at most a limit


class Graph:
    """`groups` has the sentence of each event, and `spans` the place of each time, if it has one."""

    def __init__(
        self,
        groups: Sequence[int],
        pairs: Mapping[Pair, Floats],
        links: Mapping[Pair, float],
        spans: Sequence[Span | None],
    ) -> None:
        self.labels: dict[Pair, str] = {}
        self.times: list[list[int]] = [[] for _ in groups]  # of each event
        self._groups, self._pairs, self._links, self._spans = groups, pairs, links, spans
        self._bounds = dict.fromkeys(range(len(groups)), ALWAYS)
        for (event, time), chance in links.items():
            if chance > LEAST_FOR_LINK:
                self.times[event].append(time)
        for events, first_new in self._pieces():
            self._choose(events, first_new)

    def own_span(self, event: int) -> Span:
        return shared(self._spans[time] or ALWAYS for time in self.times[event])

    def _pieces(self) -> Iterator[tuple[range, int]]:
        """The events of each, and the first that was in no piece before."""
        groups, start, first_new, size = self._groups, 0, 0, 0
        for event, group in enumerate(groups):
            size += event - bisect_left(groups, group - 1)
            if event + 1 == len(groups) or (groups[event + 1] != group and size >= _PIECE):
                yield range(start, event + 1), first_new
                start, first_new, size = bisect_left(groups, group), event + 1, 0

    def _choose(self, events: range, first_new: int) -> None:
        pairs = [
            (a, b) for b in events for a in range(max(events.start, bisect_left(self._groups, self._groups[b] - 1)), b)
        ]
        dated = [(event, time, span) for event in events for time in self.times[event] if (span := self._spans[time])]
        program = _Program(events, pairs, dated, self._bounds)
        gains = np.array([self._pairs[pair][:3] - LEAST_FOR_LABEL for pair in pairs]).reshape(-1, 3)
        link_gains = [_LINK_WEIGHT * (self._links[event, time] - LEAST_FOR_LINK) for event, time, _ in dated]
        settled = [float(self.labels.get(pair) == label) for pair in pairs for label in RELATIONS[:3]]
        settled += [float(event < first_new) for event, *_ in dated]
        is_free = [b >= first_new for _, b in pairs for _ in range(3)] + [event >= first_new for event, *_ in dated]
        chosen = program.solve(np.concatenate([gains.ravel(), link_gains]), np.array(settled), np.array(is_free, bool))
        for pair, own in zip(pairs, chosen[: 3 * len(pairs)].reshape(-1, 3), strict=True):
            self.labels[pair] = RELATIONS[own.argmax()] if own.any() else "vague"
        for (event, time, _), is_kept in zip(dated, chosen[3 * len(pairs) :], strict=True):
            if not is_kept:
                self.times[event].remove(time)
        own_spans = {event: shared([self._bounds[event], self.own_span(event)]) for event in events}
        order = Order(own_spans, {pair: self.labels[pair] for pair in pairs})
        self._bounds |= {event: order.bounds(event) for event in events}


class _Program:
    """Each variable is 0 or 1: before, after and equal for each pair, each link to a date, and each event's side of
    each divide. A divide is a moment that has one date wholly before it and another at it.
    """

    def __init__(
        self, events: range, pairs: list[Pair], dated: list[tuple[int, int, Span]], bounds: Mapping[int, Span]
    ) -> None:
        self._events = events
        self._first = {pair: 3 * number for number, pair in enumerate(pairs)}
        self._links = [(link, event, span) for link, (event, _, span) in enumerate(dated, 3 * len(pairs))]
        self._choices = 3 * len(pairs) + len(dated)
        spans = [*(bounds[event] for event in events), *(span for *_, span in dated)]
        starts = sorted({start for start, _ in spans})
        self._divides = sorted({starts[bisect_left(starts, end)] for _, end in spans if end <= starts[-1]})
        self._is_past = [bounds[event][0] >= divide for divide in self._divides for event in events]
        self._may_be_past = [bounds[event][1] > divide for divide in self._divides for event in events]

    def solve(self, gains: Floats, settled: Floats, is_free: Floats) -> Floats:
        """`settled`, with no new label and no new link, is always allowed. It stands if the search finds nothing."""
        rows = [*self._transitivity(), *self._dates()]
        if not rows or not is_free.any():
            return np.where(is_free, gains > 0, settled)
        variables, factors = zip(*(term for terms, _ in rows for term in terms), strict=True)
        pointers = np.cumsum([0, *(len(terms) for terms, _ in rows)])
        matrix = csr_matrix((factors, variables, pointers), (len(rows), self._choices + len(self._is_past)))
        constraints = LinearConstraint(matrix, ub=[limit for _, limit in rows])
        least, most = np.append(settled, self._is_past), np.append(np.where(is_free, 1, settled), self._may_be_past)
        best = _whole_solution(np.pad(-gains, (0, len(self._is_past))), least, most, constraints, self._choices)
        return settled if best is None else best

    def _before(self, one: int, other: int) -> int:
        return self._first[one, other] + _BEFORE if one < other else self._first[other, one] + _AFTER

    def _no_later(self, one: int, other: int, factor: float) -> list[tuple[int, float]]:
        return [(self._before(one, other), factor), (self._first[min(one, other), max(one, other)] + _EQUAL, factor)]

    def _transitivity(self) -> Iterator[Row]:
        for (a, c), first in self._first.items():
            yield [(first + label, 1) for label in range(3)], 1
            for b in range(a + 1, c):
                for x, y, z in permutations((a, b, c)):
                    yield self._no_later(x, y, 1) + self._no_later(y, z, 1) + self._no_later(x, z, -1), 1

    def _dates(self) -> Iterator[Row]:
        for both in combinations(self._links, 2):
            (link, one, span), (later_link, other, later) = sorted(both, key=lambda entry: entry[2])
            if span[1] <= later[0] and (min(one, other), max(one, other)) in self._first:
                yield [(link, 1), (later_link, 1), (self._before(one, other), -1)], 1
        for number, divide in enumerate(self._divides):
            past = self._choices + number * len(self._events) - self._events.start
            for link, event, (start, end) in self._links:
                if start >= divide:
                    yield [(link, 1), (past + event, -1)], 0
                elif end <= divide:
                    yield [(link, 1), (past + event, 1)], 1
            for a, b in self._first:
                for one, other in ((a, b), (b, a)):
                    yield [(past + one, 1), (past + other, -1), *self._no_later(one, other, 1)], 1


def _whole_solution(
    costs: Floats, least: Floats, most: Floats, constraints: LinearConstraint, choices: int
) -> Floats | None:
    """With fractions allowed, the best answer is nearly always whole all the same. If not, round one, and solve again.

    HiGHS's own search for whole answers can take half a minute on one odd piece, and prints to standard output.
    """
    rounded = None
    while True:
        best = milp(costs, bounds=Bounds(least, most), constraints=constraints).x
        if best is None and rounded is None:
            return None
        if best is None:
            least[rounded] = most[rounded] = 0
            rounded = None
            continue
        chosen = best[:choices]
        fractions = np.flatnonzero(np.abs(chosen - chosen.round()) > 1e-6)
        if not len(fractions):
            return np.asarray(chosen.round())
        rounded = max(fractions, key=lambda variable: (round(chosen[variable], 4), -costs[variable]))
        least[rounded] = 1
