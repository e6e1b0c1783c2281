"""What both event models are: something that reads a passage, and then answers questions about it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from tomn.document import Document, Timex
from tomn.events.passage import Pair, Passage
from tomn.time.moments import moment_at, read_reference_time
from tomn.time.reading import to_interval

Floats = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class Times:
    """The timexes of a passage that have words, the words of each, and when the text was written."""

    timexes: Sequence[Timex]
    words: Sequence[range]
    written: datetime | None


def times_of(document: Document, passage: Passage) -> Times:
    """A labelled timex has only a value, and gets its interval here."""
    timexes = [
        timex if timex.interval else replace(timex, interval=to_interval(timex.value))
        for timex in document.timexes or ()
        if timex.text.strip() and passage.words
    ]
    given = document.reference_time
    written = None if given is None else moment_at(read_reference_time(given, None)[0].start(), None)
    return Times(timexes, [passage.words_in(timex.start, timex.end) for timex in timexes], written)


class Reading(Protocol):
    """`heads` are the words of the events, and a `Pair` holds places in them or in the times."""

    def events(self) -> Floats:
        """For each word, the probability that it is an event."""

    def relations(self, heads: Sequence[int], pairs: Sequence[Pair]) -> Floats:
        """For each pair, the probability of each of `RELATIONS`."""

    def links(self, heads: Sequence[int], links: Sequence[Pair]) -> Floats:
        """For each event and time, the probability that the one happens at the other."""


class Scorer(Protocol):
    def read(self, passage: Passage, times: Times) -> Reading: ...
