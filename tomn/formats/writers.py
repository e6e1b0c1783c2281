"""Which writer a format has, and sending its output to a file or to standard output."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from tomn.document import Document
from tomn.errors import SettingError
from tomn.formats import conll, jsonl, snips, table, timeml
from tomn.formats.files import format_of, replacing

WRITERS: dict[str, Callable[[Iterable[Document], bool], Iterator[str]]] = {
    "table": table.write,
    "jsonl": jsonl.write,
    "timeml": timeml.write,
    "conll": conll.write,
    "snips": snips.write,
}


def write_documents(
    documents: Iterable[Document], output: Path | None, name: str | None, *, keep_text: bool, scheme: str = "tomn"
) -> None:
    """With no format `name`, that of the output's extension is used, else the table."""
    name = name or (format_of(output) if output and output.suffix else "table")
    if name is None or name == "json":
        raise SettingError(
            f"no format has the extension of {output}. Use .jsonl, .tml, .conll or .txt, or pass --format."
        )
    write = partial(conll.write, scheme=scheme) if name == "conll" else WRITERS.get(name, table.write)
    with replacing(output) if output else nullcontext(sys.stdout.buffer) as file:
        for chunk in write(documents, keep_text):
            # In JSON, the escape of a lone surrogate is also how it is written.
            file.write(chunk.encode("utf-8", "backslashreplace"))
        file.flush()
