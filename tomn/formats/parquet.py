"""Parquet, read in batches and only in the columns that are needed."""

from collections.abc import Iterator
from typing import Any

import pyarrow as pa
from pyarrow.parquet import ParquetFile

from tomn.errors import DataError
from tomn.formats.columns import Columns
from tomn.formats.source import ReadOptions, Record, Source

_BATCH = 256  # rows


def read(source: Source, options: ReadOptions) -> Iterator[Record]:
    try:
        file = ParquetFile(source.seekable_file(), buffer_size=2**20, pre_buffer=False)
        names = file.schema_arrow.names
        used = [names[place] for place in Columns(names, source.name, options).used()]
        columns, number = Columns(used, source.name, options), 0
        for batch in file.iter_batches(_BATCH, columns=used, use_threads=False):
            for cells in zip(*(_values(batch.column(name)) for name in used), strict=True):
                number += 1
                yield columns.document(cells, number, f"{source.name}, row {number}")
    except (pa.ArrowException, OSError, OverflowError, UnicodeDecodeError) as error:
        raise DataError(f"{source.name} is damaged, or is not Parquet: {error}") from None


def _values(column: Any) -> list[object]:
    if pa.types.is_timestamp(column.type):  # nanoseconds would need pandas
        column = column.cast(pa.timestamp("us", column.type.tz), safe=False)
    return list(column.to_pylist())
