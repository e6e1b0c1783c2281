"""The value of a time whose anchor is missing or too coarse: what holds whichever anchor it was."""

from typing import Final

from tomn.grammar.evaluate import evaluate
from tomn.grammar.meanings import Open, Time
from tomn.time.cell import DAY_SECONDS, SECOND, Cell
from tomn.time.civil import day_number
from tomn.time.values import write_common

# Anchors that agree in no field: not in weekday, quarter or length of month, nor in the date of any holiday.
_STAND_INS: Final = [
    Cell(SECOND, day_number(year, month, day) * DAY_SECONDS + second)
    for year, month, day, second in (
        (1804, 1, 10, 3_725),
        (1956, 8, 22, 47_000),
        (2071, 11, 3, 80_011),
        (3118, 5, 28, 29_543),
        (2242, 2, 17, 61_999),
    )
]


def partial_value(time: Time, rough: Cell | None) -> str | None:
    """XXXX-03-08 for "8 March". The anchor lies in `rough`, if given. None if no calendar has the time."""
    anchors = _STAND_INS
    if rough is not None:
        start, length = rough.start(), rough.end() - rough.start()
        anchors = [Cell(SECOND, start + (length - 1) * step // 11) for step in range(12)]
    origin = time.origin
    cells = []
    for anchor in anchors:
        cell = evaluate(time, anchor.enclosing(origin.grain) if isinstance(origin, Open) else anchor)
        if cell is not None:
            cells.append(cell)
    return write_common(cells) if len(cells) > 1 and time.grain is not None else None
