"""A .json file, which is told from others of that extension by its shape."""

import json
from collections.abc import Iterator

from tomn.document import Document
from tomn.errors import DataError
from tomn.formats import sgd, snips
from tomn.text.decoding import decode

_SHAPES = {"Snips": (snips.fits, snips.documents), "SGD": (sgd.fits, sgd.documents)}


def read(data: bytes, source: str, labelled: bool) -> Iterator[Document]:
    try:
        content = json.loads(decode(data, source))
    except (json.JSONDecodeError, RecursionError) as error:
        raise DataError(f"{source}: not valid JSON ({error}). For JSON Lines, pass --input-format jsonl.") from None
    for name, (fits, documents) in _SHAPES.items():
        if fits(content):
            try:
                yield from documents(content, source)
            except (KeyError, TypeError, ValueError, AttributeError, IndexError) as error:
                cause = f"the key {error} is missing" if isinstance(error, KeyError) else error
                raise DataError(f"{source}: not laid out as {name} is: {cause}.") from None
            return
    raise DataError(f"{source}: this JSON is none of {', '.join(_SHAPES)}.")
