"""Experiments on the recogniser. Each gives a pandas frame with a row for each result.

A row has what was tried, then `figures_with_intervals` and, against a first row to compare with, `paired_test`.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

import pandas as pd

from tomn.evaluation.folds import cross_validate
from tomn.evaluation.outcomes import Outcome, outcomes_of
from tomn.evaluation.significance import figures_with_intervals, paired_test
from tomn.recognizer.model import Model
from tomn.recognizer.schemes import SCHEMES
from tomn.training.corpus import Corpus
from tomn.training.record import digest
from tomn.training.settings import FEATURE_GROUPS, GOLD_ONLY, Settings
from tomn.training.train import train

Progress = Callable[[str], None]


def _quiet(message: str) -> None:
    """Report no progress."""


@dataclass(frozen=True, slots=True)
class System:
    """Output to compare. `model` is None for another tagger's, of which only the output is known."""

    name: str
    outcomes: list[Outcome]
    model: Model | None = None


def seen_in_training(model: Model, outcomes: list[Outcome]) -> list[str]:
    """The ids of the test documents whose text the model was trained on."""
    return [str(document.id) for document, _ in outcomes if digest(document) in model.seen]


def _row(outcomes: list[Outcome], first: list[Outcome] | None, **facts: object) -> dict[str, object]:
    figures = figures_with_intervals(outcomes)
    tests = paired_test(first, outcomes) if first is not None and first is not outcomes else {}
    return {**facts, **figures, **{name: p for name, p in tests.items() if not pd.isna(figures[f"{name[:-2]}_f1"])}}


def compare(systems: list[System]) -> pd.DataFrame:
    """Systems on one test set, each tested against the first."""
    rows = []
    for system in systems:
        facts: dict[str, object] = dict.fromkeys(("version", "profile", "trained_on", "seen_in_training"), "unknown")
        if system.model is not None:
            record = system.model.training
            facts = {
                "version": record["version"],
                "profile": record["profile"],
                "trained_on": " + ".join(corpus["name"] for corpus in record["corpora"]),
                "seen_in_training": len(seen_in_training(system.model, system.outcomes)),
            }
        rows.append(_row(system.outcomes, systems[0].outcomes, system=system.name, **facts))
    return pd.DataFrame(rows)


def cross(training: list[Corpus], tests: list[Corpus], settings: Settings, progress: Progress = _quiet) -> pd.DataFrame:
    """Train on each corpus alone, and test on each."""
    rows = []
    for corpus in training:
        progress(f"Training on {corpus.name}")
        started = time.perf_counter()
        model = train([corpus], settings)
        train_seconds = time.perf_counter() - started
        for test in tests:
            started = time.perf_counter()
            outcomes = outcomes_of(model, test.documents)
            seconds = {"train_seconds": train_seconds, "test_seconds": time.perf_counter() - started}
            facts = {"train": corpus.name, "test": test.name, "profile": settings.describe()}
            rows.append(
                _row(outcomes, None, **facts, seen_in_training=len(seen_in_training(model, outcomes))) | seconds
            )
    return pd.DataFrame(rows)


def ablations(settings: Settings) -> list[Settings]:
    """The settings themselves, each other scheme, each feature group off, and lexicon features in the gold only."""
    schemes = [replace(settings, scheme=scheme) for scheme in SCHEMES if scheme != settings.scheme]
    fewer = [less for group in FEATURE_GROUPS if (less := settings.less(group)).templates != settings.templates]
    masked = [replace(settings, gold_only=which) for which in ("", *GOLD_ONLY) if which != settings.gold_only]
    return [settings, *schemes, *fewer, *masked]


def ablate(pairs: list[tuple[Corpus, Corpus]], settings: Settings, progress: Progress = _quiet) -> pd.DataFrame:
    """Each of the `ablations` on each pair of a training and a test corpus, tested against the unchanged settings."""
    rows = []
    for corpus, test in pairs:
        first = None
        for variant in ablations(settings):
            progress(f"Training on {corpus.name}: {variant.describe()}")
            outcomes = outcomes_of(train([corpus], variant), test.documents)
            first = first or outcomes
            rows.append(_row(outcomes, first, profile=variant.describe(), train=corpus.name, test=test.name))
    return pd.DataFrame(rows)


def k_fold(corpora: list[Corpus], settings: Settings, folds: int = 5) -> pd.DataFrame:
    """Cross-validation by document of one model of all the corpora, with a row for each corpus."""
    results = cross_validate(corpora, partial(train, settings=settings), folds)
    facts = {"profile": settings.describe(), "folds": folds}
    return pd.DataFrame([_row(own, None, test=one.name, **facts) for one, own in zip(corpora, results, strict=True)])


def search(
    corpora: list[Corpus],
    settings: Settings,
    c1: Sequence[float],
    c2: Sequence[float],
    folds: int = 3,
    progress: Progress = _quiet,
) -> pd.DataFrame:
    """Cross-validate each pair of an L1 and an L2 penalty. The best strict F1 comes first."""
    rows = []
    for first, second in product(c1, c2):
        progress(f"Cross-validating c1={first}, c2={second}")
        variant = replace(settings, optimizer=replace(settings.optimizer, c1=first, c2=second))
        results = cross_validate(corpora, partial(train, settings=variant), folds)
        rows.append(_row([outcome for own in results for outcome in own], None, c1=str(first), c2=str(second)))
    return pd.DataFrame(rows).sort_values("strict_f1", ascending=False, kind="stable", ignore_index=True)
