"""TimeML: the text of <TEXT>, its TIMEX3 tags, and the creation time. ACE's <DOC> with TIMEX2 is read too.

TimeML has one document to a file, so several are written inside a <TimeMLCorpus>, which is read too.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from html import escape
from itertools import chain, islice
from pathlib import PurePath
from typing import Any
from xml.parsers import expat

from tomn.document import MOST_CHARACTERS, Document, Timex
from tomn.errors import DataError
from tomn.formats.jsonl import settings_of
from tomn.formats.source import ReadOptions, Record, Source
from tomn.formats.timeml_events import event_tags, events_of, link_lines, relations_of
from tomn.formats.writing import WriteOptions, Writer

ATTRIBUTES = {
    "tid": "tid",
    "type": "type",
    "value": "value",
    "mod": "mod",
    "quant": "quant",
    "freq": "freq",
    "anchor_id": "anchorTimeID",
    "begin_id": "beginPoint",
    "end_id": "endPoint",
}
_DOCUMENT_TAGS = ("TimeML", "DOC")
_TIMEX_TAGS = ("TIMEX3", "TIMEX2")
_DATE_TAGS = {"DCT", "DATETIME"}
_SETTINGS = ("domain", "timezone", "date_order")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# A parser would turn a bare CR into LF, and a terminal would obey the others.
_NOT_BARE = re.compile("[\r\x7f-\x9f]")
_CODE = re.compile(r"[0-9a-f]{1,4}")


class _Draft:
    """One <TimeML> element, as far as it has been parsed. With no <TEXT>, all its own text counts."""

    def __init__(self, depth: int) -> None:
        self.depth = depth
        self.id = ""
        self.reference_time: str | None = None
        self.settings: dict[str, Any] = {}
        self.standoff: dict[str, list[dict[str, str]]] = {"MAKEINSTANCE": [], "TLINK": []}
        self.start_text()

    def start_text(self) -> None:
        self.chunks: list[str] = []
        self.length = 0
        self.spans: list[tuple[int, int, dict[str, str]]] = []
        self.events: dict[str, tuple[int, int]] = {}
        self.is_closed = False

    def document(self, source: str, has_events: bool) -> Document:
        text = "".join(self.chunks)
        timexes = []
        for number, (start, end, attributes) in enumerate(self.spans, 1):
            labels: dict[str, Any] = {name: attributes.get(key) or None for name, key in ATTRIBUTES.items()}
            labels["tid"] = labels["tid"] or f"t{number}"
            labels["value"] = None if labels["value"] == "null" else labels["value"]
            timexes.append(Timex(start=start, end=end, text=text[start:end], **labels))
        identifier = self.id.strip() or PurePath(source).stem
        document = Document(
            text, identifier, self.reference_time, **self.settings, timexes=tuple(timexes), source=source
        )
        if not has_events:
            return document
        events = events_of(text, self.events, self.standoff["MAKEINSTANCE"])
        return replace(document, events=events, relations=relations_of(self.standoff["TLINK"]))


class _Reader:
    def __init__(self, source: str, has_events: bool) -> None:
        self.source = source
        self._has_events = has_events
        self._events: list[tuple[int, str]] = []
        self.documents: list[Document] = []
        self.is_timeml = False
        self._draft: _Draft | None = None
        self._open: list[str] = []
        self._stand_in = 0  # the depth of the <CHAR> that is open, whose space is no text
        self._timexes: list[tuple[int, dict[str, str]]] = []

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self._open.append(name)
        self.is_timeml |= name in _DOCUMENT_TAGS or name == "TimeMLCorpus"
        if name in _DOCUMENT_TAGS and not self._draft:
            self._draft = _Draft(len(self._open))
        elif self._draft and name == "TEXT":
            self._draft.start_text()
        elif self._draft and name == "EXTRAINFO":
            self._draft.settings = {key: attributes[key] for key in _SETTINGS if attributes.get(key)}
        elif name == "CHAR" and _CODE.fullmatch(attributes.get("code", "")):
            self.characters(chr(int(attributes["code"], 16)))
            self._stand_in = len(self._open)
        elif self._draft and name in self._draft.standoff:
            self._draft.standoff[name].append(attributes)
        elif self._draft and name == "EVENT":
            self._events.append((self._draft.length, attributes.get("eid", "")))
        elif self._draft and name in _TIMEX_TAGS:
            if name == "TIMEX2":
                kind = "SET" if attributes.get("set") == "YES" else "DATE"
                attributes = {"value": attributes.get("val", ""), "type": kind, "mod": attributes.get("mod", "")}
            if _DATE_TAGS.intersection(self._open[-2:]) or attributes.get("functionInDocument") == "CREATION_TIME":
                value = attributes.get("value", "")
                self._draft.reference_time = value if value and "X" not in value else None
            self._timexes.append((self._draft.length, attributes))

    def end(self, name: str) -> None:
        draft = self._draft
        if self._stand_in == len(self._open):
            self._stand_in = 0
        if draft and len(self._open) == draft.depth:
            self.documents.append(draft.document(self.source, self._has_events))
            self._draft = None
        elif draft and name == "TEXT":
            draft.is_closed = True
        elif draft and name == "EVENT" and self._events:
            start, eid = self._events.pop()
            if self._is_in_text(draft) and start < draft.length:
                draft.events[eid] = (start, draft.length)
        elif draft and name in _TIMEX_TAGS and self._timexes:
            start, attributes = self._timexes.pop()
            if self._is_in_text(draft) and not self._timexes:  # of nested tags, the outer one counts
                draft.spans.append((start, draft.length, attributes))
        self._open.pop()

    def characters(self, data: str) -> None:
        if self._stand_in:
            return
        if self._draft and "DOCID" in self._open[-2:]:
            self._draft.id += data
        elif self._draft and self._is_in_text(self._draft):
            self._draft.chunks.append(data)
            self._draft.length += len(data)
            if self._draft.length > MOST_CHARACTERS:
                raise DataError(f"{self.source}: a document has more than {MOST_CHARACTERS:,} characters. Split it.")

    def _is_in_text(self, draft: _Draft) -> bool:
        return not draft.is_closed and not _DATE_TAGS.intersection(self._open[-2:])

    def refuse_entity(self, name: str, *_: object) -> None:
        raise DataError(f"{self.source}: it uses the entity {name!r}. Write the text out in its place.")


def read(source: Source, options: ReadOptions) -> Iterator[Record]:
    """Expat opens no external entity unless it is given a handler for them."""
    reader = _Reader(source.name, options.labelled and options.events)
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = reader.start
    parser.EndElementHandler = reader.end
    parser.CharacterDataHandler = reader.characters
    parser.EntityDeclHandler = parser.SkippedEntityHandler = reader.refuse_entity
    skipped, has_begun = 0, False  # XML allows no blank line before its declaration
    try:
        for block in source.blocks():
            content = block if has_begun else block.lstrip()
            skipped += block.count("\n", 0, len(block) - len(content))
            has_begun |= bool(content)
            parser.Parse(content, False)
            yield from reader.documents
            reader.documents.clear()
        parser.Parse("", True)
    except expat.ExpatError as error:
        yield from reader.documents
        line = error.lineno + skipped
        raise DataError(f"{source.name}, line {line}: broken XML ({expat.ErrorString(error.code)}).") from None
    yield from reader.documents
    if not reader.is_timeml:
        raise DataError(f"{source.name}: no <TimeML> or <DOC> element. If it is plain text, pass --input-format text.")


def _escaped(text: str, quote: bool = False) -> str:
    """A character that XML cannot hold becomes a space, so that offsets survive, in a tag that names it."""
    text = _NOT_BARE.sub(lambda one: f"&#{ord(one[0])};", escape(text, quote))
    return _NOT_XML.sub(lambda one: " " if quote else f'<CHAR code="{ord(one[0]):x}"> </CHAR>', text)


def _render(document: Document, options: WriteOptions) -> str:
    parts = [f"<TimeML>\n<DOCID>{_escaped(str(document.id))}</DOCID>\n"]
    if document.reference_time is not None:
        value = _escaped(str(document.reference_time).replace(" ", "T"), quote=True)
        kind = "TIME" if "T" in value else "DATE"
        parts.append(
            f'<DCT><TIMEX3 tid="t0" type="{kind}" value="{value}" functionInDocument="CREATION_TIME">'
            f"{value}</TIMEX3></DCT>\n"
        )
    if settings := {key: value for key, value in settings_of(document).items() if key in _SETTINGS}:
        parts += ["<EXTRAINFO", *(f' {key}="{_escaped(value, quote=True)}"' for key, value in settings.items()), "/>\n"]
    return "".join([*parts, "<TEXT>", *_tagged_text(document), "</TEXT>\n", *link_lines(document), "</TimeML>\n"])


def _timex_attributes(timex: Timex) -> str:
    return "".join(
        f' {key}="{_escaped(value or "", quote=True)}"'
        for name, key in ATTRIBUTES.items()
        if (value := getattr(timex, name)) is not None or name == "value"
    )


def _tagged_text(document: Document) -> Iterator[str]:
    """Tags cannot cross, so a given event that overlaps another span keeps what is left of it, or an empty tag."""
    timexes = [(timex.start, timex.end, "TIMEX3", _timex_attributes(timex)) for timex in document.timexes or ()]
    tags, starts = event_tags(document), [*(timex[0] for timex in timexes), len(document.text)]
    events = []
    for event in document.events or ():
        end = min(event.end, starts[bisect_left(starts, event.start)])
        events.append((event.start, end, "EVENT", f' eid="{tags[event.eid]}" class="OCCURRENCE"'))
    position = 0
    for start, end, name, attributes in sorted([*timexes, *events], key=lambda tag: tag[:2]):
        start, end = max(start, position), max(end, position)
        yield _escaped(document.text[position:start])
        yield (
            f"<{name}{attributes}>{_escaped(document.text[start:end])}</{name}>"
            if start < end
            else f"<{name}{attributes}/>"
        )
        position = end
    yield _escaped(document.text[position:])


def _frame(elements: Iterable[str]) -> Iterator[str]:
    elements = iter(elements)
    head = list(islice(elements, 2))
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield from head if len(head) == 1 else chain(["<TimeMLCorpus>\n"], head, elements, ["</TimeMLCorpus>\n"])


WRITER = Writer(_render, _frame)
