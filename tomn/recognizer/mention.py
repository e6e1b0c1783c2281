"""A mention, as the recogniser hands it to the normaliser."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from tomn.grammar.meanings import Meaning, Time

# How a mention is joined to the one before it.
UNLINKED: Final = 0
LIST: Final = 1  # "July and September"
RANGE: Final = 2  # "from July to September"
CHANGE: Final = 3  # "move it from July to September"

NONE: Final = -1  # in place of a mention's number


@final
@mypyc_attr(acyclic=True)
class Mention:
    """`meanings` is empty if the grammar cannot read it. `confidence` is that in its extent.

    `preposition` and `following` are the lemmas beside it, and `outline` those of its first and last token.
    It `touches` the one before it if only small words such as "at" and "from" stand between them.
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
        self.touches = False
        # The normaliser fills in the rest. Each number is a mention's position in its document.
        self.host = NONE  # the day that this clock time falls on
        self.guest = NONE  # the clock time right beside this day
        self.partner = NONE  # the one before it in its range or list, and the link to it
        self.partner_link = UNLINKED
        self.follower = NONE  # the one whose partner this is
        self.begin = NONE  # where the range begins that this one ends
        self.target: Time | None = None  # what "in an hour" points at
        self.half = ""  # "am" or "pm", if the other end of its range says so
