"""Lets a caller refuse long work before it starts, in order to run it somewhere else."""

import contextlib
from collections.abc import Iterator
from contextvars import ContextVar

# The seconds that have been announced, and those that are allowed.
_budget: ContextVar[tuple[float, float]] = ContextVar("budget", default=(0.0, float("inf")))


class OverBudget(Exception):
    """More work was announced than the caller allows."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


def announce(seconds: float) -> None:
    """Say roughly how long the work that follows would take one core, if it may be over 10 ms."""
    announced, allowed = _budget.get()
    if announced + seconds > allowed:
        raise OverBudget(announced + seconds)
    _budget.set((announced + seconds, allowed))


@contextlib.contextmanager
def at_most(seconds: float) -> Iterator[None]:
    """Within this block, announcing more work than this in all raises OverBudget."""
    token = _budget.set((0.0, seconds))
    try:
        yield
    finally:
        _budget.reset(token)
