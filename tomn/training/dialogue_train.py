"""Fit the four CRFs of a dialogue model."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

import tomn
from tomn.dialogue.features import Vocabulary, boundary_features, outline_of, segment_features, slot_features
from tomn.dialogue.lexicon import CLASSES
from tomn.dialogue.model import Model, act_label, load_model, paths_label
from tomn.dialogue.spans import BOUNDARY, labels_of
from tomn.dialogue.state import State
from tomn.dialogue.tagset import Tagset
from tomn.dialogue.words import in_lower_case
from tomn.learn.fit import Optimizer
from tomn.training.dialogue_alignment import aligned_dialogues
from tomn.training.dialogue_corpus import DialogueCorpus, digest
from tomn.training.dialogue_samples import Sample, chance, fit_labeller, samples_of, vocabulary_of

ROUNDS = 3  # of aligning abstract annotation and refitting
_FOR_WORDS = Optimizer(c1=0.05, c2=0.7, iterations=70)
_FOR_SEGMENTS = Optimizer(c1=0.05, c2=0.5, iterations=70)
_RECALL = 0.5  # how often a known name counts as known
_STRANGE = 0.05  # how often a long word is garbled, so that not every unknown word is a name
_CHAT = 0.25  # how often a turn that loses its capitals keeps its marks
_NO_CONTEXT = 0.1  # how often a turn is read as if it were the first

Sequences = Iterator[tuple[list[list[str]], list[str]]]


def train_dialogue(
    corpora: list[DialogueCorpus],
    tagset: Tagset,
    rounds: int = ROUNDS,
    say: Callable[[str], None] = lambda _: None,
    ordinary: frozenset[str] | None = None,
) -> Model:
    """`ordinary` are the words that English writes in lower case. By default they are the bundled model's."""
    ordinary = load_model().vocabulary.ordinary if ordinary is None else ordinary
    dialogues = [dialogue for corpus in corpora for dialogue in corpus.dialogues]
    aligned = aligned_dialogues(dialogues, tagset, ordinary, rounds, say)
    written = [sample for dialogue in aligned for sample in samples_of(dialogue, tagset)]
    vocabulary, random = vocabulary_of(written, tagset, ordinary), Random(0)
    samples = [view for sample in written for view in _views(sample, random)]
    say("Fitting slots")
    slots = fit_labeller(_slots(samples, vocabulary, random), _FOR_WORDS)
    say("Fitting segments")
    boundaries = fit_labeller(_boundaries(samples, vocabulary), _FOR_WORDS)
    say("Fitting acts")
    acts = fit_labeller(_acts(samples, vocabulary), _FOR_SEGMENTS)
    wordless = fit_labeller(_wordless(samples, vocabulary), _FOR_SEGMENTS)
    record = {
        "version": tomn.__version__,
        "corpora": [{"name": one.name, "dialogues": len(one.dialogues), "credit": one.credit} for one in corpora],
    }
    return Model(tagset, vocabulary, slots, boundaries, acts, wordless, record, frozenset(map(digest, dialogues)))


def _views(sample: Sample, random: Random) -> Iterator[Sample]:
    """Each turn is learned as it was written, and with no capitals."""
    yield sample
    is_alone = random.random() < _NO_CONTEXT
    state = State(sample.state.reference_time, dict.fromkeys(sample.state.inquiry)) if is_alone else sample.state
    spoken = in_lower_case(sample.words, random.random() < _CHAT)
    for word in spoken:
        if (
            not word.kind
            and CLASSES.get(word.form, "common") == "common"
            and len(word.form) > 4
            and random.random() < _STRANGE
        ):
            word.form = word.form[::-1]
    if is_alone or spoken != sample.words:
        yield replace(sample, words=spoken, state=state)


def _slots(samples: list[Sample], vocabulary: Vocabulary, random: Random) -> Sequences:
    for one in samples:
        features = slot_features(one.words, one.speaker, one.state, vocabulary, chance(random, _RECALL))
        yield features, labels_of(one.spans(), len(one.words))


def _boundaries(samples: list[Sample], vocabulary: Vocabulary) -> Sequences:
    """The words inside a segment are labelled with its speech act, since a change of act is a sign of a boundary."""
    for one in samples:
        labels = [one.segments[0].act.speech_act] * one.segments[0].bounds[0]
        ends = [*(segment.bounds[0] for segment in one.segments[1:]), len(one.words)]
        for number, (segment, end) in enumerate(zip(one.segments, ends, strict=True)):
            labels += [BOUNDARY] * bool(number)
            labels += [segment.act.speech_act] * (end - len(labels))
        outline = outline_of(one.words, one.spans(), vocabulary)
        yield boundary_features(one.words, outline, one.speaker, one.state), labels


def _acts(samples: list[Sample], vocabulary: Vocabulary) -> Sequences:
    for one in samples:
        outline = outline_of(one.words, one.spans(), vocabulary)
        yield (
            [segment_features(one.words, outline, segment.bounds, one.speaker, one.state) for segment in one.segments],
            [act_label(segment.act.domain, segment.act.speech_act, segment.head) for segment in one.segments],
        )


def _wordless(samples: list[Sample], vocabulary: Vocabulary) -> Sequences:
    for one, (features, labels) in zip(samples, _acts(samples, vocabulary), strict=True):
        for segment, own, label in zip(one.segments, features, labels, strict=True):
            yield [[*own, f"act={one.speaker} {label}"]], [paths_label(segment.wordless())]
