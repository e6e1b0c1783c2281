"""Snips JSON: commands as lists of chunks, some of which are entities. PÂTÉ adds TIMEX3 to the chunks."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tomn.document import Document, Timex
from tomn.formats.jsonl import encode
from tomn.formats.slots import slot_timexes
from tomn.formats.source import ReadOptions
from tomn.formats.timeml import ATTRIBUTES
from tomn.formats.writing import WriteOptions, Writer, joined

_TIME_ENTITIES = ("timeRange", "datetime", "snips/datetime")


def fits(content: Any) -> bool:
    return isinstance(content, dict) and bool(content) and all(isinstance(one, list) for one in content.values())


def documents(content: Any, source: str, options: ReadOptions) -> Iterator[Document]:
    for intent, commands in content.items():
        for number, command in enumerate(commands, 1):
            text = ""
            slots: list[tuple[int, int, str | None]] = []
            timexes: list[Timex] = []
            for chunk in command["data"]:
                start, text = len(text), text + chunk["text"]
                if "TIMEX3" in chunk:
                    timexes += _timexes(chunk["TIMEX3"], text, start)
                elif chunk.get("entity") in _TIME_ENTITIES:
                    slots.append((start, len(text), None))
            timexes = sorted([*timexes, *slot_timexes(text, slots)], key=lambda timex: timex.start)
            name = command.get("id", f"{intent}-{number}")
            yield Document(
                text,
                name,
                command.get("reference_time"),
                command.get("domain", "assistant"),
                timexes=tuple(timexes),
                source=f"{source}, {intent} {number}",
            )


def _timexes(tags: list[dict[str, str]], text: str, position: int) -> Iterator[Timex]:
    for tag in tags:
        start = text.index(tag["expression"], position)
        position = start + len(tag["expression"])
        labels: dict[str, Any] = {name: tag.get(key) or None for name, key in ATTRIBUTES.items()}
        timex = Timex(start=start, end=position, text=tag["expression"], **labels)
        yield replace(timex, uncertain=True) if tag.get("Uncertain") else timex


def _tag(timex: Timex) -> dict[str, object]:
    labels = {key: value for name, key in ATTRIBUTES.items() if (value := getattr(timex, name)) is not None}
    return {"expression": timex.text, **labels} | ({"Uncertain": True} if timex.uncertain else {})


def _chunks(document: Document) -> list[dict[str, Any]]:
    """An empty timex goes in the chunk of the one that implies it."""
    chunks: list[dict[str, Any]] = []
    position = 0
    for timex in document.timexes or ():
        if timex.start > position:
            chunks.append({"text": document.text[position : timex.start]})
        if timex.text or not chunks or "TIMEX3" not in chunks[-1]:
            chunks.append({"text": timex.text, "entity": _TIME_ENTITIES[0], "TIMEX3": []})
        chunks[-1]["TIMEX3"].append(_tag(timex))
        position = timex.end
    return chunks + [{"text": document.text[position:]}] * (position < len(document.text))


def _render(document: Document, options: WriteOptions) -> str:
    facts = {key: str(value) for key in ("reference_time", "domain") if (value := getattr(document, key))}
    return "\n" + encode({"id": document.id, **facts, "data": _chunks(document)})


WRITER = Writer(_render, joined('{"commands": [', ",", "\n]}\n"))
