"""What a phrase means before any context is known. Meanings are frozen, so parses can be cached.

A `Time` is an origin and the steps that lead from it to a cell. "Friday night" starts at a week
that is still open, takes its fifth day, and takes that day's night.
"""

from typing import ClassVar, Final, TypeAlias, final

from mypy_extensions import mypyc_attr

from tomn.grammar.value import Value
from tomn.time.cell import Cell, Grain


@final
@mypyc_attr(acyclic=True)
class Anchor(Value):
    """A time that only the context can supply."""

    FIELDS: ClassVar[tuple[str, ...]] = ("name",)

    def __init__(self, name: str) -> None:
        self.name: Final = name


NOW: Final = Anchor("now")  # the reference time: "yesterday"
THEN: Final = Anchor("then")  # an earlier mention: "the next day"
HERE: Final = Anchor("here")  # whichever of the two the text is about: "the end of the year"


@final
@mypyc_attr(acyclic=True)
class Open(Value):
    """Some cell of this grain near the anchor: "March" leaves the year open."""

    FIELDS: ClassVar[tuple[str, ...]] = ("grain",)

    def __init__(self, grain: Grain) -> None:
        self.grain: Final = grain


@final
@mypyc_attr(acyclic=True)
class Nth(Value):
    """The nth cell of a finer grain, counted from 1, or from the end if negative."""

    FIELDS: ClassVar[tuple[str, ...]] = ("grain", "n")

    def __init__(self, grain: Grain, n: int) -> None:
        self.grain: Final = grain
        self.n: Final = n


@final
@mypyc_attr(acyclic=True)
class NthWeekday(Value):
    """ "The 2nd Friday of" is NthWeekday(5, 2)."""

    FIELDS: ClassVar[tuple[str, ...]] = ("weekday", "n")

    def __init__(self, weekday: int, n: int) -> None:
        self.weekday: Final = weekday
        self.n: Final = n


@final
@mypyc_attr(acyclic=True)
class At(Value):
    """A clock time, in seconds from the start of a day. The small hours of its night are past 24:00."""

    FIELDS: ClassVar[tuple[str, ...]] = ("grain", "second")

    def __init__(self, grain: Grain, second: int) -> None:
        self.grain: Final = grain
        self.second: Final = second


@final
@mypyc_attr(acyclic=True)
class Easter(Value):
    """Easter Sunday of a year."""

    FIELDS: ClassVar[tuple[str, ...]] = ("orthodox",)

    def __init__(self, orthodox: bool = False) -> None:
        self.orthodox: Final = orthodox


@final
@mypyc_attr(acyclic=True)
class Holiday(Value):
    """The first day of a holiday in a year, by the name that it has in a region's calendar."""

    FIELDS: ClassVar[tuple[str, ...]] = ("region", "name")

    def __init__(self, region: str, name: str) -> None:
        self.region: Final = region
        self.name: Final = name


@final
@mypyc_attr(acyclic=True)
class Workdays(Value):
    """So many business days on."""

    FIELDS: ClassVar[tuple[str, ...]] = ("steps",)

    def __init__(self, steps: int) -> None:
        self.steps: Final = steps


@final
@mypyc_attr(acyclic=True)
class Shift(Value):
    """The enclosing cell of a grain, then so many on: "last year" is Shift(YEAR, -1)."""

    FIELDS: ClassVar[tuple[str, ...]] = ("grain", "steps")

    def __init__(self, grain: Grain, steps: int) -> None:
        self.grain: Final = grain
        self.steps: Final = steps


@final
@mypyc_attr(acyclic=True)
class Move(Value):
    """So many units on, at the same grain: "a week from Friday" is Move(WEEK, 1), and is a day.

    One that `defines` a name is no distance in the text: Good Friday is two days before Easter.
    """

    FIELDS: ClassVar[tuple[str, ...]] = ("unit", "steps", "defines")

    def __init__(self, unit: Grain, steps: int, defines: bool = False) -> None:
        self.unit: Final = unit
        self.steps: Final = steps
        self.defines: Final = defines


@final
@mypyc_attr(acyclic=True)
class Seek(Value):
    """The nearest occurrence of a pattern wholly before (-1) or after (1): "last Friday"."""

    FIELDS: ClassVar[tuple[str, ...]] = ("pattern", "direction")

    def __init__(self, pattern: "Time", direction: int) -> None:
        self.pattern: Final = pattern
        self.direction: Final = direction


Step: TypeAlias = Nth | NthWeekday | At | Easter | Holiday | Workdays | Shift | Move | Seek


@final
@mypyc_attr(acyclic=True)
class Time(Value):
    """A date or a clock time. `grain` is None where it is whatever the anchor's is.

    `weekday` is one that the text states beside a date, from 1 for Monday. `sense` names this
    reading where a phrase has several, so that the ranker can weigh them. Its year is the `fiscal` one in "FY25".
    """

    FIELDS: ClassVar[tuple[str, ...]] = ("origin", "steps", "grain", "mod", "zone", "weekday", "sense", "fiscal")

    def __init__(
        self,
        origin: Cell | Open | Anchor,
        steps: tuple[Step, ...],
        grain: Grain | None,
        mod: str = "",
        zone: str = "",
        weekday: int = 0,
        sense: str = "",
        fiscal: bool = False,
    ) -> None:
        self.origin: Final = origin
        self.steps: Final = steps
        self.grain: Final = grain
        self.mod: Final = mod
        self.zone: Final = zone
        self.weekday: Final = weekday
        self.sense: Final = sense
        self.fiscal: Final = fiscal


@final
@mypyc_attr(acyclic=True)
class Duration(Value):
    """Amounts of units, largest first. The amount of "several weeks" is None.

    `side` is 1 in "the next three days" and -1 in "the past week". Only `business` days may count.
    """

    FIELDS: ClassVar[tuple[str, ...]] = ("parts", "mod", "sense", "side", "business")

    def __init__(
        self,
        parts: tuple[tuple[float | None, Grain], ...],
        mod: str = "",
        sense: str = "",
        side: int = 0,
        business: bool = False,
    ) -> None:
        self.parts: Final = parts
        self.mod: Final = mod
        self.sense: Final = sense
        self.side: Final = side
        self.business: Final = business


@final
@mypyc_attr(acyclic=True)
class Recurrence(Value):
    """A set of times: every occurrence of an open time, or one in every duration.

    An open time counts only once in every `interval`, and only on the `weekdays`, if there are any.
    """

    FIELDS: ClassVar[tuple[str, ...]] = ("every", "quant", "freq", "interval", "weekdays")

    def __init__(
        self, every: Time | Duration, quant: str = "", freq: str = "", interval: int = 1, weekdays: tuple[int, ...] = ()
    ) -> None:
        self.every: Final = every
        self.quant: Final = quant
        self.freq: Final = freq
        self.interval: Final = interval
        self.weekdays: Final = weekdays


@final
@mypyc_attr(acyclic=True)
class Vague(Value):
    """PAST_REF, PRESENT_REF, FUTURE_REF, PXX ("a while"), or "" where no value can state it ("Ramadan")."""

    FIELDS: ClassVar[tuple[str, ...]] = ("value", "sense")

    def __init__(self, value: str, sense: str = "") -> None:
        self.value: Final = value
        self.sense: Final = sense


Meaning: TypeAlias = Time | Duration | Recurrence | Vague
