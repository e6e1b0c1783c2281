"""A classifier with one hidden layer, over named features that a row has or lacks."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

Matrix = NDArray[np.float32]


def rows_of(examples: Iterable[Iterable[str]], columns: Mapping[str, int]) -> csr_matrix:
    """A feature that has no column is ignored."""
    indices: list[int] = []
    pointers = [0]
    for features in examples:
        indices += [columns[name] for name in features if name in columns]
        pointers.append(len(indices))
    return csr_matrix((np.ones(len(indices), np.float32), indices, pointers), (len(pointers) - 1, len(columns)))


def softmax(scores: Matrix) -> Matrix:
    odds: Matrix = np.exp(scores - scores.max(1, keepdims=True))
    odds /= odds.sum(1, keepdims=True)
    return odds


@dataclass(frozen=True, slots=True)
class Network:
    """`inner` has a row for each feature, and `outer` a column for each label."""

    columns: Mapping[str, int]
    inner: Matrix
    outer: Matrix

    def probabilities(self, examples: Iterable[Iterable[str]]) -> NDArray[np.float64]:
        hidden = np.maximum(rows_of(examples, self.columns) @ self.inner, 0)
        return softmax(hidden @ self.outer).astype(np.float64)

    def packed(self, folder: str) -> dict[str, bytes]:
        """The inner weights are stored as bytes, in steps of one size."""
        step = float(np.abs(self.inner).max(initial=0)) / 127 or 1.0
        head = {"features": list(self.columns), "step": step, "outer": self.outer.astype(float).round(4).tolist()}
        steps = np.rint(self.inner / step).astype(np.int8)
        return {f"{folder}/network.json": json.dumps(head).encode(), f"{folder}/inner.i8": steps.tobytes()}


def unpack_network(parts: Mapping[str, bytes], folder: str, labels: int) -> Network:
    """Raises KeyError, TypeError or ValueError if the parts do not fit each other."""
    head = json.loads(parts[f"{folder}/network.json"])
    columns = {name: column for column, name in enumerate(head["features"])}
    outer = np.array(head["outer"], np.float32).reshape(len(head["outer"]), labels)
    inner = np.frombuffer(parts[f"{folder}/inner.i8"], np.int8).reshape(len(columns), len(outer)) * np.float32(
        head["step"]
    )
    if not (np.isfinite(inner).all() and np.isfinite(outer).all()):
        raise ValueError("a weight is no number")
    return Network(columns, inner, outer)
