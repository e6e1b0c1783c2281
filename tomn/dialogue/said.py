"""A slot in its tree and its sentence, which together tell what it does to the inquiry."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

from tomn.dialogue.acts import Act, Slot
from tomn.dialogue.lexicon import listed
from tomn.dialogue.semantics import Path, paths_of, read_semantics
from tomn.dialogue.tagset import Rule, Tagset
from tomn.text.fold import fold

_DENIALS: Final = listed("denial")
_HEDGES: Final = listed("hedge")
_SHIFTS: Final = listed("shift")
_CORRECTIONS: Final = {*listed("repair"), *listed("no")} - {*_DENIALS}
_WORD: Final = re.compile(r"\w+")
_SHIFT_REACH: Final = 5  # words: "bring the booking forward by"
_REACH: Final = 40  # characters before a slot, in which to look for its preposition and for "no" or "sorry"


@dataclass(frozen=True, slots=True)
class Said:
    """`rules` are those of the concepts on its path, and `effect` is "set", "clear" or "none".

    It `corrects` if "no" or "sorry" stands just before it, or its act is a repair and one stands not far before.
    `shift` is "later" after words such as "push it back", and "earlier" after "bring it forward".
    """

    slot: Slot
    words: str
    preposition: str
    rules: list[Rule]
    effect: str
    corrects: bool
    shift: str


def slot_paths(act: Act, tagset: Tagset) -> tuple[list[Path], list[Path]]:
    """The whole path of each slot of a valid act, and the paths that no slot fills. Slots take the first that fit."""
    free = list(paths_of(read_semantics(act.semantics)))
    roles, filled = [tagset.role_of(path) for path in free], []
    for slot in act.slots or ():
        position = roles.index(slot.concept)
        del roles[position]
        filled.append(free.pop(position))
    return filled, free


def said_in(text: str, act: Act, paths: list[Path], tagset: Tagset) -> Iterator[Said]:
    for slot, path in zip(act.slots or (), paths, strict=True):
        before = _WORD.findall(fold(text[max(0, slot.start - _REACH) : slot.start]))
        rules = [tagset.concepts[name] for name in path]
        effect = next((rule.effect for rule in rules if rule.effect != "set"), "set")
        corrects = not _CORRECTIONS.isdisjoint(before if act.speech_act in tagset.repairs else before[-2:])
        if any(" ".join(before[-count:]) in _DENIALS for count in (1, 2)):
            effect = "clear"
        elif effect == "clear" and corrects and not _WORD.search(text, slot.end, act.end):
            effect = "set"  # "no the twelfth", taken for one segment
        preposition = next((word for word in reversed(before) if word not in _HEDGES), "")
        near = set(before[-_SHIFT_REACH:] if preposition != "in" else ())
        shift = next((side for cue, side in _SHIFTS.items() if near.issuperset(cue.split())), "")
        yield Said(slot, " ".join(fold(slot.text).split()), preposition, rules, effect, corrects, shift)


def time_of(rules: list[Rule]) -> str:
    """What the time at the end of a path is the time of, if the path says."""
    return next((rule.time_of for rule in rules if rule.time_of), "") if rules[-1].value == "time" else ""
