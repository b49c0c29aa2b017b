"""What the exact search minimises, and what a group or a guess must cost at the least.

Each answer has a whole weight, and the answers are numbered from the heaviest down. A group's
cost is its weighted total of guesses, with every answer found within the limit. If `within`, it
is instead the weight that is not found within the limit.

A guess's gain is the weight of the heaviest word of each of its groups, summed. Towards a total,
the word that it wins counts twice. On equal weights that is its number of groups, plus one if it
can win.
"""

from typing import NamedTuple

import numpy as np

from wordsieve.engine.compile.jit import as_int, greater, helper
from wordsieve.engine.simd import Array
from wordsieve.engine.stack import GroupRecord

IMPOSSIBLE = 1 << 50
"""The cost of a group that cannot be solved within the limit."""
LOOSE = IMPOSSIBLE // 2
"""A ceiling above this only asks whether a tree fits the limit."""


class Goal(NamedTuple):
    """The question that a search answers."""

    weights: Array
    """[answer]"""
    weighted: bool
    """Whether any weight is not 1."""
    within: bool
    limit: int
    """The guesses allowed from level 0."""


@helper
def weigh(goal: Goal, members: Array, level: int, group: GroupRecord) -> None:
    """Give a new group its depth, its weight, and a first bound. `members` is the stack's.

    The next guess finds at most one word, so no tree beats finding the heaviest with it and all
    others just after. A group of one or two, or with a single guess left, costs exactly that.
    """
    depth, weight, heaviest = goal.limit - level, group.count, 1
    if goal.weighted:
        weight, heaviest = 0, goal.weights[members[level, np.uintp(group.start)]]
        for slot in range(group.start, group.start + group.count):
            weight += goal.weights[members[level, np.uintp(slot)]]
    unfound = weight if depth < 1 else weight - heaviest if depth == 1 else 0
    group.depth, group.weight, group.heaviest, group.risen = depth, weight, heaviest, 0
    group.bound = unfound if goal.within else IMPOSSIBLE if unfound else 2 * weight - heaviest


@helper
def least_cost(goal: Goal, group: GroupRecord, gain: int) -> int:
    """What a guess with some gain must cost: its turn, and the first bound of each subgroup."""
    unfound = group.weight - gain if group.depth == 2 and gain < group.weight else 0
    return as_int(unfound if goal.within else IMPOSSIBLE if unfound else 3 * group.weight - gain)


@helper
def useless_gain(goal: Goal, group: GroupRecord, ceiling: int) -> int:
    """The greatest gain whose `least_cost` reaches the ceiling, or 0 if there is none."""
    useless = 0 if goal.within else 3 * group.weight - ceiling
    if group.depth == 2:
        useless = greater(useless, group.weight - (ceiling if goal.within else 1))
    return greater(useless, as_int(0))
