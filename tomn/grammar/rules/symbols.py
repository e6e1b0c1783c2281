"""The parts of phrases that are no time by themselves, and the tokens that they are read from."""

from typing import NamedTuple

from tomn.grammar.table import reads
from tomn.time.cell import UNITS, Grain


class Number(NamedTuple):
    """A whole number. `digits` is how many it was written with, or 0 if in words."""

    value: int
    digits: int = 0


class Amount(NamedTuple):
    """How many of a unit: "2.5", "a", or None for "several"."""

    value: float | None
    mod: str = ""


class Ordinal(NamedTuple):
    """ "Third" is 3, and "last" is -1."""

    value: int
    in_digits: bool = False


class Month(NamedTuple):
    value: int


class Unit(NamedTuple):
    """A fortnight is two of the grain WEEK."""

    grain: Grain
    size: int = 1
    plural: bool = False


class Bound(NamedTuple):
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
