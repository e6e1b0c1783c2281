"""From a file to its text."""

from pathlib import Path

from tomn.errors import DataError

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(data: bytes, source: str) -> str:
    from charset_normalizer import from_bytes

    # Left free, the library reads £ as Ł, refuses odd but valid text, and takes a short UTF-8 "£5" for "Â£5".
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100.0, preemptive_behaviour=False)
    if not readings:
        raise DataError(f"{source} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return str(min(readings, key=lambda reading: reading.encoding == "cp1252"))


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise DataError(f"cannot read {path}: {error.strerror}.") from None
