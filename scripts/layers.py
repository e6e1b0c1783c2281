"""Time the layers over `Tagger`: pandas, spaCy, the server and Dask.

It needs Linux, the corpus te3-silver, the extras serve and dask, and wrk.
"""

import argparse
import json
import re
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from texts import KINDS, write_texts
from timing import PROGRAMS, cost_of, output_of, seconds_of, serving

ROUNDS = 7
LOAD = """
local bodies, number = {}, 0
for line in io.lines("%s") do bodies[#bodies + 1] = line end
request = function()
  number = number %% #bodies + 1
  return wrk.format("POST", nil, nil, bodies[number])
end
"""


def frames(news: Path, options: argparse.Namespace) -> None:
    """Each round times all three, with warm caches, which is the hardest case for the layers."""
    import pandas as pd
    import spacy

    import tomn.pandas

    frame = pd.DataFrame(map(json.loads, news.read_bytes().splitlines()))
    documents = [tomn.Document(row.text, reference_time=row.reference_time) for row in frame.itertuples()]
    nlp = spacy.blank("en")
    component, docs = nlp.add_pipe("tomn"), [nlp.make_doc(document.text) for document in documents]
    for doc, document in zip(docs, documents, strict=True):
        doc._.reference_time = document.reference_time
    works = {
        "Tagger.pipe": lambda: list(tomn.Tagger().pipe(documents)),
        "pandas": lambda: frame.tomn.extract("text", reference_time="reference_time"),
        "spaCy": lambda: list(component.pipe(docs)),
    }
    rounds = [{name: seconds_of(work) for name, work in works.items()} for _ in range(ROUNDS)]
    for name in ("pandas", "spaCy"):
        print(f"{name} adds {median(one[name] / one['Tagger.pipe'] - 1 for one in rounds):.0%} to Tagger.pipe")


def server(news: Path, options: argparse.Namespace) -> None:
    from tomn.training.corpus import load_corpus

    commands = load_corpus("commands").documents
    bodies = {
        "tag": [
            json.dumps({"text": one.text, "reference_time": one.reference_time, "domain": one.domain})
            for one in commands
        ],
        "parse": [
            urlencode({"text": one.text, "locale": "en_EN", "dims": "null", "reftime": 1710320400000})
            for one in commands
        ],
    }
    with serving() as (port, pid):
        for route, lines in bodies.items():
            news.with_name("bodies").write_text("\n".join(lines), "utf-8")
            news.with_name("load.lua").write_text(LOAD % news.with_name("bodies"), "utf-8")
            memory = []
            for seconds in (5, options.seconds):
                flags = ["-t1", "-c16", f"-d{seconds}s", "--latency", "-s", news.with_name("load.lua")]
                report = output_of("wrk", *flags, f"http://127.0.0.1:{port}/{route}")
                memory += re.findall(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
            figures = re.findall(r"99%\s+\S+|Requests/sec:\s+\S+|Non-2xx.*|Socket errors.*", report)
            print(
                f"/{route}:", *(" ".join(one.split()) for one in figures), f"kB before and after: {memory}", flush=True
            )


def cluster(news: Path, options: argparse.Namespace) -> None:
    from distributed import LocalCluster

    parts, lines = news.with_name("parts"), news.read_bytes()
    parts.mkdir()
    for number in range(16):
        (parts / f"{number}.jsonl").write_bytes(lines * round(options.gigabytes * 1e9 / 16 / len(lines)))
    seconds = []
    for count in (1, 2):
        with LocalCluster(n_workers=count, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as local:
            flags = ["--scheduler", local.scheduler_address, "-o", news.with_name(f"out{count}")]
            seconds.append(cost_of(PROGRAMS / "tomn-tag", parts, *flags)[0])
    print(f"One Dask worker: {seconds[0]:.0f} s. Two: {seconds[1]:.0f} s, {seconds[0] / seconds[1]:.2f} times as fast")


def main() -> None:
    layers = {layer.__name__: layer for layer in (frames, server, cluster)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("layer", choices=layers)
    parser.add_argument("--seconds", type=int, default=300, help="of load on each route")
    parser.add_argument("--gigabytes", type=float, default=1.0, help="for the cluster")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        layers[options.layer](write_texts(list(KINDS["news"]()), Path(folder, "news.jsonl")), options)


if __name__ == "__main__":
    main()
