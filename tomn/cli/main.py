"""The entry points. A verb's module is imported only when that verb is called, so that tagging starts fast."""

import argparse
import os
import signal
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import NoReturn

import tomn
from tomn.cli.console import say
from tomn.errors import SettingError, TomnError
from tomn.learn import decoder

VERBS = {
    "tag": "find time expressions and give each its TIMEX3 value",
    "timeline": "find a text's events, and put them in order",
    "train": "make a model from labelled corpora",
    "eval": "score taggers, and run experiments",
    "corpus": "list, fetch, count and convert corpora",
    "explain": "show why a text gets its mentions and values",
    "dialogue": "decode, validate and list the acts of timetable inquiries",
    "serve": "answer over HTTP, also as Duckling does",
    "model": "show what a model was trained on, and the words that it stores",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        say(f"{self.prog}: {message}. See '{self.prog} --help'.")
        raise SystemExit(2)


def _parser(prog: str, description: str) -> _Parser:
    parser = _Parser(prog=prog, description=description)
    build = "interpreted" if str(decoder.__file__).endswith(".py") else "compiled"
    parser.add_argument("--version", action="version", version=f"tomn {tomn.__version__} ({build})")
    return parser


def _drop_output() -> None:
    """Python would complain again when it flushes at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _run(prog: str, verb: str, arguments: list[str]) -> int:
    """0 done, 1 bad data, 2 wrong call."""
    command = import_module(f"tomn.cli.{verb}")
    parser = _parser(prog, f"{VERBS[verb][0].upper()}{VERBS[verb][1:]}.")
    command.add_arguments(parser)
    options = (
        parser.parse_intermixed_args(arguments)
        if verb in ("tag", "timeline", "train")
        else parser.parse_args(arguments)
    )
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # so that a half-written file is removed
    try:
        command.run(options)
        sys.stdout.flush()
    except TomnError as error:
        say(f"{prog}: {error}")
        return 2 if isinstance(error, SettingError) else 1
    except BrokenPipeError:
        _drop_output()  # the reader has gone, as `head` does
        return 141
    except OSError as error:
        say(f"{prog}: {error.filename or 'the output'}: {error.strerror}.")
        _drop_output()
        return 1
    except MemoryError:
        say(f"{prog}: out of memory. Split the input, or use fewer --jobs.")
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    parser = _parser("tomn", "Find time expressions in English, and say what they mean.")
    verbs = parser.add_subparsers(dest="verb", required=True, metavar="VERB")
    for verb, purpose in VERBS.items():
        verbs.add_parser(verb, help=purpose)
    verb = parser.parse_args(arguments[:1]).verb
    return _run(f"tomn {verb}", verb, arguments[1:])


def tag_main() -> int:
    return _run("tomn-tag", "tag", sys.argv[1:])


def train_main() -> int:
    return _run("tomn-train", "train", sys.argv[1:])
