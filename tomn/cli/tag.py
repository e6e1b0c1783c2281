"""tomn tag"""

import sys
import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from tomn.cli.console import counted, say
from tomn.cli.inputs import STANDARD_INPUT, files_of, is_live, records_of, refuse_own_output
from tomn.cli.tagging import add_tagger, tagger_of
from tomn.document import Document, without_broken_links
from tomn.errors import DataError, MissingReferenceTimeWarning, SettingError
from tomn.formats.files import READERS
from tomn.formats.source import ReadOptions, Record
from tomn.formats.writers import WRITERS, output_format, write_rendered, writer_of
from tomn.formats.writing import WriteOptions
from tomn.recognizer.schemes import SCHEMES
from tomn.tagger import Tagger
from tomn.time.period import Period

_MOST_JOBS = 256


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", type=Path, metavar="FILE|FOLDER", help="with none, or with -, standard input is read")
    add("--text", help="tag this text")
    add_tagger(parser)
    add("--jobs", type=int, default=1, metavar="N", help="tag in so many processes; the order is kept")
    add = parser.add_argument_group("input").add_argument
    add("--input-format", choices=READERS, help="by default the extension's, else text")
    add("--text-column", metavar="NAME", help="a table's column, or a JSON key, that holds the text")
    add("--time-column", metavar="NAME", help="the one that says when it was written")
    add("--id-column", metavar="NAME", help="the one that names it")
    add = parser.add_argument_group("output").add_argument
    add("--during", metavar="PERIOD", help="keep the mentions in a period: 2024-W11 or 2024-03-01/2024-04-15")
    add("--min-confidence", type=float, default=0.0, metavar="P", help="leave out mentions whose confidence is lower")
    add("--format", choices=WRITERS, help="by default that of the extension of -o, else table")
    add("--scheme", choices=SCHEMES, default="tomn", help="the labels of CoNLL output")
    add(
        "--keep-text", action="store_true", help="keep each text and its settings, so that the output can be trained on"
    )
    add("-o", "--output", type=Path, metavar="FILE", help="write here, not to standard output")


# A document as it is written and whether it had a date, or why there is none.
Outcome = tuple[str, bool] | DataError


@dataclass(frozen=True)
class Task:
    """All that is done to one record. It pickles, so that a worker can do it."""

    tagger: Tagger
    reference_time: str | None
    period: Period | None
    form: str
    writing: WriteOptions

    def __call__(self, record: Record) -> Outcome:
        if isinstance(record, DataError):
            return record
        try:
            document = self.tagger.annotate(record, self.reference_time)
        except (SettingError, DataError) as error:
            return DataError(f"{record.source}: {error}")
        if self.period is not None:
            kept = (one for one in document.timexes or () if self.period.holds(one.value, one.interval))
            document = replace(document, timexes=tuple(without_broken_links(kept)))
        return writer_of(self.form).render(document, self.writing), document.reference_time is not None

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        _silence_warning()


def _silence_warning() -> None:
    """The run's closing count says it better."""
    warnings.simplefilter("ignore", MissingReferenceTimeWarning)


class Tally:
    """Reports each bad record as it passes, and counts the others."""

    def __init__(self) -> None:
        self.tagged = self.undated = self.bad = 0

    def rendered(self, outcomes: Iterable[Outcome]) -> Iterator[str]:
        for outcome in outcomes:
            if isinstance(outcome, DataError):
                self.bad += 1
                say(str(outcome))
            else:
                self.tagged += 1
                self.undated += not outcome[1]
                yield outcome[0]
        if self.bad and not self.tagged:
            raise SystemExit(1)  # an earlier output is not replaced by an empty one

    def close(self) -> None:
        if self.undated:
            say(
                f"{self.undated:,} of {counted(self.tagged, 'document')} had no date, so values may hold X. "
                "Give one with --reference-time 2024-03-13, or --time-column."
            )
        if self.bad:
            raise DataError(f"tagged {counted(self.tagged, 'document')}, and skipped {self.bad:,} named above.")


def run(options: Namespace) -> None:
    if not 1 <= options.jobs <= _MOST_JOBS:
        raise SettingError(f"--jobs must be from 1 to {_MOST_JOBS}.")
    _silence_warning()
    tagger, form = tagger_of(options, options.min_confidence), output_format(options.output, options.format)
    period = None if options.during is None else Period.read(options.during, options.timezone)
    task = Task(tagger, options.reference_time, period, form, WriteOptions(options.keep_text, options.scheme))
    paths = files_of(options.paths, options.input_format) or [STANDARD_INPUT] * (options.text is None)
    refuse_own_output(options.output, [*paths, *options.lexicon, *filter(None, [options.model, options.config])])
    tally = Tally()
    with closing(_outcomes(task, paths, options)) as outcomes:
        write_rendered(tally.rendered(outcomes), options.output, form, flushes=is_live(paths) or sys.stdout.isatty())
    tally.close()


def _outcomes(task: Task, paths: list[Path], options: Namespace) -> Generator[Outcome, None, None]:
    if options.text is not None:
        yield task(Document(options.text, id="text", source="--text"))
    reading = ReadOptions(False, options.text_column, options.time_column, options.id_column, task.tagger.date_order)
    # A bar would be torn by results on the same terminal, which show the progress themselves.
    has_bar = bool(paths) and sys.stderr.isatty() and (options.output is not None or not sys.stdout.isatty())
    records = records_of(paths, options.input_format, reading, shows_progress=has_bar)
    if options.jobs == 1:
        yield from map(task, records)
    else:
        from tomn.cli.workers import in_parallel

        yield from in_parallel(task, records, options.jobs, _size_of)


def _size_of(record: Record) -> int:
    """A document costs about as much as 200 characters do, however short it is."""
    return 200 + (len(record.text) if isinstance(record, Document) else 0)
