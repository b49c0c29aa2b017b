"""A ranking of openers, as a result."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from wordsieve import notebook
from wordsieve.errors import counted

_SHOWN_IN_A_NOTEBOOK = 20


class OpenerCost(NamedTuple):
    """What an opener takes. If it is exact and has no mean, it cannot always win."""

    words: tuple[str, ...]
    mean: float | None
    """By weight, on a weighted set."""
    total: int | None
    """Known only where it is exact and the answers are equally likely."""
    exact: bool
    rank: int | None = None
    """One more than the number of better openers, where that is known."""


@dataclass(frozen=True)
class OpenerRanking:
    """Some openers, best first."""

    __json__ = ("title", "answers", "weighted", "openers")

    title: str
    answers: int
    weighted: bool
    openers: tuple[OpenerCost, ...]

    def __repr__(self) -> str:
        return f"<OpenerRanking of {counted(len(self.openers), 'opener')} for {self.title}>"

    def _repr_html_(self) -> str:
        rows = [
            (o.rank or "", " ".join(o.words), shown_mean(o), o.total or "")
            for o in self.openers[:_SHOWN_IN_A_NOTEBOOK]
        ]
        return notebook.table(["rank", "opener", "mean", "total"], rows)


def shown_mean(opener: OpenerCost) -> str:
    """An opener's mean as text, with a tilde if it is an estimate."""
    if opener.mean is None:
        return "can lose"
    return f"{opener.mean:.4f}" if opener.exact else f"~{opener.mean:.3f}"


def merit(opener: OpenerCost) -> tuple[float, tuple[str, ...]]:
    """The key that sorts openers from the best."""
    return opener.mean or float("inf"), opener.words


def with_ranks(costs: Iterable[OpenerCost]) -> list[OpenerCost]:
    """The best of all openers, in order and with their ranks. Equals share one."""
    ranks: dict[float | None, int] = {}
    return [
        cost._replace(rank=ranks.setdefault(cost.mean, place) if cost.mean else None)
        for place, cost in enumerate(sorted(costs, key=merit), 1)
    ]
