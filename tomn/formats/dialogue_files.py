"""Files of dialogues. Whatever its extension, a file's first lines tell its format."""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeAlias

from tomn.dialogue.acts import Dialogue
from tomn.errors import DataError
from tomn.formats import dialogue_acts, dialogue_jsonl, dialogue_listing, dialogue_sgd
from tomn.formats.source import Source

DialogueRecord: TypeAlias = Dialogue | DataError
RENDERERS: dict[str, Callable[[Dialogue, bool], str]] = {
    "table": dialogue_listing.render,
    "jsonl": dialogue_jsonl.render,
    "acts": dialogue_acts.render,
}
_MOST_PREAMBLE = 1000  # lines
EXTENSIONS = {".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl", ".acts": "acts", ".tsv": "acts", ".txt": "acts"}


def read_dialogues(source: Source, labelled: bool) -> Iterator[DialogueRecord]:
    """The error of a bad dialogue is yielded in its place. That of a file that cannot be read on is raised."""
    lines = source.lines()
    head: list[str] = []
    kind = ""
    for line in islice(lines, _MOST_PREAMBLE):
        head.append(line)
        if kind := _format_of(line.strip()):
            break
    lines = chain(head, lines)
    if kind == "json":
        yield from _read_whole(source.joined(lines), source.name, labelled)
    elif kind == "acts":
        yield from dialogue_acts.read(lines, source.name)
    else:
        numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip()[:1] not in ("", "#"))
        for number, line in numbered:
            place = f"{source.name}, line {number}"
            if not kind:
                raise DataError(
                    f"{place}: neither JSON Lines such as {dialogue_jsonl.EXAMPLE}, nor rows parted by | or tabs."
                )
            yield _read_line(line, number, place, labelled)


def _format_of(line: str) -> str:
    """A title or a comment tells nothing, and gives ""."""
    packed = "".join(line[:100].split())
    if packed in ("[", "{") or packed.startswith(("[{", "[]")):
        return "json"
    if packed.startswith(("{", "[")):
        return "jsonl"
    return "acts" if line[:1] != "#" and ("|" in line or "\t" in line or line.lower() == "dialogue") else ""


def _record(content: Any, number: int, place: str, labelled: bool) -> DialogueRecord:
    try:
        return dialogue_jsonl.dialogue_of(content, number, place, labelled)
    except DataError as error:
        return error


def _read_line(line: str, number: int, place: str, labelled: bool) -> DialogueRecord:
    try:
        content = json.loads(line.lstrip("\ufeff"), strict=False)  # files that were joined have a mark at each joint
    except (ValueError, RecursionError) as error:
        cause = f"{error.msg} at column {error.colno}" if isinstance(error, json.JSONDecodeError) else "too large"
        return DataError(f"{place}: not valid JSON ({cause}). Write one dialogue on each line.")
    return _record(content, number, place, labelled)


def _read_whole(text: str, name: str, labelled: bool) -> Iterable[DialogueRecord]:
    try:
        content = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise DataError(f"{name}, line {error.lineno}: not valid JSON ({error.msg}).") from None
    except (ValueError, RecursionError):
        raise DataError(f"{name}: not valid JSON (too large).") from None
    if dialogue_sgd.fits(content):
        try:
            return list(dialogue_sgd.dialogues(content, name))
        except (KeyError, TypeError, ValueError, AttributeError, IndexError) as error:
            fault = f"the key {error} is missing" if isinstance(error, KeyError) else error
            raise DataError(f"{name}: not laid out as SGD is: {fault}.") from None
    items = content if isinstance(content, list) else [content]
    return [_record(item, number, f"{name}, item {number}", labelled) for number, item in enumerate(items, 1)]
