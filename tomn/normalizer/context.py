"""What is known at a point in a document: its reference time, and the times told so far."""

from datetime import tzinfo
from typing import Final, final

from mypy_extensions import mypyc_attr

from tomn.conventions import Domain
from tomn.grammar.almanac import PLAIN
from tomn.recognizer.mention import Mention
from tomn.text.sentences import next_paragraph_end, next_sentence_end
from tomn.time.cell import DAY, MONTH, SECOND, YEAR, Cell
from tomn.time.moments import moment_at, wall_second, zone_named

STORY_LENGTH: Final = 5  # how many earlier times may anchor a mention
NEAR: Final = 300  # characters
_LONGEST_PARAGRAPH: Final = 3000


@final
@mypyc_attr(acyclic=True)
class Told:
    """A mention that has been resolved to a cell. `number` is its position among the document's mentions.

    It `is_stated` if the text gives it in full, so that it cannot have been resolved wrongly.
    """

    def __init__(self, number: int, mention: Mention, cell: Cell, zone: str, is_stated: bool) -> None:
        self.number: Final = number
        self.mention: Final = mention
        self.cell: Final = cell
        self.zone: Final = zone
        self.is_stated: Final = is_stated
        # Each is found when it is first needed.
        self.sentence_end = -1
        self.paragraph_end = -1


@final
@mypyc_attr(acyclic=True)
class Context:
    """`date_order` is the user's or the document's own, or "" if neither is known.

    `ignored` may name "tense" and "story", to measure what each is worth.
    """

    def __init__(
        self, text: str, folded: str, domain: Domain, reference: Cell | None, date_order: str, ignored: list[str]
    ) -> None:
        self.text: Final = text
        self.folded: Final = folded
        self.follows_story: Final = domain.follows_story
        self.looks_ahead: Final = domain.looks_ahead
        self.commands: Final = domain.commands
        self.reads_tense: Final = "tense" not in ignored
        self.reads_story: Final = "story" not in ignored
        self.reference = reference
        self.fold = 0  # 1 if the reference time is the second of two with one wall time
        self.zone: tzinfo | None = None
        self.date_order = date_order
        self.prefer = 0  # -1 for the past and 1 for the future, if the user has said
        self.almanac = PLAIN
        self.story: Final[list[Told]] = []  # the latest first
        self.upcoming: Cell | None = None  # the next date that the text states in full

    def reference_in(self, zone: str) -> Cell | None:
        """The reference time on the clocks of a zone that the text names, where it may be another day."""
        reference = self.reference
        if not zone or reference is None or self.zone is None or reference.grain is not SECOND:
            return reference
        moment = moment_at(reference.start(), self.zone, self.fold)
        if moment is None or not 1 < moment.year < 9999:
            return reference
        return Cell(SECOND, wall_second(moment.astimezone(zone_named(zone))))

    def tell(self, told: Told) -> None:
        story = self.story
        if not self.reads_story:
            return
        story.insert(0, told)
        if len(story) > STORY_LENGTH:
            # However many years are named in passing, the latest day and month stay within reach.
            oldest = story[-1].cell.grain
            needed = DAY if not oldest.is_coarser_than(DAY) else MONTH
            is_last_of_kind = all(other.cell.grain.is_coarser_than(needed) for other in story[:-1])
            story.pop(-2 if is_last_of_kind and not oldest.is_coarser_than(MONTH) else -1)

    def is_close(self, told: Told, mention: Mention) -> bool:
        """Whether a mention is in the same sentence as an earlier one, and not far along it."""
        end = told.mention.end
        if mention.start - end >= NEAR:
            return False
        if told.sentence_end < 0:
            told.sentence_end = next_sentence_end(self.text, end, min(end + NEAR, len(self.text)))
        return mention.start <= told.sentence_end

    def shares_paragraph(self, told: Told, mention: Mention) -> bool:
        end = told.mention.end
        if told.paragraph_end < 0:
            told.paragraph_end = next_paragraph_end(self.text, end, min(end + _LONGEST_PARAGRAPH, len(self.text)))
        return mention.start < told.paragraph_end

    def thread(self) -> Cell | None:
        """The latest time told that is a month or finer."""
        for told in self.story:
            if not told.cell.grain.is_coarser_than(MONTH):
                return told.cell
        return None

    def is_aside(self, told: Told) -> bool:
        """Whether a year lies far off the thread and does not open its sentence, as "In 2005" would."""
        thread, start = self.thread(), told.mention.start
        opens_sentence = "".join(self.text[max(0, start - 10) : start].split()[-1:]).istitle()
        if thread is None or opens_sentence or told.mention.preposition == "<heading>":
            return False
        return abs(told.cell.start() - thread.start()) > 4 * YEAR.seconds
