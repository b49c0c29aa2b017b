"""Hands a board to the engine's exact search, whole or a group at a time."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from wordsieve.engine.compile.builds import CAN_COMPILE
from wordsieve.engine.dominance import undominated
from wordsieve.engine.exact import solver as exact
from wordsieve.engine.exact.costs import IMPOSSIBLE
from wordsieve.engine.exact.search import count_all
from wordsieve.engine.exact.solver import Plan, Solver, Stopped, Tables, warm_up
from wordsieve.engine.feedback import tiles_against
from wordsieve.engine.simd import Array, allocate, round_up
from wordsieve.engine.stack import NORMAL, new_stack
from wordsieve.engine.threads import interruptibly
from wordsieve.errors import WordsieveError
from wordsieve.game.wordle import Game
from wordsieve.messages import Either, Message
from wordsieve.proofs.search.objectives import Objective
from wordsieve.proofs.search.options import DEFAULT_MEMORY_MB, MEGABYTE
from wordsieve.proofs.tree import Node
from wordsieve.rules.modes import Mode
from wordsieve.rules.tiles import from_code
from wordsieve.words.lexicon import Indices

# In hard mode, pruning pays only under a limit as tight as this.
_TIGHT = 5
# A quick search gets about a second, and is not begun where that cannot be enough.
_QUICK_NODES, _QUICK_TABLE_BYTES = 400_000, 30 * MEGABYTE
_MEMO_BYTES = 64 * MEGABYTE


def table_bytes(board: Game) -> int:
    """The memory that the exact search needs before it can remember anything."""
    guesses, itemsize = len(board.legal_indices), board.lexicon.codes.itemsize
    return exact.table_bytes(guesses, board.remaining, itemsize, board.mode.code)


def check_memory(board: Game, megabytes: int) -> None:
    """Refuse an exact search whose table of tiles would not fit."""
    needed = table_bytes(board) // MEGABYTE + 1
    if needed > megabytes:
        kind = "An exact search of {:,} words needs at least {:,} MB, and the limit is {:,} MB. {}"
        cure = Either("Play a row first, or run optimize with more --memory.", "Play a row first.")
        raise WordsieveError(Message(kind, board.remaining, needed, megabytes, cure))


def needs_pruning(board: Game) -> bool:
    """Whether the solvers of a job on this board should prune."""
    return board.mode is Mode.NORMAL or (board.guesses_left or _TIGHT + 1) <= _TIGHT


def prepare_search(board: Game, megabytes: int) -> int:
    """Refuse a board that is too large, or else compile. Returns the bytes left for memos."""
    check_memory(board, megabytes)
    warm_up(board.lexicon.codes.dtype, pruned=needs_pruning(board))
    return megabytes * MEGABYTE - table_bytes(board)


class SearchRoot:
    """A board with a guess left, ready to be searched. With no objective, each word counts once.

    `order` has the guesses to search, by preference, and by default all the legal ones.
    """

    def __init__(
        self, board: Game, objective: Objective | None = None, order: Indices | None = None
    ) -> None:
        self.board, objective = board, objective or Objective.of(board)
        self.order = board.by_preference(board.legal_indices) if order is None else order
        spelt = board.lexicon.spell(self.order)
        rules = board.mode.code, board.guesses_left
        weights = objective.weights[self.order[: board.remaining]]
        self.tables = Tables(spelt, board.remaining, *rules, weights, within=objective.within)

    @cached_property
    def numbers(self) -> dict[str, int]:
        """The solver's number for each legal guess."""
        return {word: number for number, word in enumerate(self.board.words_at(self.order))}

    def tree(self, plan: Plan) -> Node:
        """A solver's plan, in words and tiles."""
        lexicon = self.board.lexicon
        after = {from_code(code, lexicon.length): self.tree(p) for code, p in plan.after.items()}
        return Node(lexicon.guesses[self.order[plan.guess]], after)


def optimal_guess(board: Game, order: Indices, *, quick: bool) -> tuple[str, int] | None:
    """The best of some guesses and its total, unless no tree fits or a quick search gives up."""
    if quick and table_bytes(board) > _QUICK_TABLE_BYTES:
        return None
    check_memory(board, DEFAULT_MEMORY_MB)
    warm_up(board.lexicon.codes.dtype)
    order = order[undominated(board.lexicon.spell(order), board.remaining, board.mode.code)]
    tables = SearchRoot(board, order=order).tables
    # Pruning is slow to compile, and a browser cannot, so it waits until a search proves long.
    may_prune = not quick and CAN_COMPILE and needs_pruning(board)
    solver = Solver(tables, _MEMO_BYTES, nodes=_QUICK_NODES if quick or may_prune else None)
    total = _total(solver)
    if total is None and may_prune:
        warm_up(board.lexicon.codes.dtype, pruned=True)
        total = _total(solver := Solver(tables, _MEMO_BYTES, pruned=True))
    if total is None or total >= IMPOSSIBLE:
        return None
    return board.lexicon.guesses[order[solver.choice]], total


def _total(solver: Solver) -> int | None:
    """The least total, unless the solver runs out of nodes."""
    try:
        return interruptibly(solver.cost, solver.stop)
    except Stopped:
        return None


class GroupStep(NamedTuple):
    """A guess, the code of its tiles, and the candidates that are left after them."""

    guess: int
    code: int
    group: Array


class GroupSolver:
    """Guesses are numbered as in `words`, the most promising first, and candidates from 0."""

    def __init__(self, board: Game, megabytes: int, objective: Objective | None = None) -> None:
        memory, pruned = prepare_search(board, megabytes), needs_pruning(board)
        root = SearchRoot(board, objective)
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

    def cost_after(self, path: tuple[GroupStep, ...], ceiling: int) -> int:
        """As `Solver.cost`, for the group that some steps lead to."""
        return self._searcher.cost_after(path, ceiling)

    def floor_after(self, path: tuple[GroupStep, ...]) -> int:
        """The bound that the best gain of a legal guess gives that group."""
        return self._counter.cost_after(path, 0)
