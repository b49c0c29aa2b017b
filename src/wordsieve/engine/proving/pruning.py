"""What speeds up a large search, gathered for it. No aid changes any cost.

A search that is given None for its aids is compiled without them, in less time.
"""

from typing import NamedTuple

import numpy as np

from wordsieve.engine.jit import helper
from wordsieve.engine.proving.batch import Batch, new_batch
from wordsieve.engine.proving.costs import IMPOSSIBLE, useless_gain
from wordsieve.engine.proving.dominance import Outdone, new_outdone
from wordsieve.engine.proving.families import Families, is_hopeless
from wordsieve.engine.proving.gains import Search
from wordsieve.engine.proving.traps import Traps, new_traps, set_trap, spring
from wordsieve.engine.simd import Array, padded
from wordsieve.engine.stack import NORMAL, GroupRecord

# A trap is made only where a group is large, and this many of its guesses have failed singly.
_LEAST_TRAPPED, _PATIENCE = 64, 64


class Aids(NamedTuple):
    """One thread's aids."""

    batch: Batch
    outdone: Outdone
    traps: Traps
    families: Families
    held: Array
    """[family]: scratch."""


def new_aids(guesses: Array, answers: Array, most_gain: int, families: Families) -> Aids:
    """Aids for some words, which have no padding."""
    return Aids(
        batch=new_batch(answers.shape[1], most_gain),
        outdone=new_outdone(guesses),
        traps=new_traps(answers, padded(guesses.shape[1])),
        families=families,
        held=np.zeros(len(families.starts), dtype=np.uint32),
    )


@helper
def has_hopeless_part(families: Families, held: Array, parts: Array, members: Array) -> bool:
    """Whether a family shows that one of a guess's parts has no tree."""
    for at in range(len(parts)):
        part = parts[at]
        if is_hopeless(families, held, members[part.start : part.start + part.count], part.depth):
            return True
    return False


@helper
def use_traps(
    search: Search, traps: Traps, level: int, group: GroupRecord, ceiling: int, failures: int
) -> int:
    """If the last guess's largest part has no tree, drop the guesses that fail likewise.

    `failures` counts such guesses at this group, and its new value is returned.
    """
    stack, useless = search.stack, useless_gain(search.goal, group, ceiling)
    if stack.mode != NORMAL or group.depth != 3 or group.count < _LEAST_TRAPPED:
        return failures
    if stack.groups[level + 1, 0].bound < IMPOSSIBLE:
        return failures
    if failures == 0:
        members = stack.members[level, group.start : group.start + group.count]
        spring(traps, search.queue, level, members, useless)
    elif failures >= _PATIENCE:
        set_trap(search, traps, level, useless)
    return failures + 1
