"""The exact search: the least cost of a group, as costs.py defines it.

A group's cost is what its best guess's turn takes, plus the costs of the subgroups that it makes.
The search is depth first, with branch and bound. Nothing is pruned on a hunch: each bound has its
proof beside it, and docs/exact-search.md gives the overview.
"""

from typing import cast

import numpy as np

from wordsieve.engine.compile.jit import as_int, greater, helper, kernel, lesser, routine
from wordsieve.engine.exact.bounds import open_guess
from wordsieve.engine.exact.costs import IMPOSSIBLE, LOOSE, least_cost, weigh
from wordsieve.engine.exact.families import list_cores
from wordsieve.engine.exact.gains import CHOICE, Search, count_gains, is_stopped
from wordsieve.engine.exact.memo import COUNTED, EXACT, recall, remember, set_key, set_pool_key
from wordsieve.engine.exact.next_guess import (
    NO_GUESS,
    Pruning,
    least_bound,
    next_guess,
    put_off_batches,
    queue_guesses,
    refute,
)
from wordsieve.engine.simd import WIDTH, Array, store
from wordsieve.engine.stack import NORMAL, Stack, narrow, score_rows, spell

STOPPED = -1
# Not literals, for which Numba would compile `solve` again.
_ANY_GUESS, _NO_CEILING = cast(bool, np.bool_(False)), as_int(IMPOSSIBLE)

# A guess's subgroups are visited in rounds, until their bounds refute it or all are exact. Only the
# last can show that no tree fits, or often that a word is left unfound. The first guess of all has
# the largest subgroups, so it repeats the round that shares the slack.
_COUNT, _SHARE, _FINISH = 0, 1, 4
# Groups up to this size are searched as soon as they are counted, since counting is most of it.
_SMALL = 12


@routine
def _follow(search: Search, level: int, word: Array, at: int) -> None:
    """Make the next level's legal guesses those of one of a guess's subgroups."""
    code = search.stack.groups[level + 1, at].code
    set_pool_key(search.memo, search.stack.mode, level + 1, word, code)
    narrow(search.stack, level, word, code)


@helper
def _allowance(subgroups: Array, at: int, visit: int, slack: int) -> int:
    """How far a round asks a subgroup's bound to rise, or -1 if the round has nothing to ask of it.

    Showing that a subgroup costs a little more is far cheaper than finding what it costs. So the
    slack is shared out by weight, from the smallest subgroup up. The last of a rise is by far the
    dearest, so what a subgroup has risen already, perhaps for another guess, counts as its share.
    """
    if subgroups[at].state >= (COUNTED if visit == _COUNT else EXACT):
        return -1
    if visit == _FINISH or subgroups[at].count <= _SMALL:
        return slack
    if visit == _COUNT:
        return 0
    claims = risen = 0
    for other in range(at + 1):
        if subgroups[other].state != EXACT:
            claims, risen = claims + subgroups[other].weight, risen + subgroups[other].risen
    share = int((slack + risen) * (subgroups[at].weight / claims)) - subgroups[at].risen
    return lesser(share + 1, slack) if share >= 0 else -1


@kernel
def solve(
    search: Search, pruning: Pruning | None, level: int, index: int, ceiling: int, offered: bool
) -> int:
    """A group's cost if that is below the ceiling, or else a lower bound that is not.

    The group has its weight, bound and key, and its level's pool is filled. If `offered`, only the
    guesses now in the level's queue may come first. The best guess is left in `progress[CHOICE]`.
    Returns STOPPED at the node limit.
    """
    goal, stack, group = search.goal, search.stack, search.stack.groups[level, index]
    best, choice = ceiling, NO_GUESS
    spell(stack, level, group)
    queue_guesses(search, level, group, ceiling, offered)
    while True:
        # Step 1. Take the legal guesses by falling gain, until none is left that can beat the best.
        guess = next_guess(search, pruning, level, group, best)
        if guess == NO_GUESS:
            break

        # Step 2. Split the group, and sum cheap bounds. A guess that tells nothing uses a turn,
        # and can only shrink the legal guesses.
        word = stack.guesses[:, guess]
        count, total = open_guess(search, level, group, word, best, as_int(0))
        subgroups = stack.groups[level + 1, :count]
        if count and subgroups[0].count == group.count and not offered:
            continue

        # Step 3. Ask the families whether some subgroup has no tree.
        cores = 0
        if pruning is not None and total < best and not goal.within:
            cores = list_cores(search, pruning.families, pruning.held, level, word, count)
            for at in range(count, count + cores):
                if stack.groups[level + 1, at].bound < IMPOSSIBLE:
                    _follow(search, level, word, at)
                    solve(search, pruning, level + 1, at, _NO_CEILING, _ANY_GUESS)
                if stack.groups[level + 1, at].bound >= IMPOSSIBLE:
                    total = IMPOSSIBLE
                    break

        # Step 4. Raise the subgroups' bounds. Where few guesses are legal, the small ones come
        # first: they are the cheapest to count, and the likeliest to have no tree.
        for visit in range(_FINISH if best > LOOSE or goal.within else _COUNT, _FINISH + 1):
            if level and _SHARE < visit < _FINISH:
                continue
            smallest_first = _COUNT < visit < _FINISH or stack.mode != NORMAL
            for turn in range(count):
                if total >= best:
                    break
                at = count - 1 - turn if smallest_first else turn
                allowance = _allowance(subgroups, at, visit, best - total)
                if allowance >= 0:
                    _follow(search, level, word, at)
                    bound = subgroups[at].bound
                    cost = solve(search, pruning, level + 1, at, bound + allowance, _ANY_GUESS)
                    if cost == STOPPED:
                        return STOPPED
                    total += cost - bound

        # Step 5. Keep the guess if it is the best so far, or else note its failure.
        if total < best:
            best, choice = total, guess
            if not offered:
                put_off_batches(search, level)
        else:
            refute(search, level, total, stack.groups[level + 1, : count + cores])

    # Step 6. Remember the cost, or else a bound on it.
    if is_stopped(search.progress):
        return STOPPED
    if choice == NO_GUESS:
        best = greater(least_bound(search, level, group), greater(ceiling, group.bound))
    search.progress[CHOICE] = choice
    if not offered:
        group.bound, group.state = best, COUNTED if choice == NO_GUESS else EXACT
        counted = least_cost(goal, group, search.queue.cursors[level].best_gain)
        group.risen = greater(best - counted, as_int(0))
        remember(search.memo, group)
    return best


@kernel
def enter(search: Search, level: int, count: int, guess: int, code: int) -> None:
    """Make the first `count` members of a level its group 0, as reached by a row."""
    stack = search.stack
    group = stack.groups[level, 0]
    group.start, group.count = 0, count
    weigh(search.goal, stack.members, level, group)
    if level:
        set_pool_key(search.memo, stack.mode, level, stack.guesses[:, guess], code)
        narrow(stack, level - 1, stack.guesses[:, guess], code)
    set_key(search.memo, stack, level, group)
    recall(search.memo, group)


@kernel
def count_all(stack: Stack, gains: Array, first: int, end: int) -> None:
    """Write the gains of a run of guesses over all the answers, on equal weights."""
    group, level = stack.groups[0, 0], as_int(0)
    spell(stack, level, group)
    for start in range(first, end, WIDTH):
        score_rows(stack, level, group.count, stack.guesses, start)
        store(gains, (start,), count_gains(stack, group.count, len(stack.sizes), as_int(1)))
