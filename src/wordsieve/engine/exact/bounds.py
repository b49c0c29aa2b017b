"""Splitting a group by a guess, and bounding the subgroups by all that needs no count."""

from wordsieve.engine.compile.jit import as_int, helper, routine
from wordsieve.engine.counting import gains_of
from wordsieve.engine.exact.costs import IMPOSSIBLE, greater, least_cost, weigh
from wordsieve.engine.exact.gains import NODES, Search, weighed_gains
from wordsieve.engine.exact.memo import BOUNDED, EXACT, UNSEEN, recall, remember, set_pool_key
from wordsieve.engine.simd import WIDTH, Array, bitmask, largest, where, widen
from wordsieve.engine.stack import GroupRecord, in_use, score_rows, spell, split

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
    best_gain = search.queue.cursors[level].best_gain
    count = split(stack, level, group, word)
    total = 0 if goal.within else group.weight
    for at in range(count):
        subgroup = stack.groups[level + 1, at]
        weigh(goal, stack.members, level + 1, subgroup)
        subgroup.state = EXACT if subgroup.count <= 2 or subgroup.depth <= 1 else UNSEEN
        total += subgroup.bound
        if total >= IMPOSSIBLE:
            break
    for at in range(count):
        subgroup = stack.groups[level + 1, at]
        if total >= ceiling or subgroup.state == EXACT or subgroup.count < least:
            break
        total -= subgroup.bound
        # A guess gains no more over a subset, and no guess becomes legal later.
        subgroup.bound = greater(subgroup.bound, least_cost(goal, subgroup, best_gain))
        if total + subgroup.bound < ceiling:
            set_pool_key(memo, stack.mode, level + 1, word, subgroup.code)
            recall(memo, stack, level + 1, subgroup, subgroup.depth)
            if subgroup.state == UNSEEN and subgroup.count <= _MOST_GUESSED:
                _try_members(search, level + 1, subgroup)
        total += subgroup.bound
    return count, total
