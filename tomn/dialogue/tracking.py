"""From the state before a turn and the turn's acts, to the values of their slots and the state after it."""

from collections.abc import Sequence
from dataclasses import replace

from tomn.dialogue.acts import USER, Act, Slot
from tomn.dialogue.model import act_label
from tomn.dialogue.said import Said, said_in, slot_paths, time_of
from tomn.dialogue.semantics import read_semantics
from tomn.dialogue.state import State
from tomn.dialogue.tagset import Tagset
from tomn.dialogue.timekeeper import Timekeeper
from tomn.dialogue.times import Times
from tomn.text.fold import fold


def follow(
    text: str, speaker: str, acts: Sequence[Act], state: State, tagset: Tagset, times: Times
) -> tuple[tuple[Act, ...], State]:
    if not acts:
        return (), state
    inquiry = dict.fromkeys(tagset.state_keys()) | dict(state.inquiry)
    keeper, valued, asked = Timekeeper(state, speaker, inquiry, times), [], set()
    for act in acts:
        filled, free = slot_paths(act, tagset)
        slots = list(said_in(text, act, filled, tagset))
        values = _follow_names([one for one in slots if one.rules[-1].value == "words"], speaker, inquiry)
        values |= keeper.follow([one for one in slots if one.rules[-1].value == "time"], text[act.start : act.end])
        valued.append(replace(act, slots=tuple(replace(one.slot, value=values.get(one.slot)) for one in slots)))
        for path in free:
            rules = [tagset.concepts[name] for name in path]
            asked.update([tagset.role_of(path)] if rules[-1].value else [])
            keeper.topic = time_of(rules) or keeper.topic
    head, _ = tagset.taken_apart(read_semantics(acts[-1].semantics))
    return tuple(valued), replace(
        state,
        inquiry=inquiry,
        last_act=f"{speaker},{act_label(acts[-1].domain, acts[-1].speech_act, head)}",
        asked=" ".join(sorted(asked)),
        given=" ".join(sorted({slot.concept for act in acts for slot in act.slots or ()})),
        last_clock=keeper.last_clock,
        topic=keeper.topic,
        counted_from=keeper.counted_from,
        times=keeper.told,
    )


def _follow_names(names: list[Said], speaker: str, inquiry: dict[str, str | None]) -> dict[Slot, str]:
    """The inquiry is the user's: the operator's "it leaves from Union Station" only fills a gap in it."""
    values, taken = {}, set()
    for said in names:
        values[said.slot] = " ".join(said.slot.text.split())
        key = next((rule.state for rule in said.rules if rule.state), "")
        if not key or (speaker != USER and inquiry[key] is not None):
            continue
        if said.effect == "clear" and fold(inquiry[key] or "") == said.words:
            inquiry[key] = None
        elif said.effect == "set" and (key not in taken or said.corrects):
            inquiry[key] = values[said.slot]
            taken.add(key)
    return values
