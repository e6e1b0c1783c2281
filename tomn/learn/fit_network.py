"""Fit a `Network` to labels that may be shares. scikit-learn's has neither those nor dropout."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from tomn.learn.network import Matrix, Network, rows_of, softmax


@dataclass(frozen=True, slots=True)
class Regimen:
    """A feature needs `least_count` rows, and must be among the `most_features` commonest. `dropout` hides features."""

    width: int = 32
    epochs: int = 8
    least_steps: int = 300
    batch: int = 128
    rate: float = 0.05
    dropout: float = 0.4
    least_count: int = 3
    most_features: int = 20_000


def fit_network(examples: Sequence[Sequence[str]], targets: Matrix, regimen: Regimen) -> Network:
    """By AdaGrad, which changes only the rows of a batch's features. A row of `targets` sums to its weight."""
    counts = Counter(name for features in examples for name in features)
    names = [name for name, count in counts.most_common(regimen.most_features) if count >= regimen.least_count]
    columns = {name: column for column, name in enumerate(sorted(names))}
    rows, random = rows_of(examples, columns), np.random.default_rng(0)
    inner = random.normal(0, 0.01, (len(columns), regimen.width)).astype(np.float32)
    outer = random.normal(0, 0.2, (regimen.width, targets.shape[1])).astype(np.float32)
    inner_squares, outer_squares = np.full_like(inner, 1.0), np.full_like(outer, 1.0)
    steps = max(regimen.least_steps, regimen.epochs * len(examples) // regimen.batch)
    order = np.concatenate(
        [random.permutation(len(examples)) for _ in range(steps * regimen.batch // len(examples) + 1)]
    )
    for step in range(steps):
        chosen = order[step * regimen.batch : (step + 1) * regimen.batch]
        batch, wanted = rows[chosen], targets[chosen]
        used, places = np.unique(batch.indices, return_inverse=True)
        shown = (random.random(batch.nnz) >= regimen.dropout).astype(np.float32) / np.float32(1 - regimen.dropout)
        batch = csr_matrix((shown, places, batch.indptr), (len(chosen), len(used)))
        hidden = np.maximum(batch @ inner[used], 0)
        excess = softmax(hidden @ outer) * wanted.sum(1, keepdims=True) - wanted
        inner_slope, outer_slope = batch.T @ (excess @ outer.T * (hidden > 0)), hidden.T @ excess
        inner_squares[used] += inner_slope**2
        outer_squares += outer_slope**2
        rate = regimen.rate * min(1.0, 2 - 2 * step / steps)
        inner[used] -= rate * inner_slope / np.sqrt(inner_squares[used])
        outer -= rate * outer_slope / np.sqrt(outer_squares)
    return Network(columns, inner, outer)
