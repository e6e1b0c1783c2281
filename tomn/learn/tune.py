"""Fit a correction to a trained CRF. CRFsuite cannot: it always starts from, and shrinks towards, zero."""

from collections.abc import Callable

import numpy as np
from librt.vecs import vec
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from tomn.learn.decoder import Decoder
from tomn.learn.fit import Example, Optimizer
from tomn.learn.templates import Templates
from tomn.learn.weights import Table, Weights


def fit_correction(
    examples: list[Example],
    templates: Templates,
    weights: Weights,
    group: str,
    optimizer: Optimizer,
    on_iteration: Callable[[int], None],
) -> Table:
    """What to add to a group's weights. The L2 penalty is on the correction, so what the examples do not
    contradict stays as it was. Transitions stay too."""
    size = len(weights.labels)
    decoder = Decoder(templates, Weights(weights.labels, weights.transitions, Table([], []), {}), "", {})
    rows = np.array([token for example in examples for token in example.features])
    features, columns = np.unique(rows, return_inverse=True)
    pointers = np.arange(0, rows.size + 1, rows.shape[1])
    matrix = csr_matrix((np.ones(rows.size), columns.ravel(), pointers), shape=(len(rows), len(features)))
    start = np.zeros((len(features), size))
    for table in weights.tables_for(group):
        is_used = np.isin(table.features, features)
        np.add.at(
            start, np.searchsorted(features, table.features)[is_used], np.reshape(table.rows, (-1, size))[is_used]
        )
    labels = [[weights.labels.index(label) for label in example.labels] for example in examples]
    gold = np.eye(size)[np.concatenate(labels)]
    iterations = iter(range(1, 10**9))

    def loss_and_gradient(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        correction = flat.reshape(start.shape)
        scores = (matrix @ (start + correction)).ravel().tolist()
        loss, position = optimizer.c2 * float(flat @ flat), 0
        marginals: list[float] = []
        for sequence in labels:
            own = vec[float](scores[position : position + len(sequence) * size])
            position += len(own)
            loss -= decoder.log_probability(own, sequence)
            marginals += decoder.marginals(own)
        gradient = matrix.T @ (np.reshape(marginals, gold.shape) - gold) + 2 * optimizer.c2 * correction
        return loss, gradient.ravel()

    result = minimize(
        loss_and_gradient,
        np.zeros(start.size),
        jac=True,
        method="L-BFGS-B",
        callback=lambda _: on_iteration(next(iterations)),
        options={"maxiter": optimizer.iterations or 1000, "ftol": 1e-5},
    )
    correction = result.x.reshape(start.shape).round(6)
    matters = np.abs(correction).max(axis=1) > 0.02  # smaller ones would triple the file, and change no label
    return Table(features[matters].tolist(), correction[matters].ravel().tolist())
