"""tomn eval dialogue, and the part of tomn eval agreement that compares acts"""

import re
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

import pandas as pd

from tomn.cli.console import counted, refuse_to_overwrite, say
from tomn.cli.dialogue import CORPUS_HELP
from tomn.cli.options import add_report, report
from tomn.dialogue import Decoder, Dialogue, load_tagset
from tomn.dialogue.model import load_model
from tomn.dialogue.semantics import read_semantics
from tomn.dialogue.validation import without_aliases
from tomn.errors import DataError
from tomn.evaluation.dialogue_scores import agreement, score
from tomn.formats.source import Source
from tomn.training.dialogue_corpus import digest, files_named, load_dialogues, records_named

_SIGN_OF_ACTS = re.compile(
    r'"speech_act"\s*:|^ *(?:user|operator)(?: *[|\t][^|\t\n]*){4}', re.MULTILINE | re.IGNORECASE
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("corpora", nargs="+", metavar="CORPUS", help=CORPUS_HELP)
    parser.add_argument("--model", type=Path, metavar="FILE", help="a model made by tomn-train --task dialogue")
    add_report(parser)


def run(options: Namespace) -> None:
    refuse_to_overwrite(options.output, [Path(name) for name in [*options.corpora, options.model] if name])
    model = load_model(options.model)
    decoder, rows = Decoder(model), []
    for name in options.corpora:
        corpus = load_dialogues(name, model.tagset, "test")
        if seen := sum(digest(dialogue) in model.seen for dialogue in corpus.dialogues):
            say(f"Warning: the model was trained on {counted(seen, 'dialogue')} of {corpus.name}.")
        for measure, tally in score(corpus.dialogues, list(map(decoder.annotate, corpus.dialogues))).items():
            figures = {"gold": tally.gold, "precision": tally.precision, "recall": tally.recall, "f1": tally.f1}
            rows.append({"corpus": corpus.name, "measure": measure, **figures})
    report(pd.DataFrame(rows), options)


def holds_acts(name: str) -> bool:
    """Whether a corpus is one of dialogues with acts, and not one of timexes."""
    try:
        with files_named(name)[0].open("rb") as file:
            head = next(Source(name, file).blocks(), "")
    except (DataError, OSError):
        return False
    return _SIGN_OF_ACTS.search(head) is not None


def _annotation(name: str) -> dict[str, Dialogue]:
    """Any tagset will do, so only the form of the semantics is checked."""
    dialogues, tagset = [], load_tagset()
    for record in records_named(name):
        if isinstance(record, DataError):
            raise record
        for number, turn in enumerate(record.turns, 1):
            for act in turn.acts or ():
                try:
                    read_semantics(act.semantics)
                except DataError as error:
                    raise DataError(
                        f"{act.source or record.source}, turn {number}: in {act.semantics}, {error}"
                    ) from None
        dialogues.append(without_aliases(record, tagset))
    if not any(turn.acts for dialogue in dialogues for turn in dialogue.turns):
        raise DataError(f"{name} has no annotated dialogue.")
    for own, count in Counter(str(dialogue.id) for dialogue in dialogues).most_common(1):
        if count > 1:
            raise DataError(f"{name} has {count} dialogues with the id {own!r}. Give each its own.")
    return {str(dialogue.id): dialogue for dialogue in dialogues}


def agreement_of(names: list[str]) -> pd.DataFrame:
    annotations = {name: _annotation(name) for name in names}
    first = annotations[names[0]]
    for name, dialogues in annotations.items():
        for own in sorted(first.keys() ^ dialogues.keys())[:1]:
            raise DataError(f"the dialogue {own!r} is in only one of {names[0]} and {name}.")
        for own, dialogue in dialogues.items():
            if [turn.text for turn in dialogue.turns] != [turn.text for turn in first[own].turns]:
                raise DataError(f"{dialogue.source}: the turns of {own!r} have other words than in {names[0]}.")
    return agreement({name: [dialogues[own] for own in first] for name, dialogues in annotations.items()})
