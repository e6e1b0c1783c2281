"""Time all that users call, on a small and a large input, and write that table of docs/speed.md.

It needs Linux, the extra `serve` and the public corpora. Each timing is a fresh process, and the least of the rounds
is reported. With --kind, the table is only printed.
"""

import argparse
import json
import sys
from collections.abc import Callable
from http.client import HTTPConnection
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlencode

from timing import PROGRAMS, cost_of, output_of, publish, seconds_of, serving

Records = list[dict[str, str]]
_OUTPUTS = ("table", "csv", "timeml", "conll", "label-studio", "snips", "brat", "html")
_SHARE = 20  # what is far slower than tagging gets one document in so many


def _tag(records: Records) -> object:
    import tomn

    return [tomn.tag(one["text"], one["reference_time"], domain=one["domain"]) for one in records]


def _parse(records: Records) -> object:
    import tomn

    return [tomn.parse(one["text"], one["reference_time"], domain=one["domain"]) for one in records]


def _pipe(records: Records) -> object:
    import tomn

    documents = (tomn.Document(one["text"], None, one["reference_time"], one["domain"]) for one in records)
    return list(tomn.Tagger().pipe(documents))


def _normalize(records: Records) -> object:
    import tomn

    return [tomn.normalize(one["text"], one["reference_time"]) for one in records]


def _pandas(records: Records) -> object:
    import pandas as pd

    import tomn.pandas  # noqa: F401

    return pd.DataFrame(records).tomn.extract("text", reference_time="reference_time", domain=records[0]["domain"])


def _spacy(records: Records) -> object:
    import spacy

    nlp = spacy.blank("en")
    component = nlp.add_pipe("tomn", config={"domain": records[0]["domain"]})
    docs = [nlp.make_doc(one["text"]) for one in records]
    for doc, one in zip(docs, records, strict=True):
        doc._.reference_time = one["reference_time"]
    return list(component.pipe(docs))


CALLS = {
    "`Tagger.pipe`": _pipe,
    "`tomn.tag`": _tag,
    "`tomn.parse`": _parse,
    "`tomn.normalize`": _normalize,
    "pandas": _pandas,
    "spaCy, with its tokenizer": _spacy,
}


def time_call(name: str, path: Path) -> None:
    """In a fresh process: the first document with the imports, then a cold and a warm pass."""
    records = [json.loads(line) for line in path.read_bytes().splitlines()]
    print(json.dumps([seconds_of(CALLS[name], own) for own in (records[:1], records, records)]))


def time_route(route: str, records: Records) -> list[float]:
    """One request after another, on one connection."""
    bodies = [json.dumps(one) if route == "tag" else urlencode({"text": one["text"]}) for one in records]

    def post(some: list[str]) -> None:
        for body in some:
            connection.request("POST", f"/{route}", body)
            response = connection.getresponse()
            if not response.read() or response.status != 200:
                raise SystemExit(f"/{route} answered {response.status}")

    with serving() as (port, _):
        connection = HTTPConnection("127.0.0.1", port)
        return [seconds_of(post, some) for some in (bodies[:1], bodies, bodies)]


def write_input(records: Records, path: Path) -> Path:
    """In the format of the extension. Where a file holds one document, `path` is a folder."""
    import pandas as pd

    frame = pd.DataFrame(records)
    writers: dict[str, Callable[[], Any]] = {
        ".jsonl": lambda: frame.to_json(path, orient="records", lines=True),
        ".csv": lambda: frame.to_csv(path, index=False),
        ".xlsx": lambda: frame.to_excel(path, index=False),
        ".parquet": lambda: frame.to_parquet(path),
    }
    if path.suffix in writers:
        writers[path.suffix]()
        return path
    path.mkdir()
    for number, one in enumerate(records):
        text, date = one["text"].replace("&", "&amp;").replace("<", "&lt;"), one["reference_time"]
        contents = {
            ".txt": one["text"],
            ".html": f'<meta property="article:published_time" content="{date}"><p>{text}',
            ".eml": f"Date: Wed, 13 Mar 2024 09:00:00 +0000\nContent-Type: text/plain; charset=utf-8\n\n{one['text']}",
            ".tml": f"<TimeML><TEXT>{text}</TEXT></TimeML>",
        }
        (path / f"{number}{path.suffix}").write_text(contents[path.suffix], "utf-8")
    return path


def write_dialogues(path: Path, count: int | None) -> tuple[Path, int]:
    """The turns of SGD, which user and operator take in turn, and their bytes."""
    from texts import KINDS

    turns = groupby(KINDS["commands"](), lambda turn: str(turn.id).partition(":")[0])
    dialogues = [[turn.text for turn in own] for _, own in turns][:count]
    with path.open("w", encoding="utf-8") as file:
        for texts in dialogues:
            spoken = [{"speaker": ("user", "operator")[place % 2], "text": text} for place, text in enumerate(texts)]
            print(json.dumps({"reference_time": "2019-03-01", "turns": spoken}), file=file)
    return path, sum(len(text.encode()) for texts in dialogues for text in texts)


class Timer:
    """Fills the table, a row at a time."""

    def __init__(self, folder: Path, rounds: int) -> None:
        self.rows = [["", "Small, s", "Large, MB", "MB/s, cold", "warm", "Times the time of `Tagger.pipe`"]]
        self._folder, self._rounds, self._made, self._pipe_speed = folder, rounds, 0, 0.0

    def new_path(self, suffix: str) -> Path:
        self._made += 1
        return self._folder / f"{self._made}{suffix}"

    def add(self, name: str, size: int, timing: Callable[[], list[float]]) -> None:
        """`timing` gives the seconds of the small input, and of each pass over the large one, of `size` bytes."""
        small, *large = map(min, zip(*(timing() for _ in range(self._rounds)), strict=True))
        speeds = [size / seconds / 1e6 for seconds in large]
        self._pipe_speed = self._pipe_speed or speeds[0]
        cold, warm = [*(f"{speed:#.2g}" for speed in speeds), ""][:2]
        self.rows.append([name, f"{small:.2f}", f"{size / 1e6:.2g}", cold, warm, f"{self._pipe_speed / speeds[0]:.1f}"])

    def add_call(self, name: str, records: Records) -> None:
        command = sys.executable, __file__, "--call", name, write_input(records, self.new_path(".jsonl"))
        self.add(name, _size(records), lambda: json.loads(output_of(*command)))

    def add_process(self, name: str, size: int, verb: list[object], inputs: list[object]) -> None:
        self.add(
            name, size, lambda: [cost_of(PROGRAMS / "tomn", *verb, one, "-o", self.new_path(""))[0] for one in inputs]
        )

    def add_command(self, name: str, records: Records, suffix: str, *verb: object) -> None:
        inputs: list[object] = [write_input(own, self.new_path(suffix)) for own in (records[:1], records)]
        self.add_process(name, _size(records), [*verb, "--domain", records[0]["domain"]], inputs)


def _size(records: Records) -> int:
    return sum(len(one["text"].encode()) for one in records)


def time_all(timer: Timer, kind: str) -> None:
    from texts import KINDS

    from tomn.training.corpus import load_corpus

    documents = list(KINDS[kind]())
    records = [
        {"text": one.text, "reference_time": str(one.reference_time), "domain": one.domain or "news"}
        for one in documents
    ]
    phrases = [
        own | {"text": timex.text} for one, own in zip(documents, records, strict=True) for timex in one.timexes or ()
    ]
    for name, call in CALLS.items():
        if own := phrases if call is _normalize else records:
            timer.add_call(name, own)
    for route in ("tag", "parse"):
        timer.add(f"`POST /{route}`", _size(records), lambda route=route: time_route(route, records))
    timer.add_command("`tomn-tag`, JSON Lines", records, ".jsonl", "tag", "--format", "jsonl")
    timer.add_command("… with `--jobs 2`", records, ".jsonl", "tag", "--format", "jsonl", "--jobs", 2)
    for suffix in (".csv", ".xlsx", ".parquet", ".txt", ".html", ".eml", ".tml"):
        timer.add_command(f"… from `{suffix}`", records, suffix, "tag", "--format", "jsonl")
    for form in _OUTPUTS:
        timer.add_command(f"… to `{form}`", records, ".jsonl", "tag", "--format", form)
    timer.add_command("`tomn timeline`", records[::_SHARE], ".jsonl", "timeline", "--format", "jsonl")
    (small, _), (large, size) = (write_dialogues(timer.new_path(".jsonl"), count) for count in (1, None))
    timer.add_process("`tomn dialogue decode`", size, ["dialogue", "decode", "--format", "jsonl"], [small, large])
    size = sum(len(one.text.encode()) for one in load_corpus("timebank").documents)
    timer.add_process("`tomn-train timebank`", size, ["train"], ["sample", "timebank"])
    timer.add_process("`tomn eval score timebank`", size, ["eval", "score", "--format", "csv"], ["sample", "timebank"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kind", help="of text, as texts.py names them (default: news)")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--call", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.call:
        time_call(options.call[0], Path(options.call[1]))
        return
    with TemporaryDirectory() as folder:
        timer = Timer(Path(folder), options.rounds)
        time_all(timer, options.kind or "news")
    publish(f"interfaces{options.kind or ''}", timer.rows)


if __name__ == "__main__":
    main()
