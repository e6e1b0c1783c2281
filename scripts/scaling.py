"""Show that time grows in step with the input, and that memory does not grow with a stream.

It needs Linux and the corpus te3-silver. `--gigabytes 1` also streams that much JSON Lines.
"""

import argparse
import json
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import PROGRAMS, cost_of

# Each text, and its larger size in characters.
HARD = {
    "May ": 1_000_000,
    "1 ": 1_000_000,
    "the day after ": 60_000,
    "Monday at 9 to ": 200_000,
    "every day at 8 and ": 100_000,
}


def seconds_for(text: str, domain: str) -> float:
    """The least of three runs."""
    import tomn

    tagger, times = tomn.Tagger(domain=domain), []
    for _ in range(3):
        started = time.perf_counter()
        tagger.tag(text, "2024-03-13")
        times.append(time.perf_counter() - started)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gigabytes", type=float, default=0.0)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        news, stream = Path(folder, "news.jsonl"), Path(folder, "stream.jsonl")
        # The stream comes first, while this process is small: Linux counts a parent's memory in its child's peak.
        cost_of(PROGRAMS / "tomn", "corpus", "convert", "te3-silver", "-o", news)
        lines = news.read_bytes()
        with stream.open("wb") as file:
            while file.tell() < options.gigabytes * 1e9:
                file.write(lines)
        if options.gigabytes:
            peak = cost_of(PROGRAMS / "tomn-tag", stream, "--format", "jsonl")[1]
            print(f"{stream.stat().st_size / 1e9:.2f} GB of JSON Lines: {peak:.0f} MB at the peak")
    prose = " ".join(" ".join(json.loads(line)["text"].split()) for line in lines.splitlines()) + " "
    for name, unit, size in [
        ("news on one line", prose, 10_000_000),
        *((repr(one), one, n) for one, n in HARD.items()),
    ]:
        text = (unit * (size // len(unit) + 1))[:size]
        for domain in ("news", "assistant"):
            small, large = seconds_for(text[: size // 10], domain), seconds_for(text, domain)
            print(
                f"{name}, {domain}, {size:,} characters: {large:.2f} s, {large / small:.1f} times a tenth's", flush=True
            )


if __name__ == "__main__":
    main()
