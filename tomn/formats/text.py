"""Plain text: a file is one document."""

from collections.abc import Iterator

from tomn.document import Document
from tomn.formats.source import ReadOptions, Record, Source


def read(source: Source, options: ReadOptions) -> Iterator[Record]:
    yield Document(source.text(), id=source.name, source=source.name)
