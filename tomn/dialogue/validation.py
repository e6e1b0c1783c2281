"""What is wrong with an annotated dialogue, and where."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tomn.dialogue.acts import Act, Dialogue
from tomn.dialogue.semantics import Concept, paths_of, read_semantics
from tomn.dialogue.tagset import Tagset, load_tagset, suggestion
from tomn.errors import DataError


def validate(dialogue: Dialogue, tagset: Tagset | None = None) -> list[str]:
    """A message for each fault, which names its file, turn and segment, and the column in the semantics."""
    tagset = tagset or load_tagset()
    faults = []
    for number, turn in enumerate(dialogue.turns, 1):
        found = [("", "", "it has no acts.")] if turn.acts is None else []
        for position, act in enumerate(turn.acts or (), 1):
            found += [(act.source or "", f", segment {position}", fault) for fault in _faults(act, tagset)]
        for key in turn.state or ():
            if key not in tagset.state_keys():
                found.append(("", "", f"unknown key of the state {key!r}. {suggestion(key, tagset.state_keys())}"))
        for source, segment, fault in found:
            place = [source or dialogue.source, dialogue.id is not None and f"dialogue {dialogue.id}", f"turn {number}"]
            faults.append(f"{', '.join(one for one in place if one)}{segment}: {fault}")
    return faults


def without_aliases(dialogue: Dialogue, tagset: Tagset) -> Dialogue:
    def renamed(act: Act) -> Act:
        return replace(act, speech_act=tagset.aliases.get(act.speech_act, act.speech_act))

    turns = (replace(turn, acts=turn.acts and tuple(map(renamed, turn.acts))) for turn in dialogue.turns)
    return replace(dialogue, turns=tuple(turns))


def _faults(act: Act, tagset: Tagset) -> Iterator[str]:
    if act.domain not in tagset.domains:
        yield f"unknown domain {act.domain!r}. {suggestion(act.domain, tagset.domains)}"
    if act.speech_act not in tagset.speech_acts and act.speech_act not in tagset.aliases:
        yield f"unknown speech act {act.speech_act!r}. {suggestion(act.speech_act, tagset.speech_acts)}"
    try:
        concepts = read_semantics(act.semantics)
        in_tree = list(_tree_faults(concepts, "", tagset))
    except DataError as error:
        concepts, in_tree = (), [str(error)]
    yield from (f"in {act.semantics[:200]}, {fault}" for fault in in_tree)
    if concepts and act.domain in tagset.without_semantics:
        yield f"an act of the domain {act.domain} has no semantics. Write NIL."
    if not in_tree:
        yield from _slot_faults(act, concepts, tagset)


def _tree_faults(concepts: Sequence[Concept], parent: str | None, tagset: Tagset) -> Iterator[str]:
    """`parent` is "" at the top, and None under a name that is itself wrong."""
    for concept in concepts:
        name, place = concept.name, f"column {concept.column}"
        rule = tagset.concepts.get(name)
        if rule is None:
            yield f"{place}: unknown concept {name!r}. {suggestion(name, [*tagset.concepts, *['NIL'] * (not parent)])}"
        elif parent is not None and name not in tagset.held_by(parent):
            holders = ", ".join(one for one in tagset.concepts if name in tagset.held_by(one))
            fault = f"{parent} cannot hold {name}" if parent else f"{name} cannot stand at the top"
            yield f"{place}: {fault}. It belongs {f'under {holders}' if holders else 'at the top'}."
        elif rule.needs and not concept.children:
            yield f"{place}: {name} must hold {rule.needs}. Write {name}({rule.needs})."
        elif rule.needs and all(one.name in rule.holds for one in concept.children):
            yield f"{place}: {name} must also hold {rule.needs}."
        yield from _tree_faults(concept.children, None if rule is None else name, tagset)


def _slot_faults(act: Act, concepts: Sequence[Concept], tagset: Tagset) -> Iterator[str]:
    free = Counter(tagset.role_of(path) for path in paths_of(concepts) if tagset.concepts[path[-1]].value)
    for slot in act.slots or ():
        if slot.concept not in tagset.concepts:
            roles = [name for name in tagset.concepts if tagset.is_role(name)]
            yield f"the slot {slot.text!r} has the unknown concept {slot.concept!r}. {suggestion(slot.concept, roles)}"
        elif not free[slot.concept]:
            yield f"the slot {slot.text!r} is {slot.concept}, but {act.semantics} has no {slot.concept} left for it."
        else:
            free[slot.concept] -= 1
