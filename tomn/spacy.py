"""The spaCy component: `nlp.add_pipe("tomn")`. spaCy finds it through an entry point."""

import json
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cached_property
from pathlib import Path
from shutil import copyfile
from threading import local
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

from tomn.document import ReferenceTime, Timex
from tomn.errors import SettingError
from tomn.formats.spacy import RECORDS, REFERENCE_TIME, SPANS, TIMEZONE, timex_of, timexes_of
from tomn.tagger import Tagger
from tomn.text.config import conventions_of
from tomn.time.values import type_named

_MOST_WORDS = 2**18  # whose text is kept at hand
_SHORT = 32  # tokens
_SPACED = np.uint64(0x9E3779B97F4A7C15)  # changes the hash of a token that a space follows


def _set_reference_time(doc: Doc, given: ReferenceTime | None) -> None:
    """msgpack holds no dates, so it is kept as ISO text, with the name of its zone beside it."""
    is_missing = given is None or given != given  # NaN and NaT
    doc.user_data[REFERENCE_TIME] = None if is_missing else given.isoformat() if isinstance(given, date) else str(given)
    doc.user_data[TIMEZONE] = getattr(getattr(given, "tzinfo", None), "key", None)


def _reference_time_of(doc: Doc) -> Any:
    return doc.user_data.get(REFERENCE_TIME)


def _all_timexes_of(doc: Doc) -> list[Timex]:
    return list(timexes_of(doc).values())


# No lambdas: where `n_process` does not fork, spaCy pickles these for its workers.
if not Doc.has_extension("reference_time"):  # one that the user has defined is read as it is
    Doc.set_extension("reference_time", getter=_reference_time_of, setter=_set_reference_time)
Doc.set_extension("timexes", getter=_all_timexes_of, force=True)
Span.set_extension("timex", getter=timex_of, force=True)


class _Words(local):
    """The hash and the first bytes of the tokens lately seen, each where its hash says. Each thread has its own."""

    def __init__(self) -> None:
        self._table = np.zeros(_MOST_WORDS, [("key", np.uint64), ("text", "S24")])

    def text_of(self, doc: Doc) -> str:
        """`doc.text` makes a Token for each word, which in all but a short text takes half as long as tagging."""
        if len(doc) < _SHORT:
            return doc.text
        tokens: Any = doc.to_array(["ORTH", "SPACY"])
        keys = tokens[:, 0] ^ (tokens[:, 1] * _SPACED)
        places = keys.view(np.int64) & (_MOST_WORDS - 1)
        rows, strings = self._table.take(places), doc.vocab.strings
        if len(new := (rows["key"] != keys).nonzero()[0]):
            texts = [(strings[word] + " " * spaces).encode() for word, spaces in tokens[new].tolist()]
            rows[new] = list(zip(keys[new].tolist(), texts, strict=True))
            self._table[places[new]] = rows[new]
        text = rows["text"].tobytes().translate(None, b"\0").decode(errors="ignore")
        last = doc[-1]
        return text if len(text) == last.idx + len(last.text_with_ws) else doc.text  # a token did not fit


_WORDS = _Words()


class Component:
    """`settings` are the keywords of `Tagger`. The files that they name are saved with the pipeline."""

    def __init__(self, reference_time: str | None, ents: bool, settings: dict[str, Any]) -> None:
        self._reference_time, self._sets_ents, self._settings = reference_time, ents, settings

    @cached_property
    def tagger(self) -> Tagger:
        """Made on first use: a saved pipeline is built before `from_disk` tells where its files now are."""
        return Tagger(**self._settings)

    def __call__(self, doc: Doc) -> Doc:
        zone = self._settings["timezone"] or doc.user_data.get(TIMEZONE)
        timexes = self.tagger.tag(_WORDS.text_of(doc), doc._.reference_time or self._reference_time, timezone=zone)
        doc.user_data[RECORDS] = {timex.tid: timex for timex in timexes}
        found = (
            doc.char_span(one.start, one.end, one.type or "", one.value or "", alignment_mode="expand", span_id=one.tid)
            for one in timexes
            if one.text
        )
        doc.spans[SPANS] = spans = [span for span in found if span is not None]
        if self._sets_ents:
            _set_ents(doc, spans)
        return doc

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        """Tagging gains nothing from seeing a batch at once, so none is held back."""
        return map(self, docs)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        folder, model = Path(path), self._settings["model"]
        folder.mkdir(exist_ok=True)
        (folder / "conventions.json").write_text(json.dumps(conventions_of(self._settings["config"]).table()), "utf-8")
        if model and Path(model).resolve() != (folder / "model.tomn").resolve():
            copyfile(model, folder / "model.tomn")

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "Component":
        folder = Path(path).absolute()
        self._settings["config"] = json.loads((folder / "conventions.json").read_text("utf-8"))
        self._settings["model"] = self._settings["model"] and folder / "model.tomn"
        vars(self).pop("tagger", None)
        return self


def _set_ents(doc: Doc, spans: list[Span]) -> None:
    """A timex takes the place of another component's date or time, but not of a name such as "Sunday Times"."""
    names = [one for one in doc.ents if type_named(one.label_) is None]
    named = {index for one in names for index in range(one.start, one.end)}
    own = filter_spans(span for span in spans if named.isdisjoint(range(span.start, span.end)))
    taken = {index for one in own for index in range(one.start, one.end)}
    doc.set_ents([*own, *(one for one in doc.ents if taken.isdisjoint(range(one.start, one.end)))])


@Language.factory(
    "tomn",
    assigns=["doc.spans"],
    default_config={
        **dict.fromkeys(("reference_time", "domain", "timezone", "date_order", "prefer", "model", "config")),
        "min_confidence": 0.0,
        "ents": False,
    },
)
def make_component(
    nlp: Language,
    name: str,
    reference_time: str | None,
    domain: str | None,
    timezone: str | None,
    date_order: str | None,
    prefer: str | None,
    model: str | None,
    config: str | dict[str, Any] | None,
    min_confidence: float,
    ents: bool,
) -> Component:
    if nlp.lang not in ("en", "xx", "mul", None):
        raise SettingError(f"tomn reads English, and this pipeline's language is {nlp.lang!r}.")
    settings = {"domain": domain, "timezone": timezone, "date_order": date_order, "prefer": prefer}
    return Component(
        reference_time, ents, {**settings, "model": model, "config": config, "min_confidence": min_confidence}
    )
