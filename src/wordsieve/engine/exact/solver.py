"""The exact search as Python sees it: a position's tables, and a solver for each thread."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from wordsieve.engine.counting import SPARE_ROWS
from wordsieve.engine.exact.costs import IMPOSSIBLE, Goal
from wordsieve.engine.exact.families import (
    SPARE_SLOTS,
    Families,
    fill_needs,
    find_families,
    leave_too_many,
)
from wordsieve.engine.exact.gains import CHOICE, CUTS, MOST_WEIGHED, NODE_LIMIT, NODES, Search
from wordsieve.engine.exact.kin import new_kin
from wordsieve.engine.exact.memo import ENTRY, new_memo
from wordsieve.engine.exact.move_order import new_queue
from wordsieve.engine.exact.next_guess import new_pruning
from wordsieve.engine.exact.search import STOPPED, count_all, enter, solve
from wordsieve.engine.feedback import WIN, tiles_against
from wordsieve.engine.simd import WIDTH, Array, allocate, round_up
from wordsieve.engine.stack import MAX_LEVELS, NORMAL, new_stack
from wordsieve.engine.tile_tables import TileLookup, table_by_letters, whole_table

TOTAL_WEIGHT = 1 << 30
"""The most that the answers' weights may sum to."""

_UNLIMITED = 1 << 62
# Above this many bytes, two-byte tiles are kept letter by letter.
_LARGE_TABLE = 300_000_000
# A fraction of a second at worst. Python can answer Ctrl-C only between calls.
_COMPARISONS_PER_CALL = 10**10


class Stopped(Exception):
    """The search was told to stop, or used up its nodes, before it had a result."""


class Plan(NamedTuple):
    """A decision tree: a guess, and the plan for each code that it may get, except a win."""

    guess: int
    after: dict[int, "Plan"]


def table_bytes(guesses: int, answers: int, itemsize: int, mode: int) -> int:
    """The memory to set aside for the table that a position shares between its solvers.

    It is never under a byte a pair, which keeps out searches that could not finish.
    """
    pairs = round_up(guesses) * answers if mode == NORMAL else 0
    return pairs if pairs * itemsize > _LARGE_TABLE else pairs * itemsize


class Tables:
    """What the solvers of one position share, and never change.

    `guesses` holds the legal guesses, the answers first, and `limit` the guesses left (None for
    no limit). Guesses are numbered as they are given. `weights` are whole numbers, from the
    heaviest down. With `within`, a cost is the weight that is not found within the limit.
    """

    def __init__(
        self,
        guesses: Array,
        answers: int,
        mode: int,
        limit: int | None,
        weights: Array | None = None,
        *,
        within: bool = False,
    ) -> None:
        self.answers = guesses[:, :answers]
        self.mode, self.within = mode, within
        self.limit = min(MAX_LEVELS if limit is None else limit, MAX_LEVELS)
        self.weights = np.array(np.ones(answers) if weights is None else weights, dtype=np.uint32)
        self.weighted = bool(self.weights[0] > 1)
        gains = allocate((round_up(guesses.shape[1]),), guesses.dtype)
        stack = new_stack(guesses, self.answers, NORMAL, levels=1)
        step = round_up(1 + _COMPARISONS_PER_CALL // answers**2)
        for first in range(0, len(gains), step):
            count_all(stack, gains, first, min(first + step, len(gains)))
        self.gains = gains[: guesses.shape[1]]
        self.order = np.argsort(~self.gains, kind="stable")
        """The guesses from the most promising down. The kernels number them in this order."""
        self.slots = np.empty_like(self.order)
        """The kernels' number for each guess."""
        self.slots[self.order] = np.arange(len(self.order))
        self.guesses = guesses.take(self.order, axis=1)
        if mode != NORMAL:
            self.table = whole_table(self.guesses, self.answers[:, :0])
        elif guesses.itemsize > 1 and guesses.itemsize * len(gains) * answers > _LARGE_TABLE:
            self.table = self.table_by_letters
        else:
            self.table = whole_table(self.guesses, self.answers)

    @cached_property
    def table_by_letters(self) -> TileLookup:
        """The tiles in little memory."""
        return table_by_letters(self.guesses, self.answers)

    @cached_property
    def families(self) -> Families:
        """The answers' families."""
        return find_families(self.answers, self.guesses)

    def openers(self, *, pruned: bool = False) -> tuple[Array, list[int]]:
        """The guesses that tell anything, the most promising first, and a bound on each's cost.

        If `pruned`, those are left out that the families show to have no tree.
        """
        is_useful = self.gains[self.order] > 1
        if pruned and not self.within:
            is_useful &= ~leave_too_many(self.families, self.answers, self.guesses, self.limit - 1)
        guesses = self.order[is_useful]
        gains, weights = self.gains[guesses].astype(np.int64), self.weights.astype(np.int64)
        heaviest = np.concatenate([[0], np.cumsum(weights), [weights.sum()]])
        # A guess with g groups finds at most the g heaviest words by the second turn. A win counts
        # as one more group, and is at most the heaviest word again.
        if self.within:
            floors = (heaviest[-1] - heaviest[gains]) * (self.limit <= 2)
        else:
            floors = 3 * heaviest[-1] - heaviest[gains - 1] - weights[0]
        return guesses, floors.tolist()


class Solver:
    """One thread's search of a position. It gets faster as it goes, by remembering bounds.

    With a `width` it tries only so many guesses at each group, and its costs prove nothing.
    `limit` may allow fewer guesses than the tables do. `pruned` makes a large search several times
    faster, and takes longer to compile.
    """

    def __init__(
        self,
        tables: Tables,
        memory: int,
        *,
        width: int | None = None,
        nodes: int | None = None,
        limit: int | None = None,
        pruned: bool = False,
    ) -> None:
        self._tables = tables
        self._count = count = tables.answers.shape[1]
        limit = limit or tables.limit
        levels = min(limit, count) + 2
        stack = new_stack(tables.guesses, tables.answers, tables.mode, levels, SPARE_SLOTS * pruned)
        kin = None
        if pruned:
            is_plain = tables.mode == NORMAL and not tables.weighted
            kin = new_kin(tables.answers, memory // 2 if is_plain else 0)
            memory -= kin.entries.nbytes
        self._search = Search(
            goal=Goal(tables.weights, tables.weighted, tables.within, limit),
            stack=stack,
            # A search of n answers meets in the order of n * n groups.
            memo=new_memo(stack, min(max(memory, 0) // ENTRY.itemsize, 4 * count * count)),
            kin=kin,
            queue=new_queue(levels, stack.guesses.shape[1]),
            table=tables.table_by_letters if pruned and tables.mode != NORMAL else tables.table,
            caps=tables.gains[tables.order],
            scanned=np.zeros(MOST_WEIGHED + SPARE_ROWS, dtype=np.uint32),
            width=width or _UNLIMITED,
            progress=np.array([0, _UNLIMITED if nodes is None else nodes, 0, 0], dtype=np.int64),
        )
        self._pruning = None
        if kin is not None:
            most_gain = int(tables.gains.max())
            self._pruning = new_pruning(
                tables.guesses, tables.answers, most_gain, tables.families, kin
            )

    @property
    def nodes(self) -> int:
        """How many guesses have been considered."""
        return int(self._search.progress[NODES])

    @property
    def was_cut(self) -> bool:
        """Whether the width has ever kept a guess from being tried."""
        return bool(self._search.progress[CUTS])

    @property
    def choice(self) -> int:
        """The first guess of the last cost that was found."""
        return int(self._tables.order[self._search.progress[CHOICE]])

    def stop(self) -> None:
        """Make this and every later search raise Stopped. Any thread may call it."""
        self._search.progress[NODE_LIMIT] = -1

    def restart(self, nodes: int) -> None:
        """Empty the memo and allow so many nodes.

        A solver that does not prune then searches as a new one would. One that does keeps its kin.
        """
        self._search.memo.entries.view(np.uint8).fill(0)
        self._search.progress[NODES], self._search.progress[NODE_LIMIT] = 0, nodes

    def cost(
        self,
        guess: int | Sequence[int] | None = None,
        ceiling: int = IMPOSSIBLE,
        group: Array | None = None,
    ) -> int:
        """The least cost with a given first guess, one of several, or any, if below the ceiling.

        Otherwise the result is a lower bound, and at least the ceiling. A `group` has some of the
        answers, in order, to search in place of all.
        """
        if guess is not None:
            self._offer(self._tables.slots[np.array(guess)])
        members = np.arange(self._count) if group is None else group
        return self._solve(0, members, ceiling, offered=guess is not None)

    def cost_after(self, path: Sequence[tuple[int, int, Array]], ceiling: int) -> int:
        """As `cost`, after some steps: each a guess's slot, its code, and the answers left."""
        # Each level's legal guesses come from those of the level before.
        if self._tables.mode != NORMAL:
            for level, (slot, code, _) in enumerate(path[:-1], 1):
                enter(self._search, level, 1, slot, code)
        slot, code, group = path[-1]
        return self._solve(len(path), group, ceiling, (slot, code))

    def plan(self, guess: int | None = None) -> Plan:
        """A tree that reaches the cost, which must not be impossible."""
        return self._plan(0, np.arange(self._count), guess)

    def _offer(self, slots: Array) -> None:
        """Queue only some guesses at level 0, each with a gain that no guess exceeds."""
        tables, (gains, highs, _) = self._tables, self._search.queue
        weight = int(tables.weights.sum(dtype=np.int64))
        gains[0] = 0
        gains[0, slots] = 2 * weight if tables.weighted else tables.gains.max()
        highs[0, : gains.shape[1] // WIDTH] = gains[0].reshape(-1, WIDTH).max(axis=1)

    def _solve(
        self,
        level: int,
        members: Array,
        ceiling: int,
        row: tuple[int, int] = (0, 0),
        *,
        offered: bool = False,
    ) -> int:
        self._search.stack.members[level, : len(members)] = members
        enter(self._search, level, len(members), *row)
        cost = solve(self._search, self._pruning, level, 0, ceiling, offered)
        if cost == STOPPED:
            raise Stopped
        return cost

    def _plan(
        self, level: int, members: Array, guess: int | None, row: tuple[int, int] = (0, 0)
    ) -> Plan:
        if guess is None and level + 1 >= self._search.goal.limit:
            guess = int(members[0])  # at most one more word is found in time: the heaviest
        elif guess is None:
            self._solve(level, members, IMPOSSIBLE, row)
            guess = self.choice
        slot = int(self._tables.slots[guess])
        codes = tiles_against(self._tables.guesses[:, slot], self._tables.answers[:, members])
        groups: dict[int, list[int]] = {}
        for code, member in zip(codes.tolist(), members.tolist(), strict=True):
            groups.setdefault(code, []).append(member)
        groups.pop(WIN, None)
        after = {
            code: Plan(group[0], {})
            if len(group) == 1
            else self._plan(level + 1, np.array(group), None, (slot, code))
            for code, group in groups.items()
        }
        return Plan(guess, after)


@cache
def warm_up(kind: np.dtype[np.generic], *, pruned: bool = False) -> None:
    """Load or compile the kernels for one type of word now, where Ctrl-C can interrupt it."""
    tables = Tables(np.zeros((3, 1), dtype=kind), answers=1, mode=NORMAL, limit=None)
    Solver(tables, memory=0, pruned=pruned).plan()
    if pruned:
        fill_needs(np.zeros(0, dtype=np.int64), *np.zeros((2, 1), dtype=np.uint8))
