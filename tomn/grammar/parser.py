"""Read a phrase: whole if the grammar can, else in its longest readable parts."""

from importlib import import_module
from typing import Final, final

from mypy_extensions import mypyc_attr

from tomn.grammar.chart import Chart, Edge
from tomn.grammar.meanings import Meaning
from tomn.grammar.table import reads
from tomn.text.lexicon import DEFINED, Entry, Lexicon, current_entries
from tomn.text.tokens import Tokens

import_module("tomn.grammar.rules")

_CACHE_SIZE: Final = 20_000
_LONGEST_CACHED: Final = 120  # characters


@final
@mypyc_attr(acyclic=True)
class Part:
    """A readable stretch of a phrase, by its offsets there."""

    def __init__(self, start: int, end: int, meanings: list[Meaning]) -> None:
        self.start: Final = start
        self.end: Final = end
        self.meanings: Final = meanings


@final
@mypyc_attr(acyclic=True)
class Parse:
    """`meanings` are the readings of the whole phrase, if any. `parts` cover as much of it as can be read."""

    def __init__(self, meanings: list[Meaning], parts: list[Part]) -> None:
        self.meanings: Final = meanings
        self.parts: Final = parts


@final
class Parser:
    """Reads the current lexicons, whatever a model was trained with, and a user's `own` entries."""

    def __init__(self, own: list[Entry]) -> None:
        self.lexicon: Final = Lexicon(current_entries(), [], own)
        self._token_edges: Final[dict[str, list[Edge]]] = {}
        self._parses: Final[dict[str, Parse]] = {}
        self._latest_long: tuple[str, Parse] | None = None  # a run is asked for several times as it is cut

    def parse(self, phrase: str) -> Parse:
        """`phrase` must be folded."""
        found = self._parses.get(phrase)
        if found is None:
            latest = self._latest_long
            found = latest[1] if latest is not None and latest[0] == phrase else self.parse_afresh(phrase)
            if len(phrase) <= _LONGEST_CACHED:
                if len(self._parses) >= _CACHE_SIZE:
                    self._parses.clear()
                self._parses[phrase] = found
            else:
                self._latest_long = (phrase, found)
        return found

    def parse_afresh(self, phrase: str) -> Parse:
        """For a caller that keeps what it needs of the result."""
        tokens = Tokens(phrase, 0, len(phrase), self.lexicon)
        return _read(tokens, Chart(tokens, self._token_edges))


PARSER: Final = Parser([])


@reads(DEFINED)
def _definition(meaning: str, text: str) -> list[Meaning]:
    return PARSER.parse(meaning).meanings


def _read(tokens: Tokens, chart: Chart) -> Parse:
    count = len(tokens.words)
    whole = chart.meanings_from(0).get(count)
    if whole is not None:
        return Parse(whole, [Part(tokens.starts[0], tokens.ends[count - 1], whole)])
    # The cheapest cover from each token on: a part costs less than a skipped word, and that less than a
    # skipped time token or numeral. Among equals, the longer first part wins.
    costs = [0] * (count + 1)
    ends = list(range(1, count + 1))
    chosen: list[list[Meaning]] = [[] for _ in range(count)]
    for start in range(count - 1, -1, -1):
        word = tokens.words[start]
        costs[start] = costs[start + 1] + (100 if word.is_time or word.is_numeral else 0 if word.form == "," else 3)
        readable = chart.meanings_from(start)
        for end in sorted(readable):
            if costs[end] + 2 <= costs[start]:
                costs[start], ends[start], chosen[start] = costs[end] + 2, end, readable[end]
    parts = []
    start = 0
    while start < count:
        if chosen[start]:
            parts.append(Part(tokens.starts[start], tokens.ends[ends[start] - 1], chosen[start]))
        start = ends[start]
    return Parse([], parts)
