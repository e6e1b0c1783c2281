"""Documents as one HTML file that needs nothing else. The script draws from the data, and writes only text nodes."""

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cache
from hashlib import sha256
from html import escape
from typing import Any

from tomn.data import data_file
from tomn.document import Document, Timex
from tomn.text.layout import without_controls
from tomn.time.moments import read_reference_time, wall_second

TAIL = "</main></body></html>\n"

_SCRIPTS = ("elements.js", "axis.js", "graph.js", "story.js")
_EPOCH = wall_second(datetime(1970, 1, 1))


def as_text(text: object) -> str:
    """HTML's parser would change a carriage return, and drop a NUL."""
    return escape(without_controls(str(text).replace("\r\n", "\n").replace("\r", "\n")))


@cache
def _parts() -> tuple[str, str]:
    folder = data_file("page", ".")
    return (folder / "page.css").read_text("utf-8"), "".join((folder / name).read_text("utf-8") for name in _SCRIPTS)


def head() -> str:
    """The policy lets our one script run, and nothing load."""
    style, script = _parts()
    digest = b64encode(sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'; img-src data:"
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<title>tomn</title><link rel="icon" href="data:,">\n<style>{style}</style>\n<script>{script}</script>\n'
        "</head><body><main>\n"
    )


def page_of(documents: Iterable[Document]) -> str:
    return "".join([head(), *map(section_of, documents), TAIL])


def framed(page: str) -> str:
    """For a notebook, whose own page the script must not reach."""
    style = "width:100%;height:680px;border:0"
    return f'<iframe title="Timeline" sandbox="allow-scripts" style="{style}" srcdoc="{escape(page)}"></iframe>'


def section_of(document: Document) -> str:
    timexes = [timex for timex in document.timexes or () if timex.text]
    facts = [f"written {document.reference_time}" if document.reference_time else "no date given"]
    facts += [_counted(len(timexes), "time")] + [_counted(len(document.events or ()), "event")] * (
        document.events is not None
    )
    text = "".join(_marked(document, timexes))
    data = json.dumps(_data(document, timexes), separators=(",", ":")).replace("<", "\\u003c")
    return (
        f'<article class="story"><header><h1>{as_text("Timeline" if document.id is None else document.id)}</h1>'
        f"<p>{''.join(f'<span>{as_text(fact)}</span>' for fact in facts)}</p></header>\n"
        f'<section class="prose"><h2>Text</h2><div class="scroll text">{text}</div></section>\n'
        f'<script type="application/json">{data}</script></article>\n'
    )


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _marked(document: Document, timexes: list[Timex]) -> Iterator[str]:
    """Of spans that overlap, the later keeps what is left."""
    marks = [(timex.start, timex.end, "time", timex.tid, timex.value or "no value") for timex in timexes]
    marks += [(event.start, event.end, "event", event.eid, event.eid) for event in document.events or ()]
    position = len(document.text) - len(document.text.lstrip())
    for start, end, kind, name, title in sorted(marks):
        start, end = max(start, position), max(end, position)
        yield as_text(document.text[position:start])
        yield f'<mark class="{kind}" data-id="{as_text(name)}" title="{as_text(title)}">'
        yield f"{as_text(document.text[start:end])}</mark>"
        position = end
    yield as_text(document.text[position:].rstrip())


def _millisecond(moment: datetime | None) -> int | None:
    """Wall time, which the script reads as UTC, so that the viewer's zone changes nothing."""
    return None if moment is None else (wall_second(moment) - _EPOCH) * 1000


def _data(document: Document, timexes: list[Timex]) -> dict[str, Any]:
    given = document.reference_time
    return {
        "written": None if given is None else (read_reference_time(given, None)[0].start() - _EPOCH) * 1000,
        "times": [
            {
                "id": timex.tid,
                "text": timex.text,
                "type": timex.type,
                "value": timex.value,
                "mod": timex.mod,
                "others": [other.value for other in timex.alternatives or ()],
                "start": timex.interval and _millisecond(timex.interval.start),
                "end": timex.interval and _millisecond(timex.interval.end),
            }
            for timex in timexes
        ],
        "events": [
            {
                "id": one.eid,
                "text": one.text,
                "tid": one.tid,
                "start": _millisecond(one.earliest),
                "end": _millisecond(one.latest),
            }
            for one in document.timeline or ()
        ],
        "relations": [
            [one.source, one.target, one.relation] for one in document.relations or () if one.relation != "vague"
        ],
    }
