"""TimeML: the text of <TEXT>, its TIMEX3 tags, and the creation time. ACE's <DOC> with TIMEX2 is read too.

TimeML has one document to a file, so several are written inside a <TimeMLCorpus>, which is read too.
"""

import re
from collections.abc import Iterable, Iterator
from html import escape
from itertools import chain, islice
from pathlib import PurePath
from typing import Any
from xml.parsers import expat

from tomn.document import Document, Timex
from tomn.errors import DataError
from tomn.text.decoding import decode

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
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class _Draft:
    """One <TimeML> element, as far as it has been parsed. With no <TEXT>, all its own text counts."""

    def __init__(self, depth: int) -> None:
        self.depth = depth
        self.id = ""
        self.reference_time: str | None = None
        self.start_text()

    def start_text(self) -> None:
        self.chunks: list[str] = []
        self.length = 0
        self.spans: list[tuple[int, int, dict[str, str]]] = []
        self.is_closed = False

    def document(self, source: str) -> Document:
        text = "".join(self.chunks)
        timexes = []
        for number, (start, end, attributes) in enumerate(self.spans, 1):
            labels: dict[str, Any] = {name: attributes.get(key) or None for name, key in ATTRIBUTES.items()}
            labels["tid"] = labels["tid"] or f"t{number}"
            labels["value"] = None if labels["value"] == "null" else labels["value"]
            timexes.append(Timex(start=start, end=end, text=text[start:end], **labels))
        identifier = self.id.strip() or PurePath(source).stem
        return Document(text, identifier, self.reference_time, timexes=tuple(timexes), source=source)


class _Reader:
    def __init__(self, source: str) -> None:
        self.source = source
        self.documents: list[Document] = []
        self._draft: _Draft | None = None
        self._open: list[str] = []
        self._timexes: list[tuple[int, dict[str, str]]] = []

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self._open.append(name)
        if name in _DOCUMENT_TAGS and not self._draft:
            self._draft = _Draft(len(self._open))
        elif self._draft and name == "TEXT":
            self._draft.start_text()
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
        if draft and len(self._open) == draft.depth:
            self.documents.append(draft.document(self.source))
            self._draft = None
        elif draft and name == "TEXT":
            draft.is_closed = True
        elif draft and name in _TIMEX_TAGS and self._timexes:
            start, attributes = self._timexes.pop()
            if self._is_in_text(draft) and not self._timexes:  # of nested tags, the outer one counts
                draft.spans.append((start, draft.length, attributes))
        self._open.pop()

    def characters(self, data: str) -> None:
        if self._draft and self._open[-1] == "DOCID":
            self._draft.id += data
        elif self._draft and self._is_in_text(self._draft):
            self._draft.chunks.append(data)
            self._draft.length += len(data)

    def _is_in_text(self, draft: _Draft) -> bool:
        return not draft.is_closed and not _DATE_TAGS.intersection(self._open[-2:])

    def refuse_entity(self, name: str, *_: object) -> None:
        raise DataError(f"{self.source}: it declares the entity {name!r}. Write the text out in its place.")


def read(data: bytes, source: str, labelled: bool) -> Iterator[Document]:
    reader = _Reader(source)
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = reader.start
    parser.EndElementHandler = reader.end
    parser.CharacterDataHandler = reader.characters
    parser.EntityDeclHandler = reader.refuse_entity
    text = decode(data, source)
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        line = error.lineno + text.count("\n", 0, len(text) - len(text.lstrip()))
        raise DataError(f"{source}, line {line}: broken XML ({expat.ErrorString(error.code)}).") from None
    if not reader.documents and "<TimeMLCorpus" not in text:
        raise DataError(f"{source}: no <TimeML> or <DOC> element. If it is plain text, pass --input-format text.")
    yield from reader.documents


def _escaped(text: str, quote: bool = False) -> str:
    """One character for one, so offsets survive. A parser would turn a bare CR into LF."""
    return escape(_NOT_XML.sub(" ", text), quote).replace("\r", "&#13;")


def _element(document: Document) -> str:
    parts = [f"<TimeML>\n<DOCID>{_escaped(str(document.id))}</DOCID>\n"]
    if document.reference_time is not None:
        value = _escaped(str(document.reference_time).replace(" ", "T"), quote=True)
        kind = "TIME" if "T" in value else "DATE"
        parts.append(
            f'<DCT><TIMEX3 tid="t0" type="{kind}" value="{value}" functionInDocument="CREATION_TIME">'
            f"{value}</TIMEX3></DCT>\n"
        )
    parts.append("<TEXT>")
    position = 0
    for timex in document.timexes or ():
        attributes = "".join(
            f' {key}="{_escaped(value or "", quote=True)}"'
            for name, key in ATTRIBUTES.items()
            if (value := getattr(timex, name)) is not None or name == "value"
        )
        parts += [
            _escaped(document.text[position : timex.start]),
            f"<TIMEX3{attributes}>{_escaped(timex.text)}</TIMEX3>" if timex.text else f"<TIMEX3{attributes}/>",
        ]
        position = timex.end
    return "".join([*parts, _escaped(document.text[position:]), "</TEXT>\n</TimeML>\n"])


def write(documents: Iterable[Document], keep_text: bool) -> Iterator[str]:
    documents = iter(documents)
    head = list(islice(documents, 2))
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    if len(head) == 1:
        yield _element(head[0])
        return
    yield "<TimeMLCorpus>\n"
    yield from map(_element, chain(head, documents))
    yield "</TimeMLCorpus>\n"
