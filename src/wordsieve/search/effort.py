"""Lets a caller refuse long work before it starts, in order to run it somewhere else."""

import contextlib
from collections.abc import Iterator
from contextvars import ContextVar

_allowed: ContextVar[float] = ContextVar("allowed", default=float("inf"))


class OverBudget(Exception):
    """Some work was announced that would take longer than the caller allows."""


def announce(seconds: float) -> None:
    """Say roughly how long the work that follows would take one core."""
    if seconds > _allowed.get():
        raise OverBudget


@contextlib.contextmanager
def at_most(seconds: float) -> Iterator[None]:
    """Within this block, announcing any longer work raises OverBudget."""
    token = _allowed.set(seconds)
    try:
        yield
    finally:
        _allowed.reset(token)
