"""Find time expressions in English, and give each its TIMEX3 value.

>>> [(timex.text, timex.value) for timex in tag("We met last Friday.", reference_time="2024-03-13")]
[('last Friday', '2024-03-08')]
"""

from pathlib import Path

__version__ = "0.2.0"

# In a checkout, lexicons/ and corpora/ lie beside this package, not inside it as they do once installed.
_HERE = Path(__file__).parent
if not (_HERE / "lexicons").is_dir():
    __path__.append(str(_HERE.parent))

from tomn.conventions import Conventions
from tomn.document import Alternative, Document, Timex, When
from tomn.errors import DataError, MissingReferenceTimeWarning, ModelError, SettingError, TomnError
from tomn.explanation import Explanation
from tomn.tagger import Tagger, explain, normalize, parse, tag
from tomn.time.interval import Interval
from tomn.time.reading import to_duration, to_interval

__all__ = [
    "Alternative",
    "Conventions",
    "DataError",
    "Document",
    "Explanation",
    "Interval",
    "MissingReferenceTimeWarning",
    "ModelError",
    "SettingError",
    "Tagger",
    "Timex",
    "TomnError",
    "When",
    "explain",
    "normalize",
    "parse",
    "tag",
    "to_duration",
    "to_interval",
]
