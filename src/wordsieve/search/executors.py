"""Where the units of an exact search run: in threads here, or on a Dask cluster.

Both are executors as `concurrent.futures` has them, with one addition. `capacity` is how many
units should be under way, since more would only start with stale ceilings.
"""

import contextlib
import pickle
import threading
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial
from typing import Any

from wordsieve.errors import WordsieveError, optional_module, quoted

_CONNECT_SECONDS = 10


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
        try:
            self._client = distributed.Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError) as error:
            raise WordsieveError(
                f"Cannot reach a Dask scheduler at {quoted(address)}: {error}"
            ) from error
        self._executor = self._client.get_executor(pure=False)
        self._packed: dict[object, tuple[str, bytes]] = {}

    @property
    def capacity(self) -> int:
        """Two units for each of the workers' threads, to cover the round trip."""
        with _reported():
            return 2 * max(1, int(sum(self._client.nthreads().values())))

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        """Run a function on some worker. Any failure there becomes a WordsieveError."""
        if fn not in self._packed:
            self._packed[fn] = uuid.uuid4().hex, pickle.dumps(fn)
        future: Future[Any] = Future()

        def relay(remote: Future[Any]) -> None:
            try:
                with _reported():
                    future.set_result(remote.result())
            except WordsieveError as error:
                future.set_exception(error)

        with _reported():
            task = partial(_call_on_worker, *self._packed[fn], *args, **kwargs)
            self._executor.submit(task).add_done_callback(relay)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Stop whatever still runs on the workers, and disconnect."""
        with self._client:
            self._executor.shutdown(wait=False)
            for key, _ in self._packed.values():
                with contextlib.suppress(Exception):  # a dead cluster has nothing left to stop
                    self._client.run(_dismiss_on_worker, key, on_error="ignore", callback_timeout=1)


@contextlib.contextmanager
def _reported() -> Iterator[None]:
    """Turn any failure of the cluster into a message."""
    try:
        yield
    except Exception as error:
        raise WordsieveError(
            f"The cluster failed: {error!r}. Check that it is running, and that every worker "
            "has this version of wordsieve. The same command then goes on from here."
        ) from error


# On a worker: each unpacked function, or None once it is dismissed.
_functions: dict[str, Any] = {}
_functions_lock = threading.Lock()


def _call_on_worker(key: str, packed: bytes, *args: Any, **kwargs: Any) -> Any:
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
