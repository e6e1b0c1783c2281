"""Mail, as .eml or mbox. What a message quotes was written on another day, so each quote is a document of its own."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from tomn.document import Document
from tomn.errors import DataError
from tomn.formats import html
from tomn.formats.source import MOST_BYTES, ReadOptions, Record, Source
from tomn.grammar.parser import PARSER
from tomn.text.decoding import decode
from tomn.text.fold import fold

if TYPE_CHECKING:
    from email.message import EmailMessage
    from email.policy import EmailPolicy

_REPLY = re.compile(r"\s*(?:\[[^]]*\]\s*)*(?:re|fwd?|aw|sv)\s*:", re.IGNORECASE)
# "On DATE, NAME wrote:", which a mail program may wrap once.
_ATTRIBUTION = re.compile(r"(?:^On [^\n]{0,200}\n[^\n]{0,200}|^[^\n]{0,300})\b(?:wrote|writes):\s*\Z", re.MULTILINE)
# Apple Mail puts it inside the quote, and Yahoo marks no quote after it.
_UNMARKED = re.compile(r"^On [^\n]{0,200}\d[^\n]{0,200}(?:\n[^\n]{0,200})??\bwrote:[ \t]*$", re.MULTILINE)
# Outlook and forwarding quote with a block of headers. Its subject tells it from a ticket's "From: London".
_FIELD = r"\*?(?:To|Cc|Subject|Sent|Date|Importance|An|Gesendet|Betreff|À|Envoyé|Objet) ?:"
_HEADER_BLOCK = re.compile(
    r"^(?:[-_]{2,}[^\n]{0,40}\n+|Begin forwarded message:\n+)?\*?(?:From|Von|De) ?:[^\n]*\n+"
    rf"(?=(?:{_FIELD}[^\n]*\n+){{0,3}}\*?(?:Sent|Date|Gesendet|Envoyé) ?:\*?(?P<date>[^\n]*))"
    rf"(?=(?:{_FIELD}[^\n]*\n+){{0,4}}\*?(?:Subject|Betreff|Objet) ?:\*?(?P<subject>[^\n]*))"
    rf"(?:{_FIELD}[^\n]*(?:\n+|\Z)){{1,6}}",
    re.MULTILINE,
)
_QUOTE_FOLLOWS = re.compile(r"\s*>")
_QUOTED = re.compile(r"^ ?>[^\n]*(?:\n+ ?>[^\n]*)*", re.MULTILINE)
_DEEPEST = 50  # quotes within quotes; those below stay in the text, undated

Part = tuple[str, str | None]  # a text and its date


def read_message(source: Source, options: ReadOptions) -> Iterator[Record]:
    yield from _documents(source.data(), source.name, source.name, options)


def read_mailbox(source: Source, options: ReadOptions) -> Iterator[Record]:
    """The standard library's reader needs a file that it can seek in, which gzip and pipes are not."""
    lines: list[bytes] = []
    count = size = 0
    start, follows_blank = 1, True

    def message() -> Iterator[Record]:
        place = f"{source.name}, line {start}"
        try:
            if size > MOST_BYTES:
                raise DataError(f"{place}: the message is larger than {MOST_BYTES >> 20} MB.")
            yield from _documents(b"".join(lines), f"{source.name}#{count + 1}", place, options)
        except DataError as error:
            yield error

    for number, line in enumerate(source.byte_lines(), 1):
        line = line.removeprefix(b"\xef\xbb\xbf")
        if follows_blank and line.startswith(b"From ") and re.search(rb"\d:\d\d|^From -?\s*$", line):
            if any(one.strip() for one in lines):
                yield from message()
                count += 1
            lines, size, start = [], 0, number
        elif (size := size + len(line)) <= MOST_BYTES:
            lines.append(line[1:] if re.match(rb">+From ", line) else line)
        follows_blank = not line.strip()
    if any(one.strip() for one in lines):
        yield from message()


@cache
def _policy() -> "EmailPolicy[EmailMessage]":
    """The library parses a header each time that it is asked for, and asks for a content type eight times."""
    from email.headerregistry import HeaderRegistry
    from email.policy import EmailPolicy

    return EmailPolicy(header_factory=lru_cache(32)(HeaderRegistry()))


def _documents(data: bytes, name: str, place: str, options: ReadOptions) -> Iterator[Document]:
    from email import message_from_bytes

    if data.startswith((b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")):  # an editor has saved it
        data = decode(data, place).encode()
    try:
        message = message_from_bytes(data.lstrip(), policy=_policy())
        if not message.keys():
            raise DataError(f"{place}: no mail headers. If it is plain text, pass --input-format text.")
        subject, header = str(message["Subject"] or ""), message["Date"]
        sent: datetime | None = header and header.datetime
        body = re.sub(r"\r\n?", "\n", _body(message, place))
    except (RecursionError, IndexError, AttributeError, TypeError, UnicodeError, OverflowError):
        raise DataError(f"{place}: the headers or the parts of this message are malformed.") from None
    date = sent.isoformat() if sent else html.as_date(str(header or ""), options.date_order)
    (own, _), *quotes = _parts(body, None, options.date_order, 0)
    yield Document(_with_subject(subject, own), name, date, source=place)
    for number, (text, quoted_date) in enumerate((quote for quote in quotes if quote[0]), 1):
        yield Document(text, f"{name}#quote{number}", quoted_date, source=place)


def _with_subject(subject: str, text: str) -> str:
    """The subject of a reply was written with the first message, so its "tomorrow" is not this one's."""
    return text if _REPLY.match(subject) or not subject else f"{subject}\n\n{text}"


def _body(message: "EmailMessage", place: str) -> str:
    part = message.get_body(("plain", "html"))
    data = None if part is None else part.get_payload(decode=True)
    if part is None or not isinstance(data, bytes):
        return ""
    try:
        text = data.decode(part.get_content_charset("ascii"))
    except (LookupError, ValueError):  # the charset is missing or wrong
        text = decode(data, place)
    if str(part.get_param("delsp")).lower() == "yes":  # RFC 3676: such a line break may cut a word
        text = re.sub(r" \r?\n(?:>+ ?)?", "", text)
    is_html = part.get_content_subtype() == "html"
    return html.visible_text(html.parse(text, place), marks_quotes=True) if is_html else text


def _parts(text: str, date: str | None, date_order: str | None, depth: int) -> list[Part]:
    """What the writer wrote, and then each text that is quoted in it."""
    if depth == _DEEPEST:
        return [(text.strip(), None)]
    earlier: list[Part] = []
    block = _HEADER_BLOCK.search(text)
    unmarked = next((one for one in _UNMARKED.finditer(text) if not _QUOTE_FOLLOWS.match(text, one.end())), None)
    if unmarked and not (block and block.start() < unmarked.start()):
        earlier = _parts(text[unmarked.end() :], _date_in(unmarked[0], date_order), date_order, depth + 1)
        text = text[: unmarked.start()]
    elif block:
        quoted_text = _with_subject(block["subject"].strip(), text[block.end() :])
        earlier = _parts(quoted_text, _date_in(block["date"], date_order), date_order, depth + 1)
        text = text[: block.start()]
    own: list[str] = []
    quotes: list[tuple[list[str], str | None]] = []
    position = 0
    for quoted in _QUOTED.finditer(text):
        before = text[position : quoted.start()]
        attribution = _ATTRIBUTION.search(before, max(0, len(before) - 600))
        own.append(before[: attribution.start()] if attribution else before)
        if attribution or not quotes:  # without one, this goes on with the quote that an answer broke into
            quotes.append(([], attribution and _date_in(attribution[0], date_order)))
        quotes[-1][0].append(re.sub(r"(?m)^ ?> ?", "", quoted[0]))
        position = quoted.end()
    words = "\n\n".join(filter(None, (one.strip() for one in [*own, text[position:]])))
    inner = [part for texts, when in quotes for part in _parts("\n\n".join(texts), when, date_order, depth + 1)]
    return [(words, date), *inner, *earlier]


def _date_in(line: str, date_order: str | None) -> str | None:
    line = " ".join(line[:400].split())
    dates = (html.as_date(line[part.start : part.end], date_order) for part in PARSER.parse(fold(line)).parts)
    return next((date for date in dates if date and len(date) >= len("2024-03-13")), None)
