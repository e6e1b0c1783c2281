"""How far a score can be trusted. Documents are the unit, since the mentions of one go wrong together."""

import numpy as np
from numpy.typing import NDArray

from tomn.evaluation.outcomes import Outcome
from tomn.evaluation.scores import MEASURES, score_document

FIGURES = ("precision", "recall", "f1")
_SAMPLES = 2000


def counts_of(outcomes: list[Outcome]) -> NDArray[np.float64]:
    """By document and measure: how many were right, found, and in the gold."""
    tallies = [score_document(document.timexes or (), found).values() for document, found in outcomes]
    return np.array([[(one.right, one.found, one.gold) for one in row] for row in tallies], dtype=float)


def _figures(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    """Precision, recall and F1 in place of the three counts of the last axis."""
    right, found, gold = np.moveaxis(counts, -1, 0)
    shares = [right / np.maximum(found, 1), right / np.maximum(gold, 1), 2 * right / np.maximum(found + gold, 1)]
    return np.asarray(100 * np.stack(shares, axis=-1))


def figures_with_intervals(outcomes: list[Outcome]) -> dict[str, float]:
    """ "strict_f1" and the like, each with "_low" and "_high": its 95% bootstrap interval.

    A measure is NaN where the gold or the system has nothing for it, as CoNLL has no values.
    """
    counts = counts_of(outcomes)
    random, size = np.random.default_rng(0), len(counts)
    samples = np.array([counts[random.integers(size, size=size)].sum(axis=0) for _ in range(_SAMPLES)])
    low, high = np.percentile(_figures(samples), [2.5, 97.5], axis=0)
    table = np.stack([_figures(counts.sum(axis=0)), low, high], axis=-1)
    for row, measure in enumerate(MEASURES[2:], 2):
        labelled = any(getattr(timex, measure) for _, found in outcomes for timex in found)
        if not labelled or not any(getattr(t, measure) for document, _ in outcomes for t in document.timexes or ()):
            table[row] = np.nan
    return {
        f"{measure}_{figure}{bound}": float(table[row, column, side])
        for row, measure in enumerate(MEASURES)
        for column, figure in enumerate(FIGURES)
        for side, bound in enumerate(("", "_low", "_high"))
    }


def paired_test(first: list[Outcome], second: list[Outcome]) -> dict[str, float]:
    """ "strict_p" and the like: the chance of so large a gap in F1, were documents' outputs swapped at random."""
    one, other = counts_of(first), counts_of(second)
    total, gaps = one.sum(axis=0), other - one
    observed = np.abs(_figures(total) - _figures(other.sum(axis=0)))[:, 2]
    random, as_large = np.random.default_rng(0), np.zeros(len(MEASURES))
    for _ in range(_SAMPLES):
        moved = gaps[random.random(len(one)) < 0.5].sum(axis=0)
        as_large += np.abs(_figures(total + moved) - _figures(other.sum(axis=0) - moved))[:, 2] >= observed - 1e-9
    return {
        f"{measure}_p": float((count + 1) / (_SAMPLES + 1)) for measure, count in zip(MEASURES, as_large, strict=True)
    }
