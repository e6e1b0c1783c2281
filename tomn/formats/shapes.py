"""JSON files. Whatever the extension says, the content tells whether it is JSON Lines, and else which shape it has."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

from tomn.errors import DataError
from tomn.formats import jsonl, label_studio, sgd, snips
from tomn.formats.source import ReadOptions, Record, Source

_SNIPS_START = re.compile(r'\{\s*"[^"]*"\s*:\s*\[\s*(?:$|\{\s*"data"\s*:\s*\[)')


def _records(content: Any, source: str, options: ReadOptions) -> Iterator[Record]:
    """What JSON Lines would hold, as one list or one object."""
    for number, record in enumerate(content if isinstance(content, list) else [content], 1):
        try:
            yield jsonl.document_of(record, number, f"{source}, item {number}", options)
        except DataError as error:
            yield error


_SHAPES: dict[str, tuple[Callable[[Any], bool], Callable[[Any, str, ReadOptions], Iterator[Record]]]] = {
    "Snips": (snips.fits, snips.documents),
    "SGD": (sgd.fits, sgd.documents),
    "Label Studio": (label_studio.fits, label_studio.documents),
    "JSON Lines": (lambda content: True, _records),
}


def read(source: Source, options: ReadOptions) -> Iterator[Record]:
    lines = source.lines()
    head: list[str] = []
    for line in lines:
        head.append(line)
        if not line.isspace():
            break
    first = "".join(head[-1:]).strip()
    # A whole file on one line is a list or, in Snips, an object of lists.
    is_whole = first in ("[", "{") or first.replace(" ", "").startswith(("[{", "[]")) or _SNIPS_START.match(first)
    if not is_whole:
        yield from jsonl.read_lines(chain(head, lines), source, options)
        return
    try:
        content = json.loads(source.joined(chain(head, lines)), strict=False)
    except json.JSONDecodeError as error:
        raise DataError(f"{source.name}, line {error.lineno}: not valid JSON ({error.msg}).") from None
    except RecursionError:
        raise DataError(f"{source.name}: the JSON is nested too deeply.") from None
    name, documents = next((name, documents) for name, (fits, documents) in _SHAPES.items() if fits(content))
    try:
        yield from documents(content, source.name, options)
    except (KeyError, TypeError, ValueError, AttributeError, IndexError) as error:
        cause = f"the key {error} is missing" if isinstance(error, KeyError) else error
        raise DataError(f"{source.name}: not laid out as {name} is: {cause}.") from None
