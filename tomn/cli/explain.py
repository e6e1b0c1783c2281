"""tomn explain"""

from argparse import ArgumentParser, Namespace

from tomn.cli.tagging import add_tagger, tagger_of


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("text", metavar="TEXT", help="a sentence or a paragraph")
    add_tagger(parser)


def run(options: Namespace) -> None:
    print(tagger_of(options).explain(options.text, options.reference_time))
