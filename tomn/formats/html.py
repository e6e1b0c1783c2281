"""Web pages: the text that a reader sees, and the date on which the page says that it was published."""

import json
import re
from collections.abc import Iterator
from typing import Any

from tomn.document import Document
from tomn.errors import DataError, SettingError
from tomn.formats.source import ReadOptions, Record, Source
from tomn.normalizer.reference import in_iso
from tomn.time.moments import read_reference_time

_UNSEEN = {"head", "script", "style", "template", "noscript", "iframe", "svg", "select", "datalist", "rt"}
_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_BLOCKS = {
    *("address", "article", "aside", "blockquote", "caption", "dd", "details", "div", "dl", "dt", "fieldset"),
    *("figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li", "main"),
    *("nav", "ol", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul", "button"),
}
# Where a page states its date, the surest first. A <time> that is only marked as a time may be any event's.
_PUBLISHED = (
    'meta[property="article:published_time" i], meta[name="article:published_time" i], [itemprop="datePublished" i]',
    'script[type="application/ld+json" i]',
    ", ".join(
        f'meta[name="{name}" i], meta[property="{name}" i]'
        for name in (
            *("date", "pubdate", "publishdate", "publish-date", "publish_date", "published_time", "og:published_time"),
            *("dc.date", "dc.date.issued", "dcterms.date", "dcterms.issued", "dcterms.created", "citation_date"),
            "citation_publication_date",
        )
    ),
    "time[pubdate], time.published, time.dt-published",
    "time.entry-date:not(.updated), .byline time:not(.updated), article header time:not(.updated)",
)
_MOST_TAGS = 2_000_000
_DEEPEST_QUOTE = 50


def parse(markup: str, source: str) -> Any:
    from selectolax.lexbor import LexborHTMLParser

    # Each open tag makes the parser look through those before it, so the time grows with the square of the depth.
    depth = len(re.findall(r"<(?:div|span|table|ul|ol|blockquote|font|section)\b", markup, re.IGNORECASE))
    if depth - markup.count("</") > 10_000 or markup.count("<") > _MOST_TAGS:
        raise DataError(f"{source} has more than {_MOST_TAGS:,} tags, or leaves more than 10,000 open.")
    return LexborHTMLParser(markup)


def visible_text(page: Any, *, marks_quotes: bool = False) -> str:
    """A blank line parts blocks and table cells, so that no mention runs across them. Mail marks its quotes with >."""
    blocks: list[str] = []
    pieces: list[str] = []
    stack: list[tuple[Any, int, bool]] = [(page.root, 0, False)]  # a node, or None where a block ends
    while stack:
        node, depth, keeps_lines = stack.pop()
        tag = node and node.tag
        if node is None or tag in _BLOCKS:
            lines = [" ".join(filter(None, line.split(" "))) for line in "".join(pieces).strip().split("\n")]
            blocks += ["\n".join("> " * depth + line for line in lines)] if any(lines) else []
            pieces.clear()
        if tag == "-text":
            text = node.text_content.replace("\xad", "")  # a soft hyphen is not seen
            pieces.append(text if keeps_lines else re.sub(r"[ \t\r\n\f]+", " ", text))
        elif tag == "br":
            pieces.append("\n")
        elif tag and tag[0] != "-" and not _is_hidden(node):
            inner = min(depth + (marks_quotes and tag == "blockquote"), _DEEPEST_QUOTE)
            stack += [(None, inner, False)] * (tag in _BLOCKS or tag == "html")
            stack += [(child, inner, keeps_lines or tag == "pre") for child in node.iter(include_text=True)][::-1]
    return "\n\n".join(blocks)


def _is_hidden(node: Any) -> bool:
    attributes = node.attributes
    return node.tag in _UNSEEN or "hidden" in attributes or bool(_HIDING.search(attributes.get("style") or ""))


def as_date(written: str, date_order: str | None) -> str | None:
    """None if it is no date, or could be two."""
    try:
        stamp = str(in_iso(written.strip(), date_order))
        read_reference_time(stamp, None)
    except SettingError:
        return None
    return stamp if stamp[:1].isdigit() else None


def _linked_dates(script: str) -> list[str]:
    """Those of the page's own article. The comments and reviews in JSON-LD have dates too."""
    try:
        content = json.loads(script, strict=False)
    except (ValueError, RecursionError):
        return []
    things = content.get("@graph", [content]) if isinstance(content, dict) else content
    things = [one for one in things if isinstance(one, dict)] if isinstance(things, list) else []
    things.sort(key=lambda one: not re.search("Article|Posting", str(one.get("@type"))))
    return [str(one["datePublished"]) for one in things if "datePublished" in one and one.get("@type") != "Comment"]


def _published(page: Any, date_order: str | None) -> str | None:
    for selector in _PUBLISHED:
        for node in page.css(selector):
            written = node.attributes.get("content") or node.attributes.get("datetime") or node.text()
            for one in _linked_dates(written) if node.tag == "script" else [written]:
                if stamp := as_date(one, date_order):
                    return stamp
    return None


def read(source: Source, options: ReadOptions) -> Iterator[Record]:
    page = parse(source.text(), source.name)
    yield Document(visible_text(page), source.name, _published(page, options.date_order), source=source.name)
