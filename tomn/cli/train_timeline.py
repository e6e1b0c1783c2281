"""tomn train --task timeline"""

import time
from argparse import ArgumentParser, Namespace
from pathlib import Path

from tomn.cli.console import counted, refuse_to_overwrite, say
from tomn.cli.task import silence_warning
from tomn.errors import SettingError
from tomn.evaluation.report import render
from tomn.evaluation.timelines import score_timelines
from tomn.events.model import write_event_model
from tomn.formats.files import replacing
from tomn.tagger import Tagger
from tomn.training.corpus import documents_of
from tomn.training.events import EPOCHS, is_for_tuning, train_events
from tomn.training.stories import load_stories


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("for --task timeline").add_argument
    add("--encoder", metavar="NAME", help="train a neural model on this one from Hugging Face, or from a folder")
    add("--epochs", type=int, metavar="N", help=f"of a neural model (default: {EPOCHS})")


def run(options: Namespace) -> None:
    started = time.perf_counter()
    if options.epochs is not None and (options.epochs < 1 or not options.encoder):
        raise SettingError("--epochs needs --encoder, and must be at least 1.")
    refuse_to_overwrite(options.output, [Path(name) for name in options.corpora])
    silence_warning()
    with replacing(options.output) as file:
        corpora = [load_stories(name) for name in options.corpora]
        for corpus in corpora:
            events = sum(len(document.events or ()) for document in corpus.documents)
            say(f"{corpus.name}: {counted(len(corpus.documents), 'document')}, {counted(events, 'event')}")
        held = (
            [one for one in documents_of(corpora[:1]) if is_for_tuning(one)] if len(corpora[0].documents) >= 30 else []
        )
        model = train_events(corpora, held, options.encoder, options.epochs or EPOCHS, say)
        write_event_model(model, file)
    print(f"Wrote {options.output} in {time.perf_counter() - started:.1f} s.")
    if held:
        print(f"On {counted(len(held), 'document')} of {corpora[0].name} that it was not trained on:")
        print(render(score_timelines(held, model.scorer, Tagger()), "table"), end="")
