"""The format to annotate in: a row for each segment, with the columns of the paper's sample dialogue.

dialogue | call-1 | 2024-03-13T09:00
user | communication | opening | NIL | hello
 | task | request-info | DEPARTURE(TO(STATION), TIME) | a train to [Leeds](TO) [tomorrow](TIME 2024-03-14)
state | to=Leeds | date=2024-03-14 | time=
"""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from tomn.dialogue.acts import Act, Dialogue, Slot, Turn
from tomn.errors import DataError
from tomn.formats.dialogue_jsonl import speaker_of
from tomn.text.layout import printable

_MARKED = re.compile(r"\[([^\[\]]+)\]\(([^\s()\[\]]+)(?: +([^()\[\]]+))?\)")
_COLUMNS = "speaker | domain | speech act | semantics | words"


@dataclass
class _Draft:
    """A dialogue, as far as it has been read. Each of `rows` is the acts of a turn, and each of `texts` their words."""

    head: Dialogue
    rows: list[list[Act]] = field(default_factory=list)
    texts: list[list[str]] = field(default_factory=list)
    turns: list[Turn] = field(default_factory=list)
    faults: list[DataError] = field(default_factory=list)

    def add_segment(self, cells: list[str], place: str) -> None:
        if len(cells) < 5 or not cells[4] or any(cells[5:]):
            raise DataError(f"{place}: a row needs five columns, parted by | or tabs: {_COLUMNS}.")
        if cells[0]:
            self.turns.append(Turn(speaker_of(cells[0], place), ""))
            self.rows.append([])
            self.texts.append([])
        elif not self.turns and not self.faults:
            raise DataError(f"{place}: the first row of a dialogue needs a speaker.")
        if self.turns:
            start = self.rows[-1][-1].end + 1 if self.rows[-1] else 0
            words, slots = _unmarked(cells[4], start)
            self.rows[-1].append(Act(start, start + len(words), cells[1], cells[2], cells[3], slots, source=place))
            self.texts[-1].append(words)

    def add_state(self, cells: list[str], place: str) -> None:
        pairs = [cell.partition("=") for cell in cells if cell]
        if not self.turns or not all(sign for _, sign, _ in pairs):
            raise DataError(f"{place}: a state follows a turn, and looks like: state | to=Leeds | date=2024-03-14.")
        self.turns[-1] = replace(self.turns[-1], state={key.strip(): value.strip() or None for key, _, value in pairs})

    def finished(self) -> Iterator[Dialogue | DataError]:
        """A dialogue with no marked words at all is abstract annotation."""
        yield from self.faults
        if self.turns and not self.faults:
            is_aligned = any(act.slots for acts in self.rows for act in acts)
            rows = [[act if is_aligned else replace(act, slots=None) for act in acts] for acts in self.rows]
            turns = [
                replace(turn, text=" ".join(texts), acts=tuple(acts))
                for turn, texts, acts in zip(self.turns, self.texts, rows, strict=True)
            ]
            yield replace(self.head, turns=tuple(turns))


def _unmarked(marked: str, start: int) -> tuple[str, tuple[Slot, ...]]:
    slots, dropped = [], 0
    for found in _MARKED.finditer(marked):
        first = start + found.start() - dropped
        slots.append(Slot(found[2], first, first + len(found[1]), found[1], found[3]))
        dropped += len(found[0]) - len(found[1])
    return _MARKED.sub(r"\1", marked), tuple(slots)


def _cells(line: str) -> list[str]:
    """A row with tabs is a spreadsheet's, and may have quotes. In one with bars, the words may hold a bar too."""
    is_spreadsheet = line.count("\t") > line.count("|") and len(line) < csv.field_size_limit()
    if is_spreadsheet:
        return [cell.strip() for cell in next(csv.reader([line], "excel-tab"))]
    is_state = line.lstrip().lower().startswith("state")
    return [cell.strip() for cell in line.split("|", -1 if is_state else 4)]


def read(lines: Iterable[str], name: str) -> Iterator[Dialogue | DataError]:
    draft, count = _Draft(Dialogue((), 1, source=name)), 0
    for number, raw in enumerate(lines, 1):
        cells, place = _cells(raw.lstrip("\ufeff").rstrip()), f"{name}, line {number}"
        kind = cells[0].lower()
        if not any(cells) or kind.startswith("#") or kind == "speaker":  # the last is a row of headings
            continue
        try:
            if kind == "dialogue":
                yield from draft.finished()
                count += bool(draft.turns or draft.faults)
                own, when, zone = [*cells[1:], "", "", ""][:3]
                draft = _Draft(Dialogue((), own or count + 1, when or None, zone or None, place))
            elif kind == "state":
                draft.add_state(cells[1:], place)
            else:
                draft.add_segment(cells, place)
        except DataError as error:
            draft.faults.append(error)
    yield from draft.finished()


def _cell(value: object) -> str:
    return printable("" if value is None else str(value)).replace("|", "/")


def _marked(text: str, act: Act) -> str:
    pieces, position = [], act.start
    for slot in act.slots or ():
        value = "" if slot.value in (None, " ".join(slot.text.split())) else f" {slot.value}"
        pieces += [text[position : slot.start], f"[{slot.text}]({slot.concept}{value})"]
        position = slot.end
    return printable("".join([*pieces, text[position : act.end]]))


def render(dialogue: Dialogue, keep_text: bool) -> str:
    """The text is always kept, with each run of white space as one space."""
    head = [dialogue.id, dialogue.reference_time, dialogue.timezone]
    lines = [" | ".join(["dialogue", *map(_cell, head)]).rstrip(" |")]
    for turn in dialogue.turns:
        for number, act in enumerate(turn.acts or ()):
            cells = [f"{'' if number else turn.speaker:8}", *map(_cell, (act.domain, act.speech_act, act.semantics))]
            lines.append(" | ".join([*cells, _marked(turn.text, act)]))
        if turn.acts and turn.state:
            lines.append(" | ".join(["state   ", *(f"{key}={_cell(value)}" for key, value in turn.state.items())]))
    return "\n".join(lines) + "\n\n"
