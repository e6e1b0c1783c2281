"""tomn eval"""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from tomn.cli import eval_dialogue, eval_timeline, score
from tomn.cli.console import refuse_to_overwrite, say
from tomn.cli.options import (
    CORPUS_HELP,
    REPORT_FORMATS,
    add_report,
    add_settings,
    emit,
    load,
    penalty,
    report,
    settings_of,
)
from tomn.errors import SettingError
from tomn.evaluation import experiments
from tomn.evaluation.agreement import agreement
from tomn.evaluation.report import check_heat_map, heat_map, render
from tomn.evaluation.study import PAPER_TEST, PAPER_TRAIN, study
from tomn.evaluation.systems import read_system
from tomn.training.corpus import Corpus, load_corpus


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")

    def action(name: str, function: Callable[[Namespace], None], purpose: str) -> ArgumentParser:
        own = actions.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")
        own.set_defaults(action=function, heat_map=None)
        return own

    score.add_arguments(action("score", score.run, "score models and other taggers' output, as TempEval-3 does"))
    eval_dialogue.add_arguments(action("dialogue", eval_dialogue.run, "score a dialogue model's acts, slots and state"))
    agree = action("agreement", _agreement, "measure how far two or more annotations of one corpus agree")
    agree.add_argument("annotations", nargs="+", metavar="CORPUS", help="a labelled file or folder for each annotator")
    add_report(agree)
    eval_timeline.add_arguments(
        action("timeline", eval_timeline.run, "score events and their order, as CogCompTime does")
    )
    cross = action("cross", _cross, "train on each corpus, and test on each")
    ablate = action("ablate", _ablate, "change the scheme, or switch off one group of features at a time")
    folds = action("folds", _folds, "cross-validate by document")
    search = action("search", _search, "cross-validate some L1 and L2 penalties")
    whole = action("study", _study, "rerun the whole TOMN study, and write its tables and heat maps to a folder")
    for own in (cross, ablate, whole):
        own.add_argument("--train", nargs="+", metavar="CORPUS", help=f"by default {', '.join(PAPER_TRAIN)}")
        own.add_argument("--test", nargs="+", metavar="CORPUS", help=f"by default {', '.join(PAPER_TEST)}")
    for own, count in ((folds, 5), (search, 3)):
        own.add_argument("corpora", nargs="+", metavar="CORPUS", help=CORPUS_HELP)
        own.add_argument("-k", "--folds", type=int, default=count, metavar="K", help=f"default: {count}")
    search.add_argument("--c1", nargs="+", type=penalty, default=[0.0, 0.3, 1.0], help="default: 0 0.3 1")
    search.add_argument("--c2", nargs="+", type=penalty, default=[0.1, 0.4, 2.0], help="default: 0.1 0.4 2")
    whole.add_argument("-o", "--output", type=Path, required=True, metavar="FOLDER")
    for own in (cross, ablate, search):
        own.add_argument("--heat-map", type=Path, metavar="FILE", help="also draw F1, as .png, .svg or .pdf")
    for own in (cross, ablate, folds, search, whole):
        own.add_argument("--domain", metavar="D", help="the domain of documents that name none")
        add_settings(own, "paper" if own is whole else "default")
        if own is not whole:
            add_report(own)


def run(options: Namespace) -> None:
    if options.heat_map:
        check_heat_map(options.heat_map)
    options.action(options)


def _agreement(options: Namespace) -> None:
    names = options.annotations
    if len(set(names)) < max(2, len(names)):
        raise SettingError("give two or more different annotations of the same documents.")
    refuse_to_overwrite(options.output, [Path(name) for name in names])
    if eval_dialogue.holds_acts(names[0]):
        report(eval_dialogue.agreement_of(names), options)
        return
    first = load_corpus(names[0]).documents
    others = {name: [found for _, found in read_system(Path(name), first)] for name in names[1:]}
    report(agreement({names[0]: [document.timexes or () for document in first], **others}), options)


def _corpora(options: Namespace) -> tuple[list[Corpus], list[Corpus]]:
    return (
        load(options.train or PAPER_TRAIN, "train", options.domain),
        load(options.test or PAPER_TEST, "test", options.domain),
    )


def _pairs(options: Namespace) -> list[tuple[Corpus, Corpus]]:
    if len(options.train or PAPER_TRAIN) != len(options.test or PAPER_TEST):
        raise SettingError("give a --test corpus for each --train corpus, in the same order.")
    return list(zip(*_corpora(options), strict=True))


def _on_mentions(frame: pd.DataFrame) -> pd.DataFrame:
    """These experiments are on recognition, so types and values are left out."""
    return frame.drop(columns=frame.filter(regex="^(type|value)_").columns)


def _show(frame: pd.DataFrame, options: Namespace, rows: str, columns: str) -> None:
    report(_on_mentions(frame), options)
    if options.heat_map:
        heat_map(frame, rows, columns, options.heat_map)


def _cross(options: Namespace) -> None:
    _show(experiments.cross(*_corpora(options), settings_of(options), say), options, "train", "test")


def _ablate(options: Namespace) -> None:
    _show(experiments.ablate(_pairs(options), settings_of(options), say), options, "profile", "test")


def _folds(options: Namespace) -> None:
    corpora = load(options.corpora, "train", options.domain)
    report(experiments.k_fold(corpora, settings_of(options), options.folds), options)


def _search(options: Namespace) -> None:
    corpora = load(options.corpora, "train", options.domain)
    frame = experiments.search(corpora, settings_of(options), options.c1, options.c2, options.folds, say)
    _show(frame, options, "c1", "c2")


def _study(options: Namespace) -> None:
    folder, pairs = options.output, _pairs(options)
    folder.mkdir(parents=True, exist_ok=True)
    frames = {name: _on_mentions(frame) for name, frame in study(pairs, settings_of(options), say).items()}
    for name, frame in frames.items():
        print(f"\n{name}\n{render(frame, 'table')}", end="")
        for form in ("csv", "markdown", "latex"):
            emit(render(frame, form), folder / f"{name}{REPORT_FORMATS[form]}")
    try:
        check_heat_map(folder / "cross.png")
    except SettingError as error:
        say(f"The tables are in {folder}, but {error}")
        return
    heat_map(frames["cross"], "train", "test", folder / "cross.png")
    heat_map(frames["ablations"], "profile", "test", folder / "ablations.png")
    say(f"The tables and heat maps are in {folder}.")
