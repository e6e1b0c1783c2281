"""Other systems' output, laid over the gold documents."""

from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from tomn.document import Document, Timex
from tomn.errors import DataError
from tomn.evaluation.outcomes import Outcome
from tomn.formats.files import read_all
from tomn.formats.source import ReadOptions
from tomn.training.corpus import read_contents


def _key(document: Document) -> str:
    return str(document.id).removesuffix(".tml")  # some corpora put the file's name in <DOCID>


def _by_id(documents: list[Document], owner: object) -> dict[str, Document]:
    found: dict[str, Document] = {}
    for document in documents:
        if found.setdefault(_key(document), document) is not document:
            raise DataError(f"{owner} has two documents with the id {document.id!r}, so they cannot be paired.")
    return found


def read_system(path: Path, gold: list[Document]) -> list[Outcome]:
    """Pair documents by id. Their texts may differ in whitespace, and in nothing else."""
    if not path.exists():
        raise DataError(f"cannot read {path}: No such file or directory.")
    wanted = _by_id(gold, "the gold")
    texts = {name: document.text for key, document in wanted.items() for name in (key, str(document.id))}
    documents: list[Document] = []
    for source, data in read_contents(path):
        documents += read_all(source, data, ReadOptions(labelled=True, texts=texts))
    given = _by_id(documents, path)
    for names, problem in ((wanted.keys() - given.keys(), "lacks"), (given.keys() - wanted.keys(), "adds")):
        if names:
            raise DataError(f"{path} {problem} documents, against the gold: {len(names)}, such as {min(names)!r}.")
    return [(document, _realigned(given[key], document)) for key, document in wanted.items()]


def _is_visible(letter: str) -> bool:
    return letter.isprintable() and not letter.isspace()


def _realigned(output: Document, gold: Document) -> list[Timex]:
    theirs, ours = ("".join(filter(_is_visible, document.text)) for document in (output, gold))
    if theirs != ours:
        at = next((n for n, pair in enumerate(zip_longest(theirs, ours)) if pair[0] != pair[1]))
        raise DataError(
            f"{output.source}: the text of {output.id!r} differs from the gold's in more than whitespace: "
            f"{theirs[at : at + 20]!r} against {ours[at : at + 20]!r}."
        )
    places = [index for index, letter in enumerate(gold.text) if _is_visible(letter)] + [len(gold.text)]
    before = [0]  # how many visible characters come before each offset of the output
    for letter in output.text:
        before.append(before[-1] + _is_visible(letter))
    timexes = []
    for timex in output.timexes or ():
        first, last = before[timex.start], before[timex.end]
        end = places[last - 1] + 1 if last else 0
        start = places[first] if first < last else end
        timexes.append(replace(timex, start=start, end=end, text=gold.text[start:end]))
    return timexes
