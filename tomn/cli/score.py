"""tomn eval score"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

import pandas as pd

from tomn.cli.console import counted, refuse_to_overwrite, say
from tomn.cli.options import CORPUS_HELP, add_report, add_settings, emit, load, report, report_format, settings_of
from tomn.document import Timex
from tomn.engine import load_model
from tomn.errors import SettingError
from tomn.evaluation.calibration import calibration_error, judged
from tomn.evaluation.experiments import System, compare, seen_in_training
from tomn.evaluation.outcomes import Mistake, comparable, mistakes, outcomes_of
from tomn.evaluation.report import render
from tomn.evaluation.scores import MEASURES
from tomn.evaluation.systems import read_system
from tomn.evaluation.values import on_gold_mentions
from tomn.tagger import Tagger
from tomn.text.layout import printable
from tomn.training.corpus import documents_of
from tomn.training.settings import PROFILES
from tomn.training.train import train

_CONTEXT = 40  # characters each side of a mistake
_NOTES = {
    "accuracy_on_gold": "Right values, given the gold mentions: {:.1f}",
    "oracle_on_gold": "Right values among their candidates: {:.1f}",
    "calibration_error": "Expected calibration error of confidence: {:.3f}",
}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("gold", nargs="+", metavar="GOLD", help=CORPUS_HELP)
    add("--model", type=Path, metavar="FILE", help="by default the bundled model, unless --train is given")
    add("--train", action="append", default=[], metavar="CORPUS", help="score a model trained on this; may be repeated")
    add("--system", action="append", default=[], metavar="NAME=PATH", help="another tagger's output; may be repeated")
    add("--domain", metavar="D", help="the domain of documents that name none")
    add("--min-confidence", type=float, default=0.0, metavar="P", help="leave out mentions whose confidence is lower")
    add("--errors", action="store_true", help="list misses, false hits, wrong extents and wrong values")
    add_report(parser)
    add_settings(parser)


def run(options: Namespace) -> None:
    settings = settings_of(options)
    if not options.train and settings != PROFILES["default"]:
        raise SettingError("--profile, --scheme and the like describe a model to train. Add --train CORPUS.")
    others = [given.partition("=")[::2] for given in options.system]
    if not all(name and path for name, path in others):
        raise SettingError("--system takes NAME=PATH, such as heideltime=out/.")
    refuse_to_overwrite(
        options.output, [Path(name) for name in [*options.gold, *options.train, *dict(others).values()]]
    )
    models = {}
    if options.model or not options.train:
        Tagger(model=options.model, domain=options.domain, min_confidence=options.min_confidence)  # refuses wrong ones
        models[str(options.model or "bundled")] = load_model(options.model)
    gold = documents_of(load(options.gold, "test", options.domain))
    systems = [System(name, comparable(read_system(Path(path), gold))) for name, path in others]
    if options.train:
        models["retrained"] = train(load(options.train, "train", options.domain), settings, options.domain)
    systems[:0] = [
        System(name, outcomes_of(model, gold, options.min_confidence), model) for name, model in models.items()
    ]
    for system in systems:
        if system.model and (seen := seen_in_training(system.model, system.outcomes)):
            say(f"Warning: {system.name} was trained on {counted(len(seen), 'test document')}: {', '.join(seen[:5])}")
    frame = compare(systems)
    frame["calibration_error"] = [calibration_error(judged(one.outcomes)) if one.model else None for one in systems]
    on_gold = [one.model and on_gold_mentions(one.model, gold) for one in systems]
    frame["accuracy_on_gold"] = [one and one.accuracy for one in on_gold]
    frame["oracle_on_gold"] = [one and one.oracle for one in on_gold]
    if report_format(options) == "table":
        emit("\n".join(map(_block, frame.to_dict("records"))), options.output)
    else:
        report(frame, options)
    if options.errors:
        # Beside a format that a program reads, the list must not spoil it.
        stream = sys.stdout if options.output or report_format(options) == "table" else sys.stderr
        for system in systems:
            print(f"\nErrors of {printable(system.name)}", file=stream)
            for mistake in sorted(mistakes(system.outcomes), key=lambda mistake: mistake.kind):
                print(_in_context(mistake), file=stream)


def _block(row: dict[str, object]) -> str:
    """One system's row is too wide for a terminal, so it gets a line for each measure."""
    measures = [
        {"measure": measure} | {key.removeprefix(f"{measure}_"): row[key] for key in row if key.startswith(measure)}
        for measure in MEASURES
    ]
    frame = pd.DataFrame(measures).rename(columns={"p": "paired_p"})
    title = "{system}: version {version}, profile {profile}, trained on {trained_on}".format(**row)
    notes = [note.format(row[key]) + "\n" for key, note in _NOTES.items() if not pd.isna(row[key])]
    return "".join([printable(title), "\n", render(frame, "table"), *notes])


def _in_context(mistake: Mistake) -> str:
    def shown(timex: Timex | None) -> str:
        return "nothing" if timex is None else repr(timex.text) + (f" = {timex.value}" if timex.value else "")

    both, text = [timex for timex in (mistake.gold, mistake.found) if timex], mistake.document.text
    start, end = min(timex.start for timex in both), max(timex.end for timex in both)
    context = f"{text[max(0, start - _CONTEXT) : start]}[{text[start:end]}]{text[end : end + _CONTEXT]}"
    return printable(
        f"{mistake.kind}, {mistake.document.id} at {start}: "
        f"gold {shown(mistake.gold)}, found {shown(mistake.found)} | {context}"
    )
