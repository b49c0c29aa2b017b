"""Counting ahead: the large parts of many guesses go through one batch, and into the memo.

Nearly every rival guess is refuted once its largest parts are counted, so this is where a proof
on equal weights spends its time. It needs the table, with its tiles renumbered.
"""

import math

from wordsieve.engine.jit import as_int, helper, routine
from wordsieve.engine.proving.batch import SETS, Batch, add_set, best_gain_of, clear, count_sets
from wordsieve.engine.proving.bounds import open_guess
from wordsieve.engine.proving.costs import (
    IMPOSSIBLE,
    greater,
    least_cost,
    lesser,
    useless_gain,
)
from wordsieve.engine.proving.dominance import Outdone, find_outdone
from wordsieve.engine.proving.gains import Search, is_stopped, read_rows
from wordsieve.engine.proving.memo import COUNTED, EXACT, remember
from wordsieve.engine.proving.move_order import drop_all, put_back, take, top
from wordsieve.engine.simd import WIDTH, Array
from wordsieve.engine.stack import NORMAL, GroupRecord

# These were tuned on samples of the classic and wordlebot openers. They affect only the time.
LEAST_SCREENED, _LEAST_PART, _BATCHES = 64, 16, 8
# In hard mode a smaller part has few legal guesses, so its own count is quick, and tells more.
_LEAST_HARD_PART = 160
# The best gain over n words is about this times the root of n.
_LIKELY_GAIN = 4.2
# A batch costs as much as counting, one by one, parts that sum to 4 * (the group's size + 200).
_COST_FACTOR, _COST_OFFSET = 4, 200


@helper
def can_screen(search: Search, level: int, group: GroupRecord) -> bool:
    """Whether counting gains is the way to bound a group's parts, and it is large enough.

    In hard mode the table has the guesses of level 0. No later guess gains more than they do.
    """
    goal = search.goal
    if search.stack.mode != NORMAL and (level or goal.within or not len(search.table)):
        return False
    gains_tell = group.depth == 3 if goal.within else group.depth > 3
    return bool(gains_tell and not goal.weighted and group.count >= LEAST_SCREENED)


@helper
def _most_hopeful(search: Search, parts: Array) -> tuple[int, int]:
    """The uncounted part whose bound a count is likely to raise most, and by how much; or -1."""
    least = _LEAST_PART if search.stack.mode == NORMAL else _LEAST_HARD_PART
    goal, chosen, most = search.goal, -1, 0
    for at in range(len(parts)):
        part = parts[at]
        if part.count < least:
            break
        likely = least_cost(goal, part, int(_LIKELY_GAIN * math.sqrt(part.count)))
        hope = greater(likely - part.bound, as_int(1))
        if part.state < COUNTED and hope > most:
            chosen, most = at, hope
    return chosen, most


@helper
def _enlist(
    search: Search, batch: Batch, parts: Array, members: Array, sets: int, slack: int
) -> int:
    """Add parts to a batch until they are likely to use up the slack. Returns its new size."""
    while sets < SETS and slack >= 0:
        at, hope = _most_hopeful(search, parts)
        if at < 0:
            break
        part, slack, known = parts[at], slack - hope, 0
        part.state = COUNTED  # so that it is not chosen again; the next split overwrites it
        while known < sets and batch.groups[known].key_low != part.key_low:
            known += 1
        if known == sets:
            batch.groups[sets] = part
            add_set(batch, sets, members[part.start : part.start + part.count])
            sets += 1
    return sets


@helper
def _is_worth_counting(batch: Batch, sets: int, union: int) -> bool:
    words = 0
    for index in range(sets):
        words += batch.groups[index].count
    return words >= _COST_FACTOR * (union + _COST_OFFSET)


@helper
def _count_batch(search: Search, batch: Batch, outdone: Array, members: Array, sets: int) -> None:
    """Remember the bound that its best gain gives each set, unless the search is stopped."""
    goal, table, rows = search.goal, search.table, search.stack.rows
    for start in range(0, table.shape[1], WIDTH):
        if is_stopped(search.progress):
            return
        read_rows(rows, table, members, start)
        wanted, codes = ~outdone[start // WIDTH], search.caps[start] + 1
        count_sets(batch, members, rows, wanted, codes, not goal.within)
    for index in range(sets):
        part = batch.groups[index]
        part.bound = greater(part.bound, least_cost(goal, part, best_gain_of(batch, index)))
        # With two guesses left, the weight that is found is just the gain.
        part.state = EXACT if goal.within else COUNTED
        remember(search.memo, part)


@routine
def screen(
    search: Search,
    batch: Batch,
    outdone: Outdone,
    level: int,
    group: GroupRecord,
    best_gain: int,
    ceiling: int,
    offered: bool,
) -> tuple[int, int]:
    """Count ahead for the guesses at the top of the queue, in a few batches.

    Guesses that are refuted leave the queue, and the others have more parts counted in the next
    batch. Outdone guesses leave too, unless the queue holds only some that were `offered`.
    Returns the least bound among the refuted, and how many others were screened.
    """
    goal, stack, queue, waiting = search.goal, search.stack, search.queue, batch.waiting
    members = stack.members[level, group.start : group.start + group.count]
    useless, refuted = useless_gain(goal, group, ceiling), as_int(IMPOSSIBLE)
    # A smaller part seldom leaves a word unfound.
    least = as_int(_LEAST_PART if goal.within else 0)
    for done in range(_BATCHES):
        guesses, sets = 0, as_int(0)
        while sets < SETS and guesses < len(waiting) and not is_stopped(search.progress):
            gain, vector = top(queue, level)
            if gain <= useless:
                break
            slot = take(queue, level, gain, vector)
            word = stack.guesses[:, slot]
            count, total = open_guess(search, level, group, word, best_gain, ceiling, least)
            if total >= ceiling:
                refuted = lesser(refuted, total)
                continue
            parts = stack.groups[level + 1, :count]
            sets = _enlist(search, batch, parts, stack.members[level + 1], sets, ceiling - total)
            waiting[guesses, 0], waiting[guesses, 1] = gain, slot
            guesses += 1
        worthwhile = _is_worth_counting(batch, sets, len(members))
        if worthwhile:
            if not done:
                find_outdone(outdone, stack.guesses, stack.answers, members)
            _count_batch(search, batch, outdone.masks, members, sets)
        clear(batch, members)
        for index in range(guesses):
            put_back(queue, level, waiting[index, 0], waiting[index, 1])
        if not worthwhile:
            break
        if stack.mode == NORMAL and not offered:
            drop_all(queue, level, outdone.masks, useless)
    return refuted, guesses
