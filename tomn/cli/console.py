"""Progress and hints, which go to standard error."""

import sys
from pathlib import Path

from tomn.errors import SettingError
from tomn.text.layout import printable


def say(message: str) -> None:
    indent = len(message) - len(message.lstrip(" "))
    print(" " * indent + printable(message), file=sys.stderr, flush=True)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def refuse_to_overwrite(output: Path | None, inputs: list[Path]) -> None:
    if output and output.is_file() and any(path.exists() and output.samefile(path) for path in inputs):
        raise SettingError(f"{output} is also an input. Give -o another name.")
