"""tomn model"""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from tomn.cli.console import counted
from tomn.engine import load_model
from tomn.errors import SettingError
from tomn.learn.archive import read_archive
from tomn.text.layout import printable
from tomn.training.words import stored_words


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", metavar="FILE", help="by default, the bundled model")
    parser.add_argument("--words", action="store_true", help="list every word that it took from its training text")


def run(options: Namespace) -> None:
    manifest = {} if options.path in (None, "bundled") else read_archive(Path(options.path))[0]
    if "task" not in manifest:
        lines = _of_tagger(options)
    elif options.words:
        raise SettingError(f"--words is for a tagger's model, and this one is for 'tomn {manifest['task']}'.")
    else:
        record = manifest["training"]
        lines = [f"Trained by tomn {record['version']}, for 'tomn {manifest['task']}'", *_corpora(record)]
    for line in lines:
        print(printable(line))


def _corpora(record: dict[str, Any]) -> list[str]:
    lines = (
        f"Corpus {one['name']}: "
        + ", ".join(counted(one[f"{noun}s"], noun) for noun in ("document", "dialogue", "mention") if f"{noun}s" in one)
        + (f". Credit: {one['credit']}" if one.get("credit") else "")
        for one in record["corpora"]
    )
    return list(dict.fromkeys(lines))  # a corpus that was given twice, for more weight, is named once


def _of_tagger(options: Namespace) -> list[str]:
    model = load_model(None if options.path == "bundled" else options.path)
    words, record = stored_words(model.design), model.training
    if options.words:
        return list(words)
    return [
        f"Trained by tomn {record['version']}, profile {record['profile']}",
        f"Domains: {', '.join(model.domains)} (the first is the default)",
        *_corpora(record),
        *(f"Convention {key} = {value}" for key, value in model.conventions.table().items()),
        f"It stores {counted(len(words), 'word')} of its training text; --words lists them.",
    ]
