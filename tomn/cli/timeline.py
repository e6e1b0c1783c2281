"""tomn timeline"""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from tomn.cli import documents
from tomn.cli.tagging import MODELS_HELP, add_tagger, tagger_of
from tomn.cli.task import Task
from tomn.events.interface import Chronicler, sorted_models
from tomn.formats.writers import output_format
from tomn.formats.writing import WriteOptions

_FORMATS = ("table", "jsonl", "timeml", "dot", "html")


def add_arguments(parser: ArgumentParser) -> None:
    documents.add_input(parser)
    add_tagger(parser, takes_model=False)
    parser.add_argument("--model", action="append", default=[], metavar="FILE", help=MODELS_HELP)
    documents.add_output(parser, _FORMATS)


def run(options: Namespace) -> None:
    form, models = output_format(options.output, options.format, _FORMATS), [Path(name) for name in options.model]
    options.model, source = sorted_models(options.model)
    tagger = tagger_of(options)
    task = Task(Chronicler(tagger, source), options.reference_time, None, form, WriteOptions(options.keep_text))
    paths, reading = documents.inputs_of(options, tagger, models)
    documents.process(task, paths, replace(reading, events=True), options)
