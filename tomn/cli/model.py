"""tomn model"""

from argparse import ArgumentParser, Namespace

from tomn.cli.console import counted
from tomn.engine import load_model
from tomn.text.layout import printable
from tomn.training.words import stored_words


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", metavar="FILE", help="by default, the bundled model")
    parser.add_argument("--words", action="store_true", help="list every word that it took from its training text")


def run(options: Namespace) -> None:
    model = load_model(None if options.path == "bundled" else options.path)
    words, record = stored_words(model.design), model.training
    lines = [
        f"Trained by tomn {record['version']}, profile {record['profile']}",
        f"Domains: {', '.join(model.domains)} (the first is the default)",
        *(
            f"Corpus {one['name']}: {counted(one['documents'], 'document')}, {counted(one['mentions'], 'mention')}"
            + (f". Credit: {one['credit']}" if one["credit"] else "")
            for one in record["corpora"]
        ),
        *(f"Convention {key} = {value}" for key, value in model.conventions.table().items()),
        f"It stores {counted(len(words), 'word')} of its training text; --words lists them.",
    ]
    for line in words if options.words else lines:
        print(printable(line))
