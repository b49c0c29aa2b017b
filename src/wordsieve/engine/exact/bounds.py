"""Splitting a group by a guess, and bounding the subgroups by all that needs no count."""

import numpy as np

from wordsieve.engine.compile.jit import as_int, greater, helper, lesser, routine
from wordsieve.engine.counting import gains_of
from wordsieve.engine.exact.costs import IMPOSSIBLE, Goal, least_cost, weigh
from wordsieve.engine.exact.gains import NODES, Search, weighed_gains
from wordsieve.engine.exact.kin import Kin, kin_gain, prefetch_kin, traits_of
from wordsieve.engine.exact.memo import (
    BOUNDED,
    EXACT,
    UNSEEN,
    recall,
    remember,
    set_key,
    set_pool_key,
)
from wordsieve.engine.simd import WIDTH, Array, bitmask, largest, where, widen
from wordsieve.engine.stack import (
    GroupRecord,
    Stack,
    deal,
    forget,
    in_use,
    score_rows,
    spell,
    tally,
)

# A larger group is seldom settled by one of its own words.
_MOST_GUESSED = WIDTH // 2


@helper
def _try_members(search: Search, level: int, group: GroupRecord) -> None:
    """Bound a small group by guessing each of its own words, which often settles its cost."""
    goal, stack, count = search.goal, search.stack, group.count
    spell(stack, level, group)
    score_rows(stack, level, count, stack.spelt[level], as_int(0))
    used = in_use(stack.rows, count)
    counted = where(used, gains_of(stack.rows, count, len(stack.sizes), as_int(1)), 0)
    # A member costs just its `least_cost` if it leaves no pair, or one and the time for both.
    settled = bitmask(counted > count - (group.depth > 2))
    if not goal.within:
        gains = widen(counted, goal.weights)
        if goal.weighted:
            members = stack.members[level, group.start : group.start + count]
            gains = weighed_gains(goal, stack.rows, search.scanned, members, count, group.weight)
        # Any other guess wins nothing, so it gains at most the group's weight.
        gain = greater(largest(where(used, gains, 0)), group.weight)
        settled &= bitmask(gains == gain)
        group.bound = greater(group.bound, least_cost(goal, group, gain))
    group.state = EXACT if settled else BOUNDED
    remember(search.memo, group)


@helper
def _capped_total(stack: Stack, group: GroupRecord, found: int, cap: int) -> int:
    """The bound that a tally gives a guess on equal weights, where no gain is above a cap."""
    total = group.count
    for index in range(found):
        size = stack.sizes[np.uintp(stack.order[index])]
        total += 3 * size - lesser(size + 1, cap)
    return as_int(total)


@helper
def _raise(subgroup: GroupRecord, bound: int) -> int:
    """Raise a group's bound to another, if that is higher. Returns the rise."""
    rise = greater(bound - subgroup.bound, as_int(0))
    subgroup.bound += rise
    return rise


@helper
def _cap_by_kin(goal: Goal, kin: Kin | None, members: Array, subgroups: Array) -> int:
    """Raise the bounds of the large ones among some groups by their kin. Returns the rise."""
    if kin is None:
        return as_int(0)
    large = rise = 0
    while large < len(subgroups) and subgroups[large].count >= kin.least:
        subgroup = subgroups[large]
        # The traits wait in the place of the key, so that all the entries load together.
        traits = traits_of(kin, members[subgroup.start : subgroup.start + subgroup.count])
        subgroup.key_low, subgroup.key_high = traits
        prefetch_kin(kin, traits)
        large += 1
    for at in range(large):
        subgroup = subgroups[at]
        gain = kin_gain(kin, (subgroup.key_low, subgroup.key_high))
        rise += _raise(subgroup, least_cost(goal, subgroup, gain))
    return rise


@routine
def open_guess(
    search: Search, level: int, group: GroupRecord, word: Array, ceiling: int, least: int
) -> tuple[int, int]:
    """Split a group, and bound the subgroups. Returns their number, and a bound on the guess.

    The work ends once the bound reaches the ceiling, or at a subgroup of under `least` words, and
    the subgroups' records are then unfinished.
    """
    goal, stack, memo = search.goal, search.stack, search.memo
    search.progress[NODES] += 1
    # A guess gains no more over a subset, and no guess becomes legal later.
    cap = search.queue.cursors[level].best_gain
    count = tally(stack, level, group, word)
    if not (goal.weighted or goal.within) and group.depth > 3:
        total = _capped_total(stack, group, count, cap)
        if total >= ceiling:
            forget(stack, count)
            return as_int(0), total
    deal(stack, level, group, count)
    subgroups, total, unsettled = stack.groups[level + 1], 0 if goal.within else group.weight, 0
    for at in range(count):
        subgroup = subgroups[at]
        weigh(goal, stack.members, level + 1, subgroup)
        subgroup.state = EXACT if subgroup.count <= 2 or subgroup.depth <= 1 else UNSEEN
        if subgroup.state == UNSEEN and subgroup.count >= least:
            _raise(subgroup, least_cost(goal, subgroup, cap))
            unsettled += 1
        total += subgroup.bound
        if total >= IMPOSSIBLE:
            return at + 1, total
    if total < ceiling and level and group.depth > 3 - goal.within:
        total += _cap_by_kin(goal, search.kin, stack.members[level + 1], subgroups[:unsettled])
    if total >= ceiling:
        return count, total
    for at in range(unsettled):
        set_pool_key(memo, stack.mode, level + 1, word, subgroups[at].code)
        set_key(memo, stack, level + 1, subgroups[at])
    for at in range(unsettled):
        subgroup = subgroups[at]
        if total >= ceiling:
            break
        total -= subgroup.bound
        recall(memo, subgroup)
        if subgroup.state == UNSEEN and subgroup.count <= _MOST_GUESSED:
            _try_members(search, level + 1, subgroup)
        total += subgroup.bound
    return count, total
