"""Where the units of an exact search run: in threads here, or on a Dask cluster.

Both are executors as `concurrent.futures` has them, with one addition. `capacity` is how many
units should be under way, since more would only start with stale ceilings.
"""

import contextlib
import logging
import pickle
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

from wordsieve.engine.compile.builds import source_digest
from wordsieve.errors import WordsieveError, optional_module
from wordsieve.messages import quoted
from wordsieve.version import __version__

_CONNECT_SECONDS = 10
# Long enough for a cluster to start a worker in the place of a dead one.
_WORKER_SECONDS = 15
# Dask's client logs a traceback for each thing that fails when a connection breaks.
_NOISY_LOGGERS = ("distributed", "tornado", "asyncio")
_RESUME = "The same command then goes on from here."


class Threads(ThreadPoolExecutor):
    """Threads of this process."""

    def __init__(self, count: int) -> None:
        super().__init__(count)
        self.capacity = count


class Cluster(Executor):
    """A Dask cluster's workers.

    Each task carries its whole function, so any worker can die or join. A worker unpacks a
    function once, for all its threads, and calls its `stop` method at the shutdown.
    """

    def __init__(self, address: str) -> None:
        distributed = optional_module("distributed", "cluster")
        self._address, self._closing = address, contextlib.ExitStack()
        self._closing.enter_context(_quiet())
        try:
            self._client = distributed.Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError) as error:
            self._closing.close()
            raise WordsieveError(
                f"Cannot reach a Dask scheduler at {quoted(address)}: {error}"
            ) from error
        self._executor = self._client.get_executor(pure=False)
        self._packed: dict[object, tuple[str, bytes]] = {}
        self._idle_since: float | None = None

    @property
    def capacity(self) -> int:
        """Two units for each of the workers' threads, to cover the round trip."""
        with self._reported():
            threads = self._client.nthreads()
        self._watch_for_workers(bool(threads))
        return 2 * max(1, int(sum(threads.values())))

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        """Run a function on some worker. Any failure there becomes a WordsieveError."""
        if fn not in self._packed:
            self._packed[fn] = uuid.uuid4().hex, pickle.dumps(fn)
        future: Future[Any] = Future()
        ours, (key, packed), call = release(), self._packed[fn], pickle.dumps((args, kwargs))

        def task() -> tuple[str, Any]:  # local, so that it travels as code, and any worker runs it
            try:
                from wordsieve.search import executors
            except ImportError:
                return "another version, or none", None
            theirs = executors.release()
            return theirs, executors.call_on_worker(key, packed, call) if theirs == ours else None

        def relay(remote: Future[Any]) -> None:
            try:
                with self._reported(lost=()):  # a worker's own OSError comes this way
                    theirs, result = remote.result()
                if theirs != ours:
                    raise WordsieveError(
                        f"A worker has another wordsieve: {theirs}, where this is {ours}. "
                        f"Install the same on every worker. {_RESUME}"
                    )
                future.set_result(result)
            except WordsieveError as error:
                future.set_exception(error)

        with self._reported():
            self._executor.submit(task).add_done_callback(relay)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Stop whatever still runs on the workers, and disconnect."""
        # A dead cluster has nothing left to stop.
        with self._closing, contextlib.suppress(Exception), self._client:
            self._executor.shutdown(wait=False)
            for key, _ in self._packed.values():
                self._client.run(_dismiss_on_worker, key, on_error="ignore", callback_timeout=1)

    def _watch_for_workers(self, present: bool) -> None:
        if present:
            self._idle_since = None
        elif self._idle_since is None:
            self._idle_since = time.monotonic()
            notice = "The cluster has no workers. Waiting %s seconds for one."
            logging.getLogger("wordsieve").warning(notice, _WORKER_SECONDS)
        elif time.monotonic() - self._idle_since > _WORKER_SECONDS:
            raise WordsieveError(f"The cluster has no workers. Start some. {_RESUME}")

    @contextlib.contextmanager
    def _reported(self, lost: tuple[type[Exception], ...] = (OSError,)) -> Iterator[None]:
        """Turn any failure of the cluster into a message. `lost` errors mean no scheduler."""
        try:
            yield
        except WordsieveError:
            raise
        except Exception as error:
            if isinstance(error, lost) or self._client.status != "running":
                cause = f"The Dask scheduler at {quoted(self._address)} is gone. Start it again."
            else:
                cause = f"The cluster failed: {error!r}. Check its workers' logs and memory."
            raise WordsieveError(f"{cause} {_RESUME}") from error


def release() -> str:
    """The version, with a digest of the search's code: a proof must not mix two searches."""
    return f"version {__version__} ({_search_digest()})"


@cache
def _search_digest() -> str:
    return source_digest()[:4] + source_digest(Path(__file__).parent)[:4]


@contextlib.contextmanager
def _quiet() -> Iterator[None]:
    # Some of their parts have levels of their own.
    parts = [name for name in [*logging.root.manager.loggerDict] if name.startswith(_NOISY_LOGGERS)]
    levels = {log: log.level for log in map(logging.getLogger, [*_NOISY_LOGGERS, *parts])}
    for logger in levels:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)


# On a worker: each unpacked function, or None once it is dismissed.
_functions: dict[str, Any] = {}
_functions_lock = threading.Lock()


def call_on_worker(key: str, packed: bytes, call: bytes) -> Any:
    """Call a pickled function with some pickled arguments, unless it has been dismissed."""
    args, kwargs = pickle.loads(call)
    with _functions_lock:
        if key not in _functions:
            _functions[key] = pickle.loads(packed)
        function = _functions[key]
    return function(*args, **kwargs) if function else None


def _dismiss_on_worker(key: str) -> None:
    with _functions_lock:
        function, _functions[key] = _functions.get(key), None
    if function:
        function.stop()
