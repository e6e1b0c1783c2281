"""The stretch of time that a value covers."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Interval:
    """Half-open: 8 March runs from its own midnight up to, not including, that of 9 March."""

    start: datetime
    end: datetime
