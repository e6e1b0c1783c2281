"""From a turn's text to its acts, and the state after it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from itertools import pairwise
from typing import Final

from tomn.conventions import check_date_order
from tomn.dialogue.acts import SPEAKERS, Act, Dialogue, Slot, Turn
from tomn.dialogue.aligned import aligned
from tomn.dialogue.features import boundary_features, outline_of, segment_features, slot_features
from tomn.dialogue.model import ModelSource, load_model, paths_in
from tomn.dialogue.semantics import Path, write_semantics
from tomn.dialogue.spans import BOUNDARY, Span, path_of, spans_of
from tomn.dialogue.state import State
from tomn.dialogue.tagset import Tagset
from tomn.dialogue.times import Times
from tomn.dialogue.tracking import follow
from tomn.dialogue.words import Word, words_of
from tomn.document import ReferenceTime
from tomn.engine import engine_for, zone_of
from tomn.errors import DataError, SettingError
from tomn.learn.decoder import IMPOSSIBLE
from tomn.normalizer.reference import in_iso
from tomn.text.config import Config, conventions_of
from tomn.time.moments import read_reference_time

MOST_CHARACTERS: Final = 200_000  # in one turn


def first_state(
    tagset: Tagset, reference_time: ReferenceTime | None, timezone: str | None, date_order: str | None
) -> State:
    zone = zone_of(timezone)
    when = in_iso("now" if reference_time is None else reference_time, date_order)
    read_reference_time(when, zone)
    if isinstance(when, str) and when.strip().lower() == "now":
        when = datetime.now(zone).replace(microsecond=0)
    return State(when if isinstance(when, str) else when.isoformat(), dict.fromkeys(tagset.state_keys()), timezone)


class Decoder:
    """Splits turns into acts, and follows the inquiry. It keeps no state, so threads and dialogues can share it.

    `model` is the path of a file made by `tomn-train --task dialogue`. The other keywords are those of `Tagger`.
    """

    def __init__(
        self,
        model: ModelSource = None,
        *,
        timezone: str | None = None,
        date_order: str | None = None,
        config: Config = None,
    ) -> None:
        check_date_order(date_order)
        zone_of(timezone)
        self._settings = (model, timezone, date_order, conventions_of(config))
        self._model = load_model(model)
        self._engine = engine_for(None, conventions=self._settings[3])
        self._timezone, self._date_order = timezone, date_order or self._engine.conventions.date_order
        self._barred = lru_cache(maxsize=1024)(self._barred_acts)
        self._not_times = {places: self._barred_slots(places) for places in ("B", "I", "BI")}

    def __getstate__(self) -> object:
        return self._settings

    def __setstate__(self, settings: tuple[ModelSource, str | None, str | None, Config]) -> None:
        Decoder.__init__(self, settings[0], timezone=settings[1], date_order=settings[2], config=settings[3])

    def start(self, reference_time: ReferenceTime | None = None, *, timezone: str | None = None) -> State:
        """The state before the first turn. With no `reference_time`, the dialogue takes place now."""
        return first_state(self._model.tagset, reference_time, timezone or self._timezone, self._date_order)

    def decode(self, text: str, speaker: str, state: State) -> tuple[Turn, State]:
        """One turn, and the state to pass with the next. `speaker` is "user" or "operator"."""
        if speaker not in SPEAKERS:
            raise SettingError(f"the speaker must be 'user' or 'operator', not {speaker!r:.60}.")
        if not isinstance(state, State):
            raise TypeError("the state must be one that start or decode returned.")
        if isinstance(text, str) and len(text) > MOST_CHARACTERS:
            raise DataError(f"a turn has {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}.")
        words = words_of(text, self._engine)
        found = self._acts(text, words, speaker, state) if words else []
        times = Times(self._engine, state, self._date_order)
        acts, state = follow(text, speaker, found, state, self._model.tagset, times)
        return Turn(speaker, text, acts, dict(state.inquiry)), state

    def annotate(self, dialogue: Dialogue, reference_time: ReferenceTime | None = None) -> Dialogue:
        """A whole dialogue, decoded. What it says of its own time and zone wins over any other setting."""
        state = self.start(dialogue.reference_time or reference_time, timezone=dialogue.timezone)
        turns = []
        for given in dialogue.turns:
            turn, state = self.decode(given.text, given.speaker, state)
            turns.append(turn)
        return replace(dialogue, turns=tuple(turns), reference_time=state.reference_time, timezone=state.timezone)

    def _spans(self, words: list[Word], speaker: str, state: State) -> list[Span]:
        """An unmistakable time is always a slot, and words with no sign of time never make one."""
        model = self._model
        barred = {position: self._not_times[word.sure] for position, word in enumerate(words) if word.sure}
        spans = spans_of(model.slots.label(slot_features(words, speaker, state, model.vocabulary), barred))
        return [
            span
            for span in spans
            if not model.tagset.is_time(span.path) or any(one.kind or one.time for one in words[span.first : span.last])
        ]

    def _acts(self, text: str, words: list[Word], speaker: str, state: State) -> list[Act]:
        model = self._model
        spans = self._spans(words, speaker, state)
        outline = outline_of(words, spans, model.vocabulary)
        marks = model.boundaries.label(boundary_features(words, outline, speaker, state), {})
        segments = _segments([mark == BOUNDARY for mark in marks], spans)
        features = [segment_features(words, outline, bounds, speaker, state) for bounds, _ in segments]
        barred = {
            number: self._barred(frozenset(span.path[0] for span in own)) for number, (_, own) in enumerate(segments)
        }
        acts = []
        for label, own_features, (bounds, own) in zip(
            model.acts.label(features, barred), features, segments, strict=True
        ):
            domain, speech_act, head = label.split(",")
            held = self._held(domain, head)
            own = [span for span in own if span.path[0] in held]
            named = paths_in(model.wordless.label([[*own_features, f"act={speaker} {label}"]], {})[0])
            paths: list[Path] = [*(span.path for span in own), *(path for path in named if path[0] in held)]
            semantics = write_semantics(model.tagset.put_together(head, paths))
            slots = tuple(_slot(text, words, span, model.tagset) for span in own)
            tree = aligned(text, words, bounds, head, own)
            acts.append(Act(*_extent(text, words, bounds), domain, speech_act, semantics, slots, tree))
        return acts

    def _held(self, domain: str, head: str) -> tuple[str, ...]:
        tagset = self._model.tagset
        return () if domain in tagset.without_semantics else tagset.held_by(head)

    def _barred_slots(self, places: str) -> dict[int, float]:
        """The labels that put a word at none of these places in a time. None, if the model knows no such place."""
        labels, tagset = self._model.slots.labels, self._model.tagset
        fitting = [label for label in labels if label[0] in places and tagset.is_time(path_of(label))]
        return {number: IMPOSSIBLE for number, label in enumerate(labels) if fitting and label not in fitting}

    def _barred_acts(self, concepts: frozenset[str]) -> dict[int, float]:
        """The labels whose tree could not hold a segment's slots."""
        labels = (label.split(",") for label in self._model.acts.labels)
        return {
            number: IMPOSSIBLE
            for number, (domain, _, head) in enumerate(labels)
            if not concepts.issubset(self._held(domain, head))
        }


def _segments(is_start: list[bool], spans: Sequence[Span]) -> list[tuple[tuple[int, int], list[Span]]]:
    """Each segment's words and spans. None starts inside a span."""
    inside = {position for span in spans for position in range(span.first + 1, span.last)}
    starts = [position for position, mark in enumerate(is_start) if position == 0 or (mark and position not in inside)]
    segments, waiting = [], list(reversed(spans))
    for first, last in pairwise([*starts, len(is_start)]):
        own = []
        while waiting and waiting[-1].first < last:
            own.append(waiting.pop())
        segments.append(((first, last), own))
    return segments


def _extent(text: str, words: list[Word], bounds: tuple[int, int]) -> tuple[int, int]:
    """A segment has the marks that close it, and any that touch its first word."""

    def edge(position: int) -> int:
        if position in (0, len(words)):
            return len(text) if position else 0
        gap = text[words[position - 1].end : words[position].start]
        return words[position].start - (len(gap.rpartition(" ")[2]) if " " in gap else 0)

    start, end = map(edge, bounds)
    return end - len(text[start:end].lstrip()), start + len(text[start:end].rstrip())


def _slot(text: str, words: list[Word], span: Span, tagset: Tagset) -> Slot:
    start, end = words[span.first].start, words[span.last - 1].end
    is_initials = text[max(start, end - 2) : end + 1 : 2] == ".."  # the last stop of "D.C."
    end += is_initials
    return Slot(tagset.role_of(span.path), start, end, text[start:end])
