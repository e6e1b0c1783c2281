"""Find the mentions of a text: gate, tokens, CRF labels, runs."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from tomn.conventions import Domain
from tomn.grammar.parser import Parser
from tomn.learn.decoder import IMPOSSIBLE, Decoder
from tomn.recognizer.commands import in_command, without_meals
from tomn.recognizer.features import Features
from tomn.recognizer.focus import focus_of
from tomn.recognizer.forced import unmistakable, whole_answer
from tomn.recognizer.gate import Gate
from tomn.recognizer.links import as_mention, complete
from tomn.recognizer.mention import Mention
from tomn.recognizer.model import Design, Model
from tomn.recognizer.repairs import repaired
from tomn.recognizer.runs import Piece, cut_at_linkers, cut_run
from tomn.recognizer.schemes import CLOSING, OPENING
from tomn.recognizer.windows import MARGIN, Windows
from tomn.text.lexicon import DEFINED, OTHER, Entry
from tomn.text.tokens import BLANK_LINE, TOUCHING, Tokens


def gate_for(design: Design, domain: str, own: list[Entry]) -> Gate | None:
    settings = design.gate
    if settings is None:
        return None
    return Gate(
        design.entries + own,
        [*settings.kinds, *settings.kinds_by_domain.get(domain, []), DEFINED],
        settings.radius,
        domain not in settings.sparing_domains,
    )


@final
@mypyc_attr(acyclic=True)
class Labelled:
    """A window with each token's best label. `scores` has those for each label, from the token `first` on."""

    def __init__(self, tokens: Tokens, labels: vec[i64], first: i64, scores: vec[float]) -> None:
        self.tokens: Final = tokens
        self.labels: Final = labels
        self.first: Final = first
        self.scores: Final = scores


@final
class Recognizer:
    """A model, ready for one domain. It keeps no state, so threads can share it."""

    def __init__(self, model: Model, features: Features, parser: Parser, domain: Domain) -> None:
        self._parser: Final = parser
        self.domain: Final = domain
        self._features: Final = features
        self._gate: Final = gate_for(model.design, domain.name, features.own)
        group = model.group_of(domain.name)
        self._decoder: Final = Decoder(features.templates, model.weights, group, features.implied)
        self._outside: Final[i64] = model.weights.labels.index(OTHER)
        self._opens: Final = vec[bool]([label in OPENING for label in model.weights.labels])
        self._closes: Final = vec[bool]([label in CLOSING for label in model.weights.labels])
        self._repairs: Final = model.design.repairs

    def find(self, text: str, folded: str) -> list[Mention]:
        windows = self.windows(text, folded)
        mentions: list[Mention] = []
        while (window := self.label_next(windows, text)) is not None:
            self._add_mentions(window, mentions)
        return mentions

    def windows(self, text: str, folded: str) -> Windows:
        return Windows(text, folded, self._gate, self._features.lexicon)

    def label_next(self, windows: Windows, text: str) -> Labelled | None:
        tokens = windows.next()
        while tokens is not None:
            window = self._labelled(tokens, text)
            labels, count = window.labels, i64(len(tokens.words))
            tokens = windows.grown(self._any_inside(labels, 0, MARGIN), self._any_inside(labels, count - MARGIN, count))
            if tokens is None:
                return window
        return None

    def _labelled(self, tokens: Tokens, text: str) -> Labelled:
        """Only the focus is decoded, unless a mention reaches its edge."""
        count, outside, gate = i64(len(tokens.words)), self._outside, self._gate
        first, last = i64(0), count
        if gate is not None and not self.domain.long_extents:
            first, last = focus_of(tokens.words, gate.any_number)
        labels = vec[i64]([outside] * count)
        if first == last:
            return Labelled(tokens, labels, 0, vec[float]())
        scores = self._scores(tokens, text, first, last)
        self._decoder.enclose(scores, outside, first > 0, last < count)
        own = self._decoder.best_labels(scores)
        if (first > 0 and own[0] != outside) or (last < count and own[last - first - 1] != outside):
            scores = self._scores(tokens, text, 0, count)
            return Labelled(tokens, self._decoder.best_labels(scores), 0, scores)
        for token in range(first, last):
            labels[token] = own[token - first]
        return Labelled(tokens, labels, first, scores)

    def _any_inside(self, labels: vec[i64], first: i64, last: i64) -> bool:
        return any(labels[token] != self._outside for token in range(max(first, 0), min(last, i64(len(labels)))))

    def _scores(self, tokens: Tokens, text: str, start: i64, end: i64) -> vec[float]:
        scores = self._decoder.scores(self._features.encode_part(tokens, text, start, end))
        if self._repairs:
            forced = unmistakable(tokens, self.domain.looks_ahead)
            if self.domain.commands:
                forced += whole_answer(tokens, self._parser)
            for first, last in forced:
                for token in range(max(first, start), min(last, end)):
                    scores[(token - start) * self._decoder.size + self._outside] = IMPOSSIBLE
        return scores

    def _add_mentions(self, window: Labelled, mentions: list[Mention]) -> None:
        tokens = window.tokens
        pieces = self._pieces(tokens, window.labels)
        if not pieces:
            return
        if self._repairs:
            pieces = repaired(tokens, pieces, self._parser, self.domain)
            if self.domain.commands and pieces:
                pieces = in_command(tokens, pieces, self._parser, is_first=not mentions)
        complete(tokens, pieces, self._parser, self.domain.commands)
        pieces = without_meals(tokens, pieces, self.domain.commands)
        marginals = self._decoder.marginals(window.scores)
        previous: Piece | None = None
        for piece in pieces:
            # A bare number that nothing explains is a version, a price or a score.
            if (
                piece.meanings
                or not self._repairs
                or any(word.is_time for word in tokens.words[piece.first : piece.last])
            ):
                mentions.append(as_mention(tokens, piece, previous, self._confidence(piece, window, marginals)))
                previous = piece

    def _confidence(self, piece: Piece, window: Labelled, marginals: vec[float]) -> float:
        """The chance that its least certain token is inside, and that the tokens beside it are not."""
        size, outside = self._decoder.size, self._outside
        chance, beside = 1.0, 1.0
        end = window.first + len(marginals) // size
        for token in range(max(i64(piece.first - 1), window.first), min(i64(piece.last + 1), end)):
            is_outside = marginals[(token - window.first) * size + outside]
            if piece.first <= token < piece.last:
                chance = min(chance, 1.0 - is_outside)
            elif window.labels[token] == outside:
                beside *= is_outside
        return chance * beside

    def _pieces(self, tokens: Tokens, labels: vec[i64]) -> list[Piece]:
        pieces: list[Piece] = []
        first = i64(0)
        while first < len(labels):
            last = first + 1
            if labels[first] != self._outside:
                while last < len(labels) and tokens.gap_before(last) != BLANK_LINE:
                    if self._runs_on(labels, last):
                        last += 1
                    elif self._repairs and _is_hyphen(tokens, last) and labels[last + 1] != self._outside:
                        last += 2  # the grammar tells "the winter of 1912-13" from "1912-13"
                    else:
                        break
                pieces += (
                    cut_run(tokens, first, last, self._parser, self.domain)
                    if self._repairs
                    else cut_at_linkers(tokens, first, last, self._parser)
                )
            first = last
        return pieces

    def _runs_on(self, labels: vec[i64], token: i64) -> bool:
        return labels[token] != self._outside and not self._opens[labels[token]] and not self._closes[labels[token - 1]]


def _is_hyphen(tokens: Tokens, index: i64) -> bool:
    """Whether a token is a dash that touches the tokens on both its sides."""
    is_inner = tokens.words[index].form == "-" and index + 1 < len(tokens.words)
    return is_inner and tokens.gap_before(index) == TOUCHING and tokens.gap_before(index + 1) == TOUCHING
