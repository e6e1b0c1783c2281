"""Fit a log-linear ranker where only the right answer is known, and several candidates may give it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from tomn.learn.ranker import RankerWeights

_NOISE = 0.02


@dataclass(frozen=True, slots=True)
class Option:
    """One candidate of a choice."""

    prior: float
    features: list[tuple[str, str]]
    is_right: bool


def fit_ranker(choices: list[list[Option]], start: RankerWeights, c2: float) -> RankerWeights:
    """Maximise the summed probability of each choice's right options. The L2 penalty pulls towards `start`."""
    options = [option for choice in choices for option in choice]
    names = sorted({feature for option in options for feature in option.features})
    columns = {name: column for column, name in enumerate(names)}
    indices = [columns[feature] for option in options for feature in option.features]
    pointers = np.cumsum([0, *(len(option.features) for option in options)])
    matrix = csr_matrix((np.ones(len(indices)), indices, pointers), shape=(len(options), len(names)))
    priors = np.array([option.prior for option in options])
    is_right = np.array([option.is_right for option in options])
    sizes = [len(choice) for choice in choices]
    firsts = np.cumsum([0, *sizes[:-1]])
    origin = np.array([start.scale, *(start.pairs.get(aspect, {}).get(cue, 0.0) for aspect, cue in names)])

    def log_totals(scores: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray(np.logaddexp.reduceat(scores, firsts))

    def loss_and_gradient(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = weights[0] * priors + matrix @ weights[1:]
        right = np.where(is_right, scores, -np.inf)
        every_total, right_total = log_totals(scores), log_totals(right)
        excess = np.exp(scores - np.repeat(every_total, sizes)) - np.exp(right - np.repeat(right_total, sizes))
        # Some gold values are wrong, so a choice that the weights find absurd pulls less, not more.
        chance = np.exp(right_total - every_total)
        excess *= np.repeat(chance / (chance + _NOISE), sizes)
        change = weights - origin
        gradient = np.concatenate([[priors @ excess], matrix.T @ excess]) + 2 * c2 * change
        return float(-np.log(chance + _NOISE).sum() + c2 * change @ change), gradient

    # The prior holds the rules of meaning, so it always counts in full.
    bounds = [(1.0, None)] + [(None, None)] * len(names)
    weights = minimize(loss_and_gradient, origin, jac=True, method="L-BFGS-B", bounds=bounds).x.round(3).tolist()
    pairs = {aspect: dict(cues) for aspect, cues in start.pairs.items()}
    for (aspect, cue), weight in zip(names, weights[1:], strict=True):
        if abs(weight) >= 0.01 or cue in pairs.get(aspect, ()):
            pairs.setdefault(aspect, {})[cue] = weight
    return RankerWeights(weights[0], pairs)
