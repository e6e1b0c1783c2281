"""What a system found in each gold document, and everything that is read off that."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from tomn.document import Document, Timex
from tomn.errors import DataError, MissingReferenceTimeWarning, SettingError
from tomn.evaluation.scores import Tally, align, score, without_unasked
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
    return comparable(outcomes)


def comparable(outcomes: list[Outcome]) -> list[Outcome]:
    """Leave out what the gold cannot judge: empty timexes if it has none, and all but the slots of a dialogue."""
    pairs = without_unasked([(document.timexes or (), found) for document, found in outcomes])
    return [
        (document, _on_slots(gold, found) if document.partly_labelled else list(found))
        for (document, _), (gold, found) in zip(outcomes, pairs, strict=True)
    ]


def _on_slots(gold: Sequence[Timex], found: Sequence[Timex]) -> list[Timex]:
    """Each slot is set beside the timex that it overlaps. "March 5th 3 pm" answers for a date and for a time."""
    answers = []
    for slot in gold:
        timex = next((one for one in found if one.start < slot.end and slot.start < one.end), None)
        if timex is not None:
            day, _, clock = (timex.value or "").partition("T")
            is_clock = (slot.value or "").startswith("T")
            value = "T" + clock if is_clock else day
            value = slot.value or "" if {value, slot.value} == {"T00:00", "T24:00"} else value  # SGD writes both
            start, end = (
                (slot.start, slot.end)
                if sum(timex.start <= one.start < timex.end for one in gold) > 1
                else (timex.start, timex.end)
            )
            answers.append(replace(timex, start=start, end=end, value=value or None))
    return answers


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
            if gold.text and (gold.start, gold.end) != (found.start, found.end):
                yield Mistake("wrong extent", document, gold, found)
            if has_values and gold.value is not None and gold.value != found.value:
                yield Mistake("wrong value", document, gold, found)
