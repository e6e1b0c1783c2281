"""A file on its way to a reader: its name, its bytes, and the limits on them."""

import codecs
import gzip
import io
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import BinaryIO, Final, TypeAlias, cast

from tomn.document import Document
from tomn.errors import DataError
from tomn.text.decoding import decode

MOST_BYTES: Final = 256 * 2**20  # of one record, or of a file that must be read whole
MOST_EXPANSION: Final = 500  # of a compressed file, once it has given _FREE_BYTES
_FREE_BYTES: Final = 32 * 2**20
_BLOCK: Final = 2**18


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """Labels are read only if `labelled`, and events only if `events`.

    `texts` has, by id, the text of records that were written without theirs.
    """

    labelled: bool = False
    text_column: str | None = None
    time_column: str | None = None
    id_column: str | None = None
    date_order: str | None = None
    texts: Mapping[str, str] = field(default_factory=dict)
    events: bool = False


# A reader yields the error of a bad record and goes on. It raises that of a file that it cannot go on with.
Record: TypeAlias = Document | DataError
Reader: TypeAlias = Callable[["Source", ReadOptions], Iterator[Record]]


def check_expansion(name: str, packed: int, unpacked: int) -> None:
    if unpacked > _FREE_BYTES and unpacked > MOST_EXPANSION * packed:
        raise DataError(f"{name} unpacks to more than {MOST_EXPANSION} times its size. If it is real, unpack it first.")


class _Counted(io.RawIOBase):
    """Counts what is read, which a pipe cannot tell. `head` is what was read from the file already."""

    def __init__(self, file: BinaryIO, head: bytes) -> None:
        self._read: Callable[[int], bytes] = getattr(file, "read1", file.read)
        self._head = head
        self.count = 0

    def read(self, size: int = -1, /) -> bytes:
        data = self._head or self._read(size)
        data, self._head = (data[:size], data[size:]) if size >= 0 else (data, b"")
        self.count += len(data)
        return data


class Source:
    """It is unpacked if it is gzip. `path` is None for standard input and for the member of an archive."""

    def __init__(self, name: str, file: BinaryIO, path: Path | None = None) -> None:
        self.name, self.path, self._file = name, path, file
        head = file.read(2)
        self._raw = _Counted(file, head)
        self._gzip = gzip.GzipFile(fileobj=cast(BinaryIO, self._raw)) if head == b"\x1f\x8b" else None

    @classmethod
    def of(cls, name: str, data: bytes) -> "Source":
        return cls(name, io.BytesIO(data), Path(name) if Path(name).is_file() else None)

    @property
    def position(self) -> int:
        """How many of the file's own bytes have been read."""
        return self._file.tell() if self._file.seekable() else self._raw.count

    def chunks(self) -> Iterator[bytes]:
        """As they come, so that a line from a pipe is not kept waiting for the next."""
        size = 0
        try:
            while chunk := self._gzip.read(_BLOCK) if self._gzip else self._raw.read(_BLOCK):
                size += len(chunk)
                check_expansion(self.name, self._raw.count, size)
                yield chunk
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise DataError(f"{self.name} is a damaged gzip file, or is cut short.") from None
        except OSError as error:
            raise DataError(f"cannot read {self.name}: {error.strerror}.") from None

    def data(self) -> bytes:
        data = bytearray()
        for chunk in self.chunks():
            data += chunk
            self._check_size(len(data))
        return bytes(data)

    def joined(self, lines: Iterator[str]) -> str:
        text = io.StringIO(newline="")
        for line in lines:
            text.write(line)
            self._check_size(text.tell())
        return text.getvalue()

    def _check_size(self, size: int) -> None:
        if size > MOST_BYTES:
            raise DataError(f"{self.name} is larger than {MOST_BYTES >> 20} MB. Split it, or use JSON Lines.")

    def text(self) -> str:
        return decode(self.data(), self.name)

    def seekable_file(self) -> BinaryIO:
        if self._gzip or not self._file.seekable():
            return io.BytesIO(self.data())
        self._file.seek(0)
        return self._file

    def blocks(self) -> Iterator[str]:
        """The text in pieces of whole lines, in constant memory."""
        chunks = self.chunks()
        head = next(chunks, b"")
        if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            # A line end is not one byte here, so the file cannot be cut before it is decoded.
            pieces = codecs.iterdecode(chain([head], chunks), "utf-16", "replace")
            return (block.decode() for block in self._whole_lines(piece.encode() for piece in pieces))
        return (decode(block, self.name) for block in self._whole_lines(chain([head], chunks)))

    def lines(self) -> Iterator[str]:
        """With their ends, which may be LF, CRLF or CR."""
        return (line for block in self.blocks() for line in io.StringIO(block, newline=""))

    def byte_lines(self) -> Iterator[bytes]:
        return (line for block in self._whole_lines(self.chunks()) for line in block.splitlines(keepends=True))

    def _whole_lines(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        rest = bytearray()
        for chunk in chunks:
            cut = max(chunk.rfind(b"\n"), chunk.rfind(b"\r", 0, -1)) + 1  # a last CR may be half of a CRLF
            if cut:
                yield bytes(rest) + chunk[:cut]
                rest.clear()
            rest += chunk[cut:]
            if len(rest) > MOST_BYTES:
                raise DataError(f"{self.name} has a line of more than {MOST_BYTES >> 20} MB.")
        if rest:
            yield bytes(rest)
