"""tomn eval"""

import json
import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from tomn.cli.corpus import load
from tomn.document import Document, Timex
from tomn.errors import DataError, MissingReferenceTimeWarning, SettingError
from tomn.evaluation.scores import score
from tomn.formats.table import aligned
from tomn.tagger import Tagger


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    add = actions.add_parser("score", help="precision, recall and F1 as TempEval-3 defines them").add_argument
    add("gold", nargs="+", metavar="GOLD", help="a TimeML or JSON Lines file, a folder, or a corpus name")
    add("--model", type=Path, metavar="FILE", help="by default, the bundled model")
    add("--domain", metavar="D", help="the domain of documents that name none")
    add("--format", choices=("table", "json"), default="table")


def _found(tagger: Tagger, documents: list[Document]) -> Iterator[list[Timex]]:
    for document in documents:
        try:
            yield from tagger.pipe([document])
        except SettingError as error:
            raise DataError(f"{document.source}: {error}") from None


def run(options: Namespace) -> None:
    tagger = Tagger(model=options.model, domain=options.domain)
    documents = [document for corpus in load(options.gold, "test", options.domain) for document in corpus.documents]
    with warnings.catch_warnings(action="ignore", category=MissingReferenceTimeWarning):
        scores = score(zip((document.timexes or () for document in documents), _found(tagger, documents), strict=True))
    figures = {
        name: {"precision": tally.precision, "recall": tally.recall, "f1": tally.f1} if tally.gold else None
        for name, tally in scores.items()
    }
    if options.format == "json":
        print(json.dumps(figures))
        return
    rows: list[tuple[str, ...]] = [("", "precision", "recall", "F1")]
    rows += [(name, *([f"{x:.2f}" for x in row.values()] if row else "---")) for name, row in figures.items()]
    print(aligned(rows, right=range(1, 4)), end="")
