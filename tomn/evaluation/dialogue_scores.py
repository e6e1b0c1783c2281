"""Scores of decoded dialogues, and how far annotations of the same dialogues agree."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

import pandas as pd

from tomn.dialogue.acts import Act, Dialogue, Turn
from tomn.dialogue.semantics import canonical
from tomn.evaluation.agreement import multi_kappa
from tomn.evaluation.scores import Tally

_UNMARKED = "none"


def paired(gold: Sequence[Act], found: Sequence[Act]) -> list[tuple[Act, Act]]:
    """Segments that overlap, each at most once, and those that overlap most first."""
    overlaps, low = [], 0
    for one in gold:
        while low < len(found) and found[low].end <= one.start:
            low += 1
        high = low
        while high < len(found) and found[high].start < one.end:
            overlaps.append((min(one.end, found[high].end) - max(one.start, found[high].start), one, found[high]))
            high += 1
    pairs: dict[Act, Act] = {}
    taken: set[Act] = set()
    for _, one, other in sorted(overlaps, key=lambda overlap: -overlap[0]):
        if one not in pairs and other not in taken:
            pairs[one] = other
            taken.add(other)
    return list(pairs.items())


def _words(turn: Turn, act: Act) -> tuple[int, int]:
    """The extent of a segment, less the marks at its edges."""
    letters = [position for position in range(act.start, act.end) if turn.text[position].isalnum()] or [act.start]
    return letters[0], letters[-1]


def _tallies(gold: Turn, found: Turn) -> Iterator[tuple[str, Tally]]:
    wanted, given = gold.acts or (), found.acts or ()
    pairs = paired(wanted, given)
    for name, right in {
        "segment": sum(_words(gold, one) == _words(found, other) for one, other in pairs),
        "speech act": sum((one.domain, one.speech_act) == (other.domain, other.speech_act) for one, other in pairs),
        "tree": sum(canonical(one.semantics) == canonical(other.semantics) for one, other in pairs),
    }.items():
        yield name, Tally(right, len(given), len(wanted))
    if all(act.slots is not None for act in (*wanted, *given)):
        yield from _slot_tallies(wanted, given)
    if gold.state and found.state and {"date", "time"} <= set(gold.state):
        yield "date and time", Tally(all(gold.state[key] == found.state.get(key) for key in ("date", "time")), 1, 1)
    if gold.state and found.state and set(gold.state) - {"date", "time"}:
        yield "whole state", Tally(all(value == found.state.get(key) for key, value in gold.state.items()), 1, 1)


def _slot_tallies(gold: Sequence[Act], found: Sequence[Act]) -> Iterator[tuple[str, Tally]]:
    wanted, given = (
        {(slot.concept, slot.start, slot.end): slot.value for act in acts for slot in act.slots or ()}
        for acts in (gold, found)
    )
    for key in sorted({*wanted, *given}):
        tally = Tally(key in wanted and key in given, key in given, key in wanted)
        yield from [("slot", tally), (f"slot {key[0]}", tally)]
        if wanted.get(key) is not None and key in given:
            yield "value", Tally(wanted[key] == given[key], 1, 1)


def score(gold: Sequence[Dialogue], found: Sequence[Dialogue]) -> dict[str, Tally]:
    """Recall is the share of the gold that is right: of segments for "tree", and of turns for "date and time"."""
    totals: defaultdict[str, Tally] = defaultdict(Tally)
    for one, other in zip(gold, found, strict=True):
        for turns in zip(one.turns, other.turns, strict=True):
            for name, tally in _tallies(*turns):
                totals[name] += tally
    order = ["segment", "speech", "tree", "slot", "value", "date", "whole"]
    return dict(sorted(totals.items(), key=lambda item: (order.index(item[0].split()[0]), item[0])))


def _items(annotations: Sequence[Sequence[Dialogue]]) -> Iterator[list[Act | None]]:
    """An item is a segment that anyone marked. Whoever marked nothing that pairs with it has None."""
    for versions in zip(*annotations, strict=True):
        for turns in zip(*(dialogue.turns for dialogue in versions), strict=True):
            items: list[tuple[Act, list[Act | None]]] = []
            for annotator, turn in enumerate(turns):
                known = dict(sorted(items, key=lambda item: item[0].start))
                partners = {act: own for own, act in paired(list(known), turn.acts or ())}
                for act in turn.acts or ():
                    if act not in partners:
                        items.append((act, [None] * len(turns)))
                    (known[partners[act]] if act in partners else items[-1][1])[annotator] = act
            yield from (acts for _, acts in items)


def _kappas(annotations: Sequence[Sequence[Dialogue]]) -> dict[str, float]:
    labels = [
        [(act.domain, act.speech_act, canonical(act.semantics)) if act else (_UNMARKED,) * 3 for act in item]
        for item in _items(annotations)
    ]
    return {
        f"{name}_kappa": multi_kappa([[label[dimension] for label in item] for item in labels])
        for dimension, name in enumerate(("domain", "speech_act", "semantics"))
    }


def agreement(annotations: Mapping[str, Sequence[Dialogue]]) -> pd.DataFrame:
    """A row for each pair of annotators and, if there are more than two, one for all."""
    rows: list[dict[str, object]] = []
    for one, other in combinations(annotations, 2):
        scores = score(annotations[one], annotations[other])
        extents = {f"{name}_f1": scores[name].f1 for name in ("segment", "slot") if name in scores}
        rows.append({"annotations": f"{one} / {other}", **_kappas([annotations[one], annotations[other]]), **extents})
    if len(rows) > 1:
        means = pd.DataFrame(rows).filter(like="_f1").mean().to_dict()
        rows.append({"annotations": "all", **_kappas(list(annotations.values())), **means})
    return pd.DataFrame(rows)
