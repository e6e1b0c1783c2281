"""What a system found in each gold document, and everything that is read off that."""

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tomn.document import Document, Timex
from tomn.errors import DataError, MissingReferenceTimeWarning, SettingError
from tomn.evaluation.scores import Tally, align, score
from tomn.recognizer.model import Model
from tomn.tagger import Tagger

Outcome = tuple[Document, list[Timex]]


def outcomes_of(model: Model, documents: Iterable[Document], min_confidence: float = 0.0) -> list[Outcome]:
    tagger = Tagger(model=model, min_confidence=min_confidence)
    outcomes = []
    with warnings.catch_warnings(action="ignore", category=MissingReferenceTimeWarning):
        for document in documents:
            try:
                outcomes.append((document, next(tagger.pipe([document]))))
            except SettingError as error:
                raise DataError(f"{document.source}: {error}") from None
    return outcomes


def totals(outcomes: Iterable[Outcome]) -> dict[str, Tally]:
    return score((document.timexes or (), found) for document, found in outcomes)


@dataclass(frozen=True, slots=True)
class Mistake:
    """`kind` is "miss", "false hit", "wrong extent" or "wrong value"."""

    kind: str
    document: Document
    gold: Timex | None
    found: Timex | None


def mistakes(outcomes: Iterable[Outcome]) -> Iterator[Mistake]:
    """A mention can have both a wrong extent and a wrong value. Output with no value at all has no wrong ones."""
    outcomes = list(outcomes)
    has_values = any(timex.value for _, found in outcomes for timex in found)
    for document, timexes in outcomes:
        for gold, found in align(document.timexes or (), timexes):
            if gold is None or found is None:
                yield Mistake("miss" if gold else "false hit", document, gold, found)
                continue
            if (gold.start, gold.end) != (found.start, found.end):
                yield Mistake("wrong extent", document, gold, found)
            if has_values and gold.value is not None and gold.value != found.value:
                yield Mistake("wrong value", document, gold, found)
