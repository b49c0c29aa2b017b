"""The exact search: the least cost of a group, as costs.py defines it.

A group's cost is what its best guess's turn takes, plus the costs of the parts that it makes. The
search is depth first, with branch and bound. Nothing is pruned on a hunch: each bound has its proof
beside it, and docs/exact-search.md gives the overview.
"""

from typing import cast

import numpy as np

from wordsieve.engine.counting import gains_of
from wordsieve.engine.jit import as_int, helper, kernel, routine
from wordsieve.engine.proving.batch import SETS
from wordsieve.engine.proving.bounds import open_guess
from wordsieve.engine.proving.cores import HOPELESS, list_cores
from wordsieve.engine.proving.costs import (
    IMPOSSIBLE,
    greater,
    least_cost,
    lesser,
    useless_gain,
    weigh,
)
from wordsieve.engine.proving.gains import CHOICE, CUTS, Search, fill_queue, is_stopped
from wordsieve.engine.proving.memo import COUNTED, EXACT, recall, remember, set_pool_key
from wordsieve.engine.proving.move_order import take, top
from wordsieve.engine.proving.pruning import Aids, has_hopeless_part, use_traps
from wordsieve.engine.proving.screening import can_screen, screen
from wordsieve.engine.simd import WIDTH, Array, store
from wordsieve.engine.stack import (
    NORMAL,
    Stack,
    narrow,
    pool_level,
    score_rows,
    spell,
)

STOPPED = -1
# Not literals, for which Numba would compile `solve` again.
_ANY_GUESS, _NO_CEILING = cast(bool, np.bool_(False)), as_int(IMPOSSIBLE)

# A guess's parts are visited in up to three rounds, until their bounds refute it or all are exact.
# The first two cannot show that no tree fits, and seldom that a word is left unfound.
_COUNT, _SHARE, _FINISH = 0, 1, 2
# Groups up to this size are searched as soon as they are counted, since counting is most of it.
_SMALL = 12
# A ceiling above this only asks whether a tree fits the limit.
_LOOSE = IMPOSSIBLE // 2


@routine
def _follow(search: Search, level: int, word: Array, at: int) -> None:
    """Make the next level's legal guesses those of one of a guess's parts."""
    code = search.stack.groups[level + 1, at].code
    set_pool_key(search.memo, search.stack.mode, level + 1, word, code)
    narrow(search.stack, level, word, code)


@helper
def _allowance(parts: Array, at: int, visit: int, slack: int) -> int:
    """How far a round asks a part's bound to rise, or -1 if the round has nothing to ask of it.

    Showing that a part costs a little more is far cheaper than finding what it costs. So the
    second round shares the slack out by weight, from the smallest part up.
    """
    if parts[at].state >= (COUNTED if visit == _COUNT else EXACT):
        return -1
    if visit == _FINISH or parts[at].count <= _SMALL:
        return slack
    if visit == _COUNT:
        return 0
    claims = 0
    for other in range(at + 1):
        claims += parts[other].weight if parts[other].state != EXACT else 0
    return lesser(int(slack * (parts[at].weight / claims)) + 1, slack)


@kernel
def solve(
    search: Search, aids: Aids | None, level: int, index: int, ceiling: int, offered: bool
) -> int:
    """A group's cost if that is below the ceiling, or else a lower bound that is not.

    The group has its weight, bound and key, and its level's pool is filled. If `offered`, only the
    guesses now in the level's queue may come first. The best guess is left in `progress[CHOICE]`.
    Returns STOPPED at the node limit.
    """
    goal, stack, queue, progress = search.goal, search.stack, search.queue, search.progress
    group, pool = stack.groups[level, index], pool_level(stack, level)

    # Step 1. Queue the legal guesses by their gain.
    spell(stack, level, group)
    best_gain = top(queue, level)[0] if offered else fill_queue(search, level, group, ceiling)

    best, choice, refuted = ceiling, -1, as_int(IMPOSSIBLE)
    tried = screened = failures = as_int(0)
    while best > group.bound and not is_stopped(progress):
        # Step 2. Take the next guess, unless none can beat the best. Once there is a best to
        # beat, the parts of many guesses are counted ahead.
        if aids is not None:
            ready = tried and not screened and best <= _LOOSE and search.width > SETS
            if ready and can_screen(search, level, group):
                dropped, screened = screen(
                    search, aids.batch, aids.outdone, level, group, best_gain, best, offered
                )
                refuted = lesser(refuted, dropped)
        useless = useless_gain(goal, group, best)
        gain, vector = top(queue, level)
        if gain <= useless:
            break
        if tried >= search.width and best <= _LOOSE:
            progress[CUTS] += 1
            break
        guess = stack.pool_guesses[pool, take(queue, level, gain, vector)]
        tried, screened = tried + 1, screened - (screened > 0)

        # Step 3. Split the group, and sum cheap bounds. A guess that tells nothing uses a turn,
        # and can only shrink the legal guesses.
        word = stack.guesses[:, guess]
        count, total = open_guess(search, level, group, word, best_gain, best, as_int(0))
        parts = stack.groups[level + 1, :count]
        if count and parts[0].count == group.count and not offered:
            continue

        # Step 4. Ask the families whether some part has no tree.
        if aids is not None and total < best and not goal.within:
            if has_hopeless_part(aids.families, aids.held, parts, stack.members[level + 1]):
                continue
            cores = list_cores(search, aids.families, aids.held, level, word, count)
            for at in range(count, count + cores):
                _follow(search, level, word, at)
                if solve(search, aids, level + 1, at, _NO_CEILING, _ANY_GUESS) >= IMPOSSIBLE:
                    cores = HOPELESS
                    break
            if cores == HOPELESS:
                continue

        # Step 5. Raise the parts' bounds. Where few guesses are legal, the small parts always come
        # first: they are the cheapest to count, and the likeliest to have no tree.
        for visit in range(_FINISH if best > _LOOSE or goal.within else _COUNT, _FINISH + 1):
            smallest_first = visit == _SHARE or stack.mode != NORMAL
            for turn in range(count):
                if total >= best:
                    break
                at = count - 1 - turn if smallest_first else turn
                allowance, bound = _allowance(parts, at, visit, best - total), parts[at].bound
                if allowance >= 0:
                    _follow(search, level, word, at)
                    cost = solve(search, aids, level + 1, at, bound + allowance, _ANY_GUESS)
                    if cost == STOPPED:
                        return STOPPED
                    total += cost - bound

        # Step 6. Keep the guess if it is the best so far, or else learn from its failure.
        if total < best:
            best, choice = total, guess
            continue
        refuted = lesser(refuted, total)
        if aids is not None:
            failures = use_traps(search, aids.traps, level, group, best, failures)

    # Step 7. Remember the cost, or the least bound among the refuted and the untried guesses.
    if is_stopped(progress):
        return STOPPED
    if choice < 0:
        gain = top(queue, level)[0]
        refuted = lesser(refuted, least_cost(goal, group, gain)) if gain else refuted
        best = greater(refuted, greater(ceiling, group.bound))
    progress[CHOICE] = choice
    if not offered:
        group.bound, group.state = best, EXACT if choice >= 0 else COUNTED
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
    recall(search.memo, stack, level, group, group.depth)


@kernel
def count_all(stack: Stack, gains: Array, first: int, end: int) -> None:
    """Write the gains of a run of guesses over all the answers, on equal weights."""
    group, level = stack.groups[0, 0], as_int(0)
    spell(stack, level, group)
    for start in range(first, end, WIDTH):
        score_rows(stack, level, group.count, stack.guesses, start)
        store(gains, (start,), gains_of(stack.rows, group.count, len(stack.sizes), as_int(1)))
