"""Files of dialogues. Whatever its extension, a file's first line tells its format."""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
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
EXTENSIONS = {".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl", ".acts": "acts", ".tsv": "acts", ".txt": "acts"}


def read_dialogues(source: Source, labelled: bool) -> Iterator[DialogueRecord]:
    """The error of a bad dialogue is yielded in its place. That of a file that cannot be read on is raised."""
    lines = source.lines()
    head: list[str] = []
    for line in lines:
        head.append(line)
        if not line.isspace():
            break
    first, lines = "".join("".join(head[-1:]).split()), chain(head, lines)
    if first in ("[", "{") or first.startswith(("[{", "[]")):
        yield from _read_whole(source.joined(lines), source.name, labelled)
    elif not first.startswith(("{", "[")) and _is_table(head[-1] if head else ""):
        yield from dialogue_acts.read(lines, source.name)
    else:
        for number, line in enumerate(lines, 1):
            if not line.isspace():
                yield _read_line(line, number, f"{source.name}, line {number}", labelled)


def _is_table(line: str) -> bool:
    return line.lstrip().startswith("#") or "|" in line or "\t" in line.strip() or line.strip().lower() == "dialogue"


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
