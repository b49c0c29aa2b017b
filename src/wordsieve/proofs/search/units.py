"""The units that an exact search is cut into. Threads and Dask workers run the same ones."""

import threading
from typing import Any, NamedTuple

from wordsieve.engine.exact.costs import IMPOSSIBLE
from wordsieve.engine.exact.solver import Solver, Stopped
from wordsieve.engine.stack import NORMAL
from wordsieve.game.wordle import Game
from wordsieve.proofs.search.objectives import Objective
from wordsieve.proofs.search.positions import SearchRoot, needs_pruning
from wordsieve.proofs.tree import Node
from wordsieve.rules.tiles import Row
from wordsieve.words.lexicon import Lexicon

# Enough guesses that a greedy tree never has to go back.
_SCOUT_LIMIT = 20
# A proof is long where even the best opener's groups are this large on average.
_LONG_GROUP = 50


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
    is_scout: bool = False
    """Whether to find only each guess's greedy total, with no limit on guesses and no tree."""


class Finding(NamedTuple):
    """The cost of a tree, or with no tree a lower bound. Only an exact one is the least cost."""

    cost: int
    exact: bool
    tree: Node | None = None


class UnitResult(NamedTuple):
    """A unit's answer: a finding for each of its guesses or for the best, or none if it gave up."""

    findings: tuple[Finding, ...]
    nodes: int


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
        """Travel to a worker without the tables that the board and its words have built."""
        board, words = self._board, self._board.lexicon
        counts = dict(zip(words.guesses, words.counts.tolist(), strict=True))
        bare = Lexicon("remote", words.answers, words.guesses, weights=words.weights, counts=counts)
        start = Game.in_mode(bare, board.mode, board.max_guesses)
        return _rebuild, (start, board.rows, self._objective, self._memo)

    def openers(self) -> dict[str, int]:
        """A lower bound for every first guess that may have a tree, the most promising first."""
        root = self._load(())
        guesses, floors = root.tables.openers(pruned=needs_pruning(self._board))
        return dict(zip(self._board.words_at(root.order[guesses]), floors, strict=True))

    def batches(self) -> bool:
        """Whether the search counts the groups of many openers together."""
        tables = self._load(()).tables
        return tables.mode == NORMAL and not tables.weighted

    def is_long(self) -> bool:
        """Whether a proof over all openers takes hours, and greedy totals come cheaply."""
        tables = self._load(()).tables
        is_large = self._board.remaining > _LONG_GROUP * int(tables.gains.max())
        return is_large and self.batches() and not tables.within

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
            solver = Solver(
                root.tables,
                self._memo,
                width=unit.width,
                nodes=unit.nodes,
                limit=_SCOUT_LIMIT if unit.is_scout else None,
                pruned=needs_pruning(self._board),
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
    if unit.is_scout:
        return tuple(Finding(solver.cost(guess), exact=False) for guess in guesses)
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


def _rebuild(start: Game, rows: tuple[Row, ...], objective: Objective, memo: int) -> UnitRunner:
    return UnitRunner(start.replay(rows), objective, memo)
