"""The public values."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import TypeAlias

from tomn.time.interval import Interval

ReferenceTime: TypeAlias = str | date | datetime


@dataclass(frozen=True, slots=True)
class Alternative:
    """A reading that a guess passed over."""

    value: str
    probability: float


@dataclass(frozen=True)
class Timex:
    """A time expression and what it means. Offsets count code points: `text == source[start:end]`."""

    tid: str
    start: int
    end: int
    text: str
    type: str | None = None
    value: str | None = None
    confidence: float | None = None
    grain: str | None = None
    interval: Interval | None = None
    mod: str | None = None
    quant: str | None = None
    freq: str | None = None
    anchor_id: str | None = None
    begin_id: str | None = None
    end_id: str | None = None
    uncertain: bool | None = None
    rrule: str | None = None
    alternatives: tuple[Alternative, ...] | None = None


@dataclass(frozen=True, slots=True)
class Document:
    """A text and what it says of itself, which wins over a tagger's settings.

    `timexes` is None until the text has been tagged or labelled. `source` is the file and line
    that it was read from, for messages.
    """

    text: str
    id: str | int | None = None
    reference_time: ReferenceTime | None = None
    domain: str | None = None
    timezone: str | None = None
    date_order: str | None = None
    timexes: tuple[Timex, ...] | None = None
    source: str | None = None
