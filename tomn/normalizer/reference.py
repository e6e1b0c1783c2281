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
from tomn.time.cell import CENTURY, DAY, DAY_SECONDS, MONTH, Cell
from tomn.time.moments import moment_at, zone_named
from tomn.time.values import write_cell

_ISO: Final = re.compile(r"\d{4}-\d\d-\d\d(?:[Tt ]\d\d[\d:.,+Zz-]*)?")
_SERIAL: Final = re.compile(r"[2-7]\d{4}(?:[.,]\d+)?", re.ASCII)  # a spreadsheet's days, from 1954 to 2119
_EPOCH: Final = re.compile(r"(\d{9,10})(?:\d{3}|\.\d+)?", re.ASCII)  # seconds or milliseconds
_SHORT_DATE: Final = re.compile(r"(?:1[3-9]|[2-9]\d)-\d\d-\d\d(?!\d)")  # 24-03-13 may start with its year
# What a stamp may mean, though the same in prose would not.
_RESPELLINGS: Final = (
    (r"^(\d{8})(\d{6})$", r"\1t\2"),
    (r"\[[\w/+-]+\]$", ""),  # Java's name of the zone, after its offset
    (r"^(\S+\.\d{4}) (\d\d?)\.(\d\d)$", r"\1 \2:\3"),
    (r"^(\d{4}[-/.]\d\d?[-/.]\d\d?) (?=[\d:]+ ?[ap]\.?m)", r"\1 at "),
    (r"(?<![\d:+-])(\d\d?:\d\d)(?![:\d])", r"\1:00"),  # with its seconds, "9:00" is on the 24-hour clock
)
_LONGEST: Final = 120  # characters


def in_iso(written: ReferenceTime | float, date_order: str | None) -> ReferenceTime:
    """ "13 March 2024", "13/03/24 9:00" and 45364 are 2024-03-13. What is no full date comes back as it is."""
    if isinstance(written, int | float):
        written = str(written)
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
    folded = fold(written).lstrip("'")
    for pattern, replacement in _RESPELLINGS:
        folded = re.sub(pattern, replacement, folded)
    readings = _readings(folded)
    if date_order is None and _SHORT_DATE.match(folded) and (year_first := _readings(f"20{folded}").get("")):
        readings["ymd"] = year_first
    if len(set(readings.values())) > 1 and date_order not in readings:
        raise SettingError(
            f"the reference time {written!r} could be {' or '.join(readings.values())}. "
            "Write that, or set the date order (--date-order, or date_order in Python)."
        )
    return readings.get(date_order or "") or next(iter(readings.values()), written)


def _readings(folded: str) -> dict[str, str]:
    times = PARSER.parse(folded).meanings
    return {time.sense: stamp for time in times if isinstance(time, Time) and (stamp := _stamp(time))}


def _stamp(time: Time) -> str | None:
    """As in POSIX, a year in two digits is one from 1969 to 2068."""
    origin, first = time.origin, time.steps[0] if time.steps else None
    if origin == Open(CENTURY) and isinstance(first, Nth):
        origin = Cell(CENTURY, 19 if first.n > 69 else 20)
    cell = evaluate(time, origin) if isinstance(origin, Cell) else None
    if cell is not None and cell.grain is MONTH:
        return write_cell(cell)
    if cell is None or not (cell.grain is DAY or cell.grain.is_clock()):
        return None
    moment = moment_at(cell.start(), zone_named(time.zone) if time.zone else None)
    return None if moment is None else moment.date().isoformat() if cell.grain is DAY else moment.isoformat()
