"""Spreading a kernel over the processor's cores. Kernels release the interpreter lock."""

import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

_HAS_THREADS = sys.platform != "emscripten"
_WAKE_SECONDS = 0.05

Item = TypeVar("Item")
Result = TypeVar("Result")


class ThreadPool(ThreadPoolExecutor):
    """A pool that raises MemoryError where the system has no room for another thread."""

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        try:
            return super().submit(fn, *args, **kwargs)
        except RuntimeError as error:
            raise MemoryError("There is no room for another thread.") from error


def core_count() -> int:
    """The cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def thread_count(jobs: int | None) -> int:
    """The threads to run for some jobs: no more than the cores, since more only take memory."""
    return min(jobs or core_count(), core_count())


def on_all_cores(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """The result for each item, in order.

    The first item runs in the calling thread, so that Ctrl-C can interrupt a compile.
    """
    if not _HAS_THREADS:
        return list(map(work, items))
    results = [work(item) for item in items[:1]]
    if len(items) > 1:
        pool = ThreadPool(core_count())
        try:
            results += map(_wait_for, [pool.submit(work, item) for item in items[1:]])
        finally:
            pool.shutdown(cancel_futures=True)
    return results


def interruptibly(work: Callable[[], Result], stop: Callable[[], None]) -> Result:
    """Run a kernel in another thread, so that this one can answer Ctrl-C by calling `stop`."""
    if not _HAS_THREADS:
        return work()
    pool = ThreadPool(1)
    try:
        return _wait_for(pool.submit(work))
    except KeyboardInterrupt:
        stop()
        raise
    finally:
        pool.shutdown(wait=False)


def _wait_for(future: Future[Result]) -> Result:
    """A future's result. On Windows, Ctrl-C cannot interrupt a wait that has no time limit."""
    while not future.done():
        wait([future], _WAKE_SECONDS)
    return future.result(timeout=0)
