"""Viterbi and forward-backward for a linear-chain CRF with any number of labels."""

import math
from array import array
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from tomn.learn.templates import Templates, cells_of
from tomn.learn.weights import Weights

IMPOSSIBLE: Final = -1e9  # a score that rules a label out
_LANES: Final = 4  # so many labels are summed at once


@final
class Decoder:
    """Labels sequences of one group. It keeps no state, so threads can share it.

    The first column of a sequence is the word. `implied` gives, for each column that depends on
    the word alone, every word's code there. The weights of those columns are folded into the
    word's own row, so that they cost nothing when decoding.
    """

    def __init__(self, templates: Templates, weights: Weights, group: str, implied: dict[str, list[int]]) -> None:
        self.size: Final[i64] = len(weights.labels)
        self._templates: Final = templates
        self._transitions: Final = vec[float](weights.transitions)
        peak = max(weights.transitions)
        self._factors: Final = vec[float]([math.exp(weight - peak) for weight in weights.transitions])
        # Where each feature's row starts in `_rows`. Those with no weights have 0, where no row starts.
        self._slots: Final = vec[i32]([0] * templates.feature_count)
        self._stride: Final[i64] = -(-self.size // _LANES) * _LANES  # a row is padded to whole lanes
        self._rows = vec[float]([0.0] * self._stride)
        for table in weights.tables_for(group):
            features, rows = vec[i32](table.features), vec[float](table.rows)
            for position in range(len(features)):
                self._add(i64(features[position]), rows, position * self.size)
        self._active: Final = vec[i64](
            [template for template in range(len(templates.templates)) if not self._fold(template, implied)]
        )

    def _add(self, feature: i64, source: vec[float], start: i64) -> None:
        if self._slots[feature] == 0:
            self._slots[feature] = i32(len(self._rows))
            for _ in range(self._stride):
                self._rows = append(self._rows, 0.0)
        slot = i64(self._slots[feature])
        for label in range(self.size):
            self._rows[slot + label] += source[start + label]

    def _fold(self, template: int, implied: dict[str, list[int]]) -> bool:
        """Add a template's weights to those of the word at the same offset, if the word implies them."""
        templates = self._templates
        cells = cells_of(templates.templates[template])
        if len(cells) > 1 or cells[0][0] not in implied:
            return False
        column, offset = cells[0]
        for host, name in enumerate(templates.templates):
            if cells_of(name) == [(templates.columns[0], offset)]:
                for word, code in enumerate(implied[column]):
                    slot = i64(self._slots[templates.bases[template] + code])
                    if slot:
                        self._add(templates.bases[host] + word, self._rows, slot)
                return True
        return False

    def scores(self, codes: vec[i32]) -> vec[float]:
        """Each token's score for each label, token after token."""
        size, templates, slots, rows = self.size, self._templates, self._slots, self._rows
        length = templates.length(codes)
        scores = vec[float]([0.0] * (length * size + _LANES))
        count = i64(len(self._active))
        found, used = vec[i64]([0] * length), vec[i64]([0] * length)
        starts = vec[i32]([0] * (length * count))
        # First list the rows that each token has. With no branch here, many scattered reads run at once.
        for template in self._active:
            templates.fill(found, template, codes)
            for token in range(length):
                slot, listed = slots[found[token]], used[token]
                starts[token * count + listed] = slot
                used[token] = listed + i64(slot != 0)
        for token in range(length):
            for label in range(0, size, _LANES):
                first = second = third = fourth = 0.0
                for place in range(token * count, token * count + used[token]):
                    row = i64(starts[place]) + label
                    first += rows[row]
                    second += rows[row + 1]
                    third += rows[row + 2]
                    fourth += rows[row + 3]
                # The padding spills into the next token's scores, which are yet to be written.
                at = token * size + label
                scores[at], scores[at + 1], scores[at + 2], scores[at + 3] = first, second, third, fourth
        return scores[: length * size]

    def best_labels(self, scores: vec[float]) -> vec[i64]:
        size, transitions = self.size, self._transitions
        length = len(scores) // size
        best = scores[:]
        came_from = vec[i64]([0] * len(scores))
        for token in range(1, length):
            here = token * size
            for label in range(size):
                top, source = -math.inf, i64(0)
                for previous in range(size):
                    score = best[here - size + previous] + transitions[previous * size + label]
                    if score > top:
                        top, source = score, previous
                best[here + label] += top
                came_from[here + label] = source
        labels = vec[i64]([0] * length)
        if length:
            last = (length - 1) * size
            chosen = i64(0)
            for label in range(size):
                if best[last + label] > best[last + chosen]:
                    chosen = label
            for token in range(length - 1, -1, -1):
                labels[token] = chosen
                chosen = came_from[token * size + chosen]
        return labels

    def marginals(self, scores: vec[float]) -> vec[float]:
        """Each token's probability for each label, token after token."""
        size, factors = self.size, self._factors
        length = len(scores) // size
        local = self._exponentials(scores)
        forward = local[:]
        for token in range(length):
            here = token * size
            if token:
                for label in range(size):
                    total = 0.0
                    for previous in range(size):
                        total += forward[here - size + previous] * factors[previous * size + label]
                    forward[here + label] *= total
            _normalize(forward, here, size)
        # From the end, `local` takes in the backward message, and `forward` becomes the marginal.
        for token in range(length - 2, -1, -1):
            here = token * size
            for label in range(size):
                total = _onward(factors, label, local, here + size, size)
                local[here + label] *= total
                forward[here + label] *= total
            _normalize(local, here, size)
            _normalize(forward, here, size)
        return forward

    def enclose(self, scores: vec[float], label: i64, left: bool, right: bool) -> None:
        """Change a sequence's scores so that it is read as if a token with this label stood on those sides."""
        size, last = self.size, len(scores) - self.size
        for own in range(size):
            if left:
                scores[own] += self._transitions[label * size + own]
            if right:
                scores[last + own] += self._transitions[own * size + label]

    def log_probability(self, scores: vec[float], labels: list[int]) -> float:
        """Of a whole labelling, by the chain rule: each label given the one before it."""
        size, factors = self.size, self._factors
        local = self._exponentials(scores)
        total = 0.0
        for token in range(len(labels) - 1, -1, -1):
            here = token * size
            row = labels[token - 1] * size if token else -1
            weights = [local[here + label] * (factors[row + label] if token else 1.0) for label in range(size)]
            total += math.log(max(weights[labels[token]], 1e-300) / sum(weights))
            if token:
                for label in range(size):
                    local[here - size + label] *= _onward(factors, label, local, here, size)
                _normalize(local, here - size, size)
        return total

    def _exponentials(self, scores: vec[float]) -> vec[float]:
        size = self.size
        result = scores[:]
        for token in range(len(scores) // size):
            here = token * size
            peak = scores[here]
            for label in range(1, size):
                if scores[here + label] > peak:
                    peak = scores[here + label]
            for label in range(size):
                result[here + label] = math.exp(scores[here + label] - peak)
        return result


def are_within(values: "array[float]", low: float, high: float) -> bool:
    """False if any is NaN."""
    return all(low <= value <= high for value in vec[float](values))


def _onward(factors: vec[float], label: i64, local: vec[float], start: i64, size: i64) -> float:
    """The weight of all that can follow a label, given that of each label of the next token."""
    total = 0.0
    for following in range(size):
        total += factors[label * size + following] * local[start + following]
    return total


def _normalize(values: vec[float], start: i64, size: i64) -> None:
    total = 0.0
    for index in range(start, start + size):
        total += values[index]
    scale = 1.0 / total
    for index in range(start, start + size):
        values[index] *= scale
