"""Find the mentions of a text: gate, tokens, CRF labels, runs."""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from tomn.conventions import Domain
from tomn.learn.decoder import IMPOSSIBLE, Decoder
from tomn.recognizer.features import Features
from tomn.recognizer.forced import unmistakable
from tomn.recognizer.gate import Gate
from tomn.recognizer.links import complete, lemma_before, link_between
from tomn.recognizer.mention import Mention
from tomn.recognizer.model import Design, Model
from tomn.recognizer.runs import Piece, cut_at_linkers, cut_run
from tomn.recognizer.schemes import CLOSING, OPENING
from tomn.recognizer.windows import MARGIN, Windows
from tomn.text.lexicon import OTHER
from tomn.text.tokens import BLANK_LINE, Tokens


def gate_for(design: Design, domain: str) -> Gate | None:
    settings = design.gate
    if settings is None:
        return None
    return Gate(design.entries, settings.kinds + settings.kinds_by_domain.get(domain, []), settings.radius)


def log_odds(chance: float) -> float:
    chance = min(max(chance, 0.001), 0.999)
    return math.log(chance / (1.0 - chance))


@final
class Recognizer:
    """A model, ready for one domain. It keeps no state, so threads can share it."""

    def __init__(self, model: Model, features: Features, domain: Domain) -> None:
        self.domain: Final = domain
        self._features: Final = features
        self._gate: Final = gate_for(model.design, domain.name)
        group = model.group_of(domain.name)
        self._decoder: Final = Decoder(features.templates, model.weights, group, features.implied)
        self._outside: Final[i64] = model.weights.labels.index(OTHER)
        self._opens: Final = vec[bool]([label in OPENING for label in model.weights.labels])
        self._closes: Final = vec[bool]([label in CLOSING for label in model.weights.labels])
        self._repairs: Final = model.design.repairs
        slope, level = model.calibration.get(group, (1.0, 0.0))
        self._slope: Final = slope
        self._level: Final = level

    def find(self, text: str, folded: str) -> list[Mention]:
        windows = Windows(text, folded, self._gate, self._features.lexicon)
        mentions: list[Mention] = []
        tokens = windows.next()
        while tokens is not None:
            scores = self._scores(tokens, text)
            labels = self._decoder.best_labels(scores)
            count = i64(len(labels))
            grown = windows.grown(self._any_inside(labels, 0, MARGIN), self._any_inside(labels, count - MARGIN, count))
            if grown is None:
                self._add_mentions(tokens, scores, labels, mentions)
            tokens = windows.next() if grown is None else grown
        return mentions

    def _any_inside(self, labels: vec[i64], first: i64, last: i64) -> bool:
        return any(labels[token] != self._outside for token in range(max(first, 0), min(last, i64(len(labels)))))

    def _scores(self, tokens: Tokens, text: str) -> vec[float]:
        scores = self._decoder.scores(self._features.encode(tokens, text))
        if self._repairs:
            for first, last in unmistakable(tokens):
                for token in range(first, last):
                    scores[token * self._decoder.size + self._outside] = IMPOSSIBLE
        return scores

    def _add_mentions(self, tokens: Tokens, scores: vec[float], labels: vec[i64], mentions: list[Mention]) -> None:
        pieces = self._pieces(tokens, labels)
        if not pieces:
            return
        complete(tokens, pieces)
        marginals = self._decoder.marginals(scores)
        previous: Piece | None = None
        for piece in pieces:
            # A bare number that nothing explains is a version, a price or a score.
            if (
                self._repairs
                and not piece.meanings
                and not any(word.is_time for word in tokens.words[piece.first : piece.last])
            ):
                continue
            confidence = self._confidence(piece, labels, marginals)
            mention = Mention(tokens.starts[piece.first], tokens.ends[piece.last - 1], piece.meanings, confidence)
            mention.preposition = lemma_before(tokens, piece)
            if previous is not None:
                mention.link = link_between(tokens, previous, piece)
            mentions.append(mention)
            previous = piece

    def _confidence(self, piece: Piece, labels: vec[i64], marginals: vec[float]) -> float:
        """The chance that its least certain token is inside, and that the tokens beside it are not."""
        size, outside = self._decoder.size, self._outside
        chance = 1.0
        for token in range(i64(piece.first), i64(piece.last)):
            chance = min(chance, 1.0 - marginals[token * size + outside])
        for beside in (i64(piece.first - 1), i64(piece.last)):
            if 0 <= beside < len(labels) and labels[beside] == outside:
                chance *= marginals[beside * size + outside]
        return 1.0 / (1.0 + math.exp(-self._slope * log_odds(chance) - self._level))

    def _pieces(self, tokens: Tokens, labels: vec[i64]) -> list[Piece]:
        pieces: list[Piece] = []
        first = i64(0)
        while first < len(labels):
            last = first + 1
            if labels[first] != self._outside:
                while last < len(labels) and self._runs_on(labels, last) and tokens.gap_before(last) != BLANK_LINE:
                    last += 1
                pieces += (
                    cut_run(tokens, first, last, self.domain) if self._repairs else cut_at_linkers(tokens, first, last)
                )
            first = last
        return pieces

    def _runs_on(self, labels: vec[i64], token: i64) -> bool:
        return labels[token] != self._outside and not self._opens[labels[token]] and not self._closes[labels[token - 1]]
