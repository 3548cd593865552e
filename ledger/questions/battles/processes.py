"""Work shared out among processes, which never outlive the one that started them."""

import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from threading import Thread
from typing import TypeVar

from ledger.values import limits

T = TypeVar("T")
R = TypeVar("R")


def _wait_for_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _end_with_parent() -> None:
    """A parent that is killed cannot tell its workers to stop."""
    Thread(target=_wait_for_parent, daemon=True).start()


def shared_out(work: Callable[[T], R], tasks: Sequence[T], workers: int) -> Iterator[R]:
    """The results, in the order of the tasks."""
    size = min(workers, len(tasks), limits.WORKERS)
    pool = ProcessPoolExecutor(size, initializer=_end_with_parent)
    try:
        yield from pool.map(work, tasks)
    finally:
        pool.shutdown(cancel_futures=True)
