"""The public values."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from typing import TYPE_CHECKING, Any, Final, TypeAlias

from tomn.time.interval import Interval

if TYPE_CHECKING:
    from dateutil.relativedelta import relativedelta

ReferenceTime: TypeAlias = str | date | datetime
MOST_CHARACTERS: Final = 50_000_000  # in one document
REVERSED: Final = {"before": "after", "after": "before", "equal": "equal", "vague": "vague"}
RELATIONS: Final = tuple(REVERSED)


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


def without_broken_links(timexes: Iterable[Timex]) -> list[Timex]:
    """What is left after a filter keeps its ids and values, but not a link to a timex that was left out."""
    kept = {timex.tid: timex for timex in timexes}

    def broken_links(timex: Timex) -> dict[str, Any]:
        links = {name: getattr(timex, name) for name in ("anchor_id", "begin_id", "end_id")}
        return {name: None for name, tid in links.items() if tid not in kept and tid != "t0"}

    return [replace(timex, **broken_links(timex)) for timex in kept.values()]


@dataclass(frozen=True, slots=True)
class When:
    """One answer for a whole phrase: "April 27th from 10:30 to 11:30". `start` and `end` are offsets.

    A time or a range has an `interval` and a `grain`, a length has a `duration`, and a time that recurs
    has an `rrule`. A phrase that names no real time, such as "February 30", has none of them.
    """

    text: str
    start: int
    end: int
    interval: Interval | None = None
    grain: str | None = None
    duration: "timedelta | relativedelta | None" = None
    rrule: str | None = None
    is_range: bool = False
    uncertain: bool = False
    timexes: tuple[Timex, ...] = field(default=(), repr=False)


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happens on the main line of a story, named by its verb. `start` and `end` are offsets."""

    eid: str
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Relation:
    """How the start of `source` lies to that of `target`: "before", "after", "equal" or "vague".

    Each is the id of an event or of a timex. An event is "equal" to a time at which it happens.
    """

    source: str
    target: str
    relation: str
    confidence: float | None = None


@dataclass(frozen=True, slots=True)
class Placement:
    """An event's place on a timeline. `tid` and `value` are those of the time at which it happens, if one is stated.

    It starts no sooner than `earliest` and before `latest`, where these are known.
    """

    eid: str
    text: str
    tid: str | None = None
    value: str | None = None
    earliest: datetime | None = None
    latest: datetime | None = None


@dataclass(frozen=True, slots=True)
class Document:
    """A text and what it says of itself, which wins over a tagger's settings.

    `timexes` is None until the text has been tagged or labelled. `source` is the file and line
    that it was read from, for messages. A document is `partly_labelled` if it may hold more times
    than its `timexes`, as a dialogue does in which only the slots are marked. The last three
    fields are None until its events have been given, labelled or found.
    """

    text: str
    id: str | int | None = None
    reference_time: ReferenceTime | None = None
    domain: str | None = None
    timezone: str | None = None
    date_order: str | None = None
    timexes: tuple[Timex, ...] | None = None
    source: str | None = None
    partly_labelled: bool = False
    events: tuple[Event, ...] | None = None
    relations: tuple[Relation, ...] | None = None
    timeline: tuple[Placement, ...] | None = None
