"""A trained linear-chain CRF, as plain data."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass


class Table:
    """Weights for some features: `rows` has one number for each label, feature after feature."""

    def __init__(self, features: Iterable[int], rows: Iterable[float]) -> None:
        self.features, self.rows = array("i", features), array("d", rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table) and vars(self) == vars(other)

    def __add__(self, other: "Table") -> "Table":
        """A feature may be listed twice: its rows are summed when the table is used."""
        return Table(self.features + other.features, self.rows + other.rows)


@dataclass(frozen=True)
class Weights:
    """`shared` holds for every sequence, and a group's table is added to it for that group's sequences."""

    labels: list[str]
    transitions: list[float]  # from each label to each label, row after row
    shared: Table
    groups: dict[str, Table]

    def tables_for(self, group: str) -> list[Table]:
        return [self.shared, self.groups[group]] if group in self.groups else [self.shared]
