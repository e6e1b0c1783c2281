"""Files in and out: which format a file has, its text, and replacing it only once it is whole."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from tomn.document import Document
from tomn.errors import DataError
from tomn.formats import conll, jsonl, shapes, text, timeml

# A reader takes the bytes, the name for messages, and whether to read the labels too.
READERS: dict[str, Callable[[bytes, str, bool], Iterator[Document]]] = {
    "text": text.read,
    "jsonl": jsonl.read,
    "timeml": timeml.read,
    "conll": conll.read,
    "json": shapes.read,
}
EXTENSIONS = {
    ".txt": "text",
    ".md": "text",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".tml": "timeml",
    ".xml": "timeml",
    ".conll": "conll",
    ".json": "json",
}


def format_of(path: Path) -> str | None:
    return EXTENSIONS.get(path.suffix.lower())


def files_in(folder: Path) -> list[Path]:
    """The files at any depth, in order, less the hidden ones."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return [path for path in paths if not any(part.startswith(".") for part in path.relative_to(folder).parts)]


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write under a temporary name, and give the file its own only if the block ends well."""
    is_device = path.exists() and not path.is_file()  # /dev/stdout and pipes cannot be replaced
    target = path if is_device else path.resolve()
    temporary = target if is_device else target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        with temporary.open("wb") as file:
            if not is_device and target.exists():
                temporary.chmod(target.stat().st_mode)
            yield file
        if not is_device:
            temporary.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise DataError(f"cannot write {path}: {error.strerror}.") from None
    finally:
        if not is_device and temporary.exists():
            temporary.unlink()
