"""Excel workbooks. Every sheet that has a text column is read. A formula counts as its last result."""

import warnings
from collections.abc import Iterator
from itertools import islice
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook  # with defusedxml installed, it expands no entity
from openpyxl.utils.escape import unescape

from tomn.errors import DataError
from tomn.formats import columns
from tomn.formats.source import MOST_BYTES, ReadOptions, Record, Source, check_expansion


def read(source: Source, options: ReadOptions) -> Iterator[Record]:
    file = source.seekable_file()
    try:
        for entry in ZipFile(file).infolist():
            check_expansion(source.name, entry.compress_size, entry.file_size)
            if entry.file_size > 4 * MOST_BYTES:
                raise DataError(f"{source.name} has a part of more than {MOST_BYTES >> 18} MB. Save it as CSV.")
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it drops
            sheets = load_workbook(file, read_only=True, data_only=True).worksheets
        tables = [sheet for sheet in sheets if _has_text(sheet, options)] or sheets[:1]
        count = 0
        for sheet in tables:
            name = f"{source.name}, sheet {sheet.title}"
            rows = ((f"{name}, row {number}", cells) for number, cells in enumerate(_cells(sheet), 1))
            for record in columns.documents(rows, name, options, count + 1):
                count += 1
                yield record
    except DataError:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged part
        raise DataError(f"{source.name} is damaged, or is not an .xlsx workbook. Save it as one.") from None


def _cells(sheet: Any) -> Iterator[tuple[object, ...]]:
    sheet.reset_dimensions()  # many programs write wrong ones, and the rest would be lost
    for cells in sheet.iter_rows(values_only=True):  # Excel writes a carriage return as _x000D_
        yield tuple(unescape(cell) if isinstance(cell, str) and "_x" in cell else cell for cell in cells)


def _has_text(sheet: Any, options: ReadOptions) -> bool:
    return columns.header_among(list(islice(filter(any, _cells(sheet)), columns.HEAD_ROWS)), options) is not None
