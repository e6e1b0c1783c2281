"""A user's conventions, as the lexicon entries and the almanac that carry them out."""

from functools import lru_cache

from tomn.conventions import Conventions, read_hours
from tomn.errors import SettingError
from tomn.grammar.almanac import Almanac
from tomn.grammar.evaluate import evaluate
from tomn.grammar.meanings import Time
from tomn.grammar.operators import open_grain
from tomn.grammar.own_words import entries_of_phrase, form_of
from tomn.grammar.parser import PARSER
from tomn.text.lexicon import TIME, Entry, current_entries, read_entries
from tomn.time.cell import DAY, PARTS_OF_DAY, YEAR, Cell
from tomn.time.regions import named_days

_SAMPLE_YEARS = range(2022, 2029)  # from which a region's names are taken


def entries_of(conventions: Conventions) -> list[Entry]:
    entries = list(_entries_of_region(conventions.region.upper())) if conventions.region else []
    for name, hours in conventions.parts_of_day.items():
        entries += _entries_of_part(form_of(name), hours.strip())
    for phrase, definition in (*conventions.holidays.items(), *conventions.phrases.items()):
        entries += entries_of_phrase(phrase, definition)
    return entries


def almanac_of(conventions: Conventions) -> Almanac:
    return Almanac(conventions, [_day_off(name, date) for name, date in conventions.holidays.items()])


def _day_off(name: str, date: str) -> Time:
    days = [time for time in PARSER.parse(form_of(date)).meanings if isinstance(time, Time) and time.grain is DAY]
    if len(days) == 1 and (open_grain(days[0]) is YEAR or isinstance(days[0].origin, Cell)):
        return days[0]
    raise SettingError(
        f"the holiday {name!r} must be one day of a year, such as '9 May' or 'the first Monday of June'."
    )


@lru_cache(maxsize=16)
def _entries_of_region(region: str) -> tuple[Entry, ...]:
    """A listed holiday keeps its own rule, which holds for any year, unless the region's dates differ."""
    listed = {entry.form: entry for entry in current_entries() if entry.kind == "holiday"}
    meanings = {
        entry.lemma: entry.meaning
        for entry in read_entries("observances", TIME)
        if region.partition("-")[0] in entry.kind.split()
    }
    entries = []
    for name in sorted({name for year in _SAMPLE_YEARS for name in named_days(region, year)}):
        form, meaning = form_of(name), f"@{region} {name}"
        if form in listed:
            if any(_differs(form, year, named_days(region, year).get(name)) for year in _SAMPLE_YEARS):
                meanings[listed[form].lemma] = meaning
        # "Public holiday" and "day off" name no day in particular.
        elif form[:1].isalpha() and not (len(form.split()) <= 2 and form.endswith(("holiday", " off"))):
            entries += [
                Entry(one, TIME, "holiday", form, meaning) for one in dict.fromkeys([form, form.replace("'", "")])
            ]
    entries += [entry._replace(meaning=meanings[entry.lemma]) for entry in listed.values() if entry.lemma in meanings]
    return tuple(entries)


def _differs(form: str, year: int, day: int | None) -> bool:
    time = PARSER.parse(form).meanings[0]
    return day is not None and isinstance(time, Time) and evaluate(time, Cell(YEAR, year)) != Cell(DAY, day)


def _entries_of_part(name: str, hours: str) -> list[Entry]:
    """New hours for "evening" are those of every word for that part. A meal, or a new word, has its own."""
    kinds = ("part_of_day", "part_of_day plural", "deictic night", "meal")
    parts = [entry for entry in current_entries() if entry.kind in kinds and entry.meaning != "24:00"]
    named = next((entry for entry in parts if entry.form == name), None)
    if named is None:
        if not name[:1].isalpha():
            raise SettingError(f"the part of the day {name!r} must start with a letter.")
        start = read_hours(hours)[0]
        code = min(("MO", "AF", "EV", "NI"), key=lambda code: (start - PARTS_OF_DAY[code].phase) % 86_400)
        return [Entry(name, TIME, "part_of_day", name, f"{code} {hours}", True)]
    first = next(entry for entry in parts if entry.meaning == named.meaning)
    is_main = named.lemma == first.lemma and named.kind != "meal"
    return [
        entry._replace(meaning=f"{entry.meaning} {hours}")
        for entry in parts
        if (entry.meaning == named.meaning if is_main else entry.lemma == named.lemma)
    ]
