"""A bottom-up chart parser that finds every reading of every stretch of a phrase."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from tomn.grammar.meanings import Duration, Meaning, Recurrence, Time, Vague
from tomn.grammar.table import READERS
from tomn.grammar.trie import PATTERNS, Node
from tomn.text.lexicon import Word
from tomn.text.tokens import Tokens

# These bound the work for each token, so that parsing time is linear in the length of the text.
LONGEST_READING: Final = 24  # tokens
_MOST_EDGES: Final = 200  # that start at one token


@final
@mypyc_attr(acyclic=True)
class Edge:
    """A value, or a word, that covers `length` tokens. `symbol` is what patterns match."""

    def __init__(self, length: int, symbol: object, value: object) -> None:
        self.length: Final = length
        self.symbol: Final = symbol
        self.value: Final = value


_CACHE_SIZE: Final = 5000
_LONGEST_CACHED: Final = 40  # characters


@final
@mypyc_attr(acyclic=True)
class Chart:
    """Built from right to left, so that all that can follow an edge is known when the edge is made.

    `known` keeps what each token is by itself. Most rules that fire take one token, so that saves most of the work.
    """

    def __init__(self, tokens: Tokens, known: dict[str, list[Edge]]) -> None:
        count = len(tokens.words)
        self._edges: Final[list[list[Edge]]] = [[] for _ in range(count + 1)]
        for start in range(count - 1, -1, -1):
            agenda = self._edges[start]
            agenda.extend(_token_edges(tokens.words[start], tokens.between(start, start + 1), known))
            position = 0
            while position < len(agenda) and len(agenda) < _MOST_EDGES:
                edge = agenda[position]
                node = PATTERNS.children.get(edge.symbol)
                if node is not None:
                    if edge.length > 1:
                        _apply(node, [edge.value], edge.length, agenda)
                    self._extend(node, [edge.value], start, edge.length)
                position += 1

    def _extend(self, node: Node, values: list[object], start: int, length: int) -> None:
        """Go on with the patterns that have matched `values` so far."""
        for edge in self._edges[start + length]:
            child = node.children.get(edge.symbol)
            if child is not None and length + edge.length <= LONGEST_READING:
                values.append(edge.value)
                _apply(child, values, length + edge.length, self._edges[start])
                self._extend(child, values, start, length + edge.length)
                values.pop()

    def meanings_from(self, start: int) -> dict[int, list[Meaning]]:
        """The whole meanings that start at a token, by where they end."""
        found: dict[int, list[Meaning]] = {}
        for edge in self._edges[start]:
            value = edge.value
            if isinstance(value, (Time, Duration, Recurrence, Vague)):
                found.setdefault(start + edge.length, []).append(value)
        return found


def _token_edges(word: Word, text: str, known: dict[str, list[Edge]]) -> list[Edge]:
    if word.senses:
        text = word.form
    edges = known.get(text)
    if edges is not None:
        return edges
    edges = []
    senses = [(entry.lemma, entry.kind, entry.meaning) for entry in word.senses]
    for lemma, kind, meaning in senses or [(text, word.kind, "")]:
        edges += [Edge(1, lemma, None), Edge(1, f"<{kind}>", None)]
        reader = READERS.get(kind if senses else word.form)
        if reader is not None:
            for value in reader(meaning, text):
                _add(value, 1, edges)
    position = 0
    while position < len(edges):
        node = PATTERNS.children.get(edges[position].symbol)
        if node is not None:
            _apply(node, [edges[position].value], 1, edges)
        position += 1
    if len(text) <= _LONGEST_CACHED:
        if len(known) >= _CACHE_SIZE:
            known.clear()
        known[text] = edges
    return edges


def _apply(node: Node, values: list[object], length: int, edges: list[Edge]) -> None:
    for function, positions in node.calls:
        result = function(*[None if position < 0 else values[position] for position in positions])
        if isinstance(result, list):
            for value in result:
                _add(value, length, edges)
        else:
            _add(result, length, edges)


def _add(value: object, length: int, edges: list[Edge]) -> None:
    if value is None:
        return
    symbol = type(value)
    for edge in edges:
        if edge.length == length and edge.symbol is symbol and edge.value == value:
            return
    edges.append(Edge(length, symbol, value))
