"""Label Studio's JSON. A mention is a region with a label for its type and a text area for its value."""

from collections.abc import Iterator
from typing import Any

from tomn.document import Document, Timex
from tomn.errors import DataError
from tomn.formats import jsonl
from tomn.formats.source import ReadOptions, Record
from tomn.formats.writing import WriteOptions, Writer, joined
from tomn.time.values import type_named


def fits(content: Any) -> bool:
    first = content[0] if isinstance(content, list) and content else content
    return isinstance(first, dict) and isinstance(first.get("data"), dict)


def documents(content: Any, source: str, options: ReadOptions) -> Iterator[Record]:
    """A task's labels are its last annotation that was not skipped, else its last prediction."""
    for number, task in enumerate(content if isinstance(content, list) else [content], 1):
        record = {"id": task.get("id"), **task["data"]}
        done = [one for one in task.get("annotations") or () if not one.get("was_cancelled")]
        # An export names its predictions only by their numbers.
        versions = done or [one for one in task.get("predictions") or () if isinstance(one, dict)]
        if options.labelled:
            if not versions:
                continue
            record["timexes"] = _timexes(versions[-1]["result"], str(record.get("text")))
        try:
            yield jsonl.document_of(record, number, f"{source}, task {number}", options)
        except DataError as error:
            yield error


def _timexes(results: list[dict[str, Any]], text: str) -> list[dict[str, Any]]:
    """The results of one region share its id and its offsets."""
    values = {one.get("id"): one["value"]["text"] for one in results if one.get("type") == "textarea"}
    timexes = []
    for one in results:
        region = one.get("value", {})
        if one.get("type") == "labels" and (kind := type_named(next(iter(region["labels"]), ""))) is not None:
            start, end = _offsets(region, text)
            value = next(iter(values.get(one.get("id"), ())), "").strip()
            timexes.append({"start": start, "end": end, "type": kind, "value": value})
    return timexes


def _offsets(region: dict[str, Any], text: str) -> tuple[int, int]:
    """A browser counts an emoji twice, which shows where the region's own text does not stand at its offsets."""
    start, end, own = region["start"], region["end"], region.get("text")
    if own is None or text[start:end] == own:
        return start, end
    before = len(text.encode("utf-16-le", "surrogatepass")[: 2 * start].decode("utf-16-le", "surrogatepass"))
    return (before, before + len(own)) if text.startswith(own, before) else (start, end)


def _results(timex: Timex) -> list[dict[str, Any]]:
    region, offsets = {"id": timex.tid, "to_name": "text"}, {"start": timex.start, "end": timex.end}
    label = {**offsets, "text": timex.text, "labels": [timex.type or "TIMEX"]}
    value = {**region, "from_name": "value", "type": "textarea", "value": {**offsets, "text": [timex.value]}}
    return [{**region, "from_name": "label", "type": "labels", "value": label}] + [value] * bool(timex.value)


def _render(document: Document, options: WriteOptions) -> str:
    data = {"id": document.id, "text": document.text, **jsonl.settings_of(document)}
    results = [result for timex in document.timexes or () if timex.text for result in _results(timex)]
    return "\n" + jsonl.encode({"data": data, "predictions": [{"model_version": "tomn", "result": results}]})


WRITER = Writer(_render, joined("[", ",", "\n]\n"))
