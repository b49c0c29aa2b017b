"""A few second words that serve all of an opener's groups, on equal weights.

Choosing them is the p-median problem. Words are added greedily, and then swapped one at a time
until no swap helps, so a single word is the best there is, and so are enough words. A word's cost
in a group starts as a bound from counting, and is searched only as far as a choice depends on it.
"""

from collections.abc import Callable, Sequence

import numpy as np

from wordsieve.engine.exact.costs import IMPOSSIBLE
from wordsieve.engine.exact.solver import Solver, warm_up
from wordsieve.engine.simd import Array
from wordsieve.game.wordle import Game
from wordsieve.proofs.search.options import MEGABYTE
from wordsieve.proofs.search.positions import SearchRoot
from wordsieve.words.lexicon import Indices

_MEMO_BYTES = 32 * MEGABYTE


class SecondWords:
    """What some words cost as the next guess on each of some boards, with best play afterwards.

    `words` are places in the lexicon, in the order that settles ties.
    """

    def __init__(self, boards: Sequence[Game], words: Indices) -> None:
        lexicon = boards[0].lexicon
        warm_up(lexicon.codes.dtype)
        self._solvers, self._numbers, bounds, self.least = [], [], [], []
        for board in boards:
            root = SearchRoot(board)
            numbers = np.full(len(lexicon.guesses), -1)
            numbers[root.order] = np.arange(len(root.order))
            self._numbers.append(numbers[words])
            self._solvers.append(Solver(root.tables, _MEMO_BYTES))
            self.least.append(self._solvers[-1].cost())
            # A group of m takes at least 2m - 1 guesses, so each group that a word makes saves one.
            counted = 3 * board.remaining - root.tables.gains[numbers[words]].astype(np.int64)
            bounds.append(np.where(numbers[words] < 0, IMPOSSIBLE, counted.clip(self.least[-1])))
        self._bounds = np.minimum(bounds, IMPOSSIBLE)
        self._exact = self._bounds == IMPOSSIBLE

    def choose(self, most: int, progress: Callable[[float], None]) -> list[int]:
        """At most so many of the words, by their places in `words`."""
        card: list[int] = []
        while len(card) < most and (word := self._best_beside(card, self._total(card))) is not None:
            card.append(word)
            progress(len(card) / most / 2)
        settled = 1
        while settled < len(card) and self._total(card) > sum(self.least):
            better = self._best_beside(card[1:], self._total(card))
            card = [*card[1:], card[0] if better is None else better]
            settled = settled + 1 if better is None else 1
            progress(0.5 + settled / len(card) / 2)
        return card

    def costs(self, word: int) -> Array:
        """A word's exact cost on each board: IMPOSSIBLE where it is illegal or may lose."""
        for board in np.flatnonzero(~self._exact[:, word]).tolist():
            self._search(board, word, IMPOSSIBLE)
        return self._bounds[:, word]

    def _least_costs(self, card: Sequence[int]) -> Array:
        """The cost on each board of the card's best word for it."""
        served: Array = np.min([np.full(len(self.least), IMPOSSIBLE), *map(self.costs, card)], 0)
        return served

    def _total(self, card: Sequence[int]) -> int:
        return int(self._least_costs(card).sum())

    def _best_beside(self, card: Sequence[int], ceiling: int) -> int | None:
        """The word that lowers a card's total the most, if any takes it below the ceiling."""
        served, best = self._least_costs(card), None
        floors = np.minimum(self._bounds, served[:, None]).sum(axis=0)
        for word in np.argsort(floors, kind="stable").tolist():
            if (total := int(floors[word])) >= ceiling:
                break
            bounds = self._bounds[:, word]
            for board in np.flatnonzero(~self._exact[:, word] & (bounds < served)).tolist():
                before = int(bounds[board])
                self._search(board, word, min(int(served[board]), before + ceiling - total))
                total += int(min(bounds[board], served[board])) - before
                if total >= ceiling:
                    break
            else:
                best, ceiling = word, total
        return best

    def _search(self, board: int, word: int, ceiling: int) -> None:
        """Find a cost if it is below the ceiling, or else raise its bound at least that far."""
        cost = min(self._solvers[board].cost(self._numbers[board][word], ceiling), IMPOSSIBLE)
        self._bounds[board, word] = cost
        self._exact[board, word] = cost < ceiling or cost == IMPOSSIBLE
