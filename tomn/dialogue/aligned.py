"""A segment's words set in its tree: DEPARTURE(does any train go TO(to STATION(Prague)), TIME(around four pm))."""

from collections.abc import Sequence
from typing import Final

from tomn.dialogue.lexicon import CLASSES, listed
from tomn.dialogue.semantics import NIL, Path
from tomn.dialogue.spans import Span
from tomn.dialogue.words import Word

_LEADS: Final = listed("lead")
_INNER_LEADS: Final = ("the", "of", *listed("hedge"))  # another may stand before these: "on the", "out of"


def aligned(text: str, words: list[Word], bounds: tuple[int, int], head: str, spans: Sequence[Span]) -> str:
    """A concept that the segment names without a value has no words, and is not shown."""

    def between(first: int, last: int) -> str:
        return " ".join(text[words[first].start : words[last - 1].end].split()) if first < last else ""

    position, end = bounds
    pieces: list[str] = []
    for span in spans:
        lead = span.first
        while lead > position and words[lead - 1].form in _LEADS:
            lead -= 1
            if words[lead].form not in _INNER_LEADS:
                break
        lead += position < lead < span.first and CLASSES.get(words[lead - 1].form) == "question"  # "what about"
        if lead == position and pieces:
            pieces[-1] += ","
        pieces += [between(position, lead), _nested(span.path, between(lead, span.first), between(*span[:2]))]
        position = span.last
    inside = " ".join(filter(None, [*pieces, between(position, end)]))
    return f"{head or NIL}({inside})" if head or not spans else inside


def _nested(path: Path, lead: str, value: str) -> str:
    inner = _nested(path[1:], "", value) if path[1:] else value
    return f"{path[0]}({f'{lead} {inner}'.lstrip()})"
