"""The exact search: the least total of guesses over a group of equally likely answers.

A group's cost is its size, plus the costs of the groups that its best guess makes. The search is
depth first, with branch and bound. Nothing is pruned on a hunch: each bound has its proof beside
it, and docs/exact-search.md gives the overview.

A guess's gain is its number of groups, plus one if it can win. Of n answers, all take this guess,
and in a group of m at most one is found by the next, so the group costs at least 2m - 1. Summing
over the groups, a guess costs at least 3n - gain.
"""

from typing import NamedTuple

import numpy as np

from wordsieve.engine.counting import gains_of, tells_apart
from wordsieve.engine.jit import as_int, helper, kernel
from wordsieve.engine.lanes import (
    WIDTH,
    Array,
    bitmask,
    fill,
    largest,
    load,
    lowest_bit,
    prefetch,
    store,
    where,
)
from wordsieve.engine.memo import (
    COUNTED,
    EXACT,
    GLANCED,
    UNSEEN,
    Memo,
    recall,
    remember,
    set_pool_key,
)
from wordsieve.engine.stack import (
    ANY_GUESS,
    NORMAL,
    GroupRecord,
    Stack,
    in_use,
    narrow,
    pool_level,
    score_rows,
    spell,
    split,
)

IMPOSSIBLE = 1 << 30
"""The cost of a group that cannot be solved within the limit."""
STOPPED = -1

# Slots of `Search.progress`.
NODES, NODE_LIMIT, CHOICE = 0, 1, 2

# Groups up to this size are searched as soon as they are counted, since counting is most of it.
_SMALL = 12


class Search(NamedTuple):
    """One thread's search of one position."""

    stack: Stack
    memo: Memo
    table: Array
    """[answer, guess]: tiles. Only normal mode has one."""
    renumbered: bool
    """Whether each guess numbers its tiles from 1 up to its cap, which speeds up counting."""
    caps: Array
    """[guess]: its gain over all the answers, descending. No subset can give it more."""
    gains: Array
    """[level, slot]: each legal guess's gain over the group being searched."""
    limit: int
    """The guesses allowed from level 0."""
    hasty: bool
    """Take the first tree that fits the limit, not the best."""
    progress: Array


@helper
def _glance(search: Search, level: int, group: GroupRecord, best_gain: int) -> None:
    """Bound a group by all that is cheap: its size, the memo, and guesses from within it."""
    stack, count, depth = search.stack, group.count, search.limit - level
    group.bound, group.state = 2 * count - 1, EXACT
    # One guess finds one word, and two find no more words than a guess has groups.
    if depth < 1 or (depth == 1 and count > 1) or (depth == 2 and count > best_gain):
        group.bound = IMPOSSIBLE
        return
    if count <= 2:
        return
    # No guess gains more here than the best did over the parent, which held this group.
    group.state = UNSEEN
    if count >= best_gain:
        group.bound = 3 * count - best_gain
    recall(search.memo, stack, level, group, depth)
    if group.state != UNSEEN or count > WIDTH // 2:
        return
    # Only a member that tells all the others apart reaches 2n - 1. One that leaves a single
    # pair costs 2n, which is then the least possible.
    spell(stack, level, group)
    score_rows(stack, level, count, stack.spelt[level], as_int(0))
    gains = gains_of(stack.rows, count, len(stack.sizes))
    gain = largest(where(in_use(stack.rows, count), gains, 0))
    if gain <= count and group.bound < 2 * count:
        group.bound = 2 * count
    group.state = EXACT if gain > count or (gain == count and depth > 2) else GLANCED
    remember(search.memo, group)


@helper
def _read_row(search: Search, level: int, group: GroupRecord, slot: int, start: int) -> None:
    member = search.stack.members[level, np.uintp(group.start + slot)]
    prefetch(search.table, (member, start + 2 * WIDTH))
    store(search.stack.rows, (slot, 0), load(search.table, (member, start)))


@helper
def _all_collide(search: Search, level: int, group: GroupRecord, start: int) -> bool:
    """Whether each of 64 guesses is soon seen to leave two words together."""
    apart = fill(search.gains, 1)
    for first in range(0, group.count - 3, 4):
        for slot in range(first, first + 4):
            _read_row(search, level, group, slot, start)
        apart &= tells_apart(search.stack.rows, first)
        if not bitmask(apart):
            return True
    return False


@helper
def _count(search: Search, level: int, group: GroupRecord, ceiling: int) -> tuple[int, int]:
    """Fill `gains` for every guess that may cost less than the ceiling.

    Returns the best gain of any legal guess, and how many slots were filled. With two guesses
    left, only a guess that tells every word apart is of use, and the others may count as 0.
    """
    stack, count = search.stack, group.count
    pool, depth = pool_level(stack, level), search.limit - level
    size, best = stack.pool_sizes[pool], 0
    # A gain of n or more leaves at most one pair, so its bound is its cost.
    enough = count if group.bound >= 2 * count and depth > 2 else count + 1
    for start in range(0, size, WIDTH):
        cap = as_int(search.caps[stack.pool_guesses[pool, start]])
        if best >= enough or (cap <= best and 3 * count - cap >= ceiling):
            return best, start
        if search.progress[NODES] > search.progress[NODE_LIMIT]:
            return best, start  # the caller sees the same, and stops
        if depth == 2 and cap < count:
            return best, start
        if depth == 2 and stack.mode == NORMAL and _all_collide(search, level, group, start):
            store(search.gains, (level, start), fill(search.gains, 0))
            continue
        if stack.mode == NORMAL:
            for slot in range(count):
                _read_row(search, level, group, slot, start)
        else:
            score_rows(stack, level, count, stack.pool[pool], start)
        gains = gains_of(stack.rows, count, cap + 1 if search.renumbered else len(stack.sizes))
        gains = where(in_use(stack.rows, size - start), gains, 0)
        store(search.gains, (level, start), gains)
        if bitmask(gains > best):
            best = largest(gains)
    return best, size


@helper
def _offer_only(search: Search, guess: int) -> tuple[int, int]:
    """Fill `gains` at level 0 as if a single guess were legal."""
    for start in range(0, guess + 1, WIDTH):
        store(search.gains, (0, start), fill(search.gains, 0))
    search.gains[0, guess] = search.caps[guess]
    return as_int(search.caps[0]), guess + 1


@helper
def _next_guess(gains: Array, filled: int, gain: int, slot: int, floor: int) -> tuple[int, int]:
    """The gain and slot of the guess after `slot`, by falling gain; `floor` if none is above it."""
    slot += 1
    while gain > floor:
        for start in range(slot - slot % WIDTH, filled, WIDTH):
            mask = bitmask(load(gains, (start,)) == gain)
            if start < slot:
                mask &= -1 << slot - start
            if mask:
                return gain, start + lowest_bit(mask)
        gain, slot = gain - 1, 0
    return gain, slot


@kernel
def solve(search: Search, level: int, index: int, ceiling: int, only: int) -> int:
    """A group's cost if that is below the ceiling, or else a lower bound that is not.

    The group has been glanced at, and its level's pool is filled. The best guess is left in
    `progress[CHOICE]`. At level 0, `only` may fix the guess. Returns STOPPED at the node limit.
    """
    stack, progress = search.stack, search.progress
    group = stack.groups[level, index]
    count, pool = group.count, pool_level(stack, level)

    # Step 1. Count every legal guess's groups.
    spell(stack, level, group)
    if only == ANY_GUESS:
        best_gain, filled = _count(search, level, group, ceiling)
    else:
        best_gain, filled = _offer_only(search, only)

    # Step 2. Take the guesses by falling gain, until none can beat the best. A gain of 1 tells
    # nothing, and with two guesses left a gain below n leaves a word unfound.
    useless = count - 1 if search.limit - level == 2 and count > 1 else 1
    best, choice, refuted = ceiling, -1, IMPOSSIBLE
    gain, slot = best_gain, -1
    while True:
        progress[NODES] += 1
        if progress[NODES] > progress[NODE_LIMIT]:
            return STOPPED
        floor = 3 * count - best if 3 * count - best > useless else useless
        gain, slot = _next_guess(search.gains[level], filled, gain, slot, floor)
        if gain <= floor:
            if gain > useless and 3 * count - gain < refuted:
                refuted = 3 * count - gain
            break
        guess = stack.pool_guesses[pool, slot]
        word = stack.guesses[:, guess]

        # Step 3. Split the group, and sum cheap bounds.
        children = split(stack, level, group, word)
        total = 3 * count - gain
        for at in range(children):
            child = stack.groups[level + 1, at]
            if child.count > 2:
                set_pool_key(search.memo, stack.mode, level + 1, word, child.code)
            _glance(search, level + 1, child, best_gain)
            total += child.bound - (2 * child.count - 1)
            if total >= best:
                break

        # Step 4. Raise the bounds: first count each child, then search each. A child gets only
        # the slack that its siblings' bounds leave.
        for goal in range(COUNTED, EXACT + 1):
            for at in range(children):
                child = stack.groups[level + 1, at]
                if total >= best or child.count <= 2:
                    break
                if child.state >= goal:
                    continue
                others = total - child.bound
                slack = best - others if goal == EXACT or child.count <= _SMALL else child.bound
                set_pool_key(search.memo, stack.mode, level + 1, word, child.code)
                narrow(stack, level, word, child.code)
                cost = solve(search, level + 1, at, slack, ANY_GUESS)
                if cost == STOPPED:
                    return STOPPED
                total = others + cost

        # Step 5. Keep the guess if it is the best so far. The group's own bound cannot be beaten.
        if total < best:
            best, choice = total, guess
            if best <= group.bound or search.hasty:
                break
        elif total < refuted:
            refuted = total

    # Step 6. Remember the cost, or the least bound among the refuted guesses.
    progress[CHOICE] = choice
    result = best if choice >= 0 else refuted if refuted > group.bound else group.bound
    if only == ANY_GUESS:
        group.bound, group.state = result, EXACT if choice >= 0 else COUNTED
        remember(search.memo, group)
    return result


@kernel
def enter(search: Search, level: int, count: int, guess: int, code: int) -> None:
    """Make the first `count` members of a level its group 0, as reached by a row."""
    stack = search.stack
    group = stack.groups[level, 0]
    group.start, group.count, group.bound = 0, count, 2 * count - 1
    if level:
        set_pool_key(search.memo, stack.mode, level, stack.guesses[:, guess], code)
        narrow(stack, level - 1, stack.guesses[:, guess], code)
    recall(search.memo, stack, level, group, search.limit - level)


@kernel
def count_all(stack: Stack, gains: Array, first: int, end: int) -> None:
    """Write the gains of a run of guesses over all the answers."""
    group, level = stack.groups[0, 0], as_int(0)
    spell(stack, level, group)
    for start in range(first, end, WIDTH):
        score_rows(stack, level, group.count, stack.guesses, start)
        store(gains, (start,), gains_of(stack.rows, group.count, len(stack.sizes)))
