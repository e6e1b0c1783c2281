"""Running and timing whole processes, for the benchmarks. It needs Linux."""

import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parent.parent
PROGRAMS = Path(sys.executable).parent


def output_of(*command: object, folder: Path | None = None) -> str:
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True, cwd=folder).stdout


def seconds_of(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def cost_of(*command: object, folder: Path | None = None) -> tuple[float, float]:
    """The seconds and peak megabytes of a process. Linux counts this one's memory in that peak."""
    started, hidden = time.perf_counter(), subprocess.DEVNULL
    process = subprocess.Popen(list(map(str, command)), stdout=hidden, stderr=hidden, cwd=folder)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


@contextmanager
def one_core() -> Iterator[None]:
    """Children inherit it."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    yield
    os.sched_setaffinity(0, cores)


@contextmanager
def serving() -> Iterator[tuple[int, int]]:
    """The port and the process id of a `tomn serve`."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen([PROGRAMS / "tomn", "serve", "--port", str(port)], stderr=subprocess.DEVNULL) as process:
        try:
            time.sleep(5)
            yield port, process.pid
        finally:
            process.terminate()


def publish(name: str, rows: list[list[str]]) -> None:
    """Print a table, and put it between its marks in docs/speed.md."""
    table = "".join(f"| {' | '.join(row)} |\n" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]])
    print(table, flush=True)
    page = ROOT / "docs" / "speed.md"
    marked = re.compile(rf"(?<=<!-- {name} -->\n).*?(?=<!-- end -->)", re.DOTALL)
    page.write_text(marked.sub(lambda _: table, page.read_text("utf-8"), count=1), "utf-8")
