"""The measures of CogCompTime (Ning et al. 2018): events, event-event relations and event-time links."""

from collections import Counter
from dataclasses import replace

import pandas as pd

from tomn.document import REVERSED, Document
from tomn.events.passage import Passage
from tomn.events.scorer import Scorer, times_of
from tomn.events.story import ordered
from tomn.tagger import Tagger

Counts = Counter[tuple[str, str]]  # by measure, and "right", "found" or "gold"
Labels = dict[tuple[int, int], str]


def _word_of(document: Document, passage: Passage) -> dict[str, int]:
    """Events are matched by their first word."""
    return {event.eid: passage.words_in(event.start, event.end).start for event in document.events or ()}


def _pairs(document: Document, passage: Passage) -> Labels:
    words, labels = _word_of(document, passage), {}
    for relation in document.relations or ():
        if relation.source in words and relation.target in words:
            a, b = words[relation.source], words[relation.target]
            labels[min(a, b), max(a, b)] = relation.relation if a <= b else REVERSED[relation.relation]
    return labels


def _links(document: Document, gold: Document, passage: Passage) -> Labels:
    """Every event and time of one sentence. A time is known by the first word of a gold one that it overlaps."""
    words, times = _word_of(document, passage), times_of(document, passage)
    first = {word: own.start for own in times_of(gold, passage).words for word in own}
    ends = [(one.source, one.target) for one in document.relations or () if one.relation == "equal"]
    equal = {*ends, *(both[::-1] for both in ends)}
    return {
        (word, next((first[one] for one in own if one in first), own.start)): "equal"
        if (eid, timex.tid) in equal
        else "no"
        for timex, own in zip(times.timexes, times.words, strict=True)
        for eid, word in words.items()
        if passage.sentence_of[word] == passage.sentence_of[own.start]
    }


def _add(counts: Counts, measure: str, found: Labels, gold: Labels, *, besides: str = "") -> None:
    found, gold = ({key: label for key, label in own.items() if label != besides} for own in (found, gold))
    right = len(found.items() & gold.items())
    counts.update({(measure, "right"): right, (measure, "found"): len(found), (measure, "gold"): len(gold)})


def _count(counts: Counts, gold: Document, found: Document, whose: str) -> None:
    passage = Passage(gold.text)
    if whose == "own":
        events = ({(word, word): "event" for word in _word_of(one, passage).values()} for one in (found, gold))
        _add(counts, "events", *events)
    pairs, wanted = _pairs(found, passage), _pairs(gold, passage)
    if whose == "gold":
        pairs = {key: label for key, label in pairs.items() if key in wanted}
    _add(counts, f"event-event, {whose} events", pairs, wanted, besides="vague")
    # Before and after are no mistake where the gold is vague.
    lenient = {key: label for key, label in pairs.items() if wanted.get(key) != "vague" or label == "equal"}
    _add(counts, f"event-event, {whose} events, relaxed", lenient, wanted, besides="vague")
    links, wanted = _links(found, gold, passage), _links(gold, gold, passage)
    _add(counts, f"event-time, {whose} events, accuracy", links, wanted)
    _add(counts, f"event-time, {whose} events, equal", links, wanted, besides="no")


def score_timelines(documents: list[Document], scorer: Scorer, tagger: Tagger) -> pd.DataFrame:
    """With gold events the times are gold too. With its own, both come from the raw text."""
    counts: Counts = Counter()
    for gold in documents:
        _count(counts, gold, ordered(tagger.annotate(gold), scorer), "own")
        _count(counts, gold, ordered(replace(gold, relations=None), scorer), "gold")
    rows = []
    for measure in sorted({measure for measure, _ in counts}, key=lambda name: (name != "events", name)):
        right, found, wanted = (counts[measure, kind] for kind in ("right", "found", "gold"))
        shares = {
            "precision": right / (found or 1),
            "recall": right / (wanted or 1),
            "f1": 2 * right / (found + wanted or 1),
        }
        rows.append({"measure": measure, "gold": wanted, **{name: 100 * share for name, share in shares.items()}})
    return pd.DataFrame(rows)
