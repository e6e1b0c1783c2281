"""The whole TOMN study (Zhong and Cambria 2018), on its corpora or on any others."""

from dataclasses import replace

import pandas as pd

from tomn.data import data_file
from tomn.evaluation.experiments import Progress, ablate, cross
from tomn.evaluation.statistics import corpus_statistics
from tomn.training.corpus import Corpus
from tomn.training.settings import Settings

# The paper's "TE-3" is trained on TimeBank.
PAPER_TRAIN = ["timebank", "wikiwars/train", "tweets/train"]
PAPER_TEST = ["te3-platinum", "wikiwars/test", "tweets/test"]


def published() -> pd.DataFrame:
    """The paper's results and those of its baselines, as it prints them."""
    with data_file("corpora", "published.csv").open(encoding="utf-8") as file:
        return pd.read_csv(file, comment="#")


def study(pairs: list[tuple[Corpus, Corpus]], settings: Settings, progress: Progress) -> dict[str, pd.DataFrame]:
    """The tables "statistics", "cross", "ablations" and "baselines", from pairs of a training and a test corpus."""
    training, tests = [corpus for corpus, _ in pairs], [test for _, test in pairs]
    matrix = cross(training, tests, settings, progress)
    quoted = published().query("test in @matrix.test and (train in @matrix.train or train == 'none')")
    quoted = quoted.assign(system=quoted["system"] + " (quoted)")
    ours = matrix.assign(system=f"tomn ({settings.describe()})")
    return {
        "statistics": corpus_statistics([_whole(*pair) for pair in pairs]),
        "cross": matrix,
        "ablations": ablate(pairs, settings, progress),
        "baselines": pd.concat([quoted, ours[quoted.columns]]).sort_values(["test", "train"], kind="stable"),
    }


def _whole(corpus: Corpus, test: Corpus) -> Corpus:
    """The paper counts WikiWars and Tweets whole, but TimeBank without the test set of TE-3."""
    family = corpus.name.partition("/")[0]
    if family != test.name.partition("/")[0]:
        return corpus
    return replace(corpus, name=family, documents=corpus.documents + test.documents)
