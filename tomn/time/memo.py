"""What has been worked out of a cell."""

from typing import Final, Generic, TypeVar, final

from tomn.time.cell import Cell, Grain

Result = TypeVar("Result")
_SIZE: Final = 8192  # for each grain


@final
class Memo(Generic[Result]):
    """Compiled, it is several times faster than `lru_cache`, which would call a cell's own hash and comparison."""

    def __init__(self) -> None:
        self._by_grain: Final[dict[Grain, dict[int, Result]]] = {}

    def get(self, cell: Cell) -> Result | None:
        known = self._by_grain.get(cell.grain)
        return None if known is None else known.get(cell.index)

    def put(self, cell: Cell, result: Result) -> Result:
        known = self._by_grain.setdefault(cell.grain, {})
        if len(known) >= _SIZE:
            known.clear()
        known[cell.index] = result
        return result
