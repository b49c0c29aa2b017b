"""Where the units of an exact search run: in threads here, or on a Dask cluster."""

import logging
import pickle
import threading
import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from wordsieve.engine.compile.builds import source_digest
from wordsieve.engine.threads import ThreadPool
from wordsieve.errors import WordsieveError, optional_module
from wordsieve.messages import quote
from wordsieve.proofs.search.units import Unit, UnitResult, UnitRunner
from wordsieve.version import __version__

Results = Iterator[list[tuple[Unit, UnitResult]]]
Workers = Callable[[Iterable[Unit], float], Results]
"""Runs units until a deadline. Ten times a second or more, it yields those that have finished."""

_POLL_SECONDS, _CONNECT_SECONDS = 0.1, 10
# Long enough for a cluster to start a worker in the place of a dead one.
_WORKER_SECONDS = 15
# Dask's client logs a traceback for each thing that fails when a connection breaks.
_NOISY_LOGGERS = ("distributed", "tornado", "asyncio")
_RESUME = "The same command then goes on from here."


def _results(
    submit: Callable[[Unit], Future[UnitResult]],
    capacity: Callable[[], int],
    units: Iterable[Unit],
    deadline: float,
) -> Results:
    """Keep `capacity` units under way. More would only start with stale ceilings."""
    waiting, running = iter(units), dict[Future[UnitResult], Unit]()
    while time.monotonic() < deadline:
        for unit in islice(waiting, max(0, capacity() - len(running))):
            running[submit(unit)] = unit
        if not running:
            return
        done = wait(running, _POLL_SECONDS, FIRST_COMPLETED).done
        yield [(running.pop(future), future.result()) for future in done]


@contextmanager
def threads(runner: UnitRunner, count: int) -> Iterator[Workers]:
    """Threads of this process."""
    with ThreadPool(count) as pool:
        try:
            yield partial(_results, partial(pool.submit, runner), lambda: count)
        finally:
            runner.stop()


@contextmanager
def cluster(runner: UnitRunner, address: str) -> Iterator[Workers]:
    """A Dask cluster's workers. Each task carries the whole runner, so any may die or join."""
    distributed = optional_module("distributed", "cluster")
    job = release(), uuid.uuid4().hex, pickle.dumps(runner)

    def task(unit: bytes) -> Any:  # local, so that it travels as code, past any scheduler
        from wordsieve.proofs.search import workers

        return workers.run_on_worker(*job, unit)

    def results(units: Iterable[Unit], deadline: float) -> Results:
        try:
            yield from _results(
                lambda unit: executor.submit(task, pickle.dumps(unit)),
                partial(_capacity, client),
                units,
                deadline,
            )
        except WordsieveError:
            raise
        except Exception as error:
            raise WordsieveError(f"{_cause(error, client, address)} {_RESUME}") from error

    with _silence_dask():
        try:
            client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise WordsieveError(
                f"Cannot reach a Dask scheduler at {quote(address)}: {error}"
            ) from error
        executor = client.get_executor(pure=False)
        try:
            yield results
        finally:
            with suppress(Exception), client:  # a dead cluster has nothing left to stop
                executor.shutdown(wait=False)
                client.run(_stop_on_worker, job[1], on_error="ignore", callback_timeout=1)


class _SchedulerLost(Exception):
    """The scheduler did not answer. A worker's own OSError is not this."""


def _capacity(client: Any) -> int:
    """Two units for each of the workers' threads, to cover the round trip."""
    try:
        if not (counts := client.nthreads()):
            notice = "The cluster has no workers. Waiting %s seconds for one."
            logging.getLogger("wordsieve").warning(notice, _WORKER_SECONDS)
            client.wait_for_workers(1, _WORKER_SECONDS)
    except TimeoutError as error:
        raise WordsieveError(f"The cluster has no workers. Start some. {_RESUME}") from error
    except OSError as error:
        raise _SchedulerLost from error
    return 2 * max(1, int(sum(counts.values())))


def _cause(error: Exception, client: Any, address: str) -> str:
    """What went wrong on a cluster, and what to do about it."""
    if isinstance(error, _SchedulerLost) or client.status != "running":
        return f"The Dask scheduler at {quote(address)} is gone. Start it again."
    if isinstance(error, ImportError):
        return (
            f"A worker has another wordsieve: {error}. This is {release()}. "
            "Install the same on every worker."
        )
    return f"The cluster failed: {error!r}. Check its workers' logs and memory."


def release() -> str:
    """The version, with a digest of the search's code: a proof must not mix two searches."""
    digest = source_digest()[:4] + source_digest(Path(__file__).parent)[:4]
    return f"version {__version__} ({digest})"


@contextmanager
def _silence_dask() -> Iterator[None]:
    # Some of the loggers' parts have levels of their own.
    parts = [name for name in [*logging.root.manager.loggerDict] if name.startswith(_NOISY_LOGGERS)]
    with ExitStack() as restore:
        for logger in map(logging.getLogger, {*_NOISY_LOGGERS, *parts}):
            restore.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL + 1)
        yield


# On a worker: each job's runner, which all its threads share, or None once the job has ended.
_runners: dict[str, UnitRunner | None] = {}
_runners_lock = threading.Lock()


def run_on_worker(wanted: str, job: str, runner: bytes, unit: bytes) -> UnitResult | None:
    """A pickled unit's result, unless its job has ended. `wanted` is the client's release."""
    if release() != wanted:
        raise ImportError(release())
    with _runners_lock:
        if job not in _runners:
            _runners[job] = pickle.loads(runner)
        run = _runners[job]
    return run(pickle.loads(unit)) if run else None


def _stop_on_worker(job: str) -> None:
    with _runners_lock:
        runner, _runners[job] = _runners.get(job), None
    if runner:
        runner.stop()
