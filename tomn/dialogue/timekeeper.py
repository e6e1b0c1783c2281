"""The date and the time of the inquiry, and the values of the slots that change them."""

import re
from typing import Final

from tomn.dialogue.acts import USER, Slot
from tomn.dialogue.lexicon import listed
from tomn.dialogue.phrases import counts_on, is_clock, mentions_in, needs_day
from tomn.dialogue.said import Said, time_of
from tomn.dialogue.state import State
from tomn.dialogue.times import Agreed, Times, is_within_day
from tomn.grammar.meanings import Duration
from tomn.recognizer.mention import Mention
from tomn.text.fold import fold
from tomn.time.cell import DAY, DAY_SECONDS, PARTS_OF_DAY, Cell
from tomn.time.reading import read_cell
from tomn.time.values import write_cell

_ARRIVAL: Final = "arrival"
_NO_DAY: Final = "XXXX-XX-XX"
_SOME_DAY: Final = "2000-01-01"
_ENDS_OF_DAY: Final = listed("end of day")
_END_OF_DAY: Final = re.compile(rf"\b(?:{'|'.join(_ENDS_OF_DAY)})\b")


class Timekeeper:
    """Follows the times of one turn, and changes `inquiry` in place. Its public attributes go into the next state."""

    def __init__(self, state: State, speaker: str, inquiry: dict[str, str | None], times: Times) -> None:
        self._state, self._speaker, self._inquiry, self._times = state, speaker, inquiry, times
        self.last_clock, self.topic, self.counted_from = state.last_clock, state.topic, state.counted_from
        self.told: dict[str, list[str]] = {}
        self._values: dict[Slot, str] = {}
        self._taken: set[str] = set()  # the keys that this act has set

    def follow(self, slots: list[Said], segment: str) -> dict[Slot, str]:
        """The values of one act's times. Days go first, since "at eight on Friday" needs its Friday."""
        self._values, self._taken = {}, set()
        read = [(said, mention) for said in slots for mention in self._mentions(said)]
        days = [None if needs_day(mention) else self._take(said, mention, None) for said, mention in read]
        is_new_day = any(day is not None and not is_within_day(day) for day in days)
        if (is_new_day or not self.last_clock) and (end := _END_OF_DAY.search(fold(segment))):
            self.last_clock = write_cell(Cell(PARTS_OF_DAY[_ENDS_OF_DAY[end[0]]], 0))
        for position, (said, mention) in enumerate(read):
            if needs_day(mention):
                self._take(said, mention, _day_beside(read, days, position))
        return self._values

    def _mentions(self, said: Said) -> list[Mention]:
        """The length in "push it back an hour" is read as "an hour later"."""
        found = mentions_in(said.words, said.preposition, self._times.parser)
        if said.shift and len(found) == 1 and isinstance(found[0].meanings[0], Duration):
            return mentions_in(f"{said.words} {said.shift}", "", self._times.parser)
        return found

    def _take(self, said: Said, mention: Mention, day: Cell | None) -> Cell | None:
        date = day or _cell(self._inquiry["date"])
        has_day = not needs_day(mention) or date is None or not date.grain.is_coarser_than(DAY)
        echo = None if day is not None else self._echo(said)
        kind = time_of(said.rules) or (echo[1] if echo else self._usual_kind())
        cell = _cell(echo[0]) if echo else self._times.resolve(mention, self._agreed(said, mention, date, kind))
        if cell is None:
            return None
        # When the chosen train gets in is news about it, and no change to the inquiry.
        departure = self._departure() if kind == _ARRIVAL and (self._speaker != USER or echo) else None
        if departure is not None and day is None and cell.grain.is_clock() and cell.end() <= departure.start():
            cell = cell.moved(DAY, 1)
        value = write_cell(cell) if has_day else _NO_DAY + write_cell(cell)[len(_NO_DAY) :]
        self._values[said.slot] = max(self._values.get(said.slot, ""), value, key=len)  # the finest of its parts
        self.told[said.words] = [self._values[said.slot], kind]
        if is_within_day(cell) and (said.effect != "clear" or not self.last_clock):
            self.last_clock, self.topic = value, kind
        if said.effect == "clear" and self._speaker == USER:
            self._clear(cell)
        elif said.effect == "set" and departure is None:
            self._set(cell, has_day, kind, said.corrects)
        return cell

    def _usual_kind(self) -> str:
        """A bare time answers the question that was asked, or else is the inquiry's own."""
        return self.topic if self._state.asked else self._inquiry["time_of"] or self.topic

    def _echo(self, said: Said) -> list[str] | None:
        """Words that repeat the other speaker's mean what those did: "the day after?" moves no further."""
        state = self._state
        is_reply = not state.last_act.startswith(self._speaker) and self._inquiry["date"] == state.inquiry.get("date")
        return state.times.get(said.words) if is_reply else None

    def _agreed(self, said: Said, mention: Mention, date: Cell | None, kind: str) -> Agreed:
        clock, before = _cell(self.last_clock), _cell(self.counted_from)
        self.counted_from = ""
        if not counts_on(mention):
            if self.topic != _ARRIVAL or kind == _ARRIVAL:
                return Agreed(date, clock)
            return Agreed(date, clock, self._departure(), self._inquiry["time_of"] == _ARRIVAL)
        clock = self._held_clock() or clock
        # "No, two hours later" takes the place of "an hour later", and does not add to it.
        if said.corrects and before is not None and before.grain.is_clock() == is_clock(mention):
            date, clock = (date, before) if is_clock(mention) else (before, clock)
        anchor = clock if is_clock(mention) else date
        self.counted_from = "" if anchor is None else write_cell(anchor)
        return Agreed(date, clock)

    def _held_clock(self) -> Cell | None:
        date, time = self._inquiry["date"], self._inquiry["time"]
        return _cell(f"{date}T{time}") if date and time else None

    def _departure(self) -> Cell | None:
        return None if self._inquiry["time_of"] == _ARRIVAL else self._held_clock()

    def _clear(self, cell: Cell) -> None:
        inquiry = self._inquiry
        date, _, time = write_cell(cell).partition("T")
        if time and time == inquiry["time"]:
            inquiry["time"] = inquiry["time_of"] = None
        elif not time and date == inquiry["date"]:
            inquiry["date"] = None

    def _set(self, cell: Cell, has_day: bool, kind: str, corrects: bool) -> None:
        """Of "at eight or nine" the first counts, but a finer time narrows a rough one: "next week, on Tuesday"."""
        inquiry, taken = self._inquiry, self._taken
        date, _, time = write_cell(cell).partition("T")
        if has_day and (corrects or "date" not in taken):
            inquiry["date"] = date
            taken.update([] if cell.grain.is_coarser_than(DAY) else ["date"])
        if time and not cell.grain.is_clock() and (hour := self._hour_in(cell, corrects)) is not None:
            self.last_clock = write_cell(hour)
            inquiry["time"] = self.last_clock.partition("T")[2]
        elif time and (corrects or "time" not in taken):
            inquiry["time"], inquiry["time_of"] = time, kind or None
            taken.update(["time"] if cell.grain.is_clock() else [])

    def _hour_in(self, part: Cell, corrects: bool) -> Cell | None:
        """The agreed hour, if a part of the day holds it. "No, in the evening" turns eight into 20:00."""
        held = self._held_clock()
        if held is None or not held.grain.is_clock():
            return None
        seconds = [held.start(), *(held.start() + side * DAY_SECONDS // 2 for side in (1, -1) if corrects)]
        return next((held.grain.at(second) for second in seconds if part.start() <= second < part.end()), None)


def _cell(value: str | None) -> Cell | None:
    found = read_cell(value.replace(_NO_DAY, _SOME_DAY)) if value else None
    return None if found is None else found[0]


def _day_beside(read: list[tuple[Said, Mention]], days: list[Cell | None], position: int) -> Cell | None:
    """The nearer of the days on each side of a clock time."""
    slot = read[position][0].slot
    sides = [
        (max(read[other][0].slot.start - slot.end, slot.start - read[other][0].slot.end), day)
        for other in (position - 1, position + 1)
        if 0 <= other < len(read) and (day := days[other]) is not None
    ]
    return min(sides, key=lambda side: side[0])[1] if sides else None
