"""Which writer a format has, and sending its output to a file or to standard output."""

import gzip
import sys
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from functools import cache
from importlib import import_module
from pathlib import Path

from tomn.errors import SettingError
from tomn.formats.files import format_of, new_folder, replacing
from tomn.formats.writing import Writer

WRITERS = ("table", "jsonl", "csv", "timeml", "html", "conll", "brat", "label-studio", "snips")
_MODULES = {"label-studio": "label_studio", "html": "page"}
_EXTENSIONS = {
    "table": ".txt",
    "jsonl": ".jsonl",
    "csv": ".csv",
    "timeml": ".tml",
    "html": ".html",
    "conll": ".conll",
    "dot": ".dot",
}


@cache
def writer_of(name: str) -> Writer:
    writer: Writer = import_module(f"tomn.formats.{_MODULES.get(name, name)}").WRITER
    return writer


def output_format(output: Path | None, name: str | None, choices: Sequence[str] = WRITERS) -> str:
    """With no format `name`, that of the output's extension is used, else the table."""
    if name is None and output is not None and output.suffix:
        known = "dot" if output.suffix.lower() in (".dot", ".gv") else format_of(output)
        name = "table" if known == "text" else None if known == "brat" else known
        if name not in choices:
            usable = ", ".join(_EXTENSIONS[one] for one in choices if one in _EXTENSIONS)
            raise SettingError(
                f"no format that this command writes has the extension of {output}. Use {usable}, or pass --format."
            )
    if name == "brat" and output is None:
        raise SettingError("brat keeps each document in files of its own. Name a new folder with -o.")
    return name or "table"


def write_rendered(rendered: Iterable[str], output: Path | None, name: str, *, flushes: bool = False) -> None:
    """An output that ends in .gz is compressed."""
    if name == "brat" and output is not None:
        from tomn.formats.brat import write_files

        with new_folder(output) as folder:
            write_files(rendered, folder)
        return
    with replacing(output) if output else nullcontext(sys.stdout.buffer) as plain:
        is_packed = output is not None and output.suffix.lower() == ".gz"
        with gzip.GzipFile("", "wb", 6, plain, mtime=0) if is_packed else nullcontext(plain) as file:
            for chunk in writer_of(name).frame(rendered):
                file.write(chunk.encode("utf-8", "backslashreplace"))
                if flushes:
                    file.flush()
        plain.flush()
