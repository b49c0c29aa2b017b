"""Runs the page's benchmarks in another process, where they cannot hold up advice."""

import asyncio
import contextlib
import multiprocessing
import multiprocessing.connection
import os
import signal
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import lru_cache
from typing import Any

from fastapi import HTTPException

from wordsieve.analysis.advice import likeliest
from wordsieve.analysis.benchmark import play_targets
from wordsieve.analysis.payloads import payload
from wordsieve.errors import WordsieveError
from wordsieve.strategies.book import book_choice
from wordsieve.web.games import freshness, new_game
from wordsieve.web.schemas import BenchRequest

_MOST_WAITING = 16
_MOST_SECONDS = 60
_WEIGHTED_GAMES = 300


class Comparisons:
    """One worker process, started on first use, and a short queue."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0

    async def run(self, request: BenchRequest) -> Any:
        """A benchmark's result, as JSON values."""
        if self._waiting >= _MOST_WAITING:
            raise HTTPException(429, "Too many comparisons are waiting. Try again in a moment.")
        spawn = multiprocessing.get_context("spawn")
        self._pool = self._pool or ProcessPoolExecutor(1, spawn, initializer=_become_worker)
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._pool.submit(_bench, request, freshness()))
        except BrokenProcessPool as error:
            self._pool = None
            raise HTTPException(503, "The comparison's process ended. Try again.") from error
        finally:
            self._waiting -= 1

    def close(self) -> None:
        """End the worker, even in the middle of a benchmark."""
        if self._pool:
            for process in list(self._pool._processes.values()):
                process.terminate()
            self._pool.shutdown()


def _become_worker() -> None:
    """Yield the processor to the server, leave Ctrl-C to it, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with contextlib.suppress(AttributeError, OSError):
        os.nice(10)

    def follow_server() -> None:
        if server := multiprocessing.parent_process():
            multiprocessing.connection.wait([server.sentinel])
            os._exit(0)

    threading.Thread(target=follow_server, daemon=True).start()


@lru_cache(maxsize=200)
def _bench(request: BenchRequest, _: object) -> Any:
    game, deadline = new_game(request), time.monotonic() + _MOST_SECONDS
    if request.strategy == "optimal" and (request.opener or not book_choice(game)):
        raise WordsieveError(
            "On the page, optimal plays only its shipped trees: classic or wordlebot, "
            "in normal or hard mode, with no opener."
        )

    def check_time() -> None:
        if time.monotonic() > deadline:
            raise WordsieveError(f"That takes over {_MOST_SECONDS} seconds. Ask for fewer games.")

    games = request.games or (game.remaining if game.lexicon.uniform else _WEIGHTED_GAMES)
    targets = [candidate.word for candidate in likeliest(game)[:games]]
    result = play_targets(game, targets, request.strategy, request.opener, tick=check_time)
    return {"results": [payload(result)]}
