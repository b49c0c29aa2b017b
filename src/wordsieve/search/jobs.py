"""What the two shapes of an exact search share: ranking all openers, and following a given one.

A job hands out units and files their findings in a ledger, which is all that a checkpoint keeps.
"""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from wordsieve.search.units import Finding, Findings, Unit
from wordsieve.trees.tree import Node

Ledger = dict[str, Finding]

WIDTHS = (1, 8, 64)
"""Under a time limit, rough searches of these widths come before the proof."""


class Standing(NamedTuple):
    """What a job knows so far."""

    tree: Node | None
    """The best tree found."""
    lower_bound: int
    """IMPOSSIBLE or more where no tree fits the limit."""
    complete: bool
    openers: tuple[tuple[str, int], ...] = ()


class Job(Protocol):
    """A search, cut into units. Each unit is made when it is asked for, from what is known then."""

    @property
    def done(self) -> float:
        """The share of the work that is finished, roughly."""

    def rough_units(self, width: int) -> Iterator[Unit]:
        """Units that give a tree to fall back on, or a better one."""

    def units(self) -> Iterator[Unit]:
        """The units of the proof that are still to run."""

    def record(self, unit: Unit, findings: Findings) -> None:
        """File a unit's findings."""

    def standing(self) -> Standing:
        """What is known so far."""


def rough_key(key: str, width: int | None) -> str:
    """Where a ledger files a rough finding."""
    return f"{key} at width {width}"
