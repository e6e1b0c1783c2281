"""A dialogue system's slot, such as "in two hours", with the extent that TimeML would give it."""

import re

from tomn.document import Timex
from tomn.grammar.parser import PARSER
from tomn.text.fold import fold
from tomn.text.tokens import Tokens

_ARTICLE = re.compile(r"\bthe $", re.IGNORECASE)


def slot_timexes(text: str, slots: list[tuple[int, int, str | None]]) -> tuple[Timex, ...]:
    """Each slot is its offsets and its value. It loses a leading preposition, and gains its article."""
    timexes: list[Timex] = []
    folded = fold(text)
    for start, end, value in sorted(set(slots), key=lambda slot: slot[:2]):
        tokens = Tokens(folded, start, end, PARSER.lexicon)
        floor = timexes[-1].end if timexes else 0
        if not tokens.words or start < floor:
            continue
        first = int(len(tokens.words) > 1 and tokens.words[0].kind == "preposition")
        article = _ARTICLE.search(text, max(floor, start - 4), start)
        start, end = tokens.starts[first], tokens.ends[len(tokens.words) - 1]
        if article and not first and not (value or "").startswith("T"):  # not "the 5 pm bus"
            start = article.start()
        timexes.append(Timex(f"t{len(timexes) + 1}", start, end, text[start:end], value=value))
    return tuple(timexes)
