"""Find time expressions in English, and give each its TIMEX3 value.

>>> [(timex.text, timex.value) for timex in tag("We met last Friday.", reference_time="2024-03-13")]
[('last Friday', '2024-03-08')]
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

__version__ = "0.2.0"

# In a checkout, lexicons/ and corpora/ lie beside this package, not inside it as they do once installed.
_HERE = Path(__file__).parent
if not (_HERE / "lexicons").is_dir():
    __path__.append(str(_HERE.parent))

from tomn.conventions import Conventions
from tomn.document import Alternative, Document, Event, Placement, Relation, Timex, When
from tomn.errors import DataError, MissingReferenceTimeWarning, ModelError, SettingError, TomnError
from tomn.tagger import Tagger, explain, normalize, parse, tag
from tomn.time.interval import Interval
from tomn.time.reading import to_duration, to_interval

if TYPE_CHECKING:
    from tomn.events.interface import Timeline, timeline
    from tomn.explanation import Explanation

__all__ = [
    "Alternative",
    "Conventions",
    "DataError",
    "Document",
    "Event",
    "Explanation",
    "Interval",
    "MissingReferenceTimeWarning",
    "ModelError",
    "Placement",
    "Relation",
    "SettingError",
    "Tagger",
    "Timeline",
    "Timex",
    "TomnError",
    "When",
    "explain",
    "normalize",
    "parse",
    "tag",
    "timeline",
    "to_duration",
    "to_interval",
]


# Plain tagging does not wait for these, or for the NumPy and SciPy that timelines need.
_ON_DEMAND = {"Explanation": "explanation", "Timeline": "events.interface", "timeline": "events.interface"}


def __getattr__(name: str) -> Any:
    if name not in _ON_DEMAND:
        raise AttributeError(f"module 'tomn' has no attribute {name!r}")
    return getattr(import_module(f"tomn.{_ON_DEMAND[name]}"), name)
