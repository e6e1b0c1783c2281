"""tomn train --task tagger"""

import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path

from tomn.cli.console import counted, refuse_to_overwrite, say
from tomn.cli.options import add_settings, load, settings_of
from tomn.engine import engine_for, load_model
from tomn.errors import SettingError
from tomn.evaluation.calibration import calibrated
from tomn.evaluation.folds import Fit, split
from tomn.evaluation.outcomes import Outcome, outcomes_of, totals
from tomn.formats.files import replacing
from tomn.recognizer.model import Model, write_model
from tomn.text.config import conventions_of
from tomn.training.adapt import ADAPTING, adapt
from tomn.training.corpus import Corpus, documents_of
from tomn.training.gaps import find_gaps
from tomn.training.settings import LEARNED, PROFILES
from tomn.training.train import train

_MOST_NAMED = 40
_FOLDS = 5  # one of which is held out
_LEAST_DOCUMENTS = 10  # to hold any out


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("for --task tagger").add_argument
    add("--domain", metavar="D", help="the domain of documents that name none, and the model's default")
    add("--base", metavar="MODEL", help="build on this model file, or on 'bundled'")
    add("--config", type=Path, metavar="FILE", help="a TOML file of conventions, to store as the model's defaults")
    add_settings(parser)


def run(options: Namespace) -> None:
    started = time.perf_counter()
    refuse_to_overwrite(options.output, [Path(name) for name in [*options.corpora, options.config] if name])
    base = load_model(None if options.base == "bundled" else options.base) if options.base else None
    fitting, conventions = _fitting(options, base), conventions_of(options.config)
    engine_for(base, conventions=conventions)  # refuses a phrase that cannot be read, before any training

    def fit(corpora: list[Corpus]) -> Model:
        model = fitting(corpora)
        return replace(model, conventions=conventions.over(model.conventions))

    # Opened first, so that a wrong path fails before the training and not after it.
    with replacing(options.output) as file:
        corpora = load(options.corpora, "train", options.domain)
        held_out = _held_out(corpora, fit)
        say("Training on all documents")
        model = calibrated(fit(corpora), held_out)
        write_model(model, file)
    seconds = time.perf_counter() - started
    print(f"Wrote {options.output} in {seconds:.1f} s. Domains: {', '.join(model.domains)} (the first is the default).")
    if held_out:
        print(f"F1 on {counted(len(held_out), 'held-out document')}: {_f1(held_out)}")
        if base:
            known = [replace(one, domain=base.group_of(one.domain or "")) for one, _ in held_out]
            print(f"The base's F1 on them: {_f1(outcomes_of(base, known))}")
    _name_gaps(corpora, model, base)


def _fitting(options: Namespace, base: Model | None) -> Fit:
    def on_iteration(iteration: int) -> None:
        if iteration % 25 == 0:
            say(f"  iteration {iteration}")

    settings = settings_of(options)
    if base is None:
        return partial(train, settings=settings, default_domain=options.domain, on_iteration=on_iteration)
    if settings != PROFILES["default"]:
        raise SettingError("a model keeps the profile, scheme and features of its --base.")
    return partial(adapt, base, settings=ADAPTING, default_domain=options.domain, on_iteration=on_iteration)


def _held_out(corpora: list[Corpus], fit: Fit) -> list[Outcome]:
    """What a first model finds in a fifth of the documents. That scores the training, and calibrates confidence."""
    kept, held = split(corpora, _FOLDS, 0)
    if len(documents_of(kept)) < _LEAST_DOCUMENTS or not any(corpus.mention_count for corpus in kept):
        return []
    say(f"Training with {counted(len(documents_of(held)), 'document')} held out")
    model = fit(kept)
    known = [one if one.domain in model.domains else replace(one, domain=None) for one in documents_of(held)]
    return outcomes_of(replace(model, calibration={}), known)


def _f1(outcomes: list[Outcome]) -> str:
    scores = totals(outcomes)
    has_values = any(timex.value for document, _ in outcomes for timex in document.timexes or ())
    return ", ".join(f"{name} {scores[name].f1:.1f}" for name in ["strict", "relaxed"] + ["value"] * has_values)


def _name_gaps(corpora: list[Corpus], model: Model, base: Model | None) -> None:
    added = model.design.entries[len(base.design.entries) if base else 0 :]
    gaps = find_gaps(documents_of(corpora), model.design)
    _name("time word", "added to the model's lexicon", Counter(one.form for one in added if one.kind == LEARNED))
    _name("gold mention", "that the gate cannot reach, and so will be missed", gaps.unreachable)
    _name("gold mention", "that the grammar cannot read, and so will have no value", gaps.unreadable)


def _name(noun: str, clause: str, texts: Counter[str]) -> None:
    named = [repr(text) + (f" ({count})" if count > 1 else "") for text, count in texts.most_common(_MOST_NAMED)]
    rest = f" and {len(texts) - len(named):,} more" if len(texts) > len(named) else ""
    print(f"{counted(texts.total(), noun)} {clause}{': ' if named else ''}{', '.join(named)}{rest}.")
