"""Find the words of each concept in abstract annotation, which gives a segment's tree and nothing more.

A first guess aligns the segments that leave no doubt. Then a CRF is fitted to what is aligned, and decodes every
segment under the constraint of its tree, round after round.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby
from random import Random

from tomn.dialogue.acts import Dialogue, Slot
from tomn.dialogue.features import Vocabulary, slot_features
from tomn.dialogue.labeller import Labeller
from tomn.dialogue.lexicon import CLASSES
from tomn.dialogue.semantics import Path
from tomn.dialogue.spans import OUTSIDE, Span, labels_of, path_of, spans_of
from tomn.dialogue.tagset import Tagset
from tomn.dialogue.words import Word
from tomn.errors import DataError
from tomn.learn.decoder import IMPOSSIBLE
from tomn.learn.fit import Optimizer
from tomn.training.dialogue_samples import Sample, Segment, chance, fit_labeller, samples_of, vocabulary_of

_OPTIMIZER = Optimizer(c1=0.0, c2=1.0, iterations=40)
_LOYALTY = 0.9  # the share of a word's segments that must hold a concept, for the word to be a value of it
_NUDGES = 4  # how often a path's score may be moved, to get as many spans of it as the tree has


def aligned_dialogues(
    dialogues: list[Dialogue], tagset: Tagset, ordinary: frozenset[str], rounds: int, say: Callable[[str], None]
) -> list[Dialogue]:
    """The same dialogues, with slots in every act. The slots that they had are kept."""
    if all(act.slots is not None for one in dialogues for turn in one.turns for act in turn.acts or ()):
        return dialogues
    by_dialogue = [samples_of(dialogue, tagset) for dialogue in dialogues]
    samples = [sample for own in by_dialogue for sample in own]
    unaligned = [(sample, segment) for sample in samples for segment in sample.segments if segment.spans is None]
    leaves = _usual_leaves(samples, tagset, ordinary)
    for sample, segment in unaligned:
        segment.spans = _first_guess(sample.words, segment, leaves, tagset)
    if unaligned and not any(sample.spans() for sample in samples if sample.is_aligned()):
        raise DataError("no concept could be tied to its words. Add more dialogues, or mark the slots in a few.")
    for number in range(rounds if unaligned else 0):
        vocabulary, recalls = vocabulary_of(samples, tagset, ordinary), chance(Random(0), 0.5)
        known = [one for one in samples if one.is_aligned()]
        labeller = fit_labeller(
            ((_features(one, vocabulary, recalls), labels_of(one.spans(), len(one.words))) for one in known), _OPTIMIZER
        )
        changed = 0
        for sample, pairs in groupby(unaligned, lambda pair: pair[0]):
            features = _features(sample, vocabulary, lambda: True)
            for _, segment in pairs:
                spans = _constrained(labeller, features, segment)
                changed, segment.spans = changed + (spans != segment.spans), spans
        say(f"Aligning, round {number + 1}: {changed:,} of {len(unaligned):,} segments changed")
    return [_with_slots(dialogue, own, tagset) for dialogue, own in zip(dialogues, by_dialogue, strict=True)]


def _features(sample: Sample, vocabulary: Vocabulary, recalls: Callable[[], bool]) -> list[list[str]]:
    return slot_features(sample.words, sample.speaker, sample.state, vocabulary, recalls)


def _usual_leaves(samples: list[Sample], tagset: Tagset, ordinary: frozenset[str]) -> dict[str, str]:
    """The words that nearly always come with one leaf, each with the rarest such leaf.

    Where most of a leaf's words are names, an ordinary word beside it, such as "provide", is none of its values.
    """
    uses: Counter[str] = Counter()
    beside: defaultdict[str, Counter[str]] = defaultdict(Counter)
    totals: Counter[str] = Counter()
    for sample in samples:
        for segment in sample.segments:
            leaves = sorted({path[-1] for path in segment.paths if tagset.concepts[path[-1]].value == "words"})
            totals.update(leaves)
            for form in {word.form for word in sample.words[slice(*segment.bounds)]}:
                uses[form] += 1
                beside[form].update(leaves)
    loyal = {
        form: [leaf for leaf, count in own.items() if count >= _LOYALTY * uses[form]] for form, own in beside.items()
    }
    usual = {form: min(leaves, key=totals.__getitem__) for form, leaves in loyal.items() if leaves}
    lead: Counter[str] = Counter()  # of names over ordinary words
    for form, leaf in usual.items():
        lead[leaf] += 0 if form in CLASSES else -uses[form] if form in ordinary else uses[form]
    return {form: leaf for form, leaf in usual.items() if form in CLASSES or form not in ordinary or lead[leaf] <= 0}


def _runs(
    words: list[Word], segment: Segment, leaves: dict[str, str], tagset: Tagset
) -> Iterator[tuple[int, int, str]]:
    """The stretches that look like a value, each with its leaf, or "" for a time."""
    named = {path[-1] for path in segment.paths if tagset.concepts[path[-1]].value == "words"}
    start = 0
    leaf: str | None = None
    own: str | None
    for position in range(*segment.bounds):
        word = words[position]
        kind, usual = CLASSES.get(word.form), leaves.get(word.form)
        if word.time.isupper():
            own = ""
        elif kind == "place" or (word.case in ("Title", "UPPER") and leaf and kind is None):
            own = leaf or (usual if word.case == "Title" else None)
        elif word.case == "Title" and kind is None and len(named) == 1:
            (own,) = named
        else:
            own = usual if usual in named and kind in (None, "train type") and not word.kind else None
        if own != leaf or word.time == "B":
            if leaf is not None:
                yield start, position, leaf
            start, leaf = position, own
    if leaf is not None:
        yield start, segment.bounds[1], leaf


def _first_guess(words: list[Word], segment: Segment, leaves: dict[str, str], tagset: Tagset) -> list[Span] | None:
    """Trees mostly follow the order of the words. None if some leaf has more or fewer runs than paths, and not none."""
    runs: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    for first, last, leaf in _runs(words, segment, leaves, tagset):
        runs[leaf].append((first, last))
    wanted: defaultdict[str, list[Path]] = defaultdict(list)
    for path in segment.paths:
        if value := tagset.concepts[path[-1]].value:
            wanted["" if value == "time" else path[-1]].append(path)
    if any(len(runs[leaf]) not in (0, len(paths)) for leaf, paths in wanted.items()):
        return None
    return sorted(Span(*run, path) for leaf, own in wanted.items() for run, path in zip(runs[leaf], own, strict=False))


def _constrained(labeller: Labeller, features: list[list[str]], segment: Segment) -> list[Span]:
    """The best spans that the tree allows. A path may stay empty, as the TO of "Where to?" does."""
    first, last = segment.bounds
    wanted = Counter(segment.paths)
    nudges = dict.fromkeys(wanted, 0.0)
    for _ in range(_NUDGES):
        bias = {
            number: nudges[path_of(label)] * (label[0] == "B") if path_of(label) in wanted else IMPOSSIBLE
            for number, label in enumerate(labeller.labels)
            if label != OUTSIDE
        }
        spans = spans_of(labeller.label(features[first:last], dict.fromkeys(range(last - first), bias)))
        found = Counter(span.path for span in spans)
        if found == wanted:
            break
        for path, count in wanted.items():
            nudges[path] += (found[path] < count) - 2 * (found[path] > count)
    kept = []
    for span in spans:
        wanted[span.path] -= 1
        if wanted[span.path] >= 0:
            kept.append(Span(first + span.first, first + span.last, span.path))
    return kept


def _with_slots(dialogue: Dialogue, samples: list[Sample], tagset: Tagset) -> Dialogue:
    found = {}
    for sample in samples:
        for segment in sample.segments:
            extents = [
                (sample.words[one.first].start, sample.words[one.last - 1].end, one.path) for one in segment.spans or ()
            ]
            slots = (Slot(tagset.role_of(path), start, end, sample.text[start:end]) for start, end, path in extents)
            found[id(segment.act)] = tuple(slots)
    turns = []
    for turn in dialogue.turns:
        acts = (act if act.slots is not None else replace(act, slots=found.get(id(act), ())) for act in turn.acts or ())
        turns.append(replace(turn, acts=tuple(acts)))
    return replace(dialogue, turns=tuple(turns))
