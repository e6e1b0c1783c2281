"""Read a phrase: whole if the grammar can, else in its longest readable parts."""

from importlib import import_module
from typing import Final, final

from tomn.grammar.chart import Chart
from tomn.grammar.meanings import Meaning
from tomn.text.lexicon import Lexicon, current_entries
from tomn.text.tokens import Tokens

import_module("tomn.grammar.rules")

# The grammar reads the current lexicons, whatever a model was trained with.
LEXICON: Final = Lexicon(current_entries(), [])

_CACHE_SIZE: Final = 20_000
_LONGEST_CACHED: Final = 120  # characters


@final
class Part:
    """A readable stretch of a phrase, by its offsets there."""

    def __init__(self, start: int, end: int, meanings: list[Meaning]) -> None:
        self.start: Final = start
        self.end: Final = end
        self.meanings: Final = meanings


@final
class Parse:
    """`meanings` are the readings of the whole phrase, if any. `parts` cover as much of it as can be read."""

    def __init__(self, meanings: list[Meaning], parts: list[Part]) -> None:
        self.meanings: Final = meanings
        self.parts: Final = parts


_CACHE: Final[dict[str, Parse]] = {}


def parse(phrase: str) -> Parse:
    """`phrase` must be folded."""
    found = _CACHE.get(phrase)
    if found is None:
        found = parse_afresh(phrase)
        if len(phrase) <= _LONGEST_CACHED:
            if len(_CACHE) >= _CACHE_SIZE:
                _CACHE.clear()
            _CACHE[phrase] = found
    return found


def parse_afresh(phrase: str) -> Parse:
    """For a caller that keeps what it needs of the result."""
    tokens = Tokens(phrase, 0, len(phrase), LEXICON)
    chart = Chart(tokens)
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
