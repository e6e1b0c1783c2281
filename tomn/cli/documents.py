"""What `tomn tag` and `tomn timeline` share: files in, a task done on each document, and one output."""

import gc
import sys
from argparse import ArgumentParser, Namespace, _ArgumentGroup
from collections.abc import Generator, Sequence
from contextlib import closing
from pathlib import Path

from tomn.cli.inputs import STANDARD_INPUT, files_of, is_live, records_of, refuse_own_output
from tomn.cli.task import NothingTagged, Outcome, Tally, Task, batches_of, silence_warning
from tomn.document import Document
from tomn.errors import SettingError
from tomn.formats.files import READERS
from tomn.formats.source import ReadOptions
from tomn.formats.writers import write_rendered
from tomn.tagger import Tagger

_MOST_JOBS = 256


def add_input(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", type=Path, metavar="FILE|FOLDER", help="with none, or with -, standard input is read")
    add("--text", help="read this text")
    add("--jobs", type=int, default=1, metavar="N", help="work in so many processes; the order is kept")
    add = parser.add_argument_group("input").add_argument
    add("--input-format", choices=READERS, help="by default the extension's, else text")
    add("--text-column", metavar="NAME", help="a table's column, or a JSON key, that holds the text")
    add("--time-column", metavar="NAME", help="the one that says when it was written")
    add("--id-column", metavar="NAME", help="the one that names it")


def add_output(parser: ArgumentParser, formats: Sequence[str]) -> _ArgumentGroup:
    group = parser.add_argument_group("output")
    add = group.add_argument
    add("--format", choices=formats, help="by default that of the extension of -o, else table")
    add(
        "--keep-text", action="store_true", help="keep each text and its settings, so that the output can be trained on"
    )
    add("-o", "--output", type=Path, metavar="FILE", help="write here, not to standard output")
    return group


def inputs_of(options: Namespace, tagger: Tagger, models: Sequence[Path]) -> tuple[list[Path], ReadOptions]:
    if not 1 <= options.jobs <= _MOST_JOBS:
        raise SettingError(f"--jobs must be from 1 to {_MOST_JOBS}.")
    paths = files_of(options.paths, options.input_format) or [STANDARD_INPUT] * (options.text is None)
    refuse_own_output(options.output, [*paths, *options.lexicon, *models, *filter(None, [options.config])])
    return paths, ReadOptions(False, options.text_column, options.time_column, options.id_column, tagger.date_order)


def process(task: Task, paths: list[Path], reading: ReadOptions, options: Namespace) -> None:
    silence_warning()
    gc.freeze()  # the model lives to the end, so no collection need walk it, and forked workers share its pages
    tally, flushes = Tally(), is_live(paths) or sys.stdout.isatty()
    try:
        with closing(_outcomes(task, paths, reading, options)) as outcomes:
            write_rendered(tally.rendered(outcomes), options.output, task.form, flushes=flushes)
    except NothingTagged:
        raise SystemExit(1) from None
    tally.close()


def _outcomes(
    task: Task, paths: list[Path], reading: ReadOptions, options: Namespace
) -> Generator[Outcome, None, None]:
    if options.text is not None:
        yield from task([Document(options.text, id="text", source="--text")])
    # A bar would be torn by results on the same terminal, which show the progress themselves.
    has_bar = bool(paths) and sys.stderr.isatty() and (options.output is not None or not sys.stdout.isatty())
    records = records_of(paths, options.input_format, reading, shows_progress=has_bar)
    if options.jobs > 1:
        from tomn.workers import in_parallel

        yield from in_parallel(task, batches_of(records), options.jobs)
        return
    for batch in ([record] for record in records) if is_live(paths) else batches_of(records):
        yield from task(batch)
