"""The default event model: three small networks over the features of `features`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tomn.events.clauses import Form, forms_in
from tomn.events.features import Features
from tomn.events.passage import Pair, Passage
from tomn.events.scorer import Floats, Times
from tomn.learn.network import Network


@dataclass(frozen=True)
class SmallScorer:
    """`lexicon` is the text of lexicons/verbs.txt as it was in training."""

    lexicon: str
    events: Network
    relations: Network
    links: Network

    @cached_property
    def _forms(self) -> dict[str, Form]:
        return forms_in(self.lexicon)

    def read(self, passage: Passage, times: Times) -> "SmallReading":
        return SmallReading(self, Features(passage, times, self._forms), len(passage.words))


@dataclass(frozen=True, slots=True)
class SmallReading:
    scorer: SmallScorer
    features: Features
    length: int

    def events(self) -> Floats:
        candidates, chances = self.features.candidates(), np.zeros(self.length)
        chances[candidates] = self.scorer.events.probabilities(map(self.features.of_word, candidates))[:, 1]
        return chances

    def relations(self, heads: Sequence[int], pairs: Sequence[Pair]) -> Floats:
        return self.scorer.relations.probabilities(self.features.of_pair(heads, *pair) for pair in pairs)

    def links(self, heads: Sequence[int], links: Sequence[Pair]) -> Floats:
        return self.scorer.links.probabilities(self.features.of_link(heads, *link) for link in links)[:, 1]
