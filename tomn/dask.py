"""`extract` on a Dask frame. It needs the extra `dask`."""

from collections.abc import Hashable
from datetime import datetime
from functools import partial
from typing import Any

import pandas as pd

from tomn.pandas import FrameAccessor


def extract(frame: Any, text: Hashable = "text", reference_time: Any = None, **settings: Any) -> Any:
    """As `frame.tomn.extract` in pandas, but `match` is a column, since Dask has no index of several levels."""
    if isinstance(reference_time, str) and reference_time == "now" and "now" not in frame.columns:
        reference_time = (
            datetime.now().astimezone() if settings.get("timezone") else datetime.now()
        )  # one for all parts
    empty = _of_partition(frame._meta, text, reference_time, settings)
    # Dask looks inside lists and dictionaries among the arguments for keys of its own, so they are bound first.
    return frame.map_partitions(partial(_of_partition, text=text, when=reference_time, settings=settings), meta=empty)


def _of_partition(part: pd.DataFrame, text: Hashable, when: Any, settings: dict[str, Any]) -> pd.DataFrame:
    return FrameAccessor(part).extract(text, when, **settings).reset_index("match")
