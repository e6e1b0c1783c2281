"""Annotated turns as the trainer needs them: as words, each with the state before it."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from random import Random

from tomn.dialogue.acts import Act, Dialogue
from tomn.dialogue.decoder import first_state
from tomn.dialogue.features import Vocabulary
from tomn.dialogue.labeller import Labeller
from tomn.dialogue.lexicon import CLASSES
from tomn.dialogue.said import slot_paths
from tomn.dialogue.semantics import Path, read_semantics
from tomn.dialogue.spans import Span
from tomn.dialogue.state import State
from tomn.dialogue.tagset import Tagset
from tomn.dialogue.times import Times
from tomn.dialogue.tracking import follow
from tomn.dialogue.words import Word, words_of
from tomn.engine import engine_for
from tomn.learn.fit import Example, Optimizer, fit_crf, weights_of
from tomn.learn.weights import Table

_LEAST_USES = 3  # of a word outside values, for it to be known by its form


@dataclass(slots=True)
class Segment:
    """`paths` are all those below its head. `spans` is None while it is not known which words fill them."""

    act: Act
    bounds: tuple[int, int]
    head: str
    paths: list[Path]
    spans: list[Span] | None

    def wordless(self) -> list[Path]:
        return sorted((Counter(self.paths) - Counter(span.path for span in self.spans or ())).elements())


@dataclass(slots=True)
class Sample:
    speaker: str
    text: str
    words: list[Word]
    segments: list[Segment]
    state: State

    def spans(self) -> list[Span]:
        return [span for segment in self.segments for span in segment.spans or ()]

    def is_aligned(self) -> bool:
        return all(segment.spans is not None for segment in self.segments)


def samples_of(dialogue: Dialogue, tagset: Tagset) -> list[Sample]:
    """The state is the one that the annotation leads to."""
    engine, samples = engine_for(None), []
    state = first_state(tagset, dialogue.reference_time or "2000-01-01", dialogue.timezone, None)
    times = Times(engine, state, None)
    for turn in dialogue.turns:
        words = words_of(turn.text, engine)
        segments = list(_segments(turn.acts or (), words, tagset))
        if segments:
            samples.append(Sample(turn.speaker, turn.text, words, segments, state))
        state = follow(turn.text, turn.speaker, turn.acts or (), state, tagset, times)[1]
    return samples


def _segments(acts: Iterable[Act], words: list[Word], tagset: Tagset) -> Iterator[Segment]:
    starts, ends = [word.start for word in words], [word.end for word in words]
    for act in acts:
        first, last = bisect_left(starts, act.start), bisect_left(starts, act.end)
        head, paths = tagset.taken_apart(read_semantics(act.semantics))
        spans = [
            Span(bisect_right(ends, slot.start), bisect_left(starts, slot.end), path[bool(head) :])
            for slot, path in zip(act.slots or (), slot_paths(act, tagset)[0], strict=True)
        ]
        is_known = act.slots is not None or not any(tagset.concepts[path[-1]].value for path in paths)
        if first < last:
            kept = [span for span in spans if span.first < span.last]
            yield Segment(act, (first, last), head, paths, kept if is_known else None)


def vocabulary_of(samples: list[Sample], tagset: Tagset, ordinary: frozenset[str]) -> Vocabulary:
    plain: Counter[str] = Counter()
    named: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sample in {sample.text: sample for sample in samples if sample.is_aligned()}.values():
        names = [span for span in sample.spans() if tagset.concepts[span.path[-1]].value == "words"]
        leaves = {position: span.path[-1] for span in names for position in range(span.first, span.last)}
        for position, word in enumerate(sample.words):
            if position in leaves:
                named[word.form][leaves[position]] += 1
            else:
                plain[word.form] += 1
    known = frozenset(form for form, count in plain.items() if count >= max(_LEAST_USES, named[form].total() / 4))
    usual = {form: uses.most_common(1)[0][0] for form, uses in sorted(named.items()) if uses.total() > plain[form]}
    return Vocabulary(CLASSES, known, usual, ordinary)


def chance(random: Random, probability: float) -> Callable[[], bool]:
    return lambda: random.random() < probability


def fit_labeller(sequences: Iterable[tuple[list[list[str]], list[str]]], optimizer: Optimizer) -> Labeller:
    """A sequence counts once, however often it comes. Only the features that get a weight are kept."""
    numbers: dict[str, int] = {}
    distinct = dict.fromkeys(
        (tuple(tuple(numbers.setdefault(name, len(numbers)) for name in item) for item in items), tuple(labels))
        for items, labels in sequences
    )
    examples = [Example([list(item) for item in items], list(labels)) for items, labels in distinct]
    weights, names = weights_of(fit_crf(examples, optimizer, lambda iteration: None)), list(numbers)
    kept = [names[number] for number in weights.shared.features]
    rows = [round(weight, 3) for weight in weights.shared.rows]
    return Labeller(kept, replace(weights, shared=Table(list(range(len(kept))), rows)))
