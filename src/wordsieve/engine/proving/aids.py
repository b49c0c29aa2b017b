"""What speeds up a large search in normal mode, gathered for it. No aid changes any cost.

A search that is given None for its aids is compiled without them, in less time.
"""

from typing import NamedTuple

import numpy as np

from wordsieve.engine.jit import helper
from wordsieve.engine.lanes import Array
from wordsieve.engine.proving.batch import Batch, new_batch
from wordsieve.engine.proving.costs import useless_gain
from wordsieve.engine.proving.families import Families, is_hopeless
from wordsieve.engine.proving.gains import Search
from wordsieve.engine.proving.traps import Traps, new_traps, set_trap, spring
from wordsieve.engine.stack import GroupRecord

# A trap is made only where a group is large, and this many of its guesses have failed singly.
_LEAST_TRAPPED, _PATIENCE = 64, 64


class Aids(NamedTuple):
    """One thread's aids."""

    batch: Batch
    traps: Traps
    families: Families
    held: Array
    """[family]: scratch."""


def new_aids(answers: Array, table: Array, most_gain: int, families: Families) -> Aids:
    """Aids for some answers and their table of tiles."""
    held = np.zeros(len(families.starts), dtype=np.uint32)
    return Aids(
        new_batch(len(table), most_gain), new_traps(answers, table.shape[1]), families, held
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
    """If its largest part alone refuted the last guess, drop the guesses that fail likewise.

    `failures` counts such guesses at this group, and its new value is returned.
    """
    stack = search.stack
    if group.depth != 3 or group.count < _LEAST_TRAPPED:
        return failures
    if stack.groups[level + 1, 0].bound < ceiling:
        return failures
    if failures == 0:
        members = stack.members[level, group.start : group.start + group.count]
        useless = useless_gain(search.goal, group, ceiling)
        spring(traps, search.queue, level, members, ceiling, useless)
    elif failures >= _PATIENCE:
        set_trap(search, traps, level, group, ceiling)
    return failures + 1
