"""A bottom-up chart parser that finds every reading of every stretch of a phrase."""

from typing import Final, final

from tomn.grammar.meanings import Duration, Meaning, Recurrence, Time, Vague
from tomn.grammar.table import PATTERNS, READERS, Node
from tomn.text.tokens import Tokens

# These bound the work for each token, so that parsing time is linear in the length of the text.
LONGEST_READING: Final = 24  # tokens
_MOST_EDGES: Final = 200  # that start at one token


@final
class Edge:
    """A value, or a word, that runs from some token up to `end`. `symbol` is what patterns match."""

    def __init__(self, end: int, symbol: object, value: object) -> None:
        self.end: Final = end
        self.symbol: Final = symbol
        self.value: Final = value


@final
class Chart:
    """Built from right to left, so that all that can follow an edge is known when the edge is made."""

    def __init__(self, tokens: Tokens) -> None:
        count = len(tokens.words)
        self._edges: Final[list[list[Edge]]] = [[] for _ in range(count + 1)]
        for start in range(count - 1, -1, -1):
            self._add_token(tokens, start)
            agenda = self._edges[start]
            position = 0
            while position < len(agenda) < _MOST_EDGES:
                self._match(start, PATTERNS, agenda[position], [])
                position += 1

    def _add_token(self, tokens: Tokens, start: int) -> None:
        word, edges = tokens.words[start], self._edges[start]
        text = tokens.between(start, start + 1)
        senses = [(entry.lemma, entry.kind, entry.meaning) for entry in word.senses]
        for lemma, kind, meaning in senses or [(text, word.kind, "")]:
            edges.append(Edge(start + 1, lemma, None))
            edges.append(Edge(start + 1, f"<{kind}>", None))
            reader = READERS.get(kind if senses else word.form)
            if reader is not None:
                for value in reader(meaning, text):
                    self._add(start, start + 1, value)

    def _match(self, start: int, parent: Node, edge: Edge, before: list[object]) -> None:
        node = parent.children.get(edge.symbol)
        if node is None or edge.end - start > LONGEST_READING:
            return
        values = [*before, edge.value]
        for function, positions in node.calls:
            result = function(*[None if position < 0 else values[position] for position in positions])
            for value in result if isinstance(result, list) else [result]:
                if value is not None:
                    self._add(start, edge.end, value)
        if node.children:
            for following in self._edges[edge.end]:
                self._match(start, node, following, values)

    def _add(self, start: int, end: int, value: object) -> None:
        symbol = type(value)
        for edge in self._edges[start]:
            if edge.end == end and edge.symbol is symbol and edge.value == value:
                return
        self._edges[start].append(Edge(end, symbol, value))

    def meanings_from(self, start: int) -> dict[int, list[Meaning]]:
        """The whole meanings that start at a token, by where they end."""
        found: dict[int, list[Meaning]] = {}
        for edge in self._edges[start]:
            value = edge.value
            if isinstance(value, (Time, Duration, Recurrence, Vague)):
                found.setdefault(edge.end, []).append(value)
        return found
