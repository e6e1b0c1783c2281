"""Time the installed tomn beside chrono-node, on one core.

It needs Linux, Node.js with npm, and the corpora te3-silver and timebank. chrono-node is installed
into a temporary folder. Each timing runs in a fresh process, in turn with its peer's, and the
median of the rounds is reported.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

PEER = "chrono-node@2.10.3"
PASSES = 3  # over the same text in one process: the first is cold, and the last warm
PROGRAMS = Path(sys.executable).parent


def time_passes(path: Path) -> None:
    """tomn's side, as chrono.mjs is the peer's."""
    import tomn

    documents = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    tagger = tomn.Tagger()
    seconds = []
    for _ in range(PASSES):
        started = time.perf_counter()
        for document in documents:
            tagger.tag(document["text"], document["reference_time"])
        seconds.append(time.perf_counter() - started)
    print(json.dumps(seconds))


def output_of(*command: object) -> str:
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True).stdout


def cost_of(*command: object) -> tuple[float, float]:
    """The seconds and peak megabytes of a whole process."""
    started = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def write_silver(path: Path) -> float:
    """Write the silver news text as JSON Lines, and give its megabytes."""
    from tomn.training.corpus import load_corpus

    documents = load_corpus("te3-silver").documents
    lines = (json.dumps({"text": one.text, "reference_time": one.reference_time}) + "\n" for one in documents)
    path.write_text("".join(lines), "utf-8")
    return sum(len(document.text.encode()) for document in documents) / 1e6


def compare(folder: Path, rounds: int) -> None:
    print(output_of(PROGRAMS / "tomn", "--version").strip(), "beside", PEER)
    # First, while this process is small: Linux counts a parent's memory in its child's peak.
    first = [PROGRAMS / "tomn-tag", "--text", "We met last Friday.", "--reference-time", "2024-03-13"]
    starts = [cost_of(*first) for _ in range(rounds)]
    output_of("npm", "install", "--prefix", folder, PEER)
    news = folder / "silver.jsonl"
    megabytes = write_silver(news)
    ours, theirs = [], []
    for _ in range(rounds):
        ours.append(json.loads(output_of(sys.executable, __file__, "--passes", news)))
        theirs.append(json.loads(output_of("node", Path(__file__).with_name("chrono.mjs"), folder, news, PASSES)))
    for name, index in (("cold", 0), ("warm", -1)):
        own, peer = (megabytes / median(seconds[index] for seconds in side) for side in (ours, theirs))
        print(f"News, {name}: {own:.1f} MB/s against {peer:.1f} MB/s, {own / peer:.2f} times the peer")
    whole = median(cost_of(PROGRAMS / "tomn-tag", news, "--format", "jsonl")[0] for _ in range(rounds))
    print(f"tomn-tag on JSON Lines, whole process: {megabytes / whole:.1f} MB/s")
    seconds, peak = map(median, zip(*starts, strict=True))
    print(f"First answer from tomn-tag: {seconds:.2f} s, {peak:.0f} MB")
    print(f"tomn-train timebank: {cost_of(PROGRAMS / 'tomn-train', 'timebank', '-o', folder / 'm.tomn')[0]:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--passes", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.passes:
        time_passes(options.passes)
        return
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})  # children inherit it
    with TemporaryDirectory() as folder:
        compare(Path(folder), options.rounds)


if __name__ == "__main__":
    main()
