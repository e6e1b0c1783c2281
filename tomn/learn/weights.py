"""A trained linear-chain CRF, as plain data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Table:
    """Weights for some features: `rows` has one number for each label, feature after feature."""

    features: list[int]
    rows: list[float]


@dataclass(frozen=True)
class Weights:
    """`shared` holds for every sequence, and a group's table is added to it for that group's sequences."""

    labels: list[str]
    transitions: list[float]  # from each label to each label, row after row
    shared: Table
    groups: dict[str, Table]
