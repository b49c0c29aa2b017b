"""Spreading a kernel over the processor's cores. Kernels release the interpreter lock."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def core_count() -> int:
    """The cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def on_all_cores(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """The result for each item, in order.

    The first item runs in the calling thread, so that Ctrl-C can interrupt a compile.
    """
    results = [work(item) for item in items[:1]]
    if len(items) > 1:
        pool = ThreadPoolExecutor(core_count())
        try:
            results += pool.map(work, items[1:])
        finally:
            pool.shutdown(cancel_futures=True)
    return results


def interruptibly(work: Callable[[], Result], stop: Callable[[], None]) -> Result:
    """Run a kernel in another thread, so that this one can answer Ctrl-C by calling `stop`."""
    pool = ThreadPoolExecutor(1)
    try:
        return pool.submit(work).result()
    except KeyboardInterrupt:
        stop()
        raise
    finally:
        pool.shutdown(wait=False)
