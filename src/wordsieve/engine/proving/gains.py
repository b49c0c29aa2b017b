"""Counting the gain of every legal guess over a group, and the state that the search works on."""

from typing import NamedTuple

from wordsieve.engine.counting import gains_of, reach_of, tells_apart
from wordsieve.engine.jit import as_int, helper, routine
from wordsieve.engine.proving.costs import Goal, lesser, useless_gain
from wordsieve.engine.proving.memo import Memo
from wordsieve.engine.proving.move_order import Queue, empty
from wordsieve.engine.simd import (
    WIDTH,
    Array,
    Lanes,
    bitmask,
    fill,
    largest,
    load,
    prefetch,
    store,
    where,
    widened,
)
from wordsieve.engine.stack import NORMAL, GroupRecord, Stack, in_use, pool_level, score_rows

# Slots of `Search.progress`.
NODES, NODE_LIMIT, CHOICE, CUTS = 0, 1, 2, 3

# Weighing starts with this many of the heaviest words, and triples them while a guess holds out.
_FIRST_WEIGHED = 8
MOST_WEIGHED = 216


class Search(NamedTuple):
    """One thread's search of one position."""

    goal: Goal
    stack: Stack
    memo: Memo
    queue: Queue
    table: Array
    """[answer, guess]: tiles. Hard mode has one only for batches of its first guesses."""
    renumbered: bool
    """Whether each guess numbers its tiles from 1 up to its cap, which speeds up counting."""
    caps: Array
    """[guess]: its gain over all the answers on equal weights, descending. No subset gives more."""
    scanned: Array
    """[member]: the weights of the words in `stack.rows`."""
    width: int
    """The most guesses to try at a group. A search that this cuts short proves nothing."""
    progress: Array


@helper
def is_stopped(progress: Array) -> bool:
    """Whether the search has used up its nodes, or was told to stop."""
    return bool(progress[NODES] > progress[NODE_LIMIT])


@helper
def read_rows(rows: Array, table: Array, members: Array, start: int) -> None:
    """Fill `rows` with the tiles that 64 guesses get from some answers."""
    for slot in range(len(members)):
        prefetch(table, (members[slot], start + 2 * WIDTH))
        store(rows, (slot, 0), load(table, (members[slot], start)))


@helper
def _all_collide(rows: Array, table: Array, members: Array, start: int) -> bool:
    """Whether each of 64 guesses is soon seen to leave two words together."""
    apart = fill(table, 1)
    for first in range(0, len(members) - 3, 4):
        read_rows(rows[first:], table, members[first : first + 4], start)
        apart &= tells_apart(rows, first)
        if not bitmask(apart):
            return True
    return False


@routine
def weighed_gains(
    goal: Goal, rows: Array, scanned: Array, members: Array, count: int, weight: int
) -> Lanes:
    """No less than 64 guesses' gains over a group, whose `count` heaviest words are in `rows`.

    The other words are taken to be told apart, and the heaviest of them to be won.
    """
    for slot in range(count):
        scanned[slot] = goal.weights[members[slot]]
        weight -= scanned[slot]
    unseen_win = goal.weights[members[count]] if count < len(members) else 0
    reach, win = reach_of(rows, count, scanned, unseen_win)
    return reach + weight if goal.within else reach + weight + win


@helper
def _unbeatable_gain(goal: Goal, group: GroupRecord) -> int:
    """A gain that ends the count, since no guess has more and one that has it is optimal."""
    if group.depth < 2 or (goal.weighted and group.count > MOST_WEIGHED):
        return as_int(2 * group.weight + 1)  # none: gains do not decide, or are overstated
    # On equal weights a gain of n leaves at most one pair, so it costs 2n with the time for both.
    one_pair = not goal.weighted and group.bound >= 2 * group.count and group.depth > 2
    return as_int(group.weight if goal.within or one_pair else group.weight + group.heaviest)


@routine
def fill_queue(search: Search, level: int, group: GroupRecord, ceiling: int) -> int:
    """Queue every guess that may cost less than the ceiling. Returns no less than the best gain.

    With two guesses left towards a total, a guess that leaves a pair may count as gaining 0.
    """
    goal, stack, queue, table = search.goal, search.stack, search.queue, search.table
    pool, rows = pool_level(stack, level), stack.rows
    members = stack.members[level, group.start : group.start + group.count]
    size, best = stack.pool_sizes[pool], as_int(0)
    useless, unbeatable = useless_gain(goal, group, ceiling), _unbeatable_gain(goal, group)
    must_split = group.depth == 2 and not goal.within
    empty(queue, level)
    for start in range(0, size, WIDTH):
        # The pool is in order of caps, so this one stands for all the guesses that are left.
        cap = as_int(search.caps[stack.pool_guesses[pool, start]])
        if best >= unbeatable or (must_split and cap < group.count) or is_stopped(search.progress):
            break
        if not goal.weighted and cap <= lesser(best, useless):
            queue.highs[level, start // WIDTH] = cap
            break
        if must_split and stack.mode == NORMAL and _all_collide(rows, table, members, start):
            continue

        # Under weights, the heavy words alone often show that all 64 guesses are too poor.
        count = as_int(_FIRST_WEIGHED) if goal.weighted else group.count
        while True:
            count = lesser(count, group.count)
            if stack.mode == NORMAL:
                read_rows(rows, table, members[:count], start)
            else:
                score_rows(stack, level, count, stack.pool[level], start)
            if goal.weighted:
                gains = weighed_gains(goal, rows, search.scanned, members, count, group.weight)
            else:
                codes = cap + 1 if search.renumbered else len(stack.sizes)
                gains = widened(gains_of(rows, count, codes, as_int(not goal.within)), queue.gains)
            if size - start < WIDTH:
                gains = where(in_use(rows, size - start), gains, 0)
            high = largest(gains)
            if count >= lesser(group.count, as_int(MOST_WEIGHED)):
                break
            if high <= lesser(best, useless):
                break
            count *= 3

        queue.highs[level, start // WIDTH] = high
        if high > useless:
            store(queue.gains, (level, start), gains)
        best = high if high > best else best
    return best
