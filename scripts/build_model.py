"""Rebuild tomn/models/bundled.tomn. The same corpora give the same bytes.

It needs the public corpora: run `tomn corpus fetch`, or set TOMN_CORPORA. It also prints the
cross-validated scores on the training corpora, by which changes to the model are judged.
"""

import argparse
from functools import partial
from pathlib import Path

from generate import generate

from tomn.evaluation.calibration import calibrated
from tomn.evaluation.folds import cross_validate
from tomn.evaluation.outcomes import totals
from tomn.formats.files import replacing
from tomn.recognizer.model import Model, write_model
from tomn.training.corpus import Corpus, load_corpus
from tomn.training.train import train

GOLD = ("timebank", "aquaint", "wikiwars/train", "tweets/train", "sample", "everyday")
GENERATED = {"news": 4000, "narrative": 1000, "social": 1200, "assistant": 1500}
FOLDS = 4
BUNDLED = Path(__file__).parent.parent / "tomn" / "models" / "bundled.tomn"


def fit(more: list[Corpus], gold: list[Corpus]) -> Model:
    return train(gold + more, default_domain="news")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=BUNDLED)
    output = parser.parse_args().output
    gold = [load_corpus(name) for name in GOLD]
    fit_to = partial(fit, [generate(GENERATED)])
    held_out = cross_validate(gold, fit_to, FOLDS)
    for corpus, outcomes in zip(gold, held_out, strict=True):
        print(f"{corpus.name:15}", *(f"{name} {tally.f1:.1f} " for name, tally in totals(outcomes).items()))
    model = calibrated(fit_to(gold), [outcome for outcomes in held_out for outcome in outcomes])
    with replacing(output) as file:
        write_model(model, file)
    print(f"Wrote {output}: {output.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
