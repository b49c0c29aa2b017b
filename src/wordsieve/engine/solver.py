"""The exact search as Python sees it: a position's tables, and a solver for each thread."""

from functools import cache
from typing import NamedTuple

import numpy as np

from wordsieve.engine import exact
from wordsieve.engine.exact import CHOICE, IMPOSSIBLE, NODE_LIMIT, NODES, STOPPED
from wordsieve.engine.feedback import WIN, renumber, tile_table, tiles_against
from wordsieve.engine.lanes import Array, aligned, padded
from wordsieve.engine.memo import ENTRY, new_memo
from wordsieve.engine.stack import ANY_GUESS, MAX_LEVELS, NORMAL, new_stack

_NO_NODE_LIMIT = 1 << 62
# A fraction of a second at worst. Python can answer Ctrl-C only between calls.
_COMPARISONS_PER_CALL = 10**10
# Fewer answers than this seldom make groups large enough to repay it.
_WORTH_RENUMBERING = 600


class Stopped(Exception):
    """The search was told to stop, or used up its nodes, before it had a result."""


class Plan(NamedTuple):
    """A decision tree: a guess, and the plan for each code that it may get, except a win."""

    guess: int
    after: dict[int, "Plan"]


def table_bytes(guesses: int, answers: int, itemsize: int, mode: int) -> int:
    """The size of the table that a position shares between its solvers."""
    return padded(guesses) * answers * itemsize if mode == NORMAL else 0


class Tables:
    """What the solvers of one position share, and never change.

    `guesses` holds the legal guesses, the answers first, and `limit` the guesses left (None for
    no limit). Guesses are numbered as they are given.
    """

    def __init__(self, guesses: Array, answers: int, mode: int, limit: int | None) -> None:
        self.answers = guesses[:, :answers]
        self.mode = mode
        self.limit = min(MAX_LEVELS if limit is None else limit, MAX_LEVELS)
        gains = aligned((padded(guesses.shape[1]),), guesses.dtype)
        stack = new_stack(guesses, self.answers, NORMAL, levels=1)
        step = padded(1 + _COMPARISONS_PER_CALL // answers**2)
        for first in range(0, len(gains), step):
            exact.count_all(stack, gains, first, min(first + step, len(gains)))
        self.gains = gains[: guesses.shape[1]]
        self.order = np.argsort(~self.gains, kind="stable")
        """The guesses from the most promising down. The kernels number them in this order."""
        self.guesses = guesses.take(self.order, axis=1)
        self.table = tile_table(self.guesses, self.answers[:, : answers * (mode == NORMAL)])
        self.renumbered = len(self.table) >= _WORTH_RENUMBERING
        if self.renumbered:
            renumber(self.table, np.empty(3 ** len(guesses), dtype=guesses.dtype))

    def floor(self, guess: int) -> int:
        """A lower bound on the cost of opening with a guess."""
        return 3 * int(self.answers.shape[1]) - int(self.gains[guess])


class Solver:
    """One thread's search of a position. It gets faster as it goes, by remembering bounds."""

    def __init__(
        self, tables: Tables, memory: int, *, hasty: bool = False, nodes: int | None = None
    ) -> None:
        self._tables = tables
        self._count = count = tables.answers.shape[1]
        levels = min(tables.limit, count) + 2
        stack = new_stack(tables.guesses, tables.answers, tables.mode, levels)
        self._search = exact.Search(
            stack=stack,
            # A search of n answers meets in the order of n * n groups.
            memo=new_memo(stack, min(memory // ENTRY.itemsize, 4 * count * count)),
            table=tables.table,
            renumbered=tables.renumbered,
            caps=tables.gains[tables.order],
            gains=aligned((levels, stack.guesses.shape[1]), stack.guesses.dtype),
            limit=tables.limit,
            hasty=hasty,
            progress=np.array([0, _NO_NODE_LIMIT if nodes is None else nodes, 0], dtype=np.intp),
        )

    @property
    def nodes(self) -> int:
        """How many guesses have been considered."""
        return int(self._search.progress[NODES])

    @property
    def choice(self) -> int:
        """The first guess of the last cost that was found."""
        return int(self._tables.order[self._search.progress[CHOICE]])

    def stop(self) -> None:
        """Make this and every later search raise Stopped. Any thread may call it."""
        self._search.progress[NODE_LIMIT] = -1

    def cost(self, guess: int | None = None, ceiling: int = IMPOSSIBLE) -> int:
        """The least total, with a given first guess or any, if that is below the ceiling.

        Otherwise the result is a lower bound, and at least the ceiling.
        """
        return self._solve(0, np.arange(self._count), self._slot(guess), ceiling)

    def plan(self, guess: int | None = None) -> Plan:
        """A tree that reaches the cost, which must not be impossible."""
        return self._plan(0, np.arange(self._count), self._slot(guess))

    def _slot(self, guess: int | None) -> int:
        return int(ANY_GUESS if guess is None else (self._tables.order == guess).argmax())

    def _solve(
        self, level: int, members: Array, only: int, ceiling: int, row: tuple[int, int] = (0, 0)
    ) -> int:
        self._search.stack.members[level, : len(members)] = members
        exact.enter(self._search, level, len(members), *row)
        cost = exact.solve(self._search, level, 0, ceiling, only)
        if cost == STOPPED:
            raise Stopped
        return cost

    def _plan(self, level: int, members: Array, slot: int, row: tuple[int, int] = (0, 0)) -> Plan:
        if slot == ANY_GUESS:
            self._solve(level, members, slot, IMPOSSIBLE, row)
            slot = int(self._search.progress[CHOICE])
        guess = int(self._tables.order[slot])
        codes = tiles_against(self._tables.guesses[:, slot], self._tables.answers[:, members])
        groups: dict[int, list[int]] = {}
        for code, member in zip(codes.tolist(), members.tolist(), strict=True):
            groups.setdefault(code, []).append(member)
        groups.pop(WIN, None)
        after = {
            code: Plan(group[0], {})
            if len(group) == 1
            else self._plan(level + 1, np.array(group), int(ANY_GUESS), (slot, code))
            for code, group in groups.items()
        }
        return Plan(guess, after)


@cache
def warm_up(kind: np.dtype[np.generic]) -> None:
    """Load or compile the kernels for one type of word now, where Ctrl-C can interrupt it."""
    tables = Tables(np.zeros((3, 1), dtype=kind), answers=1, mode=NORMAL, limit=None)
    Solver(tables, memory=0).plan()
