"""Fuzz one part of tomn with atheris, on an interpreted install: python scripts/fuzz.py text -max_total_time=600

A target may raise tomn's own errors. Any other exception, and any broken promise, is a finding.
"""

import io
import json
import sys
import warnings
from contextlib import suppress
from hashlib import sha256
from importlib.resources import files
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import atheris

with atheris.instrument_imports(include=["tomn"]):
    import tomn
    from tomn.formats.files import read_all
    from tomn.formats.source import ReadOptions
    from tomn.formats.timeml import WRITER
    from tomn.formats.writing import WriteOptions
    from tomn.text.lexicon import current_entries
    from tomn.time.period import Period
    from tomn.time.reading import canonical
    from tomn.time.values import is_value

DOMAINS = ("news", "narrative", "social", "assistant")
DATES = ("2024-03-13T10:00", "2024-11-03T01:30", "0001-01-01", "9999-12-31T23:59", "1998", "2024-02-29")
ZONES = (None, "America/New_York", "+14:00")
CONFIGS = (
    None,
    {"week_start": "sunday", "fiscal_year_start": 10, "region": "GB", "parts_of_day": {"night": "22:00-05:00"}},
)
FIXTURE = Path(__file__).parent.parent / "tests" / "fixtures" / "format1.tomn"
SCRATCH = TemporaryDirectory()
TAGGERS = [tomn.Tagger(config=config) for config in CONFIGS]


def fuzz_text(data: bytes) -> None:
    """The tokenizer and the grammar, and all that follows them. The first byte chooses the settings."""
    choice, text = data[0] if data else 0, data[1:].decode(errors="surrogateescape")
    tagger, now = TAGGERS[choice // 128], DATES[choice // 4 % 6]
    settings = {"domain": DOMAINS[choice % 4], "timezone": ZONES[choice // 24 % 3]}
    timexes = tagger.tag(text, now, **settings)
    assert all(earlier.end <= later.start for earlier, later in pairwise(timexes))
    for timex in [*timexes, tagger.normalize(text, now, **settings)]:
        assert text[timex.start : timex.end] == timex.text
        assert timex.value is None or is_value(timex.value), timex
    for when in tagger.parse(text, now, **settings):
        assert when.interval is None or when.interval.overlaps(when.interval), when


def fuzz_value(data: bytes) -> None:
    value = data.decode(errors="replace")
    for read in (tomn.to_interval, tomn.to_duration, Period.read, lambda one: tomn.to_interval(one, "Asia/Tokyo")):
        with suppress(tomn.TomnError):
            read(value)
    assert not is_value(value) or is_value(canonical(value))


def fuzz_timeml(data: bytes) -> None:
    with suppress(tomn.TomnError):
        for document in read_all("f.tml", data, ReadOptions(labelled=True)):
            written = "".join(WRITER.frame([WRITER.render(document, WriteOptions())]))
            try:
                (back,) = read_all("g.tml", written.encode(), ReadOptions(labelled=True))
            except tomn.TomnError as error:
                raise AssertionError(error) from None
            assert back.text == document.text


def fuzz_model(data: bytes) -> None:
    """An even first byte makes the rest a file. An odd one edits a part of a real model and mends its checksum."""
    if data[:1] and data[0] % 2:
        with ZipFile(FIXTURE) as old:
            parts = {name: old.read(name) for name in old.namelist()}
        name = list(parts)[data[0] // 2 % len(parts)]
        at = int.from_bytes(data[1:3]) % len(parts[name])
        parts[name] = parts[name][:at] + data[4:] + parts[name][at + sum(data[3:4]) :]
        if name != "manifest.json":
            manifest = json.loads(parts["manifest.json"])
            manifest["checksums"][name] = sha256(parts[name]).hexdigest()
            parts["manifest.json"] = json.dumps(manifest).encode()
        file = io.BytesIO()
        with ZipFile(file, "w") as new:
            for name, payload in parts.items():
                new.writestr(name, payload)
        data = b"0" + file.getvalue()
    path = Path(SCRATCH.name, f"{sha256(data).hexdigest()}.tomn")
    path.write_bytes(data[1:])
    with suppress(tomn.ModelError):
        tomn.Tagger(model=path).tag("We met last Friday at 3, two weeks after 12 May.", "2024-03-13")
    path.unlink()


def seeds(target: str) -> list[bytes]:
    if target == "model":
        return [b"0" + FIXTURE.read_bytes(), *(bytes([2 * part + 1, 0, 60, 1]) + b"7" for part in range(16))]
    if target == "value":
        return [
            one.encode() for one in ("2024-W11-WE", "BC0480", "1998-02-13T15:00:07.5+01", "P1.5Y2DT3H", "199X/2024-Q1")
        ]
    lines = (files("tomn.corpora") / "commands.jsonl").read_text("utf-8").splitlines()[::4]
    texts = [json.loads(line)["text"] for line in lines]
    if target == "text":
        return [bytes([number % 256]) + text.encode() for number, text in enumerate(texts)]
    documents = [TAGGERS[0].annotate(tomn.Document(text + "\0", "a", DATES[0], "assistant")) for text in texts[:20]]
    return [WRITER.render(document, WriteOptions()).encode() for document in documents]


def main() -> None:
    target, *flags = sys.argv[1:]
    warnings.simplefilter("ignore")
    corpus, words = Path(SCRATCH.name, "corpus"), Path(SCRATCH.name, "words")
    corpus.mkdir()
    for number, seed in enumerate(seeds(target)):
        (corpus / str(number)).write_bytes(seed)
    forms = [entry.form for entry in current_entries() if entry.form.isascii() and '"' not in entry.form]
    words.write_text("".join(f'" {form} "\n' for form in (forms if target == "text" else ["X"])))
    atheris.Setup([sys.argv[0], str(corpus), f"-dict={words}", "-timeout=20", *flags], globals()[f"fuzz_{target}"])
    atheris.Fuzz()


if __name__ == "__main__":
    main()
