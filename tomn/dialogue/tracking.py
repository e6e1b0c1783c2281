"""The inquiry, kept up to date turn by turn, and the values that it gives to slots."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Final

from tomn.conventions import COMMAND_DOMAIN
from tomn.dialogue.acts import USER, Act, Slot
from tomn.dialogue.model import act_label
from tomn.dialogue.phrases import mentions_in
from tomn.dialogue.semantics import Path, paths_of, read_semantics
from tomn.dialogue.state import State
from tomn.dialogue.tagset import Rule, Tagset
from tomn.dialogue.times import Agreed, Times, counts_on, is_within_day, needs_day
from tomn.dialogue.words import listed
from tomn.engine import Engine
from tomn.recognizer.mention import Mention
from tomn.text.fold import fold
from tomn.time.cell import DAY, PARTS_OF_DAY, Cell
from tomn.time.reading import read_cell
from tomn.time.values import write_cell

_ARRIVAL: Final = "arrival"
_NO_DAY: Final = "XXXX-XX-XX"
_SOME_DAY: Final = "2000-01-01"
_DENIALS: Final = listed("denial")
_REPAIRS: Final = listed("repair") | listed("no")
_ENDS_OF_DAY: Final = listed("end of day")
_END_OF_DAY: Final = re.compile(rf"\b(?:{'|'.join(_ENDS_OF_DAY)})\b")
_REACH: Final = 30  # characters before a slot, in which to look for its preposition and for "no" or "sorry"


def slot_paths(act: Act, tagset: Tagset) -> tuple[list[Path], list[Path]]:
    """The whole path of each slot of a valid act, and the paths that no slot fills."""
    free = list(paths_of(read_semantics(act.semantics)))
    roles, filled = [tagset.role_of(path) for path in free], []
    # Where a role is named twice and filled once, the decoder writes the one with no words last.
    for slot in act.slots or ():
        position = roles.index(slot.concept)
        del roles[position]
        filled.append(free.pop(position))
    return filled, free


def _cell(value: str | None) -> Cell | None:
    found = read_cell(value.replace(_NO_DAY, _SOME_DAY)) if value else None
    return None if found is None else found[0]


@dataclass(slots=True)
class _Said:
    """One slot on its way to a value."""

    slot: Slot
    rules: list[Rule]  # of the concepts on its path
    before: list[str]  # the last few words before it
    cell: Cell | None = None

    @property
    def words(self) -> str:
        return " ".join(fold(self.slot.text).split())

    @property
    def effect(self) -> str:
        if any(" ".join(self.before[-count:]) in _DENIALS for count in (1, 2)):
            return "clear"
        return next((rule.effect for rule in self.rules if rule.effect != "set"), "set")

    @property
    def corrects(self) -> bool:
        return any(word in _REPAIRS and word not in _DENIALS for word in self.before[-2:])


class Tracker:
    """Follows one turn, from the state before it."""

    def __init__(self, state: State, speaker: str, tagset: Tagset, engine: Engine, date_order: str | None) -> None:
        self._state, self._speaker, self._tagset, self._parser = state, speaker, tagset, engine.parser
        self._times = Times(engine, engine.job("", state.reference_time, COMMAND_DOMAIN, state.timezone, date_order))
        self._inquiry = dict.fromkeys(tagset.state_keys()) | dict(state.inquiry)
        self._clock, self._topic, self._counted_from = _cell(state.last_clock), state.topic, state.counted_from
        self._told: dict[str, list[str]] = {}

    def follow(self, text: str, acts: Sequence[Act]) -> tuple[tuple[Act, ...], State]:
        """The acts with values in their slots, and the state after them."""
        tagset, valued, last_act = self._tagset, [], ""
        asked: set[str] = set()
        for act in acts:
            filled, free = slot_paths(act, tagset)
            valued.append(replace(act, slots=tuple(self._follow_act(text, act, filled))))
            for path in free:
                if tagset.concepts[path[-1]].value:
                    asked.add(tagset.role_of(path))
                self._topic = _time_of([tagset.concepts[name] for name in path]) or self._topic
            last_act = act_label(act.domain, act.speech_act, tagset.taken_apart(read_semantics(act.semantics))[0])
        if not acts:
            return (), self._state
        return tuple(valued), replace(
            self._state,
            inquiry=self._inquiry,
            last_act=f"{self._speaker},{last_act}",
            asked=" ".join(sorted(asked)),
            given=" ".join(sorted({slot.concept for act in acts for slot in act.slots or ()})),
            last_clock="" if self._clock is None else write_cell(self._clock),
            topic=self._topic,
            counted_from=self._counted_from,
            times=self._told,
        )

    def _follow_act(self, text: str, act: Act, paths: list[Path]) -> Iterator[Slot]:
        slots, floor = [], act.start
        for slot, path in zip(act.slots or (), paths, strict=True):
            before = fold(text[max(floor, slot.start - _REACH) : slot.start]).replace(",", " ").split()
            slots.append(_Said(slot, [self._tagset.concepts[name] for name in path], before))
            floor = slot.end
        is_repair = act.speech_act in self._tagset.repairs
        end_of_day = _END_OF_DAY.search(fold(text[act.start : act.end]))
        self._follow_names([one for one in slots if one.rules[-1].value == "words"])
        self._follow_times([one for one in slots if one.rules[-1].value == "time"], is_repair, end_of_day)
        return (one.slot for one in slots)

    def _follow_names(self, names: list[_Said]) -> None:
        """The inquiry is the user's: the operator's "it leaves from Union Station" only fills a gap in it."""
        taken = set()
        for said in names:
            value = " ".join(said.slot.text.split())
            said.slot = replace(said.slot, value=value)
            key = next((rule.state for rule in said.rules if rule.state), "")
            held = self._inquiry.get(key)
            if said.effect == "clear" and self._speaker == USER and fold(held or "") == fold(value) and key:
                self._inquiry[key] = None
            elif said.effect == "set" and key and (key not in taken or said.corrects):
                self._inquiry[key] = value if self._speaker == USER or held is None else held
                taken.add(key)

    def _follow_times(self, times: list[_Said], is_repair: bool, end_of_day: re.Match[str] | None) -> None:
        """Days go first, since "at eight on Friday" needs its Friday."""
        read = [
            (said, mention)
            for said in times
            for mention in mentions_in(said.words, "".join(said.before[-1:]), self._parser)
        ]
        taken: set[str] = set()
        days = [None if needs_day(one) else self._take(said, one, None, is_repair, taken) for said, one in read]
        is_new_day = any(day is not None and not is_within_day(day) for day in days)
        if end_of_day and (self._clock is None or is_new_day):
            self._clock = Cell(PARTS_OF_DAY[_ENDS_OF_DAY[end_of_day[0]]], 0)
        for position, (said, mention) in enumerate(read):
            if needs_day(mention):
                self._take(said, mention, _day_beside(read, days, position), is_repair, taken)

    def _take(self, said: _Said, mention: Mention, day: Cell | None, is_repair: bool, taken: set[str]) -> Cell | None:
        """Give a time its value, and enter it in the inquiry."""
        date = day or _cell(self._inquiry["date"])
        has_day = not needs_day(mention) or date is None or not date.grain.is_coarser_than(DAY)
        echo = None if day is not None else self._echo(said)
        time_of = _time_of(said.rules) or (echo[1] if echo else self._topic)
        cell = _cell(echo[0]) if echo else self._times.resolve(mention, self._agreed(mention, date, time_of, is_repair))
        if cell is None:
            return None
        # When the chosen train gets in is news about it, and no change to the inquiry.
        departure = self._departure()
        is_news = time_of == _ARRIVAL and (self._speaker != USER or bool(echo)) and departure is not None
        if is_news and departure and day is None and cell.grain.is_clock() and cell.end() <= departure.start():
            cell = cell.moved(DAY, 1)
        if said.cell is None or said.cell.grain.is_coarser_than(cell.grain):
            value = write_cell(cell) if has_day else _NO_DAY + write_cell(cell)[len(_NO_DAY) :]
            said.cell, said.slot = cell, replace(said.slot, value=value)
            self._told[said.words] = [value, time_of]
        if is_within_day(cell) and said.effect != "clear":
            self._clock, self._topic = cell, time_of
        if said.effect == "clear" and self._speaker == USER:
            self._clear(cell)
        elif said.effect == "set" and not is_news:
            self._set(cell, has_day, time_of, set() if said.corrects else taken)
        return cell

    def _echo(self, said: _Said) -> list[str] | None:
        """Words that repeat the other speaker's mean what those did: "the day after?" moves no further."""
        state = self._state
        is_reply = not state.last_act.startswith(self._speaker) and self._inquiry["date"] == state.inquiry.get("date")
        return state.times.get(said.words) if is_reply else None

    def _agreed(self, mention: Mention, date: Cell | None, time_of: str, is_repair: bool) -> Agreed:
        if not counts_on(mention):
            self._counted_from = self._counted_from if self._speaker != USER else ""
            if self._topic != _ARRIVAL or time_of == _ARRIVAL:
                return Agreed(date, self._clock)
            return Agreed(date, self._clock, self._departure(), self._inquiry["time_of"] == _ARRIVAL)
        if not (is_repair and self._counted_from):
            self._counted_from = f"{_written(date)}/{_written(self._held_clock() or self._clock)}"
        day, _, clock = self._counted_from.partition("/")
        return Agreed(_cell(day), _cell(clock))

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

    def _set(self, cell: Cell, has_day: bool, time_of: str, taken: set[str]) -> None:
        """Of "at eight or nine" the first counts, but a finer time narrows a rough one: "next week, on Tuesday"."""
        inquiry = self._inquiry
        date, _, time = write_cell(cell).partition("T")
        if has_day and "date" not in taken:
            inquiry["date"] = date
            taken.update([] if cell.grain.is_coarser_than(DAY) else ["date"])
        held = self._held_clock()
        is_vaguer = held is not None and not cell.grain.is_clock() and cell.start() <= held.start() < cell.end()
        if time and "time" not in taken and not is_vaguer:
            inquiry["time"], inquiry["time_of"] = time, time_of or None
            taken.update(["time"] if cell.grain.is_clock() else [])


def _written(cell: Cell | None) -> str:
    return "" if cell is None else write_cell(cell)


def _time_of(rules: list[Rule]) -> str:
    return next((rule.time_of for rule in rules if rule.time_of), "") if rules[-1].value == "time" else ""


def _day_beside(read: list[tuple[_Said, Mention]], days: list[Cell | None], position: int) -> Cell | None:
    """The nearer of the days on each side of a clock time."""
    slot = read[position][0].slot
    sides = [
        (max(read[other][0].slot.start - slot.end, slot.start - read[other][0].slot.end), day)
        for other in (position - 1, position + 1)
        if 0 <= other < len(read) and (day := days[other]) is not None
    ]
    return min(sides, key=lambda side: side[0])[1] if sides else None
