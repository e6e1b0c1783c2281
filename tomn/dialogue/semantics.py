"""Trees of concepts, such as DEPARTURE(TIME, TO(STATION)), read and written."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Final, TypeAlias

from tomn.errors import DataError

NIL: Final = "NIL"
NAME: Final = re.compile(r"[^\s(),]+")
_PIECE: Final = re.compile(rf"{NAME.pattern}|[(),]")
_DEEPEST: Final = 20

Path: TypeAlias = tuple[str, ...]  # the concepts from some node down to a leaf


@dataclass(frozen=True, slots=True)
class Concept:
    """`column` is where its name stands in the text that it was read from, counted from 1."""

    name: str
    children: tuple["Concept", ...] = ()
    column: int = field(default=0, compare=False)


@lru_cache(maxsize=1024)
def read_semantics(text: str) -> tuple[Concept, ...]:
    """The concepts at the top. NIL has none. An error starts with the column of the fault."""
    if text.strip() in (NIL, ""):
        return ()
    # The first is last, and "" ends the text.
    pieces = [("", len(text) + 1), *reversed([(piece[0], piece.start() + 1) for piece in _PIECE.finditer(text)])]
    return _read_list(pieces, 0)


def _read_list(pieces: list[tuple[str, int]], depth: int) -> tuple[Concept, ...]:
    concepts = []
    while True:
        name, column = pieces.pop()
        if not NAME.fullmatch(name):
            raise DataError(f"column {column}: expected a concept, found {_shown(name)}.")
        children: tuple[Concept, ...] = ()
        if pieces[-1][0] == "(":
            if depth == _DEEPEST:
                raise DataError(f"column {column}: the concepts are nested more than {_DEEPEST} deep.")
            pieces.pop()
            children = _read_list(pieces, depth + 1)
        concepts.append(Concept(name, children, column))
        mark, column = pieces.pop()
        if mark == (")" if depth else ""):
            return tuple(concepts)
        if mark != ",":
            wanted = "',' or ')'" if depth else "',' or the end"
            raise DataError(f"column {column}: expected {wanted}, found {_shown(mark)}.")


def _shown(piece: str) -> str:
    return repr(piece) if piece else "the end"


def write_semantics(concepts: Sequence[Concept]) -> str:
    written = (one.name + (f"({write_semantics(one.children)})" if one.children else "") for one in concepts)
    return ", ".join(written) or NIL


def paths_of(concepts: Sequence[Concept]) -> Iterator[Path]:
    """The path to each leaf, in order."""
    for concept in concepts:
        for path in paths_of(concept.children) if concept.children else [()]:
            yield (concept.name, *path)


def canonical(text: str) -> str:
    """One spelling for trees that differ only in spacing, or in the order of siblings."""

    def ordered(concepts: Sequence[Concept]) -> list[Concept]:
        return sorted((Concept(one.name, tuple(ordered(one.children))) for one in concepts), key=repr)

    return write_semantics(ordered(read_semantics(text)))
