"""Files in and out: which format a file has, and replacing it only once it is whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from tomn.document import Document
from tomn.errors import DataError
from tomn.formats.source import Reader, ReadOptions, Source

# Each format's module and function. A module is imported when it is needed, so that tagging starts fast.
READERS = {
    "text": "text.read",
    "jsonl": "shapes.read",
    "json": "shapes.read",
    "timeml": "timeml.read",
    "conll": "conll.read",
    "brat": "brat.read",
    "label-studio": "shapes.read",
    "spacy": "spacy.read",
    "csv": "csv.read",
    "tsv": "csv.read",
    "xlsx": "xlsx.read",
    "parquet": "parquet.read",
    "html": "html.read",
    "eml": "mail.read_message",
    "mbox": "mail.read_mailbox",
}
EXTENSIONS = {
    **{f".{name}": name for name in ("jsonl", "json", "conll", "csv", "tsv", "xlsx", "parquet", "html", "eml", "mbox")},
    **{".txt": "text", ".md": "text", ".ndjson": "jsonl", ".tml": "timeml", ".xml": "timeml", ".ann": "brat"},
    **{".spacy": "spacy", ".xlsm": "xlsx", ".xls": "xlsx", ".htm": "html", ".xhtml": "html"},
}


def reader_of(name: str) -> Reader:
    module, _, function = READERS[name].partition(".")
    reader: Reader = getattr(import_module(f"tomn.formats.{module}"), function)
    return reader


def format_of(path: Path) -> str | None:
    """A last .gz does not count. Apple Mail calls its file "mbox", and Thunderbird keeps an index beside its own."""
    name = path.name.lower().removesuffix(".gz")
    if name == "mbox" or (name and "." not in name and path.with_name(f"{path.name}.msf").exists()):
        return "mbox"
    return EXTENSIONS.get(Path(name).suffix)


def read_all(name: str, data: bytes, options: ReadOptions) -> Iterator[Document]:
    """For a corpus, which is of no use if a record of it is lost: the first bad one is an error."""
    for record in reader_of(format_of(Path(name)) or "text")(Source.of(name, data), options):
        if isinstance(record, DataError):
            raise record
        yield record


def files_in(folder: Path) -> list[Path]:
    """The files at any depth, in order, less the hidden ones, Office's locks, and the text of a brat pair.

    A folder that cannot be listed stands in the list itself, so that opening it reports the cause.
    """
    paths: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=lambda error: paths.append(Path(error.filename))):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paired = {name.removesuffix(".ann") + ".txt" for name in names if name.endswith(".ann")}
        found = (Path(parent, name) for name in names if not name.startswith((".", "~$")) and name not in paired)
        paths.extend(path for path in found if path.is_file() or not path.exists())  # no pipe, but a broken link
    return sorted(paths)


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """As `replacing`, for a folder. One that holds files is never replaced, since they may be corrected labels."""
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise DataError(f"cannot write {path}: it exists, and is no empty folder.")
    temporary = path.resolve().with_name(f".{path.resolve().name}.{os.getpid()}.part")
    try:
        temporary.mkdir()
        yield temporary
        temporary.replace(path.resolve())
    except OSError as error:
        raise DataError(f"cannot write {path}: {error.strerror}.") from None
    finally:
        shutil.rmtree(temporary, ignore_errors=True)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write under a temporary name, and give the file its own only if the block ends well."""
    is_device = path.exists() and not path.is_file()  # /dev/stdout and pipes cannot be replaced
    target = path if is_device else path.resolve()
    temporary = target if is_device else target.with_name(f".{target.name}.{os.urandom(4).hex()}.part")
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
