"""How far several annotations of one corpus agree, as PÂTÉ measures it (Zarcone et al. 2020)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

import pandas as pd

from tomn.document import Timex
from tomn.evaluation.scores import Tally, align, score_document

Annotation = Sequence[Sequence[Timex]]  # the timexes of each document
_UNMARKED = "none"


def multi_kappa(items: Sequence[Sequence[str]]) -> float:
    """Davies and Fleiss (1982): Cohen's kappa, with both its agreements averaged over the pairs of annotators.

    Each item has one label from each annotator.
    """
    pairs = list(combinations(zip(*items, strict=True), 2))
    if not pairs:
        return float("nan")
    observed = sum(a == b for one, other in pairs for a, b in zip(one, other, strict=True)) / len(items) / len(pairs)
    counts = [(Counter(one), Counter(other)) for one, other in pairs]
    expected = sum(one[label] * other[label] for one, other in counts for label in one) / len(items) ** 2 / len(pairs)
    return 1.0 if expected == 1 else (observed - expected) / (1 - expected)


def type_items(annotations: Sequence[Annotation]) -> list[list[str]]:
    """An item is a mention that anyone marked. Whoever marked nothing that overlaps it gave it the type "none"."""
    items: list[list[str]] = []
    for versions in zip(*annotations, strict=True):
        marked: dict[Timex, list[str]] = {}
        for annotator, timexes in enumerate(versions):
            for known, timex in list(align(sorted(marked, key=lambda one: one.start), timexes)):
                if timex is not None:
                    marked.setdefault(known or timex, [_UNMARKED] * len(versions))[annotator] = timex.type or "untyped"
        items += marked.values()
    return items


def agreement(annotations: Mapping[str, Annotation]) -> pd.DataFrame:
    """A row for each pair of annotators and, if there are more than two, one for all."""
    rows = []
    for one, other in combinations(annotations, 2):
        scores = [score_document(*pair) for pair in zip(annotations[one], annotations[other], strict=True)]
        strict, relaxed = (sum((each[name] for each in scores), Tally()) for name in ("strict", "relaxed"))
        pairs = [
            pair for versions in zip(annotations[one], annotations[other], strict=True) for pair in align(*versions)
        ]
        values = Tally(sum(bool(a and b and a.value == b.value) for a, b in pairs), relaxed.found, relaxed.gold)
        kappa = multi_kappa(type_items([annotations[one], annotations[other]]))
        rows.append(
            {"annotations": f"{one} / {other}", "type_kappa": kappa, "value_f1": values.f1, "extent_f1": strict.f1}
        )
    frame = pd.DataFrame(rows)
    if len(rows) > 1:
        kappa = multi_kappa(type_items(list(annotations.values())))
        frame.loc[len(frame)] = ["all", kappa, frame["value_f1"].mean(), frame["extent_f1"].mean()]
    return frame
