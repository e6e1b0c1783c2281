"""Feature templates: the one statement of the features, for the trainer and the decoder alike.

A sequence is a table of codes, with a row for each token and a column for each thing known of it.
A template such as "word[-1] kind[0]" names cells around a token. Each combination of their codes
is one feature, and has one integer.
"""

import re
from bisect import bisect_right
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i32, i64

PAD: Final = 2  # the farthest that a template looks; this many rows of code 0 lie at each end

_CELL: Final = re.compile(r"(\w+)\[(0|[+-][12])\]")
_MOST_FEATURES: Final = 50_000_000


def cells_of(template: str) -> list[tuple[str, int]]:
    """The columns and offsets that a template names."""
    cells = []
    for part in template.split():
        cell = _CELL.fullmatch(part)
        if cell is None:
            raise ValueError(f"{template!r} is not a feature template")
        cells.append((cell[1], int(cell[2])))
    return cells


@final
class Templates:
    """Numbers the features of some templates, given how many codes each column has."""

    def __init__(self, templates: list[str], sizes: dict[str, int]) -> None:
        columns = list(sizes)
        bases, bounds, places, strides = [0], [0], [], []
        for template in templates:
            stride = 1
            for column, offset in cells_of(template):
                places.append((PAD + offset) * len(columns) + columns.index(column))
                strides.append(stride)
                stride *= sizes[column]
            bases.append(bases[-1] + stride)
            bounds.append(len(places))
        if bases[-1] > _MOST_FEATURES:
            raise ValueError("the templates have too many features")
        self.templates: Final = templates
        self.columns: Final = columns
        self.width: Final[i64] = len(columns)
        self.feature_count: Final = bases[-1]
        self.bases: Final = vec[i64](bases)
        self._bounds: Final = vec[i64](bounds)
        self._places: Final = vec[i64](places)
        self._strides: Final = vec[i64](strides)

    def blank(self, length: i64) -> vec[i32]:
        """The table for a sequence. Token t's row starts at (PAD + t) * width."""
        return vec[i32]([0] * ((length + 2 * PAD) * self.width))

    def length(self, codes: vec[i32]) -> i64:
        return len(codes) // self.width - 2 * PAD

    def fill(self, features: vec[i64], template: i64, codes: vec[i32]) -> None:
        """Set each token's feature for one template."""
        base, width, length = self.bases[template], self.width, i64(len(features))
        for token in range(length):
            features[token] = base
        for cell in range(self._bounds[template], self._bounds[template + 1]):
            place, stride = self._places[cell], self._strides[cell]
            for token in range(length):
                features[token] += i64(codes[token * width + place]) * stride

    def renumbered(self, feature: int, wider: "Templates") -> int:
        """A feature's number under the same templates, once their columns have more codes."""
        template = bisect_right(list(self.bases), feature) - 1
        rest, result = feature - self.bases[template], int(wider.bases[template])
        for cell in range(self._bounds[template + 1] - 1, self._bounds[template] - 1, -1):
            code, rest = divmod(rest, int(self._strides[cell]))
            result += code * int(wider._strides[cell])
        return result

    def features(self, codes: vec[i32]) -> list[list[int]]:
        """Every feature of every token."""
        features = vec[i64]([0] * self.length(codes))
        rows: list[list[int]] = [[] for _ in features]
        for template in range(len(self.templates)):
            self.fill(features, template, codes)
            for token, row in enumerate(rows):
                row.append(features[token])
        return rows
