"""The units that an exact search is cut into. Threads and Dask workers run the same ones."""

import threading
from functools import cached_property
from typing import Any, NamedTuple

from wordsieve.engine.exact.costs import IMPOSSIBLE
from wordsieve.engine.exact.solver import Plan, Solver, Stopped, warm_up
from wordsieve.game.wordle import Game
from wordsieve.proofs.search.objectives import Objective
from wordsieve.proofs.search.positions import (
    MEGABYTE,
    check_memory,
    exact_tables,
    search_order,
    table_bytes,
)
from wordsieve.proofs.tree import Node
from wordsieve.rules.modes import Mode
from wordsieve.rules.tiles import Row, from_code
from wordsieve.words.lexicon import Lexicon

# A search of fewer words takes too little time to repay compiling the pruning.
_WORTH_PRUNING = 500
# In hard mode it pays only under a limit as tight as this.
_TIGHT = 5


class Unit(NamedTuple):
    """A question that can be answered with nothing but the job's board and objective."""

    rows: tuple[Row, ...]
    """The rows from the job's position to the one in question."""
    guesses: tuple[str, ...] = ()
    """The first guesses to compare there. With none, the best of all is wanted."""
    ceiling: int = IMPOSSIBLE
    """Costs from this one up are of no interest."""
    wanted: int = 1
    """Nor are the costs of any but this many of the best guesses."""
    width: int | None = None
    """Makes the search rough: it tries only so many guesses at each group."""
    nodes: int | None = None
    """The search gives up after so many."""
    only_bounds: bool = False
    """Whether the ceiling is too low to refute a guess that reaches it."""


class Finding(NamedTuple):
    """The cost of a tree, or with no tree a lower bound. Only an exact one is the least cost."""

    cost: int
    exact: bool
    tree: Node | None = None


class UnitResult(NamedTuple):
    """A unit's answer: a finding for each of its guesses or for the best, or none if it gave up."""

    findings: tuple[Finding, ...]
    nodes: int


class SearchRoot:
    """A position, ready to be searched."""

    def __init__(self, board: Game, objective: Objective) -> None:
        self.board, self.order = board, search_order(board)
        weights = objective.weights[self.order[: board.remaining]]
        self.tables = exact_tables(board, self.order, weights, within=objective.within)

    @cached_property
    def numbers(self) -> dict[str, int]:
        """The solver's number for each legal guess."""
        return {word: number for number, word in enumerate(self.board.words_at(self.order))}

    def tree(self, plan: Plan) -> Node:
        """A solver's plan, in words and tiles."""
        lexicon = self.board.lexicon
        after = {from_code(code, lexicon.length): self.tree(p) for code, p in plan.after.items()}
        return Node(lexicon.guesses[self.order[plan.guess]], after)


def needs_pruning(board: Game) -> bool:
    """Whether the solvers of a job on this board should prune."""
    pays = board.mode is Mode.NORMAL or (board.guesses_left or _TIGHT + 1) <= _TIGHT
    return pays and board.remaining >= _WORTH_PRUNING


def prepare_search(board: Game, megabytes: int) -> int:
    """Refuse a board that is too large, or else compile. Returns the bytes left for memos."""
    check_memory(board, megabytes)
    warm_up(board.lexicon.codes.dtype, pruned=needs_pruning(board))
    return megabytes * MEGABYTE - table_bytes(board)


class UnitRunner:
    """Runs the units of one job in any number of threads.

    The threads share the job's own position and its table of tiles. Each has its own solver.
    """

    def __init__(self, board: Game, objective: Objective, memo_bytes: int) -> None:
        self._board, self._objective, self._memo = board, objective, memo_bytes
        self._lock = threading.Lock()
        self._root: SearchRoot | None = None
        self._solvers: dict[int, tuple[Unit, Solver]] = {}
        self._stopped = False

    def __reduce__(self) -> tuple[Any, ...]:
        """Travel to a worker as words and rules alone."""
        board, lexicon = self._board, self._board.lexicon
        words = (lexicon.answers, lexicon.guesses, lexicon.weights, lexicon.counts)
        rules = (board.mode, board.max_guesses, board.rows)
        return _rebuild, (*words, *rules, self._objective, self._memo)

    def openers(self) -> dict[str, int]:
        """A lower bound for every first guess that may have a tree, the most promising first."""
        root = self._load(())
        guesses, floors = root.tables.openers(pruned=needs_pruning(self._board))
        return dict(zip(self._board.words_at(root.order[guesses]), floors, strict=True))

    def __call__(self, unit: Unit) -> UnitResult:
        """A unit's findings."""
        root = self._load(unit.rows)
        solver = self._solver(unit, root)
        nodes = solver.nodes
        try:
            findings = _findings(unit, root, solver)
        except Stopped:
            findings = ()
        return UnitResult(findings, solver.nodes - nodes)

    def cost(self, opener: str) -> int:
        """An opener's least cost, with no tree. Raises Stopped after `stop`."""
        root = self._load(())
        return self._solver(Unit(()), root).cost(root.numbers[opener])

    def stop(self) -> None:
        """End every running unit, and any that starts later."""
        self._stopped = True
        for _, solver in list(self._solvers.values()):
            solver.stop()

    def _solver(self, unit: Unit, root: SearchRoot) -> Solver:
        """This thread's last solver, if what it remembers holds for the unit, or else a new one."""
        thread = threading.get_ident()
        last, solver = self._solvers.get(thread, (unit, None))
        if not solver or last.rows != unit.rows or any(u.width or u.nodes for u in (last, unit)):
            pruned = needs_pruning(self._board)
            solver = Solver(
                root.tables, self._memo, width=unit.width, nodes=unit.nodes, pruned=pruned
            )
            self._solvers[thread] = unit, solver
        if self._stopped:  # read only now, so that either `stop` or this sees a new solver
            solver.stop()
        return solver

    def _load(self, rows: tuple[Row, ...]) -> SearchRoot:
        if rows:
            return SearchRoot(self._board.replay(rows), self._objective)
        with self._lock:
            self._root = self._root or SearchRoot(self._board, self._objective)
            return self._root


def _findings(unit: Unit, root: SearchRoot, solver: Solver) -> tuple[Finding, ...]:
    """The wanted guesses, found from the best down. The last cost then bounds all the others."""
    guesses = [root.numbers[word] for word in unit.guesses]
    found: dict[int, Finding] = {}
    for _ in range(min(unit.wanted, len(guesses) or 1)):
        cost = solver.cost([g for g in guesses if g not in found] or None, unit.ceiling)
        if cost >= unit.ceiling:
            break
        guess = solver.choice
        tree = root.tree(solver.plan(guess))
        found[guess] = Finding(cost, not solver.was_cut, tree)
    rest = Finding(cost, exact=False)
    return tuple(found.get(guess, rest) for guess in guesses or found) or (rest,)


def _rebuild(
    answers: tuple[str, ...],
    guesses: tuple[str, ...],
    weights: Any,
    counts: Any,
    mode: Mode,
    max_guesses: int,
    rows: tuple[Row, ...],
    objective: Objective,
    memo_bytes: int,
) -> UnitRunner:
    counts = dict(zip(guesses, counts, strict=True))
    lexicon = Lexicon("remote", answers, guesses, weights=weights, counts=counts)
    return UnitRunner(Game.in_mode(lexicon, mode, max_guesses).replay(rows), objective, memo_bytes)
