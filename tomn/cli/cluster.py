"""`tomn tag --scheduler`: each input file becomes one output part, on a Dask cluster that shares the folders."""

import json
import os
from argparse import Namespace
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import asdict, dataclass
from hashlib import sha256
from itertools import chain
from pathlib import Path

from tomn.cli.console import counted, say
from tomn.cli.inputs import STANDARD_INPUT, records_of
from tomn.cli.task import NothingTagged, Tally, Task, batches_of
from tomn.errors import DataError, SettingError
from tomn.formats.files import replacing
from tomn.formats.source import ReadOptions
from tomn.formats.writers import write_rendered

_SUFFIXES = {"jsonl": ".jsonl", "csv": ".csv", "timeml": ".tml", "conll": ".conll"}
_MOST_MESSAGES = 100  # of one part


@dataclass
class Receipt:
    """Lies hidden beside a finished part. `stamp` stands for the input and the settings that it was made from."""

    stamp: str
    tagged: int
    undated: int
    bad: int
    messages: list[str]


@dataclass(frozen=True)
class Part:
    task: Task
    reading: ReadOptions
    input_format: str | None
    source: Path
    target: Path
    stamp: str

    def __call__(self) -> Receipt:
        """The same input gives the same part, so it does no harm if Dask runs this twice."""
        messages: list[str] = []
        tally = Tally(lambda message: messages.append(message) if len(messages) < _MOST_MESSAGES else None)
        records = records_of([self.source], self.input_format, self.reading, shows_progress=False)
        outcomes = chain.from_iterable(map(self.task, batches_of(records)))
        with suppress(NothingTagged):
            write_rendered(tally.rendered(outcomes), self.target, self.task.form)
        receipt = Receipt(self.stamp, tally.tagged, tally.undated, tally.bad, messages)
        with replacing(self._receipt_file) as file:
            file.write(json.dumps(asdict(receipt)).encode())
        return receipt

    @property
    def _receipt_file(self) -> Path:
        return self.target.with_name(f".{self.target.name}.done")

    def receipt(self) -> Receipt | None:
        """None unless the part is finished, and was made from what it would be made from now."""
        with suppress(OSError, ValueError, TypeError):
            receipt = Receipt(**json.loads(self._receipt_file.read_bytes()))
            return receipt if receipt.stamp == self.stamp and self.target.is_file() else None
        return None


def _state_of(path: Path) -> tuple[int, int] | None:
    return (path.stat().st_size, path.stat().st_mtime_ns) if path.is_file() else None


def _parts(task: Task, paths: list[Path], reading: ReadOptions, options: Namespace) -> list[Part]:
    """A part is named as its input is below the inputs' common folder."""
    folder, sources = options.output.resolve(), list(dict.fromkeys(path.parent.resolve() / path.name for path in paths))
    if any(source.resolve().is_relative_to(folder) for source in sources):
        raise SettingError(f"{options.output} also holds input. Give -o another folder.")
    root = Path(os.path.commonpath([source.parent for source in sources]))
    files = [_state_of(path) for path in filter(None, [options.model, options.config, *options.lexicon])]
    settings = {
        key: value for key, value in vars(options).items() if key not in ("paths", "scheduler", "output", "jobs")
    }
    return [
        Part(
            task,
            reading,
            options.input_format,
            source,
            folder / (str(source.relative_to(root)).removesuffix(_SUFFIXES[task.form]) + _SUFFIXES[task.form]),
            sha256(repr((settings, files, _state_of(source))).encode(errors="replace")).hexdigest(),
        )
        for source in sources
    ]


def run_on_cluster(task: Task, paths: list[Path], reading: ReadOptions, options: Namespace, tally: Tally) -> None:
    if options.output is None or options.text is not None or STANDARD_INPUT in paths or task.form not in _SUFFIXES:
        raise SettingError(f"--scheduler takes files, a folder for -o, and one of the formats {', '.join(_SUFFIXES)}.")
    parts = _parts(task, paths, reading, options)
    if len({part.target for part in parts}) < len(parts):
        raise SettingError("two inputs would have one part, as a and a.jsonl would. Rename one.")
    receipts = {part.target: receipt for part in parts if (receipt := part.receipt())}
    if receipts:
        say(f"Skipped {counted(len(receipts), 'finished part')}.")
    waiting = [part for part in parts if part.target not in receipts]
    if waiting:
        receipts |= _run(waiting, options.scheduler)
    for receipt in (receipts[part.target] for part in parts):
        for message in receipt.messages:
            say(message)
        tally.tagged += receipt.tagged
        tally.undated += receipt.undated
        tally.bad += receipt.bad


def _run(parts: list[Part], address: str) -> dict[Path, Receipt]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise SettingError("--scheduler needs Dask. Install the extra: pip install 'tomn[dask]'.") from None
    try:
        client = Client(address, timeout=10)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise SettingError(f"cannot reach a Dask scheduler at {address}: {error}.") from None
    receipts = {}
    with client:
        for part in parts:
            part.target.parent.mkdir(parents=True, exist_ok=True)
        futures = [client.submit(part, pure=False) for part in parts]
        for part, future in zip(parts, futures, strict=True):
            try:
                receipts[part.target] = future.result()
            except (KilledWorker, CancelledError, DataError) as error:
                cause = error if isinstance(error, DataError) else "its workers or the scheduler were lost"
                receipts[part.target] = Receipt("", 0, 0, 1, [f"{part.source}: {cause}"])
    for folder in {part.target.parent for part in parts}:
        names = tuple(f".{part.target.name}." for part in parts if part.target.parent == folder)
        for left_over in folder.glob(".*.part"):  # by a worker that was killed
            if left_over.name.startswith(names):
                left_over.unlink(missing_ok=True)
    return receipts
