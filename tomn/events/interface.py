"""`tomn.timeline`, and what it gives."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeAlias

from tomn.document import Document, Event, Placement, ReferenceTime, Relation, Timex
from tomn.errors import SettingError
from tomn.events.model import BUNDLED, EventModel, event_model
from tomn.events.story import check_length, ordered
from tomn.given import events_given
from tomn.tagger import Tagger, tagger_for

ModelPath: TypeAlias = str | os.PathLike[str]


@dataclass(frozen=True, slots=True)
class Timeline:
    """Iterate over it for a `Placement` of each event, earliest first. A notebook shows it as a page."""

    text: str = field(repr=False)
    reference_time: ReferenceTime | None
    timexes: tuple[Timex, ...] = field(repr=False)
    events: tuple[Event, ...] = field(repr=False)
    relations: tuple[Relation, ...] = field(repr=False)
    timeline: tuple[Placement, ...]

    def __iter__(self) -> Iterator[Placement]:
        return iter(self.timeline)

    def __len__(self) -> int:
        return len(self.timeline)

    def to_html(self) -> str:
        """One self-contained page."""
        from tomn.page.render import page_of

        found = {name: getattr(self, name) for name in ("timexes", "events", "relations", "timeline")}
        return page_of([Document(self.text, None, self.reference_time, **found)])

    def _repr_html_(self) -> str:
        from tomn.page.render import framed

        return framed(self.to_html())


@dataclass(frozen=True, slots=True)
class Chronicler:
    """A tagger, and the source of an event model. It pickles as those, so that a worker can use it."""

    tagger: Tagger
    source: ModelPath = "bundled"

    @property
    def model(self) -> EventModel:
        model = event_model(self.source)
        if model is None:
            raise SettingError(f"{self.source} is no timeline model. Train one with 'tomn-train --task timeline'.")
        return model

    def annotate(self, document: Document, reference_time: ReferenceTime | None = None) -> Document:
        check_length(document.text)
        tagged = self.tagger.annotate(document, reference_time)
        return ordered(replace(tagged, events=document.events), self.model.scorer)

    def annotate_all(self, documents: list[Document], reference_time: ReferenceTime | None = None) -> list[Document]:
        return [self.annotate(document, reference_time) for document in documents]


def sorted_models(models: ModelPath | Sequence[ModelPath] | None) -> tuple[ModelPath | None, ModelPath]:
    """The tagger's model and the event model. Each that is given serves for what it was trained for."""
    given = [models] if isinstance(models, str | os.PathLike) else models or []
    taggers, others = ([one for one in given if (event_model(one) is None) == kind] for kind in (True, False))
    if len(taggers) > 1 or len(others) > 1:
        raise SettingError("give at most one model for time expressions, and one for timelines.")
    source = others[0] if others else "bundled"
    return taggers[0] if taggers else None, source if source in BUNDLED else Path(source).absolute()


def timeline(
    text: str,
    reference_time: ReferenceTime | None = None,
    *,
    events: Iterable[Event | Mapping[str, Any] | tuple[int, int]] | None = None,
    model: ModelPath | Sequence[ModelPath] | None = None,
    **settings: Any,
) -> Timeline:
    """The events of a text, their relations and their order. `settings` are the keywords of `Tagger`.

    `events` are spans to use in place of the model's. `model` is "neural", the path of a model, or a list of
    one model for time expressions and one for timelines.
    """
    if not isinstance(text, str):
        raise TypeError(f"the text must be a str, not {type(text).__name__}.")
    own, source = sorted_models(model)
    chronicler = Chronicler(tagger_for({**settings, "model": own} if own else settings), source)
    found = chronicler.annotate(
        Document(text, events=None if events is None else events_given(text, events)), reference_time
    )
    return Timeline(
        text, found.reference_time, found.timexes or (), found.events or (), found.relations or (), found.timeline or ()
    )
