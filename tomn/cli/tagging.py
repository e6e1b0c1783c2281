"""The options that make a `Tagger`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from tomn.conventions import DATE_ORDERS, DIRECTIONS
from tomn.errors import SettingError
from tomn.normalizer.reference import in_iso
from tomn.tagger import Tagger
from tomn.time.moments import read_reference_time

MODELS_HELP = "a model made by tomn-train, or 'neural'; give it twice for a tagger's and a timeline's"


def add_tagger(parser: ArgumentParser, *, takes_model: bool = True) -> None:
    add = parser.add_argument
    add("--reference-time", metavar="T", help="when the text was written: 2024-03-13, 2024-03-13T09:00 or now")
    add("--domain", metavar="D", help="news (the default), narrative, social, assistant, or one of your model's")
    add("--timezone", metavar="Z", help="the zone of the intervals: Europe/London, +05:30 or UTC-05:00")
    add("--date-order", choices=DATE_ORDERS, help="how to read 03/04/2024")
    add("--prefer", choices=DIRECTIONS, help="which way an open date such as 'Friday' lies; by default tense decides")
    add("--config", type=Path, metavar="FILE", help="a TOML file of conventions: region, week start, own holidays")
    if takes_model:
        add("--model", type=Path, metavar="FILE", help="a model made by tomn-train")
    add("--lexicon", type=Path, action="append", default=[], metavar="FILE", help="more words; may be repeated")
    add("--phrase", action="append", default=[], metavar="PHRASE=MEANING", help="'sprint=two weeks'; may be repeated")


def settings_of(options: Namespace) -> dict[str, Any]:
    """The keywords of `Tagger`."""
    if not all("=" in phrase for phrase in options.phrase):
        raise SettingError("--phrase takes PHRASE=MEANING, such as 'sprint=two weeks'.")
    plain = {name: getattr(options, name) for name in ("domain", "timezone", "date_order", "model", "config", "prefer")}
    return {**plain, "lexicons": options.lexicon, "phrases": dict(phrase.split("=", 1) for phrase in options.phrase)}


def tagger_of(options: Namespace, min_confidence: float = 0.0) -> Tagger:
    tagger = Tagger(**settings_of(options), min_confidence=min_confidence)
    if options.reference_time is not None:
        # Refused here, as a wrong call and not as bad data.
        read_reference_time(in_iso(options.reference_time, tagger.date_order), None)
    return tagger
