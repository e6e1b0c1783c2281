"""The records of the files that a command was given, one at a time."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import IO, Any

from tomn.cli.console import counted, say
from tomn.errors import DataError, SettingError
from tomn.formats.files import EXTENSIONS, files_in, format_of, reader_of
from tomn.formats.source import ReadOptions, Record, Source

STANDARD_INPUT = Path("-")


def files_of(paths: list[Path], input_format: str | None) -> list[Path]:
    """A folder gives the files whose format is known, or all of them if one is named."""
    files = []
    for path in paths:
        found = files_in(path) if path.is_dir() else [path]
        known = [one for one in found if one == path or input_format or format_of(one) or one.is_dir()]
        if not known:
            raise DataError(
                f"{path} has no file that ends in {', '.join(EXTENSIONS)}. For others, pass --input-format."
            )
        others = [one for one in {*found} - {*known} if one.suffix not in (".meta", ".conf")]  # brat's own
        if others:
            say(f"Skipped {counted(len(others), 'file')} of no known format, such as {min(others)}.")
        files += known
    return files


def _regular_file(stream: IO[Any]) -> os.stat_result | None:
    try:
        status = os.fstat(stream.fileno())
    except (OSError, ValueError):
        return None
    return status if stat.S_ISREG(status.st_mode) else None


def refuse_own_output(output: Path | None, inputs: list[Path]) -> None:
    """A shell can join them too: "-o a < a" would lose a, and "a >> a" would never end."""
    target = _regular_file(sys.stdout) if output is None else output.stat() if output.is_file() else None
    if target is None:
        return
    texts = [path.with_suffix(".txt") for path in inputs if format_of(path) == "brat"]
    for path in [*inputs, *texts]:
        status = _regular_file(sys.stdin) if path == STANDARD_INPUT else path.stat() if path.is_file() else None
        if status and os.path.samestat(status, target):
            raise SettingError(f"{output or path} is also an input. Give the output another name.")


def is_live(paths: list[Path]) -> bool:
    """Whether something may be waiting for each answer before it sends the next document."""
    return STANDARD_INPUT in paths and _regular_file(sys.stdin) is None


def _progress_bar(paths: list[Path]) -> Any:
    from tqdm import tqdm

    total = None if STANDARD_INPUT in paths else sum(path.stat().st_size for path in paths if path.is_file())
    return tqdm(total=total, unit="B", unit_scale=True, delay=0.5, leave=False)


def records_of(
    paths: list[Path], input_format: str | None, options: ReadOptions, *, shows_progress: bool
) -> Iterator[Record]:
    """A file that cannot be read is one bad record, and the next file is read."""
    with _progress_bar(paths) if shows_progress else nullcontext() as bar:
        done = 0
        for path in paths:
            name, is_piped = "stdin" if path == STANDARD_INPUT else str(path), path == STANDARD_INPUT
            if is_piped and sys.stdin.isatty():
                say("Reading standard input. End it with Ctrl-D, or see --help.")
            try:
                with nullcontext(sys.stdin.buffer) if is_piped else path.open("rb") as file:
                    source = Source(name, file, None if is_piped else path)
                    for record in reader_of(input_format or format_of(path) or "text")(source, options):
                        yield record
                        if bar is not None:
                            bar.update(done + source.position - bar.n)
                    done += source.position
            except DataError as error:
                yield error
            except OSError as error:
                yield DataError(f"cannot read {name}: {error.strerror}.")
