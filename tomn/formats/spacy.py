"""How timexes are kept in a spaCy `Doc`, and .spacy files.

spaCy sends a `Doc` between processes and into a DocBin as msgpack, where a timex becomes its JSON record.
A span's label is its type, its id the tid, and its kb_id the value, so those outlast the user data.
"""

from collections.abc import Callable, Iterator
from pathlib import PurePath
from typing import Final, cast

import srsly
from spacy.tokens import Doc, DocBin, Span
from spacy.vocab import Vocab

from tomn.document import Document, Timex
from tomn.errors import DataError
from tomn.formats.jsonl import timex_from, timex_record
from tomn.formats.source import ReadOptions, Record, Source
from tomn.time.values import type_named

SPANS: Final = "timex"
# Keys of `Doc.user_data`.
RECORDS: Final = "tomn.timexes"  # by tid
REFERENCE_TIME: Final = "tomn.reference_time"
TIMEZONE: Final = "tomn.timezone"


def _packed(thing: object, chain: Callable[[object], object] | None = None) -> object:
    return timex_record(thing) if isinstance(thing, Timex) else thing if chain is None else chain(thing)


srsly.msgpack_encoders.register("tomn", func=_packed)


def timexes_of(doc: Doc) -> dict[str, Timex]:
    """By tid. Those that came back from msgpack are made timexes again."""
    kept = doc.user_data.get(RECORDS, {})
    if isinstance(next(iter(kept.values()), None), dict):
        kept = doc.user_data[RECORDS] = {tid: timex_from(record) for tid, record in kept.items()}
    return cast(dict[str, Timex], kept)


def timex_of(span: Span) -> Timex | None:
    """None for a span that is no time. One that was moved or made by hand is read from the span itself."""
    kind = type_named(span.label_)
    if kind is None:
        return None
    timex = timexes_of(span.doc).get(span.id_)
    if timex and timex.type == kind and (timex.value or "") == span.kb_id_:
        own = span.doc.char_span(timex.start, timex.end, alignment_mode="expand")
        if own is not None and (own.start, own.end) == (span.start, span.end):
            return timex
    return Timex(
        span.id_ or f"t{span.start + 1}", span.start_char, span.end_char, span.text, kind or None, span.kb_id_ or None
    )


def read(source: Source, options: ReadOptions) -> Iterator[Record]:
    """The labels are `doc.spans["timex"]` or, with no such group, the entities that are times."""
    data = source.data()
    try:
        docs: list[Doc] = list(DocBin().from_bytes(data).get_docs(Vocab()))
    except Exception:  # spaCy has no error of its own for this
        raise DataError(f"{source.name} is damaged, or is not a DocBin.") from None
    for number, doc in enumerate(docs, 1):
        timexes = sorted(filter(None, map(timex_of, doc.spans.get(SPANS, doc.ents))), key=lambda timex: timex.start)
        yield Document(
            doc.text,
            f"{PurePath(source.name).stem}-{number}",
            doc.user_data.get(REFERENCE_TIME),
            timezone=doc.user_data.get(TIMEZONE),
            timexes=tuple(timexes),
            source=f"{source.name}, document {number}",
        )
