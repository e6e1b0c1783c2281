"""A loaded model, with its stages ready for each domain."""

import gc
import os
from dataclasses import dataclass
from datetime import tzinfo
from functools import lru_cache
from pathlib import Path
from typing import TypeAlias

from tomn.conventions import DOMAINS, Conventions, Domain, check_date_order, check_prefer
from tomn.data import data_file
from tomn.document import MOST_CHARACTERS, ReferenceTime
from tomn.errors import DataError, ModelError, SettingError
from tomn.grammar.local import almanac_of, entries_of
from tomn.grammar.parser import PARSER, Parser
from tomn.learn.archive import REMEDY
from tomn.learn.ranker import RankerWeights
from tomn.normalizer.answer import Answer
from tomn.normalizer.context import Context
from tomn.normalizer.reference import in_iso
from tomn.normalizer.resolve import Observer, Resolver
from tomn.recognizer.features import Features
from tomn.recognizer.mention import Mention
from tomn.recognizer.model import Model, read_model
from tomn.recognizer.recognizer import Recognizer
from tomn.text.fold import fold
from tomn.text.lexicon import Entry
from tomn.time.moments import read_reference_time, zone_named

ModelSource: TypeAlias = str | os.PathLike[str] | Model | None
_LONG_TEXT = 50_000  # characters
_NONE_SET = Conventions()
_DIRECTIONS = {None: 0, "past": -1, "future": 1}


@dataclass(slots=True)
class Job:
    """One text on its way through the stages."""

    domain: Domain
    context: Context


class Engine:
    """`own` are a user's lexicon entries, and `conventions` win over the model's. Stages are built on first use."""

    def __init__(self, model: Model, own: tuple[Entry, ...] = (), conventions: Conventions = _NONE_SET) -> None:
        self.model = model
        self.conventions = conventions.over(model.conventions)
        self._almanac = almanac_of(self.conventions)
        own = (*entries_of(self.conventions), *own)
        self.parser = Parser(list(own)) if own else PARSER
        self._features = Features(model.design, list(own))
        self._domains = {name: Domain(name) for name in model.domains} | DOMAINS
        self._recognizers: dict[str, Recognizer] = {}
        self._resolvers = {
            name: Resolver(model.rankers.get(name, RankerWeights()), model.calibration.get(model.group_of(name)))
            for name in self._domains
        }

    def domain(self, name: str | None) -> Domain:
        name = name or self.model.domains[0]
        if not isinstance(name, str) or name not in self._domains:
            raise SettingError(f"unknown domain {name!r}. This model knows {', '.join(self._domains)}.")
        return self._domains[name]

    def recognizer(self, domain: Domain) -> Recognizer:
        if domain.name not in self._recognizers:
            self._recognizers[domain.name] = Recognizer(self.model, self._features, self.parser, domain)
        return self._recognizers[domain.name]

    def job(
        self,
        text: str,
        reference_time: ReferenceTime | None,
        domain: str | None,
        timezone: str | tzinfo | None,
        date_order: str | None,
        prefer: str | None = None,
    ) -> Job:
        """Check what a caller passed, and convert it to what the compiled stages take."""
        if not isinstance(text, str):
            raise TypeError(f"the text must be a str, not {type(text).__name__}.")
        if len(text) > MOST_CHARACTERS:
            raise DataError(f"the text has {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}. Split it.")
        check_date_order(date_order)
        check_prefer(prefer)
        date_order = date_order or self.conventions.date_order
        style, reference, zone, second_pass = self.domain(domain), None, zone_of(timezone), 0
        if reference_time is not None or style.commands:
            reference, zone, second_pass = read_reference_time(
                "now" if reference_time is None else in_iso(reference_time, date_order), zone
            )
        context = Context(text, fold(text), style, reference, date_order or "", self.model.ignored)
        context.zone, context.fold, context.almanac = zone, second_pass, self._almanac
        context.prefer = _DIRECTIONS[prefer or self.conventions.prefer]
        return Job(style, context)

    def mentions(self, job: Job) -> list[Mention]:
        return self.recognizer(job.domain).find(job.context.text, job.context.folded)

    def answers(self, job: Job) -> list[Answer]:
        if len(job.context.text) > _LONG_TEXT:
            return self.answers_of([job])[0]
        return self.resolve(job, self.mentions(job))

    def answers_of(self, jobs: list[Job]) -> list[list[Answer]]:
        """Much text makes many objects and no cycles, and the collector would walk them again and again."""
        pauses = gc.isenabled()
        if pauses:
            gc.disable()
        try:
            return list(map(self.resolve, jobs, list(map(self.mentions, jobs))))
        finally:
            if pauses:
                gc.enable()

    def resolve(self, job: Job, mentions: list[Mention], observer: Observer | None = None) -> list[Answer]:
        return self._resolvers[job.domain.name].resolve(mentions, job.context, observer)


def zone_of(timezone: str | tzinfo | None) -> tzinfo | None:
    return timezone if timezone is None or isinstance(timezone, tzinfo) else zone_named(str(timezone))


@lru_cache(maxsize=8)
def _load(path: Path, version: tuple[int, int, int] | None, own: tuple[Entry, ...], conventions: Conventions) -> Engine:
    """`version` keys the cache, so that a file that was trained again is read again."""
    try:
        return Engine(read_model(path), own, conventions)
    except SettingError:
        raise
    except (ValueError, IndexError, TypeError):
        raise ModelError(f"{path} is damaged: its parts do not fit each other. {REMEDY}") from None


def engine_for(model: ModelSource, own: tuple[Entry, ...] = (), conventions: Conventions = _NONE_SET) -> Engine:
    """None is the bundled model."""
    if model is None:
        return _load(data_file("models", "bundled.tomn"), None, own, conventions)
    if isinstance(model, Model):
        return Engine(model, own, conventions)
    try:
        status = Path(model).stat()
    except OSError as error:
        raise ModelError(f"cannot open the model {os.fspath(model)}: {error.strerror}.") from None
    return _load(Path(model), (status.st_ino, status.st_mtime_ns, status.st_size), own, conventions)


def load_model(model: ModelSource) -> Model:
    return engine_for(model).model
