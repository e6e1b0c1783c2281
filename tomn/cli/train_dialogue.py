"""tomn train --task dialogue"""

import time
from argparse import ArgumentParser, Namespace
from pathlib import Path

from tomn.cli.console import counted, refuse_to_overwrite, say
from tomn.dialogue.model import write_model
from tomn.dialogue.tagset import load_tagset
from tomn.errors import SettingError
from tomn.formats.files import replacing
from tomn.training.dialogue_corpus import load_dialogues
from tomn.training.dialogue_train import ROUNDS, train_dialogue


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("for --task dialogue").add_argument
    add("--tagset", type=Path, metavar="FILE", help="a TOML file of acts and concepts (default: timetable inquiries)")
    add("--rounds", type=int, default=ROUNDS, metavar="N", help=f"of aligning abstract annotation (default: {ROUNDS})")


def run(options: Namespace) -> None:
    started = time.perf_counter()
    if options.rounds < 1:
        raise SettingError("--rounds must be 1 or more.")
    refuse_to_overwrite(options.output, [Path(name) for name in [*options.corpora, options.tagset] if name])
    tagset = load_tagset(options.tagset)
    # Opened first, so that a wrong path fails before the training and not after it.
    with replacing(options.output) as file:
        corpora = [load_dialogues(name, tagset) for name in options.corpora]
        for corpus in corpora:
            turns = sum(len(dialogue.turns) for dialogue in corpus.dialogues)
            say(f"{corpus.name}: {counted(len(corpus.dialogues), 'dialogue')}, {counted(turns, 'turn')}")
        write_model(train_dialogue(corpora, tagset, options.rounds, say), file)
    print(f"Wrote {options.output} in {time.perf_counter() - started:.1f} s.")
    print(f"Score it on other dialogues with: tomn eval dialogue CORPUS --model {options.output}")
