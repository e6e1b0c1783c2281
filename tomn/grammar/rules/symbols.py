"""The parts of phrases that are no time by themselves, and the tokens that they are read from."""

from dataclasses import dataclass

from tomn.grammar.table import reads
from tomn.time.cell import UNITS, Grain


@dataclass(frozen=True, slots=True)
class Number:
    """A whole number. `digits` is how many it was written with, or 0 if in words."""

    value: int
    digits: int = 0


@dataclass(frozen=True, slots=True)
class Amount:
    """How many of a unit: "2.5", "a", or None for "several"."""

    value: float | None
    mod: str = ""


@dataclass(frozen=True, slots=True)
class Ordinal:
    """ "Third" is 3, and "last" is -1."""

    value: int
    in_digits: bool = False


@dataclass(frozen=True, slots=True)
class Month:
    value: int


@dataclass(frozen=True, slots=True)
class Unit:
    """A fortnight is two of the grain WEEK."""

    grain: Grain
    count: int = 1
    plural: bool = False


@dataclass(frozen=True, slots=True)
class Bound:
    """ "About", "more than"."""

    mod: str


def unit_meant(meaning: str, plural: bool = False) -> Unit:
    count, _, name = meaning.rpartition(" ")
    return Unit(UNITS[name], int(count or 1), plural)


@reads("unit")
def unit(meaning: str, text: str) -> list[Unit]:
    return [unit_meant(meaning)]


@reads("unit plural")
def units(meaning: str, text: str) -> list[Unit]:
    return [unit_meant(meaning, plural=True)]


@reads("prefix bound")
def bound(meaning: str, text: str) -> list[Bound]:
    return [Bound(meaning)]
