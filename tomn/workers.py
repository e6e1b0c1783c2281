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

Item = TypeVar("Item")
Result = TypeVar("Result")

_BATCH = 100_000  # in the units of `size_of`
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
    """Submit `run_batch` to it."""
    return ProcessPoolExecutor(size, context, _start, (work,))


def run_batch(batch: list[Any]) -> list[Any]:
    return [_work(item) for item in batch]


def _batches(items: Iterable[Item], size_of: Callable[[Item], int]) -> Iterator[list[Item]]:
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= _BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def in_parallel(
    work: Callable[[Item], Result], items: Iterable[Item], jobs: int, size_of: Callable[[Item], int]
) -> Iterator[Result]:
    """`Executor.map` would read all the items first."""
    pool = new_pool(work, jobs)
    pending: deque[Future[list[Result]]] = deque()
    try:
        for batch in _batches(items, size_of):
            pending.append(pool.submit(run_batch, batch))
            if len(pending) > 3 * jobs:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    except BrokenProcessPool:
        raise TomnError("a worker was killed, perhaps for lack of memory. Try again with fewer --jobs.") from None
    finally:
        pool.shutdown(cancel_futures=True)
