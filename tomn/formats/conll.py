"""CoNLL columns: a token on each line with its label last, and a blank line after each sentence.

A document starts at "# id = NAME" or "-DOCSTART-". The text that is read has a space between all tokens.
"""

import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import PurePath

from tomn.document import Document, Timex
from tomn.errors import DataError
from tomn.formats.source import ReadOptions, Record, Source
from tomn.formats.writing import WriteOptions, Writer
from tomn.grammar.parser import PARSER
from tomn.recognizer.schemes import labels_for
from tomn.text.fold import fold
from tomn.text.layout import without_controls
from tomn.text.sentences import ends_sentence
from tomn.text.tokens import Tokens
from tomn.time.values import type_named

_COMMENT = re.compile(r"# (?:(?:newdoc )?(\w+) = (.*)|.*)")
_LABEL = re.compile(r"([TMNO])|([BILUES])(?:-(.+))?", re.IGNORECASE)
_SETTINGS = ("reference_time", "domain")

Row = tuple[str, str, str]  # a token, the letter of its label, and its type; a token "" ends a sentence


def read(source: Source, options: ReadOptions) -> Iterator[Record]:
    stem = PurePath(source.name).stem
    drafts = _drafts(source)
    head = list(islice(drafts, 2))
    for number, (rows, facts, error) in enumerate(chain(head, drafts), 1):
        text, timexes = _joined(rows)
        name = facts.get("id", f"{stem}-{number}" if len(head) > 1 else stem)
        yield error or Document(
            text, name, facts.get("reference_time"), facts.get("domain"), timexes=timexes, source=source.name
        )


def _drafts(source: Source) -> Iterator[tuple[list[Row], dict[str, str], DataError | None]]:
    """Each document's rows, the facts in its comments, and its first error."""
    rows: list[Row] = []
    facts: dict[str, str] = {}
    error = None
    for number, line in enumerate(source.lines(), 1):
        comment = _COMMENT.fullmatch(line.strip())
        if comment and not comment[1] and _LABEL.fullmatch(line.split()[-1]):  # the token "#"
            comment = None
        if line.startswith("-DOCSTART-") or (comment and comment[1] == "id"):
            if "id" in facts or error or any(token for token, _, _ in rows):
                yield rows, facts, error
            rows, facts, error = [], {}, None
        if comment and comment[1]:
            facts[comment[1]] = comment[2]
        elif not comment and not line.startswith("-DOCSTART-"):
            try:
                rows.append(_row(line, f"{source.name}, line {number}"))
            except DataError as wrong:
                error = error or wrong
    yield rows, facts, error


def _row(line: str, source: str) -> Row:
    columns = line.split()
    if not columns:
        return "", "O", ""
    label = _LABEL.fullmatch(columns[-1]) if len(columns) > 1 else None
    if label is None:
        raise DataError(f"{source}: {line.strip()[:40]!r} does not end in a label of TOMN, BIO or BILOU.")
    kind = (label[3] or "").upper()
    is_other_entity = kind and type_named(kind) is None
    return columns[0], "O" if is_other_entity else (label[1] or label[2]).upper(), kind


def _joined(rows: list[Row]) -> tuple[str, tuple[Timex, ...]]:
    parts: list[str] = []
    spans: list[tuple[int, int, str]] = []
    length, previous = 0, "O"
    for token, letter, kind in rows:
        if not token:
            if parts:
                parts[-1] = "\n"
        else:
            start, end = length, length + len(token)
            # E and S are what IOBES calls L and U.
            if letter != "O" and letter not in "BUS" and previous not in "OLUES" and kind == spans[-1][2]:
                spans[-1] = (spans[-1][0], end, kind)
            elif letter != "O":
                spans.append((start, end, kind))
            parts += [token, " "]
            length = end + 1
        previous = letter
    text = "".join(parts)
    return text, tuple(
        Timex(f"t{number}", start, end, text[start:end], type_named(kind) or None)
        for number, (start, end, kind) in enumerate(spans, 1)
    )


def _lines(document: Document, scheme: str) -> Iterator[str]:
    text, folded = document.text, fold(document.text)
    mentions = [timex for timex in document.timexes or () if timex.text]
    edges = [0, *(edge for timex in mentions for edge in (timex.start, timex.end)), len(text)]
    spans, roles, numbers = [], [], []
    # Tokenized between the mentions' edges, so that no token straddles one.
    for stretch in range(len(edges) - 1):
        tokens = Tokens(folded, edges[stretch], edges[stretch + 1], PARSER.lexicon)
        for start, end, word in zip(tokens.starts, tokens.ends, tokens.words, strict=True):
            for part in re.finditer(r"[^\s\x00-\x1f]+", folded[start:end]):
                spans.append((start + part.start(), start + part.end()))
                roles.append(word.role)
                numbers.append(stretch // 2 if stretch % 2 else -1)
    labels = labels_for(scheme, roles, numbers)
    for index, ((start, end), label, number) in enumerate(zip(spans, labels, numbers, strict=True)):
        kind = f"-{mentions[number].type or 'TIMEX'}" if number >= 0 and scheme != "tomn" else ""
        yield f"{text[start:end]}\t{label}{kind}\n"
        following = spans[index + 1][0] if index + 1 < len(spans) else None
        if following is None:
            yield "\n"
        elif number < 0 or numbers[index + 1] != number:
            # T/M/N/O cannot part two mentions that touch, but a sentence break can.
            touches = scheme == "tomn" and number >= 0 and numbers[index + 1] >= 0
            yield "\n" * (touches or any(ends_sentence(text, position) for position in range(end - 1, following)))


def _render(document: Document, options: WriteOptions) -> str:
    facts = {key: value for key in ("id", *_SETTINGS) if (value := getattr(document, key)) is not None}
    head = [f"# {key} = {' '.join(str(value).split())}\n" for key, value in facts.items()]
    return without_controls("".join([*head, *_lines(document, options.scheme)]))


WRITER = Writer(_render)
