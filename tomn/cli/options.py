"""Options that several verbs share, and what they stand for."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from tomn.cli.console import counted, say
from tomn.formats.files import replacing
from tomn.recognizer.schemes import SCHEMES
from tomn.training.corpus import Corpus, load_corpus
from tomn.training.settings import FEATURE_GROUPS, GOLD_ONLY, PROFILES, RANKER_GROUPS, Settings

if TYPE_CHECKING:
    import pandas as pd

CORPUS_HELP = "a labelled file (TimeML, JSON Lines, CoNLL, brat…), a folder of them, or a name from 'tomn corpus list'"
REPORT_FORMATS = {"table": ".txt", "csv": ".csv", "json": ".json", "markdown": ".md", "latex": ".tex"}


def add_settings(parser: ArgumentParser, profile: str = "default") -> None:
    add = parser.add_argument_group("the model to train").add_argument
    add("--profile", choices=PROFILES, default=profile, help=f"paper is the TOMN paper's model (default: {profile})")
    add("--scheme", choices=SCHEMES, default="tomn", help="the labels (default: tomn)")
    add(
        "--without",
        action="append",
        choices=[*FEATURE_GROUPS, *RANKER_GROUPS],
        default=[],
        help="switch off a group of features",
    )
    add("--gold-only", choices=GOLD_ONLY, default="", help="in training, these get lexicon features only in mentions")
    add("--penalties", nargs=2, type=penalty, metavar=("C1", "C2"), help="L1 and L2, as 'tomn eval search' finds them")


def penalty(text: str) -> float:
    if not 0 <= float(text) <= 1e6:
        raise ValueError(text)
    return float(text)


def settings_of(options: Namespace) -> Settings:
    settings = PROFILES[options.profile].less(*dict.fromkeys(options.without))
    if options.penalties:
        c1, c2 = options.penalties
        settings = replace(settings, optimizer=replace(settings.optimizer, c1=c1, c2=c2))
    return replace(settings, scheme=options.scheme, gold_only=options.gold_only)


def load(names: list[str], use: str, domain: str | None) -> list[Corpus]:
    """Load corpora, and say what they hold."""
    corpora = [load_corpus(name, use, domain) for name in names]
    for corpus in corpora:
        say(f"{corpus.name}: {counted(len(corpus.documents), 'document')}, {counted(corpus.mention_count, 'mention')}")
        if corpus.malformed:
            skipped = counted(len(corpus.malformed), "malformed value")
            say(f"  Skipped {skipped}, keeping the spans. The first: {corpus.malformed[0]}")
    return corpora


def add_report(parser: ArgumentParser) -> None:
    parser.add_argument("--format", choices=REPORT_FORMATS, help="by default that of the extension of -o, else table")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write here, not to standard output")


def report_format(options: Namespace) -> str:
    extension = options.output and options.output.suffix.lower()
    return options.format or next((name for name, own in REPORT_FORMATS.items() if own == extension), "table")


def emit(text: str, output: Path | None) -> None:
    if output is None:
        print(text, end="")
        return
    with replacing(output) as file:
        file.write(text.encode("utf-8", "backslashreplace"))


def report(frame: "pd.DataFrame", options: Namespace) -> None:
    from tomn.evaluation.report import render

    emit(render(frame, report_format(options)), options.output)
