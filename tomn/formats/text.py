"""Plain text: a file is one document."""

from collections.abc import Iterator

from tomn.document import Document
from tomn.errors import DataError


def decode(data: bytes, source: str) -> str:
    from charset_normalizer import from_bytes

    # Left free, the detector reads £ as Ł. An odd but valid text is no reason to refuse it, hence the threshold.
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100.0).best()
    if match is None:
        raise DataError(f"{source} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return str(match)


def read(data: bytes, source: str, labelled: bool) -> Iterator[Document]:
    yield Document(decode(data, source), id=source, source=source)
