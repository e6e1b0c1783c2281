"""Find the mentions of a text: gate, tokens, CRF labels, runs."""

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
from tomn.recognizer.runs import Piece, cut_run
from tomn.recognizer.windows import MARGIN, Windows
from tomn.text.lexicon import OTHER
from tomn.text.tokens import BLANK_LINE, Tokens


def gate_for(design: Design, domain: str) -> Gate | None:
    settings = design.gate
    if settings is None:
        return None
    return Gate(design.entries, settings.kinds + settings.kinds_by_domain.get(domain, []), settings.radius)


@final
class Recognizer:
    """A model, ready for one domain. It keeps no state, so threads can share it."""

    def __init__(self, model: Model, features: Features, domain: Domain) -> None:
        self.domain: Final = domain
        self._features: Final = features
        self._gate: Final = gate_for(model.design, domain.name)
        group = domain.name if domain.name in model.domains else model.domains[0]
        self._decoder: Final = Decoder(features.templates, model.weights, group, features.implied)
        self._outside: Final[i64] = model.weights.labels.index(OTHER)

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
            if not piece.meanings and not any(word.is_time for word in tokens.words[piece.first : piece.last]):
                continue
            outside = 0.0
            for token in range(piece.first, piece.last):
                outside = max(outside, marginals[token * self._decoder.size + self._outside])
            mention = Mention(tokens.starts[piece.first], tokens.ends[piece.last - 1], piece.meanings, 1.0 - outside)
            mention.preposition = lemma_before(tokens, piece)
            if previous is not None:
                mention.link = link_between(tokens, previous, piece)
            mentions.append(mention)
            previous = piece

    def _pieces(self, tokens: Tokens, labels: vec[i64]) -> list[Piece]:
        pieces: list[Piece] = []
        first = i64(0)
        while first < len(labels):
            last = first + 1
            if labels[first] != self._outside:
                while last < len(labels) and labels[last] != self._outside and tokens.gap_before(last) != BLANK_LINE:
                    last += 1
                pieces += cut_run(tokens, first, last, self.domain)
            first = last
        return pieces
