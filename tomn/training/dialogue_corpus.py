"""A corpus of annotated dialogues, found by name or path, read and validated."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tomn.data import data_file
from tomn.dialogue.acts import Dialogue
from tomn.dialogue.decoder import first_state
from tomn.dialogue.tagset import Tagset
from tomn.dialogue.validation import validate, without_aliases
from tomn.errors import DataError, SettingError
from tomn.formats.dialogue_files import EXTENSIONS, DialogueRecord, read_dialogues
from tomn.formats.files import files_in
from tomn.formats.source import Source
from tomn.training.manifest import PublicCorpus, corpora_named, is_held_out, local_copy
from tomn.training.record import digest_of_text

OWN = {"inquiries": "dialogue_inquiries.txt", "inquiries-test": "dialogue_inquiries-test.txt"}
NAMES = [*OWN, "sgd/train", "sgd/test"]


@dataclass(frozen=True, slots=True)
class DialogueCorpus:
    """Its dialogues are valid, and use no alias."""

    name: str
    dialogues: list[Dialogue]
    credit: str = ""


def digest(dialogue: Dialogue) -> str:
    """Enough to tell that a test dialogue was trained on, however it is spaced."""
    return digest_of_text("".join(turn.text for turn in dialogue.turns))


def _public_parts(name: str) -> list[PublicCorpus]:
    return [] if Path(name).exists() or name.partition("/")[0] != "sgd" else corpora_named(name)


def files_named(name: str) -> list[Path]:
    """`name` is a file, a folder or a known name."""
    path, parts = Path(name), _public_parts(name)
    if parts:
        folder = local_copy(parts[0])
        if folder is None:
            raise DataError(f"{name}: not on this machine. {parts[0].how_to_get()}")
        path = folder
    elif name in OWN and not path.exists():
        path = data_file("corpora", OWN[name])
    elif not path.exists():
        raise DataError(f"{name}: no such file, folder or corpus. The corpora of dialogues are {', '.join(NAMES)}.")
    if not path.is_dir():
        return [path]
    found = [one for one in files_in(path) if Path(one.name.lower().removesuffix(".gz")).suffix in EXTENSIONS]
    if not found:
        raise DataError(f"{path} has no file that ends in {', '.join(EXTENSIONS)}.")
    return found


def records_named(name: str, labelled: bool = True) -> Iterator[DialogueRecord]:
    """A file that cannot be read is one bad record, and the next file is read."""
    uses = {part.use for part in _public_parts(name)} or {"train", "test"}
    for path in files_named(name):
        try:
            with path.open("rb") as file:
                for record in read_dialogues(Source(str(path), file, path), labelled):
                    if isinstance(record, DataError) or ("test" if is_held_out(str(record.id)) else "train") in uses:
                        yield record
        except DataError as error:
            yield error
        except OSError as error:
            yield DataError(f"cannot read {path}: {error.strerror}.")


def faults_of(record: DialogueRecord, tagset: Tagset) -> list[str]:
    if isinstance(record, DataError):
        return [str(record)]
    try:
        first_state(tagset, record.reference_time, record.timezone, None)
    except SettingError as error:
        return [f"{record.source}: {error}", *validate(record, tagset)]
    return validate(record, tagset)


def load_dialogues(name: str, tagset: Tagset, use: str = "train") -> DialogueCorpus:
    """`use` picks the part of "sgd". The first fault is an error."""
    name = f"{name}/{use}" if len(_public_parts(name)) > 1 else name
    dialogues = []
    for record in records_named(name):
        faults = faults_of(record, tagset)
        if faults or isinstance(record, DataError):
            raise DataError(f"{faults[0]} 'tomn dialogue validate' lists every fault.")
        dialogues.append(without_aliases(record, tagset))
    if not any(turn.acts for dialogue in dialogues for turn in dialogue.turns):
        raise DataError(f"{name} has no annotated dialogue.")
    parts = _public_parts(name)
    return DialogueCorpus(name if parts else Path(name).name, dialogues, parts[0].credit if parts else "")
