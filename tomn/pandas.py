"""Importing this adds `frame.tomn.extract` and `series.tomn.extract`."""

from collections.abc import Hashable, Iterable
from datetime import date, datetime, tzinfo
from itertools import repeat
from typing import Any

import numpy as np
import pandas as pd

from tomn.document import Timex
from tomn.errors import DataError, SettingError
from tomn.formats.columns import is_missing
from tomn.tagger import Tagger
from tomn.time.cell import DAY_SECONDS, GRAIN_NAMES
from tomn.time.civil import day_number
from tomn.time.moments import wall_second
from tomn.time.values import MODS, TYPES

_FOR_EACH_ROW = ("reference_time", "domain", "timezone", "date_order")
_EPOCH = day_number(1970, 1, 1) * DAY_SECONDS
_NO_TIME = np.iinfo(np.int64).min  # NumPy's NaT
# The categories are fixed, so that the results of several frames can be concatenated.
_TYPES: dict[str, Any] = {
    "tid": "string",
    "start": "int64",
    "end": "int64",
    "text": pd.StringDtype("python"),  # Arrow cannot hold a lone surrogate
    "type": pd.CategoricalDtype(TYPES),
    "value": "string",
    "confidence": "float64",
    "grain": pd.CategoricalDtype(GRAIN_NAMES, ordered=True),
    "mod": pd.CategoricalDtype(MODS),
    **dict.fromkeys(("quant", "freq", "anchor_id", "begin_id", "end_id", "rrule"), "string"),
    "uncertain": "bool",
}


@pd.api.extensions.register_series_accessor("tomn")
class SeriesAccessor:
    def __init__(self, series: pd.Series) -> None:
        self._series = series

    def extract(self, reference_time: Any = None, **settings: Any) -> pd.DataFrame:
        """One row for each timex, indexed as `str.extractall` is. `settings` are the keywords of `Tagger`.

        The reference time, domain, zone and date order may each be a Series with a value for each row.
        """
        return _extract(self._series, {"reference_time": reference_time, **settings})


@pd.api.extensions.register_dataframe_accessor("tomn")
class FrameAccessor:
    def __init__(self, frame: pd.DataFrame) -> None:
        self._frame = frame

    def extract(self, text: Hashable = "text", reference_time: Any = None, **settings: Any) -> pd.DataFrame:
        """As on a Series. The reference time, domain, zone and date order may each also name a column."""
        frame, settings = self._frame, {"reference_time": reference_time, **settings}
        columns = f"The columns are {', '.join(map(repr, frame.columns))}."
        if list(frame.columns).count(text) != 1:
            raise SettingError(f"no one column is called {text!r}. {columns}")
        for name in _FOR_EACH_ROW:
            if isinstance(settings.get(name), str | int) and settings[name] in frame.columns:
                settings[name] = frame[settings[name]]
        try:
            return _extract(frame[text], settings)
        except SettingError as error:
            raise SettingError(f"{error} {columns}") from None


def _cells(series: pd.Series) -> list[Any]:
    return [None if is_na else cell for cell, is_na in zip(series.tolist(), series.isna().tolist(), strict=True)]


def _settings_of_rows(given: Any, index: pd.Index) -> Iterable[Any]:
    if not isinstance(given, pd.Series):
        return repeat(given, len(index))
    if not given.index.equals(index):
        if given.index.has_duplicates or not index.isin(given.index).all():
            raise SettingError("a Series of settings must have one value for each label in the index of the texts.")
        given = given.reindex(index)
    cells = [cell if cell is None or isinstance(cell, date | tzinfo) else str(cell).strip() for cell in _cells(given)]
    return [None if isinstance(cell, str) and is_missing(cell) else cell for cell in cells]


def _extract(texts: pd.Series, settings: dict[str, Any]) -> pd.DataFrame:
    given = {name: settings.get(name) for name in _FOR_EACH_ROW}
    shared = {name: value for name, value in settings.items() if not isinstance(value, pd.Series)}
    when = shared.pop("reference_time", None)
    tagger = Tagger(**shared)
    tagger.tag("", when)  # a wrong setting is refused as such, and not as the first row's fault
    timexes: list[Timex] = []
    counts = np.zeros(len(texts), np.int64)
    rows = zip(_cells(texts), *(_settings_of_rows(one, texts.index) for one in given.values()), strict=True)
    for place, (text, when, domain, zone, order) in enumerate(rows):
        try:
            found = [] if text is None else tagger.tag(str(text), when, domain=domain, timezone=zone, date_order=order)
        except (SettingError, DataError) as error:
            raise DataError(f"row {texts.index[place]!r}: {error}") from None
        timexes += found
        counts[place] = len(found)
    return _frame_of(timexes, _index_of(texts.index, counts))


def _index_of(index: pd.Index, counts: Any) -> pd.MultiIndex:
    rows = index.repeat(counts)
    matches = np.arange(len(rows)) - np.repeat(np.cumsum(counts) - counts, counts)
    levels = [rows.get_level_values(level) for level in range(rows.nlevels)]
    return pd.MultiIndex.from_arrays([*levels, matches], names=[*index.names, "match"])


def _frame_of(timexes: list[Timex], index: pd.MultiIndex) -> pd.DataFrame:
    columns = {
        name: pd.Series([getattr(one, name) for one in timexes], dtype=kind).array for name, kind in _TYPES.items()
    }
    for side in ("start", "end"):
        moments = [getattr(one.interval, side, None) for one in timexes]
        columns[f"interval_{side}"] = _datetimes(
            [_NO_TIME if one is None else wall_second(one) - _EPOCH for one in moments]
        )
        columns[f"utc_{side}"] = _datetimes([_utc_second(one) for one in moments]).tz_localize("UTC")
    order = [*list(_TYPES)[:8], "interval_start", "interval_end", "utc_start", "utc_end", *list(_TYPES)[8:]]
    return pd.DataFrame({name: columns[name] for name in order}, index=index)


def _utc_second(moment: datetime | None) -> int:
    offset = None if moment is None else moment.utcoffset()
    return _NO_TIME if moment is None or offset is None else wall_second(moment) - _EPOCH - int(offset.total_seconds())


def _datetimes(seconds: list[int]) -> Any:
    """In microseconds, since nanoseconds reach only from 1677 to 2262."""
    return pd.array(np.array(seconds, np.int64).view("datetime64[s]").astype("datetime64[us]"))
