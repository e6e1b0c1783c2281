"""Training an event model of either kind."""

from collections.abc import Callable
from typing import Any
from zlib import crc32

import tomn
from tomn.document import Document
from tomn.errors import DataError
from tomn.events.model import EventModel, require_neural
from tomn.events.scorer import Scorer
from tomn.training.corpus import Corpus, documents_of
from tomn.training.record import corpus_records, digest
from tomn.training.small import fit_small
from tomn.training.stories import story_of

EPOCHS = 5


def is_for_tuning(document: Document) -> bool:
    """A tenth of the documents."""
    return crc32(str(document.id).encode(errors="replace")) % 10 == 0


def train_events(
    corpora: list[Corpus], held_out: list[Document], encoder: str | None, epochs: int, report: Callable[[str], None]
) -> EventModel:
    """With no `encoder`, the small model."""
    unseen = set(map(id, held_out))
    documents = [document for document in documents_of(corpora) if id(document) not in unseen]
    stories = [story_of(document) for document in documents if document.text.strip()]
    if not any(story.pairs for story in stories):
        raise DataError("there is no relation between two events of the same or adjacent sentences to learn from.")
    scorer: Scorer
    if encoder is None:
        scorer = fit_small(stories)
    else:
        require_neural()
        from tomn.training.neural import fine_tune

        scorer = fine_tune(stories, encoder, epochs, report)
    record: dict[str, Any] = {"version": tomn.__version__, "corpora": corpus_records(corpora)}
    return EventModel(scorer, record, frozenset(map(digest, documents)))
