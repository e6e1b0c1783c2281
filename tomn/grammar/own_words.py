"""A user's own lexicon entries and phrases, checked against the grammar."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from tomn.errors import DataError, SettingError
from tomn.grammar.meanings import Duration
from tomn.grammar.parser import PARSER
from tomn.grammar.table import READERS
from tomn.text.decoding import decode, read_bytes
from tomn.text.fold import fold
from tomn.text.lexicon import DEFINED, TIME, Entry, current_entries, numbered_entries
from tomn.time.moments import zone_named

# The classes whose meanings are not just those that the lexicons already have.
_OPEN_CLASSES = ("unit", "period", "holiday", "deictic day", "cardinal", "ordinal", "multiplier", "prefix plain")


def own_entries(lexicons: list[Path], phrases: Mapping[str, str]) -> tuple[Entry, ...]:
    entries = [one for path in lexicons for one in _entries_of_lexicon(decode(read_bytes(path), str(path)), str(path))]
    return (*entries, *(one for phrase, meaning in phrases.items() for one in entries_of_phrase(phrase, meaning)))


def form_of(text: str) -> str:
    return " ".join(fold(text).split())


def entries_of_phrase(phrase: str, definition: str) -> list[Entry]:
    """ "Founders' Day" is "9 May". A whole number of units makes a unit, so "three sprints" is read too."""
    form, meaning = form_of(phrase), form_of(definition)
    meanings = PARSER.parse(meaning).meanings
    if not form[:1].isalpha():
        raise SettingError(f"the phrase {phrase!r} must start with a letter.")
    if not meanings:
        raise SettingError(
            f"cannot read {definition!r}, the definition of {phrase!r}. Write it like 'two weeks' or '9 May'."
        )
    length = meanings[0]
    if len(meanings) == 1 and isinstance(length, Duration) and len(length.parts) == 1:
        amount, grain = length.parts[0]
        if amount and amount % 1 == 0:
            unit = f"{int(amount)} {grain.name}"
            return [
                Entry(form, TIME, "unit", form, unit, True),
                Entry(form + "s", TIME, "unit plural", form + "s", unit, True),
            ]
    return [Entry(one, TIME, DEFINED, form, meaning, True) for one in dict.fromkeys([form, form.replace("'", "")])]


@lru_cache(maxsize=16)
def _entries_of_lexicon(text: str, source: str) -> list[Entry]:
    """A file like those in lexicons/, with [phrase] as one more class."""
    entries: list[Entry] = []
    for number, entry in numbered_entries(fold(text), TIME):
        try:
            entries += (
                entries_of_phrase(entry.form, entry.meaning) if entry.kind == DEFINED else [_checked(entry, text)]
            )
        except SettingError as error:
            raise DataError(f"{source}, line {number}: {error}") from None
    return entries


def _checked(entry: Entry, text: str) -> Entry:
    peers = [other for other in current_entries() if other.kind == entry.kind]
    if not peers:
        raise SettingError(f"[{entry.kind}] is not a class. Put the line under a heading such as [phrase] or [month].")
    if not entry.form or entry.form[0].isdigit():
        raise SettingError(f"the form {entry.form!r} must not be empty or start with a digit.")
    # A line that starts with a listed word adds spellings of it.
    known = next((other for other in peers if other.form == entry.lemma), None)
    if known is not None and entry.meaning == entry.lemma:
        return known._replace(form=entry.form)
    # Folding lowered the meaning, but START and Europe/Oslo need their capitals.
    at = fold(text).find(entry.meaning)
    listed = next((other.meaning for other in peers if other.meaning.lower() == entry.meaning), None)
    meaning = listed or (text[at : at + len(entry.meaning)] if entry.kind == "zone" else entry.meaning)
    entry = entry._replace(role=peers[0].role, meaning=meaning)
    try:
        if entry.kind == "zone":
            zone_named(meaning)
        elif not listed and not entry.kind.startswith(_OPEN_CLASSES):
            raise ValueError(meaning)
        if entry.kind in READERS:
            READERS[entry.kind](meaning, entry.form)
    except (ValueError, KeyError, IndexError):
        example = f"{peers[0].form} = {peers[0].meaning}"
        raise SettingError(
            f"{meaning!r} is no meaning in [{entry.kind}]. A line there looks like {example!r}."
        ) from None
    return entry
