"""A log-linear ranker's weights, as plain data."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class RankerWeights:
    """A candidate's score is `scale` times its prior, plus the weights of its features.

    A feature pairs an aspect of the candidate with a cue from its surroundings: `pairs[aspect][cue]`.
    Both are names, so a weight whose feature no longer exists is simply never looked up.
    """

    scale: float = 3.0
    pairs: dict[str, dict[str, float]] = field(default_factory=dict)
