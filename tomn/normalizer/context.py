"""What is known at a point in a document: its reference time, and the times told so far."""

from typing import Final, final

from tomn.conventions import Domain
from tomn.recognizer.mention import Mention
from tomn.time.cell import Cell

STORY_LENGTH: Final = 6  # how many earlier times may anchor a mention


@final
class Told:
    """A mention that has been resolved to a cell. `number` is its position among the document's mentions."""

    def __init__(self, number: int, mention: Mention, cell: Cell, zone: str) -> None:
        self.number: Final = number
        self.mention: Final = mention
        self.cell: Final = cell
        self.zone: Final = zone


@final
class Context:
    """`date_order` is the user's or the document's own, or "" if neither is known."""

    def __init__(self, text: str, folded: str, domain: Domain, reference: Cell | None, date_order: str) -> None:
        self.text: Final = text
        self.folded: Final = folded
        self.follows_story: Final = domain.follows_story
        self.looks_ahead: Final = domain.looks_ahead
        self.commands: Final = domain.commands
        self.reference = reference
        self.date_order = date_order
        self.story: Final[list[Told]] = []  # the latest first

    def tell(self, told: Told) -> None:
        self.story.insert(0, told)
        if len(self.story) > STORY_LENGTH:
            self.story.pop()
