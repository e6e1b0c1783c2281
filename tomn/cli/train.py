"""tomn train"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from tomn.cli import train_dialogue, train_tagger, train_timeline
from tomn.cli.options import CORPUS_HELP
from tomn.errors import SettingError

_TASKS = {
    "tagger": train_tagger,
    "timeline": train_timeline,
    "dialogue": train_dialogue,
}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("corpora", nargs="+", metavar="CORPUS", help=CORPUS_HELP)
    add("--task", choices=_TASKS, default="tagger", help="what the model is to do (default: tagger)")
    add("-o", "--output", type=Path, required=True, metavar="FILE", help="the model file to write")
    for task in _TASKS.values():
        task.add_arguments(parser)


def run(options: Namespace) -> None:
    for name, task in _TASKS.items():
        own = ArgumentParser()
        task.add_arguments(own)
        given = [key for key, default in vars(own.parse_args([])).items() if getattr(options, key) != default]
        if given and name != options.task:
            raise SettingError(f"--{given[0].replace('_', '-')} is for --task {name}, not {options.task}.")
    _TASKS[options.task].run(options)
