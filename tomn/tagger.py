"""Puts the stages together, and converts what users pass into what the compiled stages take."""

import os
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import tzinfo
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from tomn.conventions import DOMAINS, Domain, check_date_order
from tomn.document import Document, ReferenceTime, Timex
from tomn.errors import MissingReferenceTimeWarning, ModelError, SettingError
from tomn.learn.archive import REMEDY
from tomn.normalizer.context import Context
from tomn.normalizer.resolve import resolve
from tomn.recognizer.features import Features
from tomn.recognizer.mention import Mention
from tomn.recognizer.model import Model, read_model
from tomn.recognizer.phrase import read_phrase
from tomn.recognizer.recognizer import Recognizer
from tomn.text.fold import fold
from tomn.time.moments import read_reference_time, zone_named

_NO_REFERENCE_TIME = (
    "some values hold X because no reference time was given. "
    "Pass the date of the text, as in reference_time='2024-03-13' or reference_time='now'."
)


class _Engine:
    """A loaded model. Its recogniser for a domain is built on first use."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._features = Features(model.design)
        self._domains = {name: Domain(name) for name in model.domains} | DOMAINS
        self._recognizers: dict[str, Recognizer] = {}

    def domain(self, name: str) -> Domain:
        if not isinstance(name, str) or name not in self._domains:
            raise SettingError(f"unknown domain {name!r}. This model knows {', '.join(self._domains)}.")
        return self._domains[name]

    def recognizer(self, domain: Domain) -> Recognizer:
        if domain.name not in self._recognizers:
            self._recognizers[domain.name] = Recognizer(self.model, self._features, domain)
        return self._recognizers[domain.name]


@lru_cache(maxsize=8)
def _load(path: Path, version: tuple[int, int, int] | None) -> _Engine:
    """`version` keys the cache, so that a file that was trained again is read again."""
    try:
        return _Engine(read_model(path))
    except (ValueError, IndexError, TypeError):
        raise ModelError(f"{path} is damaged: its parts do not fit each other. {REMEDY}") from None


@lru_cache(maxsize=1)
def _bundled() -> _Engine:
    return _load(Path(str(files("tomn.models") / "bundled.tomn")), None)


def load_model(model: "str | os.PathLike[str] | None") -> Model:
    """A model file's content, or the bundled model's."""
    return _engine_for(model).model


def _engine_for(model: "str | os.PathLike[str] | Model | None") -> _Engine:
    if model is None:
        return _bundled()
    if isinstance(model, Model):
        return _Engine(model)
    try:
        status = Path(model).stat()
    except OSError as error:
        raise ModelError(f"cannot open the model {os.fspath(model)}: {error.strerror}.") from None
    return _load(Path(model), (status.st_ino, status.st_mtime_ns, status.st_size))


@dataclass(frozen=True, kw_only=True)
class Tagger:
    """Finds time expressions and gives them values. It is immutable, and safe to share between threads.

    `domain` is the model's own if not given: "news" for the bundled one. `model` is the path of a
    file made by tomn-train. Mentions with less than `min_confidence` are left out.
    """

    domain: str | None = None
    timezone: str | tzinfo | None = None
    date_order: str | None = None
    model: "str | os.PathLike[str] | Model | None" = None
    min_confidence: float = 0.0
    _engine: _Engine = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        engine = _engine_for(self.model)
        object.__setattr__(self, "_engine", engine)
        object.__setattr__(self, "domain", engine.domain(self.domain or engine.model.domains[0]).name)
        if isinstance(self.model, str | os.PathLike):
            object.__setattr__(self, "model", Path(self.model).absolute())
        check_date_order(self.date_order)
        _zone(self.timezone)
        if not isinstance(self.min_confidence, int | float) or not 0 <= self.min_confidence <= 1:
            raise SettingError(f"the least confidence must be from 0 to 1, not {self.min_confidence!r}.")

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_engine"}

    def __setstate__(self, settings: dict[str, Any]) -> None:
        vars(self).update(settings)
        self.__post_init__()

    def tag(
        self,
        text: str,
        reference_time: ReferenceTime | None = None,
        *,
        domain: str | None = None,
        timezone: str | tzinfo | None = None,
        date_order: str | None = None,
    ) -> list[Timex]:
        """The time expressions of a text, in order. `reference_time` is when the text was written."""
        style = self._engine.domain(domain or self.domain or "")
        text = _plain_text(text)
        folded = fold(text)
        mentions = self._engine.recognizer(style).find(text, folded)
        timexes = self._resolve(mentions, text, folded, style, reference_time, timezone, date_order)
        return _confident(timexes, self.min_confidence) if self.min_confidence else timexes

    def normalize(
        self,
        phrase: str,
        reference_time: ReferenceTime | None = None,
        *,
        domain: str | None = None,
        timezone: str | tzinfo | None = None,
        date_order: str | None = None,
    ) -> Timex:
        """Read a whole phrase as one time expression. Its value is None if it is not one."""
        style = self._engine.domain(domain or self.domain or "")
        phrase = _plain_text(phrase)
        folded = fold(phrase)
        return self._resolve([read_phrase(folded)], phrase, folded, style, reference_time, timezone, date_order)[0]

    def pipe(
        self, documents: Iterable[str | Document], reference_time: ReferenceTime | None = None
    ) -> Iterator[list[Timex]]:
        """Tag a stream, in order. What a `Document` says of itself wins over any other setting."""
        if isinstance(documents, str):
            raise TypeError("pipe takes an iterable of texts. For one text, call tag.")
        for document in documents:
            if not isinstance(document, Document):
                yield self.tag(document, reference_time)
                continue
            yield self.tag(
                document.text,
                document.reference_time or reference_time,
                domain=document.domain,
                timezone=document.timezone,
                date_order=document.date_order,
            )

    def _resolve(
        self,
        mentions: list[Mention],
        text: str,
        folded: str,
        domain: Domain,
        reference_time: ReferenceTime | None,
        timezone: str | tzinfo | None,
        date_order: str | None,
    ) -> list[Timex]:
        check_date_order(date_order)
        reference, zone = None, _zone(timezone or self.timezone)
        if reference_time is not None or domain.commands:
            reference, zone = read_reference_time("now" if reference_time is None else reference_time, zone)
        context = Context(text, folded, domain, reference, date_order or self.date_order or "")
        timexes = resolve(mentions, context, zone)
        if context.reference is None and any(_lacks_date(timex) for timex in timexes):
            # Raised from this one line, so that Python's default filter shows it once.
            warnings.warn(_NO_REFERENCE_TIME, MissingReferenceTimeWarning, stacklevel=1)
        return timexes


def _confident(timexes: list[Timex], least: float) -> list[Timex]:
    """Those that stay keep their ids and values, but not a link to one that was left out."""
    kept = {timex.tid: timex for timex in timexes if (timex.confidence or 0.0) >= least}
    return [timex if timex.anchor_id in kept else replace(timex, anchor_id=None) for timex in kept.values()]


def _lacks_date(timex: Timex) -> bool:
    return timex.type != "SET" and timex.value is not None and timex.value.startswith("X")


def _plain_text(text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(f"the text must be a str, not {type(text).__name__}.")
    return text


def _zone(timezone: str | tzinfo | None) -> tzinfo | None:
    return timezone if timezone is None or isinstance(timezone, tzinfo) else zone_named(str(timezone))


_tagger = lru_cache(maxsize=32)(Tagger)


def _tagger_for(settings: dict[str, Any]) -> Tagger:
    """A user's model file is checked for changes on each call, so its tagger is not kept."""
    return _tagger(**settings) if settings.get("model") is None else Tagger(**settings)


def tag(text: str, reference_time: ReferenceTime | None = None, **settings: Any) -> list[Timex]:
    """The time expressions of a text, in order. `settings` are the keywords of `Tagger`."""
    return _tagger_for(settings).tag(text, reference_time)


def normalize(phrase: str, reference_time: ReferenceTime | None = None, **settings: Any) -> Timex:
    """Read a whole phrase as one time expression. `settings` are the keywords of `Tagger`."""
    return _tagger_for(settings).normalize(phrase, reference_time)
