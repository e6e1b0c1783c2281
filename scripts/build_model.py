"""Rebuild tomn/models/bundled.tomn. The same corpora give the same bytes.

It needs the public corpora: run `tomn corpus fetch`, or set TOMN_CORPORA. It also prints the
cross-validated scores on the training corpora, by which changes to the model are judged.
"""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path

from generate import generate

from tomn.evaluation.calibration import calibrated
from tomn.evaluation.folds import Fit, cross_validate
from tomn.evaluation.outcomes import totals
from tomn.formats.files import replacing
from tomn.recognizer.model import Model, write_model
from tomn.training.adapt import ADAPTING, adapt
from tomn.training.corpus import Corpus, load_corpus
from tomn.training.train import train

GOLD = ("timebank", "aquaint", "wikiwars/train", "tweets/train", "sample", "everyday")
GENERATED = {"news": 4000, "narrative": 1000, "social": 1200, "assistant": 1500}
PUBLIC_COMMANDS = ("snips", "sgd/train")
GENERATED_COMMANDS = {"assistant": 5000}
FOR_COMMANDS = replace(ADAPTING, learns_time_words=False, ranker_c2=None)
FOLDS = 4
BUNDLED = Path(__file__).parent.parent / "tomn" / "models" / "bundled.tomn"


def fit(more: list[Corpus], gold: list[Corpus]) -> Model:
    return train(gold + more, default_domain="news")


def fit_commands(base: Model, more: list[Corpus], gold: list[Corpus]) -> Model:
    """Commands are learned as a correction, so that their extents change nothing in the other domains."""
    return adapt(base, gold * 2 + more, FOR_COMMANDS, default_domain="news")


def more_commands() -> list[Corpus]:
    return [generate(GENERATED_COMMANDS, ("templates", "command_templates")), *map(load_corpus, PUBLIC_COMMANDS)]


def calibrated_fit(gold: list[Corpus], fit_to: Fit) -> Model:
    held_out = cross_validate(gold, fit_to, FOLDS)
    for corpus, outcomes in zip(gold, held_out, strict=True):
        print(f"{corpus.name:15}", *(f"{name} {tally.f1:.1f} " for name, tally in totals(outcomes).items()))
    return calibrated(fit_to(gold), [outcome for outcomes in held_out for outcome in outcomes])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=BUNDLED)
    output = parser.parse_args().output
    prose = calibrated_fit([load_corpus(name) for name in GOLD], partial(fit, [generate(GENERATED)]))
    model = calibrated_fit([load_corpus("commands")], partial(fit_commands, prose, more_commands()))
    with replacing(output) as file:
        write_model(model, file)
    print(f"Wrote {output}: {output.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
