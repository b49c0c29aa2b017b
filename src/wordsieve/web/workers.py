"""Where requests run: in lanes, so that long work cannot hold up short work."""

import asyncio
import contextlib
import gc
import math
import multiprocessing
import multiprocessing.connection
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from pebble import ProcessExpired, ProcessPool
from starlette.exceptions import HTTPException

from wordsieve import effort

Work = Callable[[], Any]

# A request is due within this many times the seconds that it has announced.
_PATIENCE = 10
# Abandoned work may still finish in less time than a new process would take to start.
_GRACE_SECONDS = 0.5


class Lane:
    """Some threads, and a queue in which the request that is due first goes first.

    Work that announces more than the lane's `seconds` raises OverBudget.
    """

    most_waiting, busy_status, retry_seconds = 64, 503, 1

    def __init__(self, seconds: float = math.inf, width: int = 1) -> None:
        self._seconds, self._width = seconds, width
        self._due: dict[asyncio.Future[None], float] = {}
        self._pool: Any = None

    async def run(self, work: Work, seconds: float = 0.0) -> Any:
        """The result of some work. Cancelling it takes it off the queue, or ends its process."""
        if len(self._due) >= self.most_waiting:
            retry = {"Retry-After": str(self.retry_seconds)}
            raise HTTPException(self.busy_status, "The server is busy. Try again.", retry)
        loop = asyncio.get_running_loop()
        turn = loop.create_future()
        self._due[turn] = time.monotonic() + _PATIENCE * seconds
        try:
            self._admit()
            await turn
            running = self._start(work)
            result = asyncio.wrap_future(running)
            # If the client has left, an error is of no interest.
            result.add_done_callback(lambda done: done.cancelled() or done.exception())
            try:
                return await asyncio.shield(result)
            finally:
                loop.call_later(_GRACE_SECONDS, running.cancel)
        except ProcessExpired:
            raise HTTPException(503, "The work was cut short. Try again.") from None
        finally:
            del self._due[turn]
            self._admit()

    def _admit(self) -> None:
        waiting = [turn for turn in self._due if not turn.done()]
        if waiting and len(self._due) - len(waiting) < self._width:
            min(waiting, key=self._due.__getitem__).set_result(None)

    def _start(self, work: Work) -> Future[Any]:
        self._pool = self._pool or ThreadPoolExecutor(self._width)
        running: Future[Any] = self._pool.submit(effort.at_most(self._seconds)(work))
        return running


class ProcessLane(Lane):
    """A lane whose work runs in another process, which starts on first use and can be ended."""

    most_waiting, busy_status, retry_seconds = 16, 429, 5
    _closed = False

    def close(self) -> None:
        """End the process, even in the middle of its work, and start no other."""
        self._closed = True
        self._end_pool()

    def _end_pool(self) -> None:
        if self._pool:
            self._pool.stop()
            self._pool.join()
            self._pool = None
            gc.collect()  # frees the pool's semaphores, which a signal would report as leaked

    def _start(self, work: Work) -> Future[Any]:
        if self._closed:
            raise HTTPException(503, "The server has stopped.")
        if not (self._pool and self._pool.active):
            self._end_pool()
            spawning: Any = multiprocessing.get_context("spawn")
            self._pool = ProcessPool(1, initializer=_settle_in, context=spawning)
        running: Future[Any] = self._pool.schedule(work)
        return running


def _settle_in() -> None:
    """Yield the processor to the server, end at once when told to, and never outlive it."""
    with contextlib.suppress(AttributeError, OSError):
        os.nice(10)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_follow_server, daemon=True).start()


def _follow_server() -> None:
    if server := multiprocessing.parent_process():
        multiprocessing.connection.wait([server.sentinel])
        os._exit(0)
