"""What a phrase means before any context is known. Meanings are frozen, so parses can be cached.

A `Time` is an origin and the steps that lead from it to a cell. "Friday night" starts at a week
that is still open, takes its fifth day, and takes that day's night.
"""

from dataclasses import dataclass
from typing import Final, TypeAlias

from tomn.time.cell import Cell, Grain


@dataclass(frozen=True)
class Anchor:
    """A time that only the context can supply."""

    name: str


NOW: Final = Anchor("now")  # the reference time: "yesterday"
THEN: Final = Anchor("then")  # an earlier mention: "the next day"
HERE: Final = Anchor("here")  # whichever of the two the text is about: "the end of the year"


@dataclass(frozen=True)
class Open:
    """Some cell of this grain near the anchor: "March" leaves the year open."""

    grain: Grain


@dataclass(frozen=True)
class Nth:
    """The nth cell of a finer grain, counted from 1, or from the end if negative."""

    grain: Grain
    n: int


@dataclass(frozen=True)
class NthWeekday:
    """ "The 2nd Friday of" is NthWeekday(5, 2)."""

    weekday: int
    n: int


@dataclass(frozen=True)
class At:
    """A clock time, in seconds from the start of a day. The small hours of its night are past 24:00."""

    grain: Grain
    second: int


@dataclass(frozen=True)
class Easter:
    """Easter Sunday of a year."""

    orthodox: bool = False


@dataclass(frozen=True)
class Holiday:
    """The first day of a holiday in a year, by the name that it has in a region's calendar."""

    region: str
    name: str


@dataclass(frozen=True)
class Workdays:
    """So many business days on."""

    steps: int


@dataclass(frozen=True)
class Shift:
    """The enclosing cell of a grain, then so many on: "last year" is Shift(YEAR, -1)."""

    grain: Grain
    steps: int


@dataclass(frozen=True)
class Move:
    """So many units on, at the same grain: "a week from Friday" is Move(WEEK, 1), and is a day.

    One that `defines` a name is no distance in the text: Good Friday is two days before Easter.
    """

    unit: Grain
    steps: int
    defines: bool = False


@dataclass(frozen=True)
class Seek:
    """The nearest occurrence of a pattern wholly before (-1) or after (1): "last Friday"."""

    pattern: "Time"
    direction: int


Step: TypeAlias = Nth | NthWeekday | At | Easter | Holiday | Workdays | Shift | Move | Seek


@dataclass(frozen=True)
class Time:
    """A date or a clock time. `grain` is None where it is whatever the anchor's is.

    `weekday` is one that the text states beside a date, from 1 for Monday. `sense` names this
    reading where a phrase has several, so that the ranker can weigh them. Its year is the `fiscal` one in "FY25".
    """

    origin: Cell | Open | Anchor
    steps: tuple[Step, ...]
    grain: Grain | None
    mod: str = ""
    zone: str = ""
    weekday: int = 0
    sense: str = ""
    fiscal: bool = False


@dataclass(frozen=True)
class Duration:
    """Amounts of units, largest first. The amount of "several weeks" is None.

    `side` is 1 in "the next three days" and -1 in "the past week". Only `business` days may count.
    """

    parts: tuple[tuple[float | None, Grain], ...]
    mod: str = ""
    sense: str = ""
    side: int = 0
    business: bool = False


@dataclass(frozen=True)
class Recurrence:
    """A set of times: every occurrence of an open time, or one in every duration.

    An open time counts only once in every `interval`, and only on the `weekdays`, if there are any.
    """

    every: Time | Duration
    quant: str = ""
    freq: str = ""
    interval: int = 1
    weekdays: tuple[int, ...] = ()


@dataclass(frozen=True)
class Vague:
    """PAST_REF, PRESENT_REF, FUTURE_REF, PXX ("a while"), or "" where no value can state it ("Ramadan")."""

    value: str
    sense: str = ""


Meaning: TypeAlias = Time | Duration | Recurrence | Vague
