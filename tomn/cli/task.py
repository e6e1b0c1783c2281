"""What `tomn tag` does to each record, and its count of how that went."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Protocol

from tomn.cli.console import counted, say
from tomn.document import Document, without_broken_links
from tomn.errors import DataError, MissingReferenceTimeWarning, SettingError
from tomn.formats.source import Record
from tomn.formats.writers import writer_of
from tomn.formats.writing import WriteOptions
from tomn.time.period import Period

_BATCH = 100_000  # characters
_LEAST = 200  # a document costs about as much as so many characters do, however short it is

# A document as it is written and whether it had a date, or why there is none.
Outcome = tuple[str, bool] | DataError


class Annotator(Protocol):
    def annotate_all(self, documents: list[Document], reference_time: str | None, /) -> list[Document]: ...


@dataclass(frozen=True)
class Task:
    """All that is done to a batch of records. It pickles, so that a worker can do it."""

    tagger: Annotator
    reference_time: str | None
    period: Period | None
    form: str
    writing: WriteOptions

    def __call__(self, records: list[Record]) -> list[Outcome]:
        documents = [record for record in records if not isinstance(record, DataError)]
        try:
            annotated = iter(self.tagger.annotate_all(documents, self.reference_time))
        except (SettingError, DataError) as error:
            if len(records) == 1:
                return [DataError(f"{documents[0].source}: {error}")]
            return [outcome for record in records for outcome in self([record])]
        return [record if isinstance(record, DataError) else self._written(next(annotated)) for record in records]

    def _written(self, document: Document) -> Outcome:
        if self.period is not None:
            kept = (one for one in document.timexes or () if self.period.holds(one.value, one.interval))
            document = replace(document, timexes=tuple(without_broken_links(kept)))
        return writer_of(self.form).render(document, self.writing), document.reference_time is not None

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        silence_warning()


def batches_of(records: Iterable[Record]) -> Iterator[list[Record]]:
    """Reading, tagging and writing each run faster on many records in a row."""
    batch, size = [], 0
    for record in records:
        batch.append(record)
        size += _LEAST + (len(record.text) if isinstance(record, Document) else 0)
        if size >= _BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def silence_warning() -> None:
    """The run's closing count says it better."""
    warnings.simplefilter("ignore", MissingReferenceTimeWarning)


class NothingTagged(Exception):
    """Every record was bad, and has been reported."""


class Tally:
    """Reports each bad record as it passes, and counts the others."""

    def __init__(self, report: Callable[[str], None] = say) -> None:
        self._report = report
        self.tagged = self.undated = self.bad = 0

    def rendered(self, outcomes: Iterable[Outcome]) -> Iterator[str]:
        for outcome in outcomes:
            if isinstance(outcome, DataError):
                self.bad += 1
                self._report(str(outcome))
            else:
                self.tagged += 1
                self.undated += not outcome[1]
                yield outcome[0]
        if self.bad and not self.tagged:
            raise NothingTagged  # an earlier output is not replaced by an empty one

    def close(self) -> None:
        if self.undated:
            say(
                f"{self.undated:,} of {counted(self.tagged, 'document')} had no date, so values may hold X. "
                "See --reference-time, --time-column and --date-order."
            )
        if self.bad:
            raise DataError(f"tagged {counted(self.tagged, 'document')}, and skipped {self.bad:,} named above.")
