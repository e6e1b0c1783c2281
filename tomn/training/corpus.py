"""A labelled corpus, found by name or path, read and checked."""

import lzma
import tarfile
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

from tomn.data import data_file
from tomn.document import Document, Timex
from tomn.errors import DataError, SettingError
from tomn.formats.files import files_in, format_of, read_all
from tomn.formats.source import ReadOptions, check_expansion
from tomn.normalizer.reference import in_iso
from tomn.text.decoding import read_bytes
from tomn.time.moments import read_reference_time
from tomn.time.values import is_value, type_of
from tomn.training.manifest import Files, PublicCorpus, checksum, corpora_named, is_held_out, local_copy, public_corpora

_LABELLED_FORMATS = ("timeml", "jsonl", "conll", "json", "brat", "spacy")


@dataclass(frozen=True, slots=True)
class Corpus:
    """Every document has its `timexes`. `malformed` lists the gold values that were set aside."""

    name: str
    documents: list[Document]
    sha256: str = ""
    credit: str = ""
    malformed: tuple[str, ...] = ()
    incomplete: bool = False  # it leaves many mentions unlabelled

    @property
    def mention_count(self) -> int:
        return sum(len(document.timexes or ()) for document in self.documents)


def documents_of(corpora: list[Corpus]) -> list[Document]:
    return [document for corpus in corpora for document in corpus.documents]


def own_corpora() -> dict[str, Path]:
    """The project's model-labelled corpora, which install with it."""
    folder = data_file("corpora", ".")
    return {path.stem: path for path in sorted(folder.glob("*.jsonl"))}


def load_corpus(name: str, use: str = "train", domain: str | None = None, *, events: bool = False) -> Corpus:
    """`name` is a path or a known name. `use` picks the part of a corpus that has a "train" and a "test".

    A document's domain is its own, else `domain`, else that of the public corpus that it is in.
    """
    path = locate(name, use)
    if name == "matres" and not Path(name).exists():
        raise DataError("matres labels events and not times. Use it with --task timeline, or 'tomn eval timeline'.")
    contents = read_contents(path)
    digest = checksum(contents)
    # A public corpus is known by its content, wherever it lies.
    named = None if Path(name).exists() or name in own_corpora() else _public_corpus(name, use)
    public = named or next((corpus for corpus in public_corpora().values() if corpus.sha256 == digest), None)
    domain = domain or (public.domain if public else None)
    documents: list[Document] = []
    malformed: list[str] = []
    for source, data in contents:
        for document in read_all(source, data, ReadOptions(labelled=True, events=events)):
            documents.append(_checked(replace(document, domain=document.domain or domain), malformed))
    if named and named.is_split:
        documents = [one for one in documents if is_held_out(str(one.id)) == (named.use == "test")]
    corpus = Corpus(name if name in own_corpora() else path.name, documents, digest, malformed=tuple(malformed))
    if public:
        corpus = replace(
            corpus, name=public.name if named else public.folder, credit=public.credit, incomplete=public.incomplete
        )
    if not corpus.mention_count and not events:
        raise DataError(f"{path} has no mention: none of its documents has a labelled time expression.")
    return corpus


def load_whole(name: str) -> Corpus:
    """As `load_corpus`, but "wikiwars" is both its parts."""
    parts = [] if Path(name).exists() else corpora_named(name)
    if len(parts) < 2:
        return load_corpus(name)
    return Corpus(name, documents_of([load_corpus(part.name) for part in parts]))


def _public_corpus(name: str, use: str) -> PublicCorpus | None:
    parts = corpora_named(name)
    return next((corpus for corpus in parts if corpus.use == use), parts[0] if parts else None)


def locate(name: str, use: str) -> Path:
    if Path(name).exists():
        return Path(name)
    if name in own_corpora():
        return own_corpora()[name]
    public = _public_corpus(name, use)
    if public is None:
        raise DataError(f"{name}: no such file, folder or corpus. 'tomn corpus list' shows the known names.")
    folder = local_copy(public)
    if folder is None:
        if public.selection:
            raise DataError(f"{name}: not on this machine. {public.how_to_get()}")
        raise DataError(
            f"{name}: not on this machine. Run 'tomn corpus fetch {name}', or set TOMN_CORPORA to a folder that has it."
        )
    return folder


def read_contents(path: Path) -> Files:
    """The labelled files of a corpus, loose or in .tar.xz archives."""
    contents: Files = []
    for file in files_in(path) if path.is_dir() else [path]:
        if file.name.endswith(".tar.xz"):
            contents += _unpacked(file)
        elif file.is_dir() or format_of(file) in _LABELLED_FORMATS:
            contents.append((str(file), read_bytes(file)))
    if not contents:
        raise DataError(
            f"{path} holds no TimeML (.tml, .xml), JSON Lines (.jsonl), CoNLL (.conll), brat (.ann), .spacy or JSON."
        )
    return contents


def _unpacked(path: Path) -> Files:
    try:
        with tarfile.open(path) as archive:
            contents, size = [], 0
            for member in archive:
                size += member.size
                check_expansion(str(path), path.stat().st_size, size)
                is_wanted = format_of(Path(member.name)) in _LABELLED_FORMATS and member.isfile()
                if is_wanted and (file := archive.extractfile(member)):
                    contents.append((f"{path}/{member.name}", file.read()))
            return sorted(contents)
    except (OSError, EOFError, lzma.LZMAError, tarfile.TarError):
        raise DataError(f"{path} is damaged, or is not a tar archive.") from None


def _checked(document: Document, malformed: list[str]) -> Document:
    if document.reference_time is not None:
        try:
            document = replace(document, reference_time=in_iso(document.reference_time, document.date_order))
            read_reference_time(document.reference_time, None)
        except SettingError as error:
            raise DataError(f"{document.source}: {error}") from None
    timexes = [_tidied(timex, document, malformed) for timex in document.timexes or ()]
    for earlier, later in pairwise(timex for timex in timexes if timex.text):
        if later.start < earlier.end:
            raise DataError(f"{document.source}: the timexes {earlier.text!r} and {later.text!r} overlap.")
    return replace(document, timexes=tuple(timexes))


def _tidied(timex: Timex, document: Document, malformed: list[str]) -> Timex:
    text = timex.text.strip()
    start = timex.start + timex.text.index(text)
    kind, value = timex.type, timex.value
    # WikiWars calls every mention a DATE, and gives some no value.
    if kind in (None, "DATE"):
        kind = type_of(value) if value else None
    if value is not None and not is_value(value):
        malformed.append(f"{document.source}: {text!r} has the value {value!r}")
        kind, value = timex.type, None
    return replace(timex, start=start, end=start + len(text), text=text, type=kind, value=value)
