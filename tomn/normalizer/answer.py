"""A mention with its value."""

from datetime import tzinfo
from typing import Final, final

from mypy_extensions import mypyc_attr

from tomn.document import Timex
from tomn.grammar.meanings import Meaning
from tomn.recognizer.mention import Mention
from tomn.time.cell import Cell

_SET: Final = object.__setattr__


def timex_of(fields: dict[str, object]) -> Timex:
    """A frozen dataclass sets its 18 fields one by one, which takes as long as the rest of normalising.

    So `fields` becomes the timex's own dictionary, and those left out fall back on the defaults of the class.
    """
    timex = object.__new__(Timex)
    _SET(timex, "__dict__", fields)
    return timex


@final
@mypyc_attr(acyclic=True)
class Answer:
    """`cell` is the time that it names or points at. `fields` are the timex's, and may grow until it is handed out."""

    def __init__(
        self,
        mention: Mention,
        meaning: Meaning | None,
        cell: Cell | None,
        zone: tzinfo | None,
        fields: dict[str, object],
    ) -> None:
        self.mention: Final = mention
        self.meaning: Final = meaning
        self.cell = cell
        self.zone: Final = zone
        self.fields: Final = fields
        self.timex: Final = timex_of(fields)
        self.fold = 0
        self.implied: Timex | None = None  # the empty timex that follows it
