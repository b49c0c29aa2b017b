"""Questions to the engine about any group of a position's candidates."""

from typing import NamedTuple

import numpy as np

from wordsieve.engine.exact.search import count_all
from wordsieve.engine.exact.solver import Solver
from wordsieve.engine.feedback import tiles_against
from wordsieve.engine.simd import Array, allocate, round_up
from wordsieve.engine.stack import NORMAL, new_stack
from wordsieve.game.wordle import Game
from wordsieve.proofs.search.objectives import Objective
from wordsieve.proofs.search.units import SearchRoot, needs_pruning, prepare_search


class Step(NamedTuple):
    """A guess, the code of its tiles, and the candidates that are left after them."""

    guess: int
    code: int
    group: Array


class GroupSolver:
    """Guesses are numbered as in `words`, the most promising first, and candidates from 0."""

    def __init__(self, board: Game, megabytes: int, objective: Objective | None = None) -> None:
        memory, pruned = prepare_search(board, megabytes), needs_pruning(board)
        root = SearchRoot(board, objective or Objective.of(board))
        self._tables = tables = root.tables
        self._searcher = Solver(tables, memory, pruned=pruned)
        # This one never searches, so it remembers no bound that counting cannot show.
        self._counter = Solver(tables, 0, pruned=pruned)
        self.indices = root.order[tables.order]
        """Where each guess stands in the lexicon."""
        self.words = board.words_at(self.indices)
        self.weights = tables.weights.astype(np.int64)
        self.everyone = np.arange(board.remaining)
        self._stack = new_stack(tables.guesses, tables.answers, NORMAL, levels=1)
        self._gains = allocate((round_up(len(self.words)),), tables.guesses.dtype)

    def tiles(self, guess: int, group: Array) -> Array:
        """The code that a guess gets from each of a group."""
        return tiles_against(self._tables.guesses[:, guess], self._tables.answers[:, group])

    def as_guesses(self, group: Array) -> Array:
        """The numbers that some candidates have as guesses."""
        return self._tables.slots[group]

    def gains(self, group: Array, end: int | None = None) -> Array:
        """Each guess's number of groups, plus one if it can win. `end` leaves out later guesses."""
        end = len(self.words) if end is None else end
        self._stack.members[0, : len(group)] = group
        self._stack.groups[0, 0]["count"] = len(group)
        count_all(self._stack, self._gains, 0, end)
        return self._gains[:end].astype(np.int64)

    def cost_after(self, path: tuple[Step, ...], ceiling: int) -> int:
        """As `Solver.cost`, for the group that some steps lead to."""
        return self._searcher.cost_after(path, ceiling)

    def floor_after(self, path: tuple[Step, ...]) -> int:
        """The bound that the best gain of a legal guess gives that group."""
        return self._counter.cost_after(path, 0)
