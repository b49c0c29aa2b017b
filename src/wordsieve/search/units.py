"""The units that an exact search is cut into. Threads and Dask workers run the same ones."""

import threading
from dataclasses import dataclass
from typing import Any, NamedTuple

from wordsieve.engine.solver import Plan, Solver, Stopped, Tables
from wordsieve.game.board import Board
from wordsieve.rules.modes import Mode
from wordsieve.rules.tiles import Row, from_code
from wordsieve.search import positions
from wordsieve.trees.tree import Node
from wordsieve.words.lexicon import Indices, Lexicon

# Where no tree is found this soon, the time is better spent on the proof.
_HASTY_NODES = 300_000


class Unit(NamedTuple):
    """A question that can be answered with nothing but the job's board."""

    rows: tuple[Row, ...]
    """The rows from the job's position to the one in question."""
    guesses: tuple[str | None, ...]
    """The first guesses to try there, one by one. None stands for any guess."""
    ceiling: int
    """Totals from this one up are of no interest."""
    hasty: bool = False
    """Find any tree within the guess limit, and prove nothing of its total."""


class Finding(NamedTuple):
    """The least total, with its tree, or else a lower bound that reaches the ceiling."""

    total: int
    exact: bool
    tree: Node | None = None


class Findings(NamedTuple):
    """A unit's answer."""

    each: tuple[Finding, ...]
    nodes: int


@dataclass
class _Loaded:
    """A position, ready to be searched."""

    board: Board
    order: Indices
    tables: Tables

    def number_of(self, word: str) -> int:
        """The position's number for a legal guess."""
        return int((self.order == self.board.lexicon.index(word)).argmax())


class UnitRunner:
    """Runs the units of one job in any number of threads.

    The threads share the job's own position and its table of tiles. Each has its own solver.
    """

    def __init__(self, board: Board, memo_bytes: int) -> None:
        self._board, self._memo = board, memo_bytes
        self._lock = threading.Lock()
        self._root: _Loaded | None = None
        self._solvers: dict[int, tuple[object, Solver]] = {}
        self._stopped = False

    def __reduce__(self) -> tuple[Any, ...]:
        """Travel to a worker as words and rules alone."""
        board, lexicon = self._board, self._board.lexicon
        words = (lexicon.answers, lexicon.guesses, lexicon.weights, lexicon.counts)
        return _rebuilt, (*words, board.mode, board.max_guesses, board.rows, self._memo)

    def openers(self) -> list[tuple[str, int]]:
        """Every legal first guess with a lower bound on its total, the most promising first."""
        root = self._load(())
        words = self._board.lexicon.guesses
        return [(words[root.order[at]], root.tables.floor(at)) for at in root.tables.order]

    def __call__(self, unit: Unit) -> Findings | None:
        """A unit's findings, or None if the runner was stopped or a hasty unit gave up."""
        loaded, thread = self._load(unit.rows), threading.get_ident()
        purpose = (unit.rows, unit.hasty)
        if unit.hasty or self._solvers.get(thread, (None,))[0] != purpose:
            nodes = _HASTY_NODES if unit.hasty else None
            fresh = Solver(loaded.tables, self._memo, hasty=unit.hasty, nodes=nodes)
            self._solvers[thread] = purpose, fresh
        solver = self._solvers[thread][1]
        if self._stopped:
            return None
        nodes, found = solver.nodes, []
        try:
            for word in unit.guesses:
                guess = None if word is None else loaded.number_of(word)
                total = solver.cost(guess, unit.ceiling)
                tree = _node(solver.plan(guess), loaded) if total < unit.ceiling else None
                found.append(Finding(total, tree is not None, tree))
        except Stopped:
            return None
        return Findings(tuple(found), solver.nodes - nodes)

    def stop(self) -> None:
        """End every running unit, and any that starts later."""
        self._stopped = True
        for _, solver in list(self._solvers.values()):
            solver.stop()

    def _load(self, rows: tuple[Row, ...]) -> _Loaded:
        if rows:
            return _loaded(self._board, rows)
        with self._lock:
            self._root = self._root or _loaded(self._board, ())
            return self._root


def _loaded(board: Board, rows: tuple[Row, ...]) -> _Loaded:
    board = board.replayed(rows)
    order = positions.search_order(board)
    return _Loaded(board, order, positions.exact_tables(board, order))


def _node(plan: Plan, loaded: _Loaded) -> Node:
    lexicon = loaded.board.lexicon
    following = {from_code(c, lexicon.length): _node(p, loaded) for c, p in plan.after.items()}
    return Node(lexicon.guesses[loaded.order[plan.guess]], following)


def _rebuilt(
    answers: tuple[str, ...],
    guesses: tuple[str, ...],
    weights: Any,
    counts: Any,
    mode: Mode,
    max_guesses: int,
    rows: tuple[Row, ...],
    memo_bytes: int,
) -> UnitRunner:
    counts = dict(zip(guesses, counts, strict=True))
    lexicon = Lexicon("remote", answers, guesses, weights=weights, counts=counts)
    return UnitRunner(Board(lexicon, mode, max_guesses).replayed(rows), memo_bytes)
