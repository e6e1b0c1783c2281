"""The public values of a dialogue."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Final

from tomn.document import ReferenceTime

USER: Final = "user"
SPEAKERS: Final = (USER, "operator")


@dataclass(frozen=True, slots=True)
class Slot:
    """The words of one value, and their role: "Prague" as TO. Offsets count code points of the turn's text."""

    concept: str
    start: int
    end: int
    text: str
    value: str | None = None


@dataclass(frozen=True, slots=True)
class Act:
    """One segment of a turn. `slots` is None in abstract annotation, which ties no concept to words.

    The decoder also gives `aligned`, which is the semantics with the words in it. `source` is for messages.
    """

    start: int
    end: int
    domain: str
    speech_act: str
    semantics: str
    slots: tuple[Slot, ...] | None = None
    aligned: str | None = field(default=None, compare=False)
    source: str | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Turn:
    """`acts` is None until the turn is decoded or labelled. `state` is the inquiry after it."""

    speaker: str
    text: str
    acts: tuple[Act, ...] | None = None
    state: Mapping[str, str | None] | None = field(default=None, hash=False)


@dataclass(frozen=True, slots=True)
class Dialogue:
    """`reference_time` is when it took place. `source` is the file and line that it was read from."""

    turns: tuple[Turn, ...]
    id: str | int | None = None
    reference_time: ReferenceTime | None = None
    timezone: str | None = None
    source: str | None = field(default=None, compare=False)

    def abstract(self) -> "Dialogue":
        """The same acts, with no concept tied to words."""
        turns = (
            replace(turn, acts=turn.acts and tuple(replace(act, slots=None) for act in turn.acts))
            for turn in self.turns
        )
        return replace(self, turns=tuple(turns))
