"""The words of an inquiry, from lexicons/dialogue_words.txt."""

from typing import Final

from tomn.text.lexicon import OTHER, read_entries

_ENTRIES: Final = read_entries("dialogue_words", OTHER)
_NO_CLASSES: Final = ("lead", "hedge", "denial", "shift", "end of day", "respelling")
CLASSES: Final = {entry.form: entry.kind for entry in reversed(_ENTRIES) if entry.kind not in _NO_CLASSES}


def listed(section: str) -> dict[str, str]:
    """The forms in a section of the lexicon, with their meanings."""
    return {entry.form: entry.meaning for entry in _ENTRIES if entry.kind == section}
