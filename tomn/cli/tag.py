"""tomn tag"""

import sys
import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path

from tomn.cli.console import refuse_to_overwrite, say
from tomn.cli.tagging import add_tagger, tagger_of
from tomn.document import Document
from tomn.errors import DataError, MissingReferenceTimeWarning, SettingError
from tomn.formats.files import EXTENSIONS, READERS, files_in, format_of
from tomn.formats.writers import WRITERS, write_documents
from tomn.normalizer.reference import in_iso
from tomn.recognizer.schemes import SCHEMES
from tomn.tagger import Tagger
from tomn.text.decoding import read_bytes
from tomn.time.moments import zone_named


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "paths",
        nargs="*",
        type=Path,
        metavar="FILE|FOLDER",
        help="with none, or with -, standard input is read",
    )
    add("--text", help="tag this text")
    add_tagger(parser)
    add("--min-confidence", type=float, default=0.0, metavar="P", help="leave out mentions whose confidence is lower")
    add("--input-format", choices=READERS, help="by default the extension's, else text")
    add("--format", choices=WRITERS, help="by default that of the extension of -o, else table")
    add("--scheme", choices=SCHEMES, default="tomn", help="the labels of CoNLL output")
    add(
        "--keep-text",
        action="store_true",
        help="keep each text and its settings, so that the output can be trained on",
    )
    add("-o", "--output", type=Path, metavar="FILE", help="write here, not to standard output")


def run(options: Namespace) -> None:
    tagger = tagger_of(options, options.min_confidence)
    paths = [file for path in options.paths for file in _files(path, options)]
    refuse_to_overwrite(options.output, [*paths, *options.lexicon, *filter(None, [options.model, options.config])])
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("once", MissingReferenceTimeWarning)
        documents = tagged(_read(paths, options), tagger, options)
        write_documents(documents, options.output, options.format, keep_text=options.keep_text, scheme=options.scheme)
    if any(warning.category is MissingReferenceTimeWarning for warning in caught):
        say("Some values hold X because a text has no date. Give it with --reference-time 2024-03-13, or now.")


def _files(path: Path, options: Namespace) -> list[Path]:
    if not path.is_dir():
        if path != Path("-") and not path.exists():
            raise DataError(f"cannot read {path}: No such file or directory.")
        return [path]
    found = [file for file in files_in(path) if options.input_format or format_of(file)]
    if not found:
        raise DataError(f"{path} has no file that ends in {', '.join(EXTENSIONS)}. For others, pass --input-format.")
    return found


def _read(paths: list[Path], options: Namespace) -> Iterator[Document]:
    if options.text is not None:
        yield Document(options.text, id="text", source="--text")
    elif not paths:
        paths = [Path("-")]
    for path in paths:
        if path == Path("-"):
            if sys.stdin.isatty():
                say("Reading standard input. End it with Ctrl-D, or see --help.")
            data, source = sys.stdin.buffer.read(), "stdin"
        else:
            data, source = read_bytes(path), str(path)
        yield from READERS[options.input_format or format_of(path) or "text"](data, source, False)


def tagged(documents: Iterable[Document], tagger: Tagger, options: Namespace) -> Iterator[Document]:
    """Each document with its timexes and the settings that gave them. What it says of itself wins over a flag."""
    for document in documents:
        timezone = document.timezone or options.timezone
        date_order = document.date_order or tagger.date_order
        domain = document.domain or options.domain
        reference_time = document.reference_time or options.reference_time
        try:
            reference_time = reference_time and in_iso(reference_time, date_order)
            if str(reference_time).strip().lower() == "now":  # kept as the moment that it was
                reference_time = datetime.now(timezone and zone_named(timezone)).isoformat(timespec="seconds")
            timexes = tagger.tag(document.text, reference_time, domain=domain, timezone=timezone, date_order=date_order)
        except SettingError as error:
            raise DataError(f"{document.source}: {error}") from None
        yield Document(document.text, document.id, reference_time, domain, timezone, date_order, tuple(timexes))
