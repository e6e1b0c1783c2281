"""A reference time as people write it, read by the grammar that reads any other date."""

import re
from typing import Final

from tomn.document import ReferenceTime
from tomn.errors import SettingError
from tomn.grammar.evaluate import evaluate
from tomn.grammar.meanings import Time
from tomn.grammar.parser import PARSER
from tomn.text.fold import fold
from tomn.time.cell import DAY, HOUR, Cell
from tomn.time.values import write_cell

_ISO: Final = re.compile(r"\d{4}-\d\d-\d\d(?:[Tt ][\d:.,+Zz-]+)?")


def in_iso(written: ReferenceTime, date_order: str | None) -> ReferenceTime:
    """ "13 March 2024" and "13/03/2024" are 2024-03-13. What is no full date comes back as it is."""
    if not isinstance(written, str) or _ISO.fullmatch(written):
        return written
    readings: dict[str, str] = {}
    for time in PARSER.parse(fold(written)).meanings:
        if isinstance(time, Time) and isinstance(time.origin, Cell):
            cell = evaluate(time, time.origin)
            if cell is not None and (cell.grain is DAY or not cell.grain.is_coarser_than(HOUR)):
                readings[time.sense] = write_cell(cell) + (time.zone if time.zone[:1] in "+-" else "")
    if len(readings) > 1 and date_order not in readings:
        raise SettingError(
            f"the reference time {written!r} could be {' or '.join(readings.values())}. "
            "Write that, or set the date order."
        )
    return readings.get(date_order or "") or next(iter(readings.values()), written)
