"""Counting the gain of every legal guess over a group, and the state that the search works on."""

from typing import NamedTuple

from wordsieve.engine.compile.jit import as_int, greater, helper, lesser, routine
from wordsieve.engine.counting import gains_of, reach_of, tells_apart
from wordsieve.engine.exact.costs import Goal, useless_gain
from wordsieve.engine.exact.kin import Kin
from wordsieve.engine.exact.memo import Memo
from wordsieve.engine.exact.move_order import Queue, empty
from wordsieve.engine.feedback import WIN
from wordsieve.engine.simd import (
    WIDTH,
    Array,
    Lanes,
    bitmask,
    fill,
    largest,
    load,
    store,
    where,
    widen,
)
from wordsieve.engine.stack import NORMAL, GroupRecord, Stack, in_use, pool_level, score_rows
from wordsieve.engine.tile_tables import TileLookup, read_rows

# Slots of `Search.progress`.
NODES, NODE_LIMIT, CHOICE, CUTS = 0, 1, 2, 3

# Weighing starts with this many of the heaviest words, and triples them while a guess holds out.
_FIRST_WEIGHED = 8
MOST_WEIGHED = 216
# From here up, one plain pass over the answers is quicker than either counter of 64 guesses.
_MANY_ANSWERS, _MANY_CODES = 100, 3 * 128


class Search(NamedTuple):
    """One thread's search of one position."""

    goal: Goal
    stack: Stack
    memo: Memo
    kin: Kin | None
    """None in a search that does not prune."""
    queue: Queue
    table: TileLookup
    """Hard mode reads it only for the first guess's batches, and scores the rest afresh."""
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
def _all_collide(rows: Array, table: TileLookup, members: Array, start: int) -> bool:
    """Whether each of 64 guesses is soon seen to leave two words together."""
    apart = fill(rows, 1)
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
def count_gains(stack: Stack, count: int, codes: int, win_bonus: int) -> Lanes:
    """As `gains_of` for the stack's rows. Many answers with many codes go a guess at a time."""
    rows, met, gains = stack.rows, stack.sizes, stack.codes
    if count < _MANY_ANSWERS or codes < _MANY_CODES:
        return gains_of(rows, count, codes, win_bonus)
    for lane in range(WIDTH):
        groups = 0
        for slot in range(count):
            groups += met[rows[slot, lane]] != lane + 1
            met[rows[slot, lane]] = lane + 1
        gains[lane] = groups + (met[WIN] == lane + 1) * win_bonus
    for code in range(codes):
        met[code] = 0
    return load(gains, (0,))


@helper
def _unbeatable_gain(goal: Goal, group: GroupRecord) -> int:
    """A gain that ends the count, since no guess has more and one that has it is optimal."""
    if group.depth < 2 or (goal.weighted and group.count > MOST_WEIGHED):
        return as_int(2 * group.weight + 1)  # none: gains do not decide, or are overstated
    # On equal weights a gain of n leaves at most one pair, so it costs 2n with the time for both.
    one_pair = not goal.weighted and group.bound >= 2 * group.count and group.depth > 2
    return as_int(group.weight if goal.within or one_pair else group.weight + group.heaviest)


@helper
def _next_count(words: int, count: int, spare: int) -> int:
    """How many words to start the next vector with, after a count that had some gain to spare."""
    if spare < 0:
        return lesser(count + 1 + words // 16, words)
    return greater(
        count - greater(spare - 1 - words // 32, as_int(0)) // 2, lesser(count, as_int(4))
    )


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
    win_bonus, most, enough = as_int(not goal.within), as_int(group.count), as_int(group.count)
    if goal.weighted:
        most, enough = lesser(most, as_int(MOST_WEIGHED)), lesser(most, as_int(_FIRST_WEIGHED))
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

        # The first words alone often show that all 64 guesses are too poor.
        count, poor = enough, lesser(best, useless)
        while True:
            if stack.mode == NORMAL:
                read_rows(rows, table, members[:count], start)
            else:
                score_rows(stack, level, count, stack.pool[level], start)
            if goal.weighted:
                gains = weighed_gains(goal, rows, search.scanned, members, count, group.weight)
            else:  # the other words are taken to be told apart, and one of them to be won
                codes = cap + 1 if table.renumbered else len(stack.sizes)
                gains = widen(count_gains(stack, count, codes, win_bonus), queue.gains)
                gains += group.count - count + (win_bonus if count < group.count else 0)
            if size - start < WIDTH:
                gains = where(in_use(rows, size - start), gains, 0)
            high = largest(gains)
            if count >= most or high <= poor:
                break
            count = lesser(3 * count, group.count) if goal.weighted else most
        if not goal.weighted:
            enough = _next_count(group.count, enough, poor - high if count == enough else -1)

        queue.highs[level, start // WIDTH] = high
        if high > useless:
            store(queue.gains, (level, start), gains)
        best = high if high > best else best
    return best
