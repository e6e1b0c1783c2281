"""From the body of a request to the body of its answer. It knows no HTTP library, so a worker can run it."""

import json
import warnings
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any
from urllib.parse import parse_qsl

from pydantic import TypeAdapter, ValidationError

from tomn.conventions import DOMAINS, Conventions
from tomn.document import Document
from tomn.engine import load_model
from tomn.errors import DataError, MissingReferenceTimeWarning, SettingError
from tomn.formats.jsonl import encode, record_of
from tomn.given import events_given
from tomn.page.render import section_of
from tomn.server import duckling
from tomn.server.form import form_page
from tomn.server.schemas import DocumentIn, DucklingIn, StoryIn
from tomn.tagger import Tagger
from tomn.text.config import conventions_of

Answer = tuple[int, bytes]  # a status and JSON, or the page
_BATCH = TypeAdapter(list[DocumentIn])
_STORIES = TypeAdapter(list[StoryIn])
_DIMS: TypeAdapter[list[str] | None] = TypeAdapter(list[str] | None)


def problem(status: int, detail: str) -> Answer:
    return status, json.dumps({"detail": detail}).encode()


@dataclass(frozen=True)
class Service:
    """`settings` are the keywords of `Tagger`. `most_bytes` and `most_documents` limit one request."""

    settings: dict[str, Any]
    reference_time: str | None
    most_bytes: int
    most_documents: int
    event_model: str = "bundled"
    _taggers: dict[str, Tagger] = field(default_factory=dict)  # by Duckling's region

    def __call__(self, request: tuple[str, bytes]) -> Answer:
        route, body = request
        try:
            # The X in the answer tells the caller. Requests are answered one at a time, so this is safe.
            with warnings.catch_warnings(action="ignore", category=MissingReferenceTimeWarning):
                if route == "page":
                    return self._page(body)
                return self._parse(body) if route == "parse" else self._documents(body, route == "timeline")
        except ValidationError as error:
            first = error.errors(include_input=False)[0]
            return problem(422, f"{'.'.join(map(str, first['loc'])) or 'the body'}: {first['msg']}")
        except (SettingError, DataError) as error:
            return problem(422, str(error))

    def tagger(self, regional: dict[str, str]) -> Tagger:
        """A conventions file wins over what a locale implies."""
        key = regional.get("region", "")
        if key not in self._taggers:
            config = conventions_of(self.settings.get("config")).over(Conventions.from_table(regional))
            self._taggers[key] = Tagger(**{**self.settings, "config": config})
        return self._taggers[key]

    def _documents(self, body: bytes, has_events: bool) -> Answer:
        try:
            content = json.loads(body)  # pydantic's own parser would refuse a lone surrogate
        except (ValueError, RecursionError) as error:
            return problem(422, f"the body is not valid JSON: {error}.")
        one, many = (StoryIn, _STORIES) if has_events else (DocumentIn, _BATCH)
        if not isinstance(content, list):
            return 200, encode(self._record(one.model_validate(content), 1)).encode()
        if len(content) > self.most_documents:
            return problem(413, f"the batch has {len(content):,} documents, and the limit is {self.most_documents:,}.")
        records = []
        for number, given in enumerate(many.validate_python(content), 1):
            try:
                records.append(self._record(given, number))
            except (SettingError, DataError) as error:
                return problem(422, f"document {number}: {error}")
        return 200, encode(records).encode()

    def _record(self, given: DocumentIn, number: int) -> dict[str, Any]:
        name = number if given.id is None else given.id
        document = Document(given.text, name, given.reference_time, given.domain, given.timezone, given.date_order)
        if not isinstance(given, StoryIn):
            return record_of(self.tagger({}).annotate(document, self.reference_time), keep_text=False)
        if given.events is not None:
            document = replace(document, events=events_given(given.text, map(dict, given.events)))
        return record_of(self._ordered(document), keep_text=False)

    def _ordered(self, document: Document) -> Document:
        from tomn.events.interface import Chronicler

        return Chronicler(self.tagger({}), self.event_model).annotate(document, self.reference_time)

    def form(self, fields: dict[str, str], result: str = "", problem: str = "") -> bytes:
        tagger = self.tagger({})
        domains = dict.fromkeys([*DOMAINS, *load_model(tagger.model).domains])
        return form_page({"domain": tagger.domain or "", **fields}, domains, result, problem).encode()

    def _page(self, body: bytes) -> Answer:
        fields = dict(parse_qsl(body.decode(errors="replace")))
        try:
            document = self._ordered(
                Document(fields.get("text", ""), None, fields.get("reference_time"), fields.get("domain"))
            )
        except (SettingError, DataError) as error:
            return 422, self.form(fields, problem=str(error))
        return 200, self.form(fields, section_of(document))

    def _parse(self, body: bytes) -> Answer:
        if body.lstrip().startswith((b"{", b"--")):
            return problem(422, "the body must be a URL-encoded form, as Duckling's is.")
        fields = parse_qsl(body.decode(errors="replace"), keep_blank_values=True)
        form = DucklingIn.model_validate({name: value for name, value in fields if value or name == "text"})
        try:
            dims = _DIMS.validate_json(form.dims or "null")
        except ValidationError:
            return problem(422, 'dims must be a JSON list such as ["time"], or null.')
        try:
            now = self.reference_time if form.reftime is None else datetime.fromtimestamp(form.reftime / 1000, UTC)
        except (OverflowError, ValueError, OSError):
            return problem(422, "reftime must be milliseconds since 1970.")
        tagger = self.tagger(duckling.conventions_for(form.locale, form.lang))
        whens = tagger.parse(form.text, now, timezone=form.tz or tagger.timezone or duckling.DEFAULT_ZONE)
        return 200, encode(duckling.entities(whens, [dim.lower() for dim in dims or ()])).encode()
