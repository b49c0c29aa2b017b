"""Choosing the next guess to try at a group, and dropping those that need not be tried.

Guesses come by falling gain. In a large search, batches and traps refute many at a time on the
way. That pruning changes no cost. A search that is given None for it compiles in half the time.
"""

from typing import NamedTuple

import numpy as np

from wordsieve.engine.compile.jit import as_int, greater, helper, lesser, routine
from wordsieve.engine.dominance import Dominance, find_dominated, new_dominance
from wordsieve.engine.exact.batch_bounds import Batch, can_batch, count_ahead, new_batch
from wordsieve.engine.exact.batch_counter import SETS
from wordsieve.engine.exact.costs import IMPOSSIBLE, LOOSE, least_cost, useless_gain
from wordsieve.engine.exact.families import Families
from wordsieve.engine.exact.gains import CUTS, Search, fill_queue, is_stopped
from wordsieve.engine.exact.kin import Kin
from wordsieve.engine.exact.move_order import drop_all, take, top
from wordsieve.engine.exact.traps import Traps, new_traps, use_traps
from wordsieve.engine.simd import Array, round_up
from wordsieve.engine.stack import NORMAL, GroupRecord, pool_level

NO_GUESS = -1
# The guesses that are tried one by one after a new best. It affects only the time.
_RIVALS = 16
# Dominated guesses are looked for before a batch or after so many tries, in so many vectors.
_PATIENCE, _WORTH_SIFTING = 64, 16


class Pruning(NamedTuple):
    """What one thread keeps for pruning."""

    batch: Batch
    dominance: Dominance
    traps: Traps
    families: Families
    held: Array
    """[family]: scratch."""


def new_pruning(
    guesses: Array, answers: Array, most_gain: int, families: Families, kin: Kin
) -> Pruning:
    """Room for some words, which have no padding."""
    return Pruning(
        batch=new_batch(answers, most_gain, kin),
        dominance=new_dominance(guesses),
        traps=new_traps(answers, round_up(guesses.shape[1])),
        families=families,
        held=np.zeros(len(families.starts), dtype=np.uint32),
    )


@helper
def queue_guesses(
    search: Search, level: int, group: GroupRecord, ceiling: int, offered: bool
) -> None:
    """Queue a group's legal guesses, unless the queue holds some that were `offered`."""
    cursor, queue = search.queue.cursors[level], search.queue
    cursor.best_gain = (
        top(queue, level)[0] if offered else fill_queue(search, level, group, ceiling)
    )
    cursor.is_sifted, cursor.culprit, cursor.refuted = offered, -1, IMPOSSIBLE
    cursor.tried = cursor.counted = cursor.failures = cursor.credit = 0


@helper
def next_guess(
    search: Search, pruning: Pruning | None, level: int, group: GroupRecord, best: int
) -> int:
    """The most promising guess that is left, or NO_GUESS if none can cost less than `best`."""
    stack, queue, cursor = search.stack, search.queue, search.queue.cursors[level]
    if best <= group.bound or is_stopped(search.progress):
        return NO_GUESS
    if pruning is not None:
        if cursor.culprit >= 0:
            use_traps(search, pruning.traps, level, group, best)
        # Once there is a cost to beat, the subgroups of many guesses are counted ahead.
        is_due = cursor.tried and not cursor.counted and best <= LOOSE and search.width > SETS
        is_due = is_due and can_batch(search, level, group)
        if (is_due or cursor.tried == _PATIENCE) and not cursor.is_sifted:
            _drop_dominated(search, pruning.dominance, level, group, best)
        if is_due:
            count_ahead(search, pruning.batch, pruning.dominance, level, group, best)
    gain, vector = top(queue, level)
    if gain <= useless_gain(search.goal, group, best):
        return NO_GUESS
    if cursor.tried >= search.width and best <= LOOSE:
        search.progress[CUTS] += 1
        return NO_GUESS
    cursor.tried += 1
    cursor.counted -= cursor.counted > 0
    cursor.guess = stack.pool_guesses[pool_level(stack, level), take(queue, level, gain, vector)]
    cursor.culprit = -1
    return as_int(cursor.guess)


@routine
def _drop_dominated(
    search: Search, dominance: Dominance, level: int, group: GroupRecord, ceiling: int
) -> None:
    """Drop the dominated guesses, if the queue is long enough to repay finding them."""
    stack, queue = search.stack, search.queue
    useless, vectors = useless_gain(search.goal, group, ceiling), 0
    for high in queue.highs[level]:
        vectors += high > useless
    if stack.mode == NORMAL and vectors >= _WORTH_SIFTING:
        members = stack.members[level, group.start : group.start + group.count]
        find_dominated(dominance, stack.guesses, stack.answers, members)
        drop_all(queue, level, dominance.masks, useless)
    queue.cursors[level].is_sifted = True


@helper
def put_off_batches(search: Search, level: int) -> None:
    """After a new best, let a few more guesses try to lower the cost that batches must reach."""
    cursor = search.queue.cursors[level]
    cursor.counted = greater(cursor.counted, as_int(_RIVALS))


@helper
def refute(search: Search, level: int, bound: int, subgroups: Array) -> None:
    """Note a bound on the last guess's cost, and which subgroup or core, if any, has no tree."""
    cursor = search.queue.cursors[level]
    cursor.refuted = lesser(cursor.refuted, bound)
    for at in range(len(subgroups) if bound >= IMPOSSIBLE else 0):
        if subgroups[at].bound >= IMPOSSIBLE:
            cursor.culprit = at
            break


@helper
def least_bound(search: Search, level: int, group: GroupRecord) -> int:
    """The least bound among the guesses that were refuted, and those that were never tried."""
    refuted, gain = search.queue.cursors[level].refuted, top(search.queue, level)[0]
    return lesser(refuted, least_cost(search.goal, group, gain)) if gain else as_int(refuted)
