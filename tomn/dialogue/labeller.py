"""The CRF of tomn.learn, with features and labels that have names."""

from collections.abc import Iterable, Mapping, Sequence

from tomn.learn.decoder import Decoder
from tomn.learn.templates import Templates
from tomn.learn.weights import Weights


class Labeller:
    """A feature's number in the weights is its place in `features`. Any other feature counts for nothing."""

    def __init__(self, features: list[str], weights: Weights) -> None:
        self.features, self.weights, self.labels = features, weights, weights.labels
        self._numbers = {name: number for number, name in enumerate(features)}
        self._decoder = Decoder(Templates(["feature[0]"], {"feature": len(features)}), weights, "", {})

    def label(self, items: Sequence[Iterable[str]], biases: Mapping[int, Mapping[int, float]]) -> list[str]:
        """The best label of each item. `biases` adds to the scores of some items, by the label's number."""
        numbers, size = self._numbers, len(self.labels)
        scores = self._decoder.scores_of([[numbers[name] for name in item if name in numbers] for item in items])
        for position, bias in biases.items():
            for label, amount in bias.items():
                scores[position * size + label] += amount
        return [self.labels[number] for number in self._decoder.best_labels(scores)]
