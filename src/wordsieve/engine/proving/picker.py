"""Choosing the next guess to try at a group, and dropping those that need not be tried.

Guesses come by falling gain. In a large search, batches and traps refute many at a time on the
way. That pruning changes no cost. A search that is given None for it compiles in half the time.
"""

from typing import NamedTuple

import numpy as np

from wordsieve.engine.jit import as_int, helper
from wordsieve.engine.proving.batch_bounds import SETS, Batch, can_batch, count_ahead, new_batch
from wordsieve.engine.proving.costs import IMPOSSIBLE, LOOSE, least_cost, lesser, useless_gain
from wordsieve.engine.proving.dominance import Dominance, new_dominance
from wordsieve.engine.proving.families import Families
from wordsieve.engine.proving.gains import CUTS, Search, fill_queue, is_stopped
from wordsieve.engine.proving.move_order import take, top
from wordsieve.engine.proving.traps import Traps, new_traps, use_traps
from wordsieve.engine.simd import Array, padded
from wordsieve.engine.stack import GroupRecord, pool_level

NO_GUESS = -1


class Pruning(NamedTuple):
    """What one thread keeps for pruning."""

    batch: Batch
    dominance: Dominance
    traps: Traps
    families: Families
    held: Array
    """[family]: scratch."""


def new_pruning(guesses: Array, answers: Array, most_gain: int, families: Families) -> Pruning:
    """Room for some words, which have no padding."""
    return Pruning(
        batch=new_batch(answers, most_gain),
        dominance=new_dominance(guesses),
        traps=new_traps(answers, padded(guesses.shape[1])),
        families=families,
        held=np.zeros(len(families.starts), dtype=np.uint32),
    )


@helper
def start_picking(
    search: Search, level: int, group: GroupRecord, ceiling: int, offered: bool
) -> None:
    """Queue a group's legal guesses, unless the queue holds some that were `offered`."""
    picker, queue = search.queue.pickers[level], search.queue
    picker.best_gain = (
        top(queue, level)[0] if offered else fill_queue(search, level, group, ceiling)
    )
    picker.is_sifted, picker.culprit, picker.refuted = offered, -1, IMPOSSIBLE
    picker.tried = picker.counted = picker.failures = picker.credit = 0


@helper
def next_guess(
    search: Search, pruning: Pruning | None, level: int, group: GroupRecord, best: int
) -> int:
    """The most promising guess that is left, or NO_GUESS if none can cost less than `best`."""
    stack, queue, picker = search.stack, search.queue, search.queue.pickers[level]
    if best <= group.bound or is_stopped(search.progress):
        return NO_GUESS
    if pruning is not None:
        if picker.culprit >= 0:
            use_traps(search, pruning.traps, level, group, best)
        # Once there is a cost to beat, the subgroups of many guesses are counted ahead.
        is_due = picker.tried and not picker.counted and best <= LOOSE and search.width > SETS
        if is_due and can_batch(search, level, group):
            count_ahead(search, pruning.batch, pruning.dominance, level, group, best)
    gain, vector = top(queue, level)
    if gain <= useless_gain(search.goal, group, best):
        return NO_GUESS
    if picker.tried >= search.width and best <= LOOSE:
        search.progress[CUTS] += 1
        return NO_GUESS
    picker.tried += 1
    picker.counted -= picker.counted > 0
    picker.guess = stack.pool_guesses[pool_level(stack, level), take(queue, level, gain, vector)]
    picker.culprit = -1
    return as_int(picker.guess)


@helper
def refute(search: Search, level: int, bound: int, subgroups: Array) -> None:
    """Note a bound on the last guess's cost, and which subgroup or core, if any, has no tree."""
    picker = search.queue.pickers[level]
    picker.refuted = lesser(picker.refuted, bound)
    for at in range(len(subgroups) if bound >= IMPOSSIBLE else 0):
        if subgroups[at].bound >= IMPOSSIBLE:
            picker.culprit = at
            break


@helper
def least_bound(search: Search, level: int, group: GroupRecord) -> int:
    """The least bound among the guesses that were refuted, and those that were never tried."""
    refuted, gain = search.queue.pickers[level].refuted, top(search.queue, level)[0]
    return lesser(refuted, least_cost(search.goal, group, gain)) if gain else as_int(refuted)
