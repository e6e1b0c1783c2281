"""The CRF of tomn.learn, with features and labels that have names."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from librt.vecs import vec

from tomn.learn.decoder import Decoder
from tomn.learn.templates import Templates
from tomn.learn.weights import Table, Weights


class Labeller:
    """A feature's number in the weights is its place in `features`. Any other feature counts for nothing.

    Items have any number of features, so their scores are summed here, and the decoder needs only the transitions.
    """

    def __init__(self, features: list[str], weights: Weights) -> None:
        self.features, self.weights, self.labels = features, weights, weights.labels
        size, table = len(self.labels), weights.shared
        self._nothing = [0.0] * size
        self._rows = {
            features[feature]: tuple(table.rows[place * size : (place + 1) * size])
            for place, feature in enumerate(table.features)
        }
        self._decoder = Decoder(Templates([], {}), replace(weights, shared=Table([], [])), "", {})

    def label(self, items: Sequence[Iterable[str]], biases: Mapping[int, Mapping[int, float]]) -> list[str]:
        """The best label of each item. `biases` adds to the scores of some items, by the label's number."""
        scores: list[float] = []
        for item in items:
            scores += map(sum, zip(self._nothing, *filter(None, map(self._rows.get, item)), strict=True))
        for position, bias in biases.items():
            for label, amount in bias.items():
                scores[position * len(self.labels) + label] += amount
        return [self.labels[number] for number in self._decoder.best_labels(vec[float](scores))]
