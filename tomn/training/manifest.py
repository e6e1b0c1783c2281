"""The public corpora: where each comes from, how to tell that a copy is whole, and where copies lie."""

import os
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path, PurePath
from zlib import crc32

from tomn.data import data_file

Files = list[tuple[str, bytes]]  # each file's name and content


@dataclass(frozen=True, slots=True)
class PublicCorpus:
    """`path` is its folder in the repository."""

    name: str
    use: str
    domain: str
    about: str
    credit: str
    repository: str
    commit: str
    path: str
    sha256: str
    suffix: str = ".tml"  # of its files
    incomplete: bool = False
    selection: bool = False  # our copy is not the repository's files, so it cannot be fetched and checked
    is_split: bool = False  # its training part and its test part are cut from one folder

    @property
    def folder(self) -> str:
        return self.name.partition("/")[0] if self.is_split else self.name

    def how_to_get(self) -> str:
        return f"Copy the JSON files of {self.path} in GitHub's {self.repository} to $TOMN_CORPORA/{self.folder}."


def is_held_out(document_id: str) -> bool:
    """A fifth of the dialogues, with all their turns. A turn's id is "dialogue:number"."""
    return crc32(document_id.partition(":")[0].encode()) % 5 == 0


def checksum(contents: Iterable[tuple[str, bytes]]) -> str:
    """Of names and contents alone, so that it does not depend on how the files were packed."""
    lines = sorted(f"{sha256(data).hexdigest()}  {PurePath(name).name}\n" for name, data in contents)
    return sha256("".join(lines).encode(errors="replace")).hexdigest()


@cache
def public_corpora() -> dict[str, PublicCorpus]:
    manifest = tomllib.loads(data_file("corpora", "manifest.toml").read_text("utf-8"))
    return {name: PublicCorpus(name, **fields) for name, fields in manifest.items()}


def corpora_named(name: str) -> list[PublicCorpus]:
    """ "wikiwars" names all its parts, and "wikiwars/test" one."""
    return [corpus for corpus in public_corpora().values() if name in (corpus.name, corpus.name.partition("/")[0])]


def download_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tomn" / "corpora"


def local_copy(corpus: PublicCorpus) -> Path | None:
    roots = [Path(root) for root in [os.environ.get("TOMN_CORPORA")] if root] + [download_cache()]
    return next((root / corpus.folder for root in roots if (root / corpus.folder).is_dir()), None)
