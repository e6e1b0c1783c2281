"""From a graph with no cycle to each event's bounds, and to one order of all the events."""

from collections.abc import Iterable, Mapping, Sequence
from graphlib import TopologicalSorter
from heapq import heappop, heappush
from math import inf

from tomn.events.passage import Pair

Span = tuple[float, float]  # half-open, on any one scale of time
ALWAYS: Span = (-inf, inf)


def shared(spans: Iterable[Span]) -> Span:
    starts, ends = zip(ALWAYS, *spans, strict=True)
    return max(starts), min(ends)


class Order:
    """`labels` must be transitive, so that equal events are all paired. A class of them goes by its first."""

    def __init__(self, own: Mapping[int, Span], labels: Mapping[Pair, str]) -> None:
        self._head = {event: event for event in own}
        for (first, second), label in sorted(labels.items()):
            if label == "equal":
                self._head[second] = self._head[first]
        self._members: dict[int, list[int]] = {}
        for event in sorted(own):
            self._members.setdefault(self._head[event], []).append(event)
        self._earlier: dict[int, set[int]] = {head: set() for head in self._members}
        for pair, label in labels.items():
            if label in ("before", "after"):
                earlier, later = pair if label == "before" else pair[::-1]
                self._earlier[self._head[later]].add(self._head[earlier])
        spans = {head: shared(own[event] for event in members) for head, members in self._members.items()}
        self._starts, self._ends = ({head: span[side] for head, span in spans.items()} for side in (0, 1))
        heads = list(TopologicalSorter(self._earlier).static_order())
        for head in heads:
            self._starts[head] = max(self._starts[one] for one in (head, *self._earlier[head]))
        for head in reversed(heads):
            for one in self._earlier[head]:
                self._ends[one] = min(self._ends[one], self._ends[head])

    def bounds(self, event: int) -> Span:
        """What its own times and those of the events before and after it leave."""
        return self._starts[self._head[event]], self._ends[self._head[event]]

    def sequence(self) -> list[int]:
        """Where the graph and the dates leave it open, an event stays behind the one before it in the text."""
        presumed = dict(zip(self._members, _presumed([self.bounds(head) for head in self._members]), strict=True))
        sorter, events = TopologicalSorter(self._earlier), []
        ready: list[tuple[float, int]] = []
        sorter.prepare()
        while sorter.is_active():
            for head in sorter.get_ready():
                heappush(ready, (presumed[head], head))
            head = heappop(ready)[1]
            events += self._members[head]
            sorter.done(head)
        return events


def _presumed(spans: Sequence[Span]) -> list[float]:
    """A moment within each span: that of the span before, if it fits."""
    moment = next((start for start, _ in spans if start > -inf), -inf)
    moments = []
    for start, end in spans:
        if not start <= moment < end:
            moment = start if start > -inf else end - 0.5
        moments.append(moment)
    return moments
