"""Puts the stages together: from a tagged document to its events, their relations and their order."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import pairwise

import numpy as np

from tomn.document import RELATIONS, Document, Event, Placement, Relation, Timex
from tomn.errors import DataError
from tomn.events.graph import Graph
from tomn.events.order import ALWAYS, Order, Span
from tomn.events.passage import Passage
from tomn.events.scorer import Reading, Scorer, Times, times_of
from tomn.time.moments import wall_second
from tomn.time.reading import read_cell

LONGEST_STORY = 5_000_000  # characters
_LEAST_FOR_EVENT = 0.5


def check_length(text: str) -> None:
    if len(text) > LONGEST_STORY:
        raise DataError(
            f"the text has {len(text):,} characters, and a timeline's limit is {LONGEST_STORY:,}. Split it."
        )


def ordered(document: Document, scorer: Scorer) -> Document:
    """Events that the document already has are used as they are."""
    passage = Passage(document.text)
    if not passage.words:
        return replace(document, events=(), relations=(), timeline=())
    times = times_of(document, passage)
    reading = scorer.read(passage, times)
    given = _found(passage, times, reading) if document.events is None else document.events
    events = sorted(given, key=lambda event: event.start)
    heads = [passage.words_in(event.start, event.end).start for event in events]
    asked, near = passage.pairs(heads), passage.links(heads, times.words)
    pairs = dict(zip(asked, reading.relations(heads, asked) if asked else (), strict=True))
    links = dict(zip(near, reading.links(heads, near).tolist() if near else (), strict=True))
    spans, moments = _scale(times.timexes)
    graph = Graph(passage.groups(heads), pairs, links, spans)
    relations = [
        Relation(
            events[a].eid, events[b].eid, graph.labels[a, b], round(float(own[RELATIONS.index(graph.labels[a, b])]), 3)
        )
        for (a, b), own in pairs.items()
    ]
    relations += [
        Relation(event.eid, times.timexes[time].tid, "equal", round(links[number, time], 3))
        for number, event in enumerate(events)
        for time in graph.times[number]
    ]
    order = Order({number: graph.own_span(number) for number in range(len(events))}, graph.labels)

    def placement(number: int) -> Placement:
        event, (start, end) = events[number], order.bounds(number)
        own = [time for time in graph.times[number] if times.timexes[time].type in ("DATE", "TIME")]
        finest = min(own, key=lambda time: (spans[time] or ALWAYS)[1] - (spans[time] or ALWAYS)[0], default=None)
        tid, value = (None, None) if finest is None else (times.timexes[finest].tid, times.timexes[finest].value)
        return Placement(event.eid, event.text, tid, value, moments.get(start), moments.get(end))

    relations += _between_times(times.timexes, spans)
    return replace(
        document, events=tuple(given), relations=tuple(relations), timeline=tuple(map(placement, order.sequence()))
    )


def _found(passage: Passage, times: Times, reading: Reading) -> list[Event]:
    in_times = {word for words in times.words for word in words}
    words = (word for word in np.flatnonzero(reading.events() > _LEAST_FOR_EVENT).tolist() if word not in in_times)
    spans = ((passage.starts[word], passage.ends[word]) for word in words)
    return [Event(f"e{number}", start, end, passage.text[start:end]) for number, (start, end) in enumerate(spans, 1)]


def _scale(timexes: Sequence[Timex]) -> tuple[list[Span | None], dict[float, datetime]]:
    """Each timex in seconds, and the way back. A time with no zone is read in the first that the text names."""
    zones = [one.interval.start.tzinfo for one in timexes if one.interval and one.interval.start]
    zone, moments = next(filter(None, zones), None), dict[float, datetime]()

    def second_of(moment: datetime) -> float:
        moment = moment.replace(tzinfo=moment.tzinfo or zone)
        second = wall_second(moment) - (moment.utcoffset() or timedelta()).total_seconds()
        moments[second] = moment
        return second

    def span_of(timex: Timex) -> Span | None:
        if timex.interval and timex.interval.start and timex.interval.end:
            start, end = second_of(timex.interval.start), second_of(timex.interval.end)
            return (start, end) if start < end else None
        # No datetime holds a year BC, so such a date has no interval.
        named = read_cell(timex.value) if timex.value and timex.value.startswith("BC") else None
        return named and (named[0].start(), named[0].end())

    return list(map(span_of, timexes)), moments


def _between_times(timexes: Sequence[Timex], spans: Sequence[Span | None]) -> Iterator[Relation]:
    """Each time with the next that is the same, or else with the first that follows it. The values give the rest."""
    placed = sorted((span, number) for number, span in enumerate(spans) if span)
    starts = [span[0] for span, _ in placed]
    for (span, number), (next_span, next_number) in pairwise(placed):
        if span == next_span:
            yield Relation(timexes[number].tid, timexes[next_number].tid, "equal", 1.0)
        elif (later := bisect_left(starts, span[1])) < len(placed):
            yield Relation(timexes[number].tid, timexes[placed[later][1]].tid, "before", 1.0)
