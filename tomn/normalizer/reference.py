"""A reference time as people write it, read by the grammar that reads any other date."""

import re
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Final

from tomn.document import ReferenceTime
from tomn.errors import SettingError
from tomn.grammar.evaluate import evaluate
from tomn.grammar.meanings import Nth, Open, Time
from tomn.grammar.parser import PARSER
from tomn.text.fold import fold
from tomn.time.cell import CENTURY, DAY, DAY_SECONDS, Cell
from tomn.time.moments import moment_at, zone_named

_ISO: Final = re.compile(r"\d{4}-\d\d-\d\d(?:[Tt ]\d\d[\d:.,+Zz-]*)?")
_SERIAL: Final = re.compile(r"[2-7]\d{4}(?:[.,]\d+)?", re.ASCII)  # a spreadsheet's days, from 1954 to 2119
_EPOCH: Final = re.compile(r"(\d{9,10})(?:\d{3}|\.\d+)?", re.ASCII)  # seconds or milliseconds
_HOUR_AND_MINUTE: Final = re.compile(r"(?<![\d:+-])(\d\d?:\d\d)(?![:\d])")
_LONGEST: Final = 120  # characters


def in_iso(written: ReferenceTime, date_order: str | None) -> ReferenceTime:
    """ "13 March 2024", "13/03/24 9:00" and 45364 are 2024-03-13. What is no full date comes back as it is."""
    if not isinstance(written, str) or _ISO.fullmatch(written) or len(written) > _LONGEST:
        return written
    return _read(written.strip(), date_order)


@lru_cache(maxsize=1024)
def _read(written: str, date_order: str | None) -> str:
    if _SERIAL.fullmatch(written):
        moment = datetime(1899, 12, 30) + timedelta(seconds=round(float(written.replace(",", ".")) * DAY_SECONDS))
        return moment.date().isoformat() if written.isdigit() else moment.isoformat()
    if epoch := _EPOCH.fullmatch(written):
        return datetime.fromtimestamp(int(epoch[1]), UTC).isoformat()
    # With its seconds, "9:00" is read on the 24-hour clock, as a stamp means it.
    times = PARSER.parse(_HOUR_AND_MINUTE.sub(r"\1:00", fold(written).lstrip("'"))).meanings
    readings = {time.sense: stamp for time in times if isinstance(time, Time) and (stamp := _stamp(time))}
    if len(set(readings.values())) > 1 and date_order not in readings:
        raise SettingError(
            f"the reference time {written!r} could be {' or '.join(readings.values())}. "
            "Write that, or set the date order (--date-order)."
        )
    return readings.get(date_order or "") or next(iter(readings.values()), written)


def _stamp(time: Time) -> str | None:
    """As in POSIX, a year in two digits is one from 1969 to 2068."""
    origin, first = time.origin, time.steps[0] if time.steps else None
    if origin == Open(CENTURY) and isinstance(first, Nth):
        origin = Cell(CENTURY, 19 if first.n > 69 else 20)
    cell = evaluate(time, origin) if isinstance(origin, Cell) else None
    if cell is None or not (cell.grain is DAY or cell.grain.is_clock()):
        return None
    moment = moment_at(cell.start(), zone_named(time.zone) if time.zone else None)
    return None if moment is None else moment.date().isoformat() if cell.grain is DAY else moment.isoformat()
