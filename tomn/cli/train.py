"""tomn train"""

import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

from tomn.cli.console import counted, refuse_to_overwrite, say
from tomn.cli.corpus import load
from tomn.formats.files import replacing
from tomn.recognizer.model import write_model
from tomn.training.gaps import find_gaps
from tomn.training.settings import LEARNED, Settings
from tomn.training.train import train

_MOST_NAMED = 40


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "corpora",
        nargs="+",
        metavar="CORPUS",
        help="a TimeML or JSON Lines file, a folder, or a name from 'tomn corpus list'",
    )
    add("--domain", metavar="D", help="the domain of documents that name none, and the model's default")
    add("-o", "--output", type=Path, required=True, metavar="FILE", help="the model file to write")


def run(options: Namespace) -> None:
    started = time.perf_counter()
    settings = Settings()

    def on_iteration(iteration: int) -> None:
        if iteration == 1 or iteration % 20 == 0:
            say(f"Training: iteration {iteration} of at most {settings.optimizer.iterations}")

    refuse_to_overwrite(options.output, [Path(name) for name in options.corpora])
    # Opened first, so that a wrong path fails before the training and not after it.
    with replacing(options.output) as file:
        corpora = load(options.corpora, "train", options.domain)
        model = train(corpora, settings, options.domain, on_iteration)
        write_model(model, file)
    seconds = time.perf_counter() - started
    print(f"Wrote {options.output} in {seconds:.1f} s. Domains: {', '.join(model.domains)} (the first is the default).")
    gaps = find_gaps([document for corpus in corpora for document in corpus.documents], model.design)
    _name(
        "time word",
        "added to the model's lexicon",
        Counter(entry.form for entry in model.design.entries if entry.kind == LEARNED),
    )
    _name("gold mention", "that the gate cannot reach, and so will be missed", gaps.unreachable)
    _name("gold mention", "that the grammar cannot read, and so will have no value", gaps.unreadable)


def _name(noun: str, clause: str, texts: Counter[str]) -> None:
    named = [repr(text) + (f" ({count})" if count > 1 else "") for text, count in texts.most_common(_MOST_NAMED)]
    rest = f" and {len(texts) - len(named):,} more" if len(texts) > len(named) else ""
    print(f"{counted(texts.total(), noun)} {clause}{': ' if named else ''}{', '.join(named)}{rest}.")
