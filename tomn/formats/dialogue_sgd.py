"""The Schema-Guided Dialogue corpus in the timetable tagset, by the table in lexicons/dialogue_sgd.toml."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from itertools import groupby, pairwise
from typing import Any

from tomn.data import data_file
from tomn.dialogue.acts import SPEAKERS, Act, Dialogue, Slot, Turn
from tomn.dialogue.semantics import Path, write_semantics
from tomn.dialogue.tagset import load_tagset
from tomn.formats.sgd import TODAY
from tomn.text.fold import fold

_OPEN = "open"
_CLAUSE_END = r"[.,;!?]+(?=\s|[a-z]{2})\s*"


class _Table:
    def __init__(self) -> None:
        table = tomllib.loads(data_file("lexicons", "dialogue_sgd.toml").read_text("utf-8"))
        self.tagset = load_tagset()
        self.services, self.acts, self.roles = table["services"], table["acts"], table["roles"]
        self.concepts = {slot: concept for concept, slots in table["slots"].items() for slot in slots}
        self.cues = {group: re.compile(rf"\b(?:{'|'.join(cues)})\b") for group, cues in table["cues"].items()}
        self.greeting = re.compile(rf"{table['greeting']}\W*")
        before, after = "|".join(table["cut_before"]), "|".join(table["cut_after"])
        self.cuts = re.compile(rf"{_CLAUSE_END}|^(?:{after}) +|(?<!\band)(?<!\bbut)(?<!\bso) (?=(?:{before})\b)")

    def is_travel(self, service: str) -> bool:
        return service.partition("_")[0] in self.services

    def path(self, concept: str) -> Path:
        needed = self.tagset.concepts[concept].needs
        return (concept, needed) if needed else (concept,)


_table = cache(_Table)


def fits(content: Any) -> bool:
    first = content[0] if isinstance(content, list) and content else None
    return isinstance(first, dict) and ("services" in first or "service_name" in first)


def dialogues(content: Any, source: str) -> Iterator[Dialogue]:
    """Those about trains, buses or flights. The state has the latest date and departure time that anyone gave."""
    table = _table()
    for dialogue in content:
        if any(map(table.is_travel, dialogue.get("services", ()))):
            state: dict[str, str | None] = {"date": None, "time": None}
            turns = tuple(_turn(turn, state, table) for turn in dialogue["turns"])
            yield Dialogue(turns, dialogue["dialogue_id"], TODAY, source=source)


def _turn(turn: dict[str, Any], state: dict[str, str | None], table: _Table) -> Turn:
    text = turn["utterance"]
    travel = [frame for frame in turn["frames"] if table.is_travel(frame["service"])]
    actions = [action for frame in travel for action in frame["actions"]]
    for action in actions:
        for key in state:
            if action["slot"] in table.roles[key] and action["canonical_values"]:
                state[key] = action["canonical_values"][0]
    spans = sorted({(one["start"], one["exclusive_end"], one["slot"]) for frame in travel for one in frame["slots"]})
    slots = [_slot(text, *span, state, table) for span in spans if span[2] in table.concepts]
    named = {action["act"] for frame in turn["frames"] for action in frame["actions"]}
    groups: dict[str, dict[str, str]] = {}
    for name, row in table.acts.items():
        if name in named:
            groups.setdefault(row["group"], row)
    about = [action for action in actions if table.acts[action["act"]]["group"] == _OPEN]
    asked = [table.concepts.get(action["slot"], "") for action in about if action["act"] == "REQUEST"]
    acts = []
    for group, start, end in _segments(text, list(groups), slots, table) if groups else ():
        row = groups.get(group, table.acts["GREETING"])
        domain, speech_act, *head = (row.get("after_no", row["act"]) if "no" in groups else row["act"]).split()
        own = tuple(slot for slot in slots if start <= slot.start < end)
        paths = [table.path(slot.concept) for slot in own]
        if group == _OPEN:
            head = [_head(head[0], about, table)] if head and about else []
            paths += [table.path(concept) for concept in dict.fromkeys(asked) if concept]
            asked = []
        semantics = write_semantics(table.tagset.put_together("".join(head), paths))
        acts.append(Act(start, end, domain, speech_act, semantics, own))
    return Turn(SPEAKERS[turn["speaker"] != "USER"], text, tuple(acts), dict(state))


def _slot(text: str, start: int, end: int, name: str, state: dict[str, str | None], table: _Table) -> Slot:
    value = state["date"] if name in table.roles["date"] else None
    if name in table.roles["time"] and state["date"]:
        value = f"{state['date']}T{state['time']}"
    return Slot(table.concepts[name], start, end, text[start:end], value)


def _head(default: str, actions: list[dict[str, Any]], table: _Table) -> str:
    names = [action["slot"] for action in actions if action["slot"] in table.concepts]
    arriving = [name for name in names if name in table.roles["arrival"]]
    is_arrival = arriving and (arriving == names or any(table.concepts[name] == "TIME" for name in arriving))
    return default.replace("DEPARTURE", "ARRIVAL") if is_arrival else default


def _segments(text: str, groups: list[str], slots: list[Slot], table: _Table) -> Iterator[tuple[str, int, int]]:
    """An act of which the words show nothing gets no segment."""
    folded = fold(text)
    cuts = [cut.end() for cut in table.cuts.finditer(folded) if not any(s.start < cut.end() < s.end for s in slots)]
    clauses = [(start, end) for start, end in pairwise([0, *cuts, len(text)]) if text[start:end].strip()]
    owners = []
    for start, end in clauses:
        hits = {group: len(table.cues[group].findall(folded[start:end])) for group in groups}
        best = max(groups, key=hits.__getitem__)
        is_open = _OPEN in groups and (not hits[best] or any(start <= slot.start < end for slot in slots))
        owners.append(_OPEN if is_open else best if hits[best] else "")
    latest = next((owner for owner in owners if owner), groups[0])
    owners = [latest := owner or latest for owner in owners]
    if len(clauses) > 1 and table.greeting.fullmatch(folded[slice(*clauses[0])]):
        owners[0] = table.acts["GREETING"]["group"]
    for group, run in groupby(zip(owners, clauses, strict=True), lambda pair: pair[0]):
        own = [clause for _, clause in run]
        start, end = own[0][0], own[-1][1]
        yield group, end - len(text[start:end].lstrip()), start + len(text[start:end].rstrip())
