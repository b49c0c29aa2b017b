"""Long work waits its turn for another process, where it cannot hold up cheap requests."""

import asyncio
import contextlib
import multiprocessing
import multiprocessing.connection
import os
import signal
import threading
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from starlette.exceptions import HTTPException

from wordsieve import service
from wordsieve.errors import WordsieveError

MOST_WAITING = 16

# Abandoned work may still finish in less time than a new process would take to start.
_GRACE_SECONDS = 0.5


class Lane:
    """A short queue, and one worker process that starts on first use."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._worker: tuple[BaseProcess, Connection] | None = None

    async def handle(self, name: str, body: object) -> Any:
        """As `service.handle`. Cancelling it takes the request off the queue, or ends its work."""
        if self._waiting >= MOST_WAITING:
            busy = "The server is busy. Try again in a moment."
            raise HTTPException(429, busy, {"Retry-After": "5"})
        self._waiting += 1
        try:
            async with self._turn:
                reply = await self._exchange(name, body)
        finally:
            self._waiting -= 1
        if isinstance(reply, Exception):
            raise reply
        return reply

    def close(self) -> None:
        """End the worker, even in the middle of its work."""
        if self._worker:
            process, self._worker = self._worker[0], None
            process.kill()
            process.join()

    async def _exchange(self, name: str, body: object) -> Any:
        if self._worker is None or not self._worker[0].is_alive():
            self._worker = _started_worker()
        asking = asyncio.ensure_future(asyncio.to_thread(_ask, self._worker[1], name, body))
        try:
            return await asyncio.shield(asking)
        except asyncio.CancelledError:
            try:
                await asyncio.wait([asking], timeout=_GRACE_SECONDS)
            finally:
                if not asking.done():
                    self.close()
            raise


def _ask(worker: Connection, name: str, body: object) -> Any:
    try:
        worker.send((name, body))
        return worker.recv()
    except (EOFError, OSError):
        return HTTPException(503, "The work was cut short. Try again.")


def _started_worker() -> tuple[BaseProcess, Connection]:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_work, args=[theirs], daemon=True)
    process.start()
    theirs.close()
    return process, ours


def _work(server: Connection) -> None:
    """Answer requests. Yield the processor to the server, and leave Ctrl-C to it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with contextlib.suppress(AttributeError, OSError):
        os.nice(10)
    threading.Thread(target=_follow_server, daemon=True).start()
    with contextlib.suppress(EOFError):
        while True:
            request = server.recv()
            try:
                server.send(service.handle(*request))
            except WordsieveError as error:
                server.send(error)


def _follow_server() -> None:
    """Never outlive the server, however it ends."""
    if server := multiprocessing.parent_process():
        multiprocessing.connection.wait([server.sentinel])
        os._exit(0)
