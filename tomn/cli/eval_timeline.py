"""tomn eval timeline"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from tomn.cli.console import counted, refuse_to_overwrite, say
from tomn.cli.options import add_report, report
from tomn.cli.tagging import MODELS_HELP
from tomn.cli.task import silence_warning
from tomn.evaluation.timelines import score_timelines
from tomn.events.interface import Chronicler, sorted_models
from tomn.tagger import Tagger
from tomn.training.record import digest
from tomn.training.stories import load_stories


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "corpus", nargs="?", default="matres", metavar="CORPUS", help="by default matres, its platinum part"
    )
    parser.add_argument("--model", action="append", default=[], metavar="FILE", help=MODELS_HELP)
    add_report(parser)


def run(options: Namespace) -> None:
    refuse_to_overwrite(options.output, [Path(name) for name in [options.corpus, *options.model]])
    own, source = sorted_models(options.model)
    chronicler, documents = Chronicler(Tagger(model=own), source), load_stories(options.corpus, "test").documents
    if seen := sum(digest(document) in chronicler.model.seen for document in documents):
        say(f"The model was trained on {seen:,} of {counted(len(documents), 'document')}, so its scores are too high.")
    silence_warning()
    report(score_timelines(documents, chronicler.model.scorer, chronicler.tagger), options)
