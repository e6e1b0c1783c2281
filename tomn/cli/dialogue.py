"""tomn dialogue"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from pathlib import Path

from tomn.cli.console import counted, say
from tomn.cli.inputs import STANDARD_INPUT, refuse_own_output
from tomn.conventions import DATE_ORDERS
from tomn.dialogue import Decoder, Dialogue, load_tagset
from tomn.dialogue.tagset import default_tagset_text
from tomn.errors import DataError, SettingError
from tomn.formats.dialogue_files import EXTENSIONS, RENDERERS, DialogueRecord, read_dialogues
from tomn.formats.dialogue_listing import overview
from tomn.formats.files import replacing
from tomn.formats.source import Source
from tomn.text.layout import printable
from tomn.training.dialogue_corpus import NAMES, faults_of, files_named, records_named

CORPUS_HELP = f"a file of dialogues (rows of acts, JSON Lines or SGD), a folder of them, or {', '.join(NAMES)}"


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")

    def action(name: str, function: Callable[[Namespace], None], purpose: str) -> ArgumentParser:
        own = actions.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")
        own.set_defaults(action=function)
        return own

    decode = action("decode", _decode, "split turns into acts, and follow the inquiry")
    check = action("validate", _validate, "find typos and wrongly built trees in annotated dialogues")
    listing = action("overview", _overview, "list each dialogue's acts, without its words or values")
    convert = action("convert", _convert, "write annotated dialogues, or SGD's, in a corpus format")
    action("tagset", _tagset, "print the default tagset, to start your own from")
    for own in (decode, check, listing, convert):
        own.add_argument("inputs", nargs="*", metavar="FILE", help=f"{CORPUS_HELP}; with none, standard input")
    add = decode.add_argument
    add("--reference-time", metavar="T", help="when a dialogue that does not say took place (default: now)")
    add("--timezone", metavar="Z", help="the zone of a dialogue that names none: Europe/London or +05:30")
    add("--date-order", choices=DATE_ORDERS, help="how to read 03/04/2024")
    add("--config", type=Path, metavar="FILE", help="a TOML file of conventions: region, week start, own holidays")
    add("--model", type=Path, metavar="FILE", help="a model made by tomn-train --task dialogue")
    add("--format", choices=RENDERERS, help="by default that of the extension of -o, else table")
    add("--keep-text", action="store_true", help="keep speakers and texts in JSON Lines, so that it can be trained on")
    check.add_argument("--tagset", type=Path, metavar="FILE", help="a TOML file of acts and concepts")
    convert.add_argument(
        "--format", choices=["acts", "jsonl"], help="by default that of the extension of -o, else acts"
    )
    convert.add_argument("--abstract", action="store_true", help="leave out which words fill each concept")
    for own in (decode, listing, convert):
        own.add_argument("-o", "--output", type=Path, metavar="FILE", help="write here, not to standard output")


def run(options: Namespace) -> None:
    options.action(options)


def _records(names: list[str], labelled: bool) -> Iterator[DialogueRecord]:
    for name in names or ["-"]:
        try:
            if name != "-":
                yield from records_named(name, labelled)
                continue
            if sys.stdin.isatty():
                say("Reading standard input. End it with Ctrl-D, or see --help.")
            yield from read_dialogues(Source("stdin", sys.stdin.buffer), labelled)
        except DataError as error:
            yield error


def _write(options: Namespace, render: Callable[[Dialogue], str], labelled: bool, others: list[Path]) -> None:
    """A bad dialogue is reported, and the rest are written. If none is good, an output file stays as it was."""
    names = options.inputs or ["-"]
    paths = [path for name in names if Path(name).exists() for path in files_named(name)]
    refuse_own_output(options.output, [*paths, *others, *[STANDARD_INPUT] * ("-" in names)])
    good = bad = 0
    with replacing(options.output) if options.output else nullcontext(sys.stdout.buffer) as file:
        for record in _records(names, labelled):
            try:
                if isinstance(record, DataError):
                    raise record
                text = render(record)
            except (DataError, SettingError) as error:
                say(f"tomn dialogue: {error}" if error is record else f"tomn dialogue: {_place(record)}: {error}")
                bad += 1
                continue
            file.write(text.encode("utf-8", "backslashreplace"))
            file.flush()
            good += 1
        if bad and not good:
            raise SystemExit(1)
    if bad:
        raise DataError(f"wrote {counted(good, 'dialogue')}, and left out what is reported above.")
    if not good:
        say("The input holds no dialogue.")


def _place(record: DialogueRecord) -> str | None:
    return None if isinstance(record, DataError) else record.source


def _format(options: Namespace, default: str) -> str:
    suffix = options.output.suffix.lower() if options.output else ""
    return str(options.format or (default if suffix == ".txt" else EXTENSIONS.get(suffix, default)))


def _decode(options: Namespace) -> None:
    decoder = Decoder(options.model, timezone=options.timezone, date_order=options.date_order, config=options.config)
    when = decoder.start(options.reference_time).reference_time
    render = RENDERERS[_format(options, "table")]
    others = [path for path in (options.model, options.config) if path]
    _write(
        options,
        lambda dialogue: render(decoder.annotate(dialogue, options.reference_time and when), options.keep_text),
        False,
        others,
    )


def _annotated(dialogue: Dialogue) -> Dialogue:
    if any(turn.acts is None for turn in dialogue.turns):
        raise DataError("a turn has no acts. To get some, run 'tomn dialogue decode --format acts'.")
    return dialogue


def _overview(options: Namespace) -> None:
    _write(options, lambda dialogue: overview(_annotated(dialogue)), True, [])


def _convert(options: Namespace) -> None:
    render = RENDERERS[_format(options, "acts")]
    _write(
        options, lambda one: render(_annotated(one).abstract() if options.abstract else _annotated(one), True), True, []
    )


def _validate(options: Namespace) -> None:
    tagset, dialogues, count = load_tagset(options.tagset), 0, 0
    for record in _records(options.inputs, True):
        dialogues += isinstance(record, Dialogue)
        for fault in faults_of(record, tagset):
            print(printable(fault))
            count += 1
    if count or not dialogues:
        raise DataError(f"found {counted(count, 'fault')}." if count else "the input holds no dialogue.")
    print(f"No fault in {counted(dialogues, 'dialogue')}.")


def _tagset(options: Namespace) -> None:
    sys.stdout.buffer.write(default_tagset_text().encode())
