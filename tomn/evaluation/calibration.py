"""Make `confidence` a probability, and measure how near it comes."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from tomn.document import Timex
from tomn.evaluation.outcomes import Outcome
from tomn.evaluation.scores import align
from tomn.normalizer.resolve import log_odds
from tomn.recognizer.model import Model
from tomn.time.reading import canonical
from tomn.training.sequences import domain_of

_BINS = 10
_PRIOR = 2.0  # how firmly the slope stays at 1 and the intercept at 0, where mentions are few


def judged(outcomes: Iterable[Outcome]) -> list[tuple[float, bool]]:
    """Each found mention's confidence, and whether it is right."""
    return [
        (found.confidence, _is_right(gold, found))
        for document, timexes in outcomes
        for gold, found in align(document.timexes or (), timexes)
        if found is not None and found.confidence is not None
    ]


def _is_right(gold: Timex | None, found: Timex) -> bool:
    """It overlaps a gold mention and has its value or, where the gold gives none, its extent."""
    if gold is None or gold.value is None:
        return gold is not None and (gold.start, gold.end) == (found.start, found.end)
    return found.value is not None and canonical(found.value) == canonical(gold.value)


def calibration_error(judgements: list[tuple[float, bool]]) -> float:
    """The expected calibration error: in ten bins of equal width, the mean gap of confidence and accuracy."""
    gaps: defaultdict[int, float] = defaultdict(float)
    for confidence, is_right in judgements:
        gaps[min(int(confidence * _BINS), _BINS - 1)] += confidence - is_right
    return sum(map(abs, gaps.values())) / max(len(judgements), 1)


def calibrated(model: Model, held_out: list[Outcome]) -> Model:
    """Platt scaling for each domain. `held_out` comes from uncalibrated models that did not train on it."""
    calibration = dict(model.calibration)
    for domain in sorted({domain_of(document) for document, _ in held_out}):
        judgements = judged(outcome for outcome in held_out if domain_of(outcome[0]) == domain)
        if judgements:
            calibration[domain] = _platt(judgements)
    return replace(model, calibration=calibration)


def _platt(judgements: list[tuple[float, bool]]) -> tuple[float, float]:
    odds = np.array([log_odds(confidence) for confidence, _ in judgements])
    signs = np.array([1.0 if is_right else -1.0 for _, is_right in judgements])

    def loss(line: list[float]) -> float:
        slope, level = line
        return float(-np.log(expit(signs * (slope * odds + level))).sum() + _PRIOR * ((slope - 1) ** 2 + level**2))

    slope, level = minimize(loss, [1.0, 0.0], bounds=[(0.05, 5), (-5, 5)]).x
    return round(float(slope), 3), round(float(level), 3)
