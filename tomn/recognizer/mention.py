"""A mention, as the recogniser hands it to the normaliser."""

from typing import Final, final

from tomn.grammar.meanings import Meaning

# How a mention is joined to the one before it.
UNLINKED: Final = 0
LIST: Final = 1  # "July and September"
RANGE: Final = 2  # "from July to September"


@final
class Mention:
    """`meanings` is empty if the grammar cannot read it. `confidence` is that in its extent.

    `preposition` and `following` are the lemmas beside it, and `outline` those of its first and last token.
    """

    def __init__(self, start: int, end: int, meanings: list[Meaning], confidence: float) -> None:
        self.start = start
        self.end = end
        self.meanings = meanings
        self.confidence = confidence
        self.preposition = ""
        self.following = ""
        self.outline = ""
        self.link = UNLINKED
