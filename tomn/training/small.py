"""Fitting the default event model."""

from dataclasses import dataclass, field

import numpy as np

from tomn.data import data_file
from tomn.document import RELATIONS
from tomn.events.clauses import forms_in
from tomn.events.features import Features
from tomn.events.small import SmallScorer
from tomn.learn.fit_network import Regimen, fit_network
from tomn.learn.network import Network
from tomn.training.stories import Story

_EVENTS = Regimen(width=32, epochs=4, dropout=0.25, rate=0.04, most_features=30_000)
_RELATIONS = Regimen(width=32, epochs=6, dropout=0.4, rate=0.03, most_features=30_000)
_LINKS = Regimen(width=16, epochs=6, dropout=0.4, most_features=10_000)


@dataclass
class _Examples:
    labels: int
    features: list[list[str]] = field(default_factory=list)
    targets: list[list[float]] = field(default_factory=list)

    def add(self, features: list[str], label: int, confidence: float = 1.0) -> None:
        """What a label's confidence leaves is shared among the others."""
        self.features.append(features)
        self.targets.append(
            [confidence if one == label else (1 - confidence) / (self.labels - 1) for one in range(self.labels)]
        )

    def fit(self, regimen: Regimen) -> Network:
        for _ in range(regimen.least_count - len(self.features)):  # from a corpus with no links, learn to find none
            self.add([""], 0)
        return fit_network(self.features, np.array(self.targets, np.float32), regimen)


def fit_small(stories: list[Story]) -> SmallScorer:
    lexicon = data_file("lexicons", "verbs.txt").read_text("utf-8")
    forms, events, relations, links = forms_in(lexicon), _Examples(2), _Examples(len(RELATIONS)), _Examples(2)
    for story in stories:
        features, heads = Features(story.passage, story.times, forms), set(story.heads)
        for word in features.candidates():
            events.add(features.of_word(word), word in heads)
        for pair, (label, confidence) in story.pairs.items():
            relations.add(features.of_pair(story.heads, *pair), RELATIONS.index(label), confidence)
        for link, is_equal in story.links.items():
            links.add(features.of_link(story.heads, *link), is_equal)
    return SmallScorer(lexicon, events.fit(_EVENTS), relations.fit(_RELATIONS), links.fit(_LINKS))
