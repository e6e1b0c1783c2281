"""The texts that are timed, of eight kinds. None is made large by repeating it."""

import json
import re
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

from tomn import Document
from tomn.formats.jsonl import settings_of
from tomn.training.corpus import load_whole

_DATE = "2024-03-13"
_STAMPS = ("%Y-%m-%dT%H:%M:%SZ", "%Y-%m-%d %H:%M:%S,%f", "%d/%b/%Y:%H:%M:%S +0000", "%b %d %H:%M:%S")
_MESSAGES = ("GET /api/v2/items/{} 200", "worker {} finished in 38 ms", "lost 10.0.3.7:{}, retrying", "job {} queued")
_FOREIGN = ("Zürich", "São Paulo", "Москва", "東京", "القاهرة", "Kraków", "🎉")


def _logs() -> Iterator[Document]:
    random, moment = Random(0), datetime(2024, 3, 1)
    for number in range(200):
        lines = []
        for _ in range(50):
            moment += timedelta(seconds=random.uniform(0, 90))
            message = random.choice(_MESSAGES).format(random.randrange(10_000, 60_000))
            lines.append(f"{moment:{_STAMPS[number % len(_STAMPS)]}} INFO {message}")
        yield Document("\n".join(lines), number, _DATE)


def _tables() -> Iterator[Document]:
    random = Random(0)
    for number in range(200):
        rows = [
            f"{random.randrange(3000)}\t{random.uniform(0, 99):.2f}\t{random.randrange(10**7):,}\t{random.random():.1%}"
            for _ in range(100)
        ]
        yield Document("\n".join(rows), number, _DATE)


def _not_ascii() -> Iterator[Document]:
    """News as a typesetter would set it, with some of its names in other scripts."""
    random = Random(0)
    for one in load_whole("te3-silver").documents:
        text = re.sub(r"(?<=in )[A-Z][a-z]{9,}", lambda _: random.choice(_FOREIGN), one.text)
        yield Document(text.replace("'", "’").replace("--", "—").replace('"', "“"), one.id, one.reference_time)


def _timeless() -> Iterator[Document]:
    """The paragraphs of the news in which its labels have no time."""
    for one in load_whole("te3-silver").documents:
        starts = [timex.start for timex in one.timexes or ()]
        kept = [
            line[0] for line in re.finditer(".+", one.text) if not any(line.start() <= at < line.end() for at in starts)
        ]
        yield Document("\n\n".join(kept), one.id, one.reference_time)


def _corpus(name: str) -> Callable[[], Iterator[Document]]:
    return lambda: iter(load_whole(name).documents)


KINDS = {
    "news": _corpus("te3-silver"),
    "commands": _corpus("sgd"),
    "history": _corpus("wikiwars"),
    "tweets": _corpus("tweets"),
    "logs": _logs,
    "tables": _tables,
    "not ASCII": _not_ascii,
    "no times": _timeless,
}


def write_texts(documents: list[Document], path: Path) -> Path:
    records = ({"id": one.id, "text": one.text, **settings_of(one)} for one in documents)
    path.write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")
    return path


def megabytes_of(documents: list[Document]) -> float:
    return sum(len(document.text.encode()) for document in documents) / 1e6
