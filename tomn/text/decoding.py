"""From a file to its text."""

from pathlib import Path

from tomn.errors import DataError

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(data: bytes, source: str) -> str:
    from charset_normalizer import from_bytes

    # Left free, the library reads £ as Ł, refuses odd but valid text, and takes a short UTF-8 "£5" for "Â£5".
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100.0, preemptive_behaviour=False)
    best = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    # A stray NUL is text. Many are a binary file, or UTF-16 with no mark.
    if best is None or str(best).count("\0") > 2 + len(str(best)) // 10:
        raise DataError(f"{source} is not text in UTF-8, Windows-1252 or UTF-16 with a mark. Save it as UTF-8.")
    return str(best)


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise DataError(f"cannot read {path}: {error.strerror}.") from None
