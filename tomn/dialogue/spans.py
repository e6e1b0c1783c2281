"""Between a label for each word and the runs of words that fill concepts."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from tomn.dialogue.semantics import Path

OUTSIDE: Final = "O"
BOUNDARY: Final = "(start)"  # labels the first word of each segment but the first; no speech act has this name


class Span(NamedTuple):
    """The words from `first` up to, not including, `last`, and the path that they fill."""

    first: int
    last: int
    path: Path


def label_of(path: Path, is_first: bool) -> str:
    return " ".join(["B" if is_first else "I", *path])


def path_of(label: str) -> Path:
    return tuple(label.split()[1:])


def labels_of(spans: Sequence[Span], length: int) -> list[str]:
    labels = [OUTSIDE] * length
    for span in spans:
        for position in range(span.first, span.last):
            labels[position] = label_of(span.path, position == span.first)
    return labels


def spans_of(labels: Sequence[str]) -> list[Span]:
    spans: list[Span] = []
    for position, label in enumerate(labels):
        if label == OUTSIDE:
            continue
        path = path_of(label)
        if label[0] == "I" and spans and spans[-1].last == position and spans[-1].path[-1] == path[-1]:
            spans[-1] = spans[-1]._replace(last=position + 1)
        else:
            spans.append(Span(position, position + 1, path))
    return spans
