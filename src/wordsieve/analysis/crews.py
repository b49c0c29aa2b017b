"""Who runs the units of an exact search: threads here, or the workers of a Dask cluster."""

import contextlib
import pickle
import threading
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import NamedTuple, ParamSpec, TypeVar

from wordsieve.analysis.units import Findings, Unit, Workshop
from wordsieve.errors import WordsieveError, optional_module, quoted

_CONNECT_SECONDS = 10

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Crew(NamedTuple):
    """Takes units, and runs them somewhere."""

    submit: Callable[[Unit], Future[Findings | None]]
    result: Callable[[Future[Findings | None]], Findings | None]
    appetite: Callable[[], int]
    """How many units should be under way. More would start with stale ceilings."""


@contextlib.contextmanager
def threads(workshop: Workshop, count: int) -> Iterator[Crew]:
    """A crew of threads. Leaving stops whatever is still running."""
    with ThreadPoolExecutor(count) as pool:
        try:
            yield Crew(lambda unit: pool.submit(workshop.run, unit), Future.result, lambda: count)
        finally:
            workshop.stop()


@contextlib.contextmanager
def cluster(workshop: Workshop, address: str) -> Iterator[Crew]:
    """A crew of Dask workers. Each unit carries the whole job, so any worker can die or join."""
    distributed = optional_module("distributed", "cluster")
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WordsieveError(
            f"Cannot reach a Dask scheduler at {quoted(address)}: {error}"
        ) from error
    job, packed = uuid.uuid4().hex, pickle.dumps(workshop)
    executor = client.get_executor(pure=False)
    with client:
        try:
            yield Crew(
                _reported(lambda unit: executor.submit(partial(_run_on_worker, job, packed, unit))),
                _reported(lambda future: future.result()),
                _reported(lambda: 2 * max(1, sum(client.nthreads().values()))),
            )
        finally:
            executor.shutdown(wait=False)
            with contextlib.suppress(Exception):  # a dead cluster has nothing left to stop
                client.run(_dismiss_on_worker, job, on_error="ignore", callback_timeout=1)


def _reported(action: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """An action on the cluster, with any failure there turned into a message."""

    def act(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        try:
            return action(*arguments, **options)
        except Exception as error:
            raise WordsieveError(
                f"The cluster failed: {error!r}. Check that it is running, and that every worker "
                "has this version of wordsieve. The same command then goes on from here."
            ) from error

    return act


# On a worker: each job's workshop, which its threads share, or None once the job is dismissed.
_workshops: dict[str, Workshop | None] = {}
_workshops_lock = threading.Lock()


def _run_on_worker(job: str, packed: bytes, unit: Unit) -> Findings | None:
    with _workshops_lock:
        if job not in _workshops:
            _workshops[job] = pickle.loads(packed)
        workshop = _workshops[job]
    return workshop.run(unit) if workshop else None


def _dismiss_on_worker(job: str) -> None:
    with _workshops_lock:
        workshop, _workshops[job] = _workshops.get(job), None
    if workshop:
        workshop.stop()
