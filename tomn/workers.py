"""Run a function over a stream in several processes, in order and in constant memory."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import parent_process
from multiprocessing.context import BaseContext
from threading import Thread
from typing import Any, TypeVar

from tomn.errors import TomnError

Batch = TypeVar("Batch")
Result = TypeVar("Result")

_work: Callable[[Any], Any]  # a worker's own


def _start(work: Callable[[Any], Any]) -> None:
    """Ctrl-C is the parent's to handle. A worker whose parent was killed would wait for ever, so it watches."""
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


def new_pool(work: Callable[[Any], Any], size: int, context: BaseContext | None = None) -> ProcessPoolExecutor:
    """Submit `run` to it."""
    return ProcessPoolExecutor(size, context, _start, (work,))


def run(given: Any) -> Any:
    return _work(given)


def in_parallel(work: Callable[[Batch], list[Result]], batches: Iterable[Batch], jobs: int) -> Iterator[Result]:
    """`Executor.map` would read all the batches first."""
    pool = new_pool(work, jobs)
    pending: deque[Future[list[Result]]] = deque()
    try:
        for batch in batches:
            pending.append(pool.submit(run, batch))
            if len(pending) > 3 * jobs:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    except BrokenProcessPool:
        raise TomnError("a worker was killed, perhaps for lack of memory. Try again with fewer --jobs.") from None
    finally:
        pool.shutdown(cancel_futures=True)
