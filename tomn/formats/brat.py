"""brat's standoff files: NAME.txt holds the text, NAME.ann the mentions, and NAME.meta the document's settings.

A mention's value is its note.
"""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from tomn.document import Document
from tomn.errors import DataError
from tomn.formats import jsonl
from tomn.formats.source import ReadOptions, Record, Source
from tomn.formats.writing import WriteOptions, Writer
from tomn.text.decoding import decode, read_bytes
from tomn.time.values import TYPES, type_named

_ENTITY = re.compile(r"(T\S*)\s+(\S+) (\d{1,12} \d{1,12}(?:;\d{1,12} \d{1,12})*)\s(.*)", re.DOTALL)
_NOTE = re.compile(r"#\S*\s+AnnotatorNotes (T\S*)\s+(\S*).*", re.DOTALL)
_CONFIGURATION = "[entities]\n" + "\n".join(TYPES) + "\n[relations]\n[events]\n[attributes]\n"


def read(source: Source, options: ReadOptions) -> Iterator[Record]:
    if source.path is None:
        raise DataError(f"{source.name}: brat's .ann file needs the .txt file beside it.")
    text_file, settings_file = source.path.with_suffix(".txt"), source.path.with_suffix(".meta")
    text = decode(read_bytes(text_file), str(text_file))
    try:
        record = {"id": source.path.stem, **(json.loads(read_bytes(settings_file)) if settings_file.exists() else {})}
    except (ValueError, TypeError):
        raise DataError(f"{settings_file} must hold one JSON object.") from None
    if options.labelled:
        record["timexes"] = _timexes(source)
        if _misplaced(record["timexes"], text):  # git may have changed the line ends since the offsets were counted
            text = text.replace("\r\n", "\n")
        if wrong := _misplaced(record["timexes"], text):
            raise DataError(f"{source.name}: {wrong[0]['tid'].upper()} is not at its offsets in {text_file.name}.")
    yield jsonl.document_of(record | {"text": text}, 1, source.name, ReadOptions(options.labelled))


def _misplaced(timexes: list[dict[str, Any]], text: str) -> list[dict[str, Any]]:
    return [one for one in timexes if text[one["start"] : one["end"]].split() != one["words"]]


def _timexes(source: Source) -> list[dict[str, Any]]:
    timexes: dict[str, dict[str, Any]] = {}
    notes = {}
    for number, line in enumerate(source.lines(), 1):
        if note := _NOTE.fullmatch(line):
            notes[note[1]] = note[2]
        elif entity := _ENTITY.fullmatch(line):
            offsets, kind = [int(one) for one in re.split("[ ;]", entity[3])], type_named(entity[2])
            if kind is not None:
                span = {"start": min(offsets), "end": max(offsets), "words": entity[4].split()}
                timexes[entity[1]] = {"tid": entity[1].lower(), "type": kind, **span}
        elif line.startswith("T"):
            raise DataError(f"{source.name}, line {number}: not an entity such as 'T1<tab>DATE 7 13<tab>Friday'.")
    return [timex | {"value": notes.get(name)} for name, timex in timexes.items()]


def _render(document: Document, options: WriteOptions) -> str:
    """The three files, as one JSON list. An entity cannot hold a line end, so it is cut into fragments there."""
    lines = []
    for number, timex in enumerate((one for one in document.timexes or () if one.text), 1):
        parts = list(re.finditer(r"[^\r\n]+", timex.text))
        offsets = ";".join(f"{timex.start + part.start()} {timex.start + part.end()}" for part in parts)
        lines.append(f"T{number}\t{timex.type or 'TIMEX'} {offsets}\t{' '.join(part[0] for part in parts)}\n")
        lines += [f"#{number}\tAnnotatorNotes T{number}\t{timex.value}\n"] * bool(timex.value)
    settings = jsonl.encode({"id": document.id, **jsonl.settings_of(document)}) + "\n"
    return json.dumps([str(document.id), document.text, "".join(lines), settings])


def write_files(rendered: Iterable[str], folder: Path) -> None:
    (folder / "annotation.conf").write_text(_CONFIGURATION, "utf-8")
    for number, part in enumerate(rendered, 1):
        name, *contents = json.loads(part)
        stem = re.sub(r"[^A-Za-z0-9-]+", "_", name.removesuffix(".txt")).strip("_-")[-100:].lower() or "document"
        while (folder / f"{stem}.txt").exists():
            stem += f"_{number}"
        for suffix, content in zip((".txt", ".ann", ".meta"), contents, strict=True):
            (folder / f"{stem}{suffix}").write_bytes(content.encode("utf-8", "replace"))


WRITER = Writer(_render)
