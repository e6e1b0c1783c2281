"""The tagger that users hold, and the functions that make one for them."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from functools import lru_cache
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from tomn.conventions import COMMAND_DOMAIN, check_date_order, check_prefer
from tomn.document import Document, ReferenceTime, Timex, When, without_broken_links
from tomn.engine import Engine, Job, ModelSource, engine_for, zone_of
from tomn.errors import MissingReferenceTimeWarning, SettingError
from tomn.grammar.own_words import own_entries
from tomn.normalizer.answer import Answer
from tomn.normalizer.implied import timexes_of
from tomn.normalizer.reference import in_iso
from tomn.normalizer.whens import whens_of
from tomn.recognizer.phrase import read_phrase
from tomn.text.config import Config, conventions_of

if TYPE_CHECKING:
    from tomn.explanation import Explanation

_NO_REFERENCE_TIME = (
    "some values hold X because no reference time was given. "
    "Pass the date of the text, as in reference_time='2024-03-13' or reference_time='now'."
)


@dataclass(frozen=True, kw_only=True)
class Tagger:
    """Finds time expressions and gives them values. It is immutable, and safe to share between threads.

    `domain` is the model's own if not given: "news" for the bundled one. `model` is the path of a
    file made by tomn-train. Mentions with less than `min_confidence` are left out. `lexicons` are
    files of more words, and `phrases` defines some by others: {"sprint": "two weeks"}. `config` is a conventions
    file or its content, and `prefer` forces an open date such as "Friday" into the "past" or the "future".
    """

    domain: str | None = None
    timezone: str | tzinfo | None = None
    date_order: str | None = None
    model: ModelSource = None
    min_confidence: float = 0.0
    lexicons: Sequence[str | os.PathLike[str]] = ()
    phrases: Mapping[str, str] = field(default_factory=dict, hash=False)
    config: Config = field(default=None, hash=False)
    prefer: str | None = None
    _engine: Engine = field(init=False, repr=False, compare=False)
    _given_domain: str | None = field(init=False, repr=False, default=None)  # "" if the caller named none

    def __post_init__(self) -> None:
        check_date_order(self.date_order)
        check_prefer(self.prefer)
        zone_of(self.timezone)
        if not isinstance(self.min_confidence, int | float) or not 0 <= self.min_confidence <= 1:
            raise SettingError(f"the least confidence must be from 0 to 1, not {self.min_confidence!r}.")
        if not isinstance(self.phrases, Mapping) or not all(
            isinstance(one, str) for pair in self.phrases.items() for one in pair
        ):
            raise SettingError("phrases must map each phrase to its definition, as in {'sprint': 'two weeks'}.")
        lexicons = [self.lexicons] if isinstance(self.lexicons, str | os.PathLike) else self.lexicons
        conventions = conventions_of(self.config)
        engine = engine_for(self.model, own_entries([Path(path) for path in lexicons], self.phrases), conventions)
        # Paths are made absolute, so that a pickled tagger finds its files from any folder.
        vars(self).update(
            _engine=engine,
            _given_domain=(self.domain or "") if self._given_domain is None else self._given_domain,
            config=conventions,
            date_order=self.date_order or engine.conventions.date_order,
            domain=engine.domain(self.domain).name,
            model=Path(self.model).absolute() if isinstance(self.model, str | os.PathLike) else self.model,
            lexicons=tuple(Path(path).absolute() for path in lexicons),
            phrases=MappingProxyType(dict(self.phrases)),
        )

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_engine": None, "phrases": dict(self.phrases)}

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
        prefer: str | None = None,
    ) -> list[Timex]:
        """The time expressions of a text, in order. `reference_time` is when the text was written."""
        job = self._job(text, reference_time, domain, timezone, date_order, prefer)
        return self._timexes(job, self._engine.answers(job))

    def parse(self, text: str, reference_time: ReferenceTime | None = None, **settings: Any) -> list[When]:
        """One answer for each phrase of a text, in order. `settings` are `tag`'s."""
        job = self._job(text, reference_time, **{"domain": self._given_domain or COMMAND_DOMAIN, **settings})
        whens = whens_of(_warning_of_x(job, self._engine.answers(job)), job.context)
        return [one for one in whens if all((timex.confidence or 0.0) >= self.min_confidence for timex in one.timexes)]

    def normalize(self, phrase: str, reference_time: ReferenceTime | None = None, **settings: Any) -> Timex:
        """Read a whole phrase as one time expression. Its value is None if it is not one. `settings` are `tag`'s."""
        job = self._job(phrase, reference_time, **settings)
        answers = self._engine.resolve(job, [read_phrase(job.context.folded, self._engine.parser)])
        return _warning_of_x(job, answers)[0].timex

    def explain(self, text: str, reference_time: ReferenceTime | None = None, **settings: Any) -> "Explanation":
        """Why a text gets its timexes. Print the result. `settings` are `tag`'s."""
        from tomn.explanation import explanation_of

        return explanation_of(self._engine, self._job(text, reference_time, **settings))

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

    def annotate(self, document: Document, reference_time: ReferenceTime | None = None) -> Document:
        """A document with its timexes and the settings that gave them. "now" is kept as the moment that it was."""
        return self.annotate_all([document], reference_time)[0]

    def annotate_all(self, documents: list[Document], reference_time: ReferenceTime | None = None) -> list[Document]:
        """As `annotate`, but a stage at a time, which keeps that stage in the processor's caches."""
        times = [self._time_of(document, reference_time) for document in documents]
        jobs = [
            self._job(one.text, when, one.domain, one.timezone, one.date_order)
            for one, when in zip(documents, times, strict=True)
        ]
        annotated = []
        for one, when, job, answers in zip(documents, times, jobs, self._engine.answers_of(jobs), strict=True):
            timezone, timexes = one.timezone or self.timezone, tuple(self._timexes(job, answers))
            zone = timezone if isinstance(timezone, str) else getattr(timezone, "key", None)
            domain, order = one.domain or self._given_domain or None, one.date_order or self.date_order
            annotated.append(Document(one.text, one.id, when, domain, zone, order, timexes, one.source))
        return annotated

    def _time_of(self, document: Document, otherwise: ReferenceTime | None) -> ReferenceTime | None:
        domain = self._engine.domain(document.domain or self.domain)
        when = document.reference_time or otherwise or ("now" if domain.commands else None)
        when = None if when is None else in_iso(when, document.date_order or self.date_order)
        if isinstance(when, str) and when.strip().lower() == "now":
            return datetime.now(zone_of(document.timezone or self.timezone)).isoformat(timespec="seconds")
        return when

    def _timexes(self, job: Job, answers: list[Answer]) -> list[Timex]:
        timexes = timexes_of(_warning_of_x(job, answers))
        if not self.min_confidence:
            return timexes
        return without_broken_links(one for one in timexes if (one.confidence or 0.0) >= self.min_confidence)

    def _job(
        self,
        text: str,
        reference_time: ReferenceTime | None,
        domain: str | None = None,
        timezone: str | tzinfo | None = None,
        date_order: str | None = None,
        prefer: str | None = None,
    ) -> Job:
        return self._engine.job(
            text,
            reference_time,
            domain or self.domain,
            timezone or self.timezone,
            date_order or self.date_order,
            prefer or self.prefer,
        )


def _warning_of_x(job: Job, answers: list[Answer]) -> list[Answer]:
    if job.context.reference is None and any(_lacks_date(answer.timex) for answer in answers):
        # Raised from this one line, so that Python's default filter shows it once.
        warnings.warn(_NO_REFERENCE_TIME, MissingReferenceTimeWarning, stacklevel=1)
    return answers


def _lacks_date(timex: Timex) -> bool:
    return timex.type != "SET" and timex.value is not None and timex.value.startswith("X")


_tagger = lru_cache(maxsize=32)(Tagger)


def tagger_for(settings: dict[str, Any]) -> Tagger:
    """A user's files are checked for changes on each call, so a tagger that has any is not kept."""
    is_plain = all(
        name not in ("model", "lexicons", "config") and isinstance(value, str | float)
        for name, value in settings.items()
    )
    return _tagger(**settings) if is_plain else Tagger(**settings)


def tag(text: str, reference_time: ReferenceTime | None = None, **settings: Any) -> list[Timex]:
    """The time expressions of a text, in order. `settings` are the keywords of `Tagger`."""
    return tagger_for(settings).tag(text, reference_time)


def parse(text: str, reference_time: ReferenceTime | None = None, **settings: Any) -> list[When]:
    """One answer for each phrase of a command, in order. `settings` are the keywords of `Tagger`."""
    return tagger_for(settings).parse(text, reference_time)


def normalize(phrase: str, reference_time: ReferenceTime | None = None, **settings: Any) -> Timex:
    """Read a whole phrase as one time expression. `settings` are the keywords of `Tagger`."""
    return tagger_for(settings).normalize(phrase, reference_time)


def explain(text: str, reference_time: ReferenceTime | None = None, **settings: Any) -> "Explanation":
    """Why a text gets its timexes. Print the result. `settings` are the keywords of `Tagger`."""
    return tagger_for(settings).explain(text, reference_time)
