"""What every writer is."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from tomn.document import Document


@dataclass(frozen=True, slots=True)
class WriteOptions:
    keep_text: bool = False
    scheme: str = "tomn"  # of CoNLL's labels


@dataclass(frozen=True, slots=True)
class Writer:
    """Documents are rendered one by one, so that workers can do it. `frame` makes one file of the results."""

    render: Callable[[Document, WriteOptions], str]
    frame: Callable[[Iterable[str]], Iterator[str]] = iter


def joined(head: str, separator: str, tail: str) -> Callable[[Iterable[str]], Iterator[str]]:
    def frame(parts: Iterable[str]) -> Iterator[str]:
        is_empty = True  # the head waits for a document, so that a run that fails at once writes nothing
        for part in parts:
            yield (head if is_empty else separator) + part
            is_empty = False
        yield head * is_empty + tail

    return frame
