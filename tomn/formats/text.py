"""Plain text: a file is one document."""

from collections.abc import Iterator

from tomn.document import Document
from tomn.text.decoding import decode


def read(data: bytes, source: str, labelled: bool) -> Iterator[Document]:
    yield Document(decode(data, source), id=source, source=source)
