"""What the answers of several boards may be, given that they all differ.

Boards share their guesses, so two boards have either the same candidates or none in common. A
deal's chance is in proportion to the product of its answers' weights.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordsieve.engine.lanes import Array

# Multiples of square roots of primes spread evenly over every board, and every pair of boards.
_STEPS = np.sqrt([n for n in range(2, 140) if all(n % d for d in range(2, n))]) % 1


class Share(NamedTuple):
    """Some candidates, and how many boards have exactly those."""

    words: Array
    """Heaviest first."""
    weights: Array
    boards: int
    """0 for words that only a board that is not yet shown could hold."""


class Words:
    """The words of some shares, numbered in one run."""

    def __init__(self, shares: Sequence[Share]) -> None:
        self.indices = np.concatenate([share.words for share in shares])
        self.weights = np.concatenate([share.weights for share in shares]).astype(np.float64)
        self.bounds = np.cumsum([0, *(len(share.words) for share in shares)], dtype=np.int64)
        self.spans = [
            (int(self.bounds[at]), int(self.bounds[at + 1]))
            for at, share in enumerate(shares)
            for _ in range(share.boards)
        ]
        """For each board, where its words start and stop."""

    def __len__(self) -> int:
        return len(self.indices)

    @property
    def combinations(self) -> int:
        """How many deals there would be if answers could repeat."""
        return math.prod(stop - start for start, stop in self.spans)

    def every_deal(self) -> tuple[Array, Array]:
        """All the deals, a row each, and their chances."""
        starts, stops = np.array(self.spans).T
        places = np.arange(self.combinations)[:, None] // self.strides() % (stops - starts)
        deals = (starts + places).astype(np.uint32)
        deals = deals[np.diff(np.sort(deals, axis=1), axis=1).all(axis=1)]
        logs = np.log(self.weights)[deals].sum(axis=1)
        chances = np.exp(logs - logs.max())
        return deals, chances / chances.sum()

    def strides(self) -> Array:
        """For each board, the product of the earlier boards' numbers of words."""
        return np.cumprod([1, *(stop - start for start, stop in self.spans[:-1])], dtype=np.int64)

    def some_deals(self, count: int, hidden: int) -> Array:
        """A fixed, even sample of deals, with `hidden` more boards that may hold any word."""
        spans = self.spans + [(0, len(self))] * hidden
        deals = np.empty((count, len(spans)), dtype=np.uint32)
        for board, (start, stop) in enumerate(spans):
            running = np.cumsum(self.weights[start:stop])
            draws = (0.5 + np.arange(count) * _STEPS[board]) % 1 * running[-1]
            deals[:, board] = start + np.searchsorted(running[:-1], draws, side="right")
            shared = board >= len(self.spans) or (board and spans[board - 1] == spans[board])
            taken = np.arange(count if shared else 0)
            while len(taken := taken[(deals[taken, :board] == deals[taken, board, None]).any(1)]):
                deals[taken, board] = start + (deals[taken, board] + 1 - start) % (stop - start)
        return deals


def heaviest(shares: Sequence[Share], most: int, least_weight: float) -> list[Share]:
    """The shares cut to about `most` words in all, less those under a part of their share's weight.

    Where words weigh the same, those kept are spread evenly over the list.
    """
    kept = []
    for words, weights, boards in shares:
        tail = np.cumsum(weights[::-1])
        count = max(int((tail > least_weight * tail[-1]).sum()), min(boards + 1, len(words)))
        kept.append(Share(words[:count], weights[:count], boards))
    part = min(1.0, most / sum(len(share.words) for share in kept))
    return [_thinned(share, part) for share in kept] if part < 1 else kept


def _thinned(share: Share, part: float) -> Share:
    count = min(len(share.words), max(int(len(share.words) * part), share.boards + 1))
    spread = np.arange(len(share.words)) * _STEPS[0] % 1
    chosen = np.sort(np.lexsort((spread, -share.weights))[:count])
    return Share(share.words[chosen], share.weights[chosen], share.boards)
