"""Counting ahead: the large parts of many guesses go through one batch, and into the memo.

Nearly every rival guess is refuted once its largest parts are counted, so this is where a proof
on equal weights spends its time. It needs the table, with its tiles renumbered.
"""

import math

from wordsieve.engine.jit import as_int, helper, routine
from wordsieve.engine.lanes import WIDTH, Array
from wordsieve.engine.proving.batch import SETS, Batch, add_set, best_gain_of, clear, count_sets
from wordsieve.engine.proving.costs import (
    IMPOSSIBLE,
    Goal,
    greater,
    least_cost,
    lesser,
    useless_gain,
)
from wordsieve.engine.proving.gains import Search, is_stopped, read_rows
from wordsieve.engine.proving.glancing import open_guess
from wordsieve.engine.proving.memo import COUNTED, EXACT, remember
from wordsieve.engine.proving.queue import put_back, take, top
from wordsieve.engine.stack import GroupRecord

# These were tuned on samples of the classic and wordlebot openers. They affect only the time.
LEAST_SCREENED, _LEAST_PART, _BATCHES = 64, 16, 8
# The best gain over n words is about this times the root of n.
_LIKELY_GAIN = 4.2
# A batch costs as much as counting, one by one, parts that sum to 4 * (the group's size + 200).
_COST_FACTOR, _COST_OFFSET = 4, 200


@helper
def can_screen(goal: Goal, group: GroupRecord) -> bool:
    """Whether counting gains is the way to bound a group's parts, and it is large enough."""
    gains_tell = group.depth == 3 if goal.within else group.depth > 3
    return bool(gains_tell and not goal.weighted and group.count >= LEAST_SCREENED)


@helper
def _most_hopeful(goal: Goal, parts: Array) -> tuple[int, int]:
    """The uncounted part whose bound a count is likely to raise most, and by how much; or -1."""
    chosen, most = -1, 0
    for at in range(len(parts)):
        part = parts[at]
        if part.count < _LEAST_PART:
            break
        likely = least_cost(goal, part, int(_LIKELY_GAIN * math.sqrt(part.count)))
        hope = greater(likely - part.bound, as_int(1))
        if part.state < COUNTED and hope > most:
            chosen, most = at, hope
    return chosen, most


@helper
def _enlist(goal: Goal, batch: Batch, parts: Array, members: Array, sets: int, slack: int) -> int:
    """Add parts to a batch until they are likely to use up the slack. Returns its new size."""
    while sets < SETS and slack >= 0:
        at, hope = _most_hopeful(goal, parts)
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
def _count_batch(search: Search, batch: Batch, members: Array, sets: int) -> bool:
    """Remember the bound that its best gain gives each set, or say that it is not worth it."""
    goal, table, rows, words = search.goal, search.table, search.stack.rows, 0
    for index in range(sets):
        words += batch.groups[index].count
    if words < _COST_FACTOR * (len(members) + _COST_OFFSET):
        return False
    for start in range(0, table.shape[1], WIDTH):
        if is_stopped(search.progress):
            return False
        read_rows(rows, table, members, start)
        count_sets(batch, members, rows, search.caps[start] + 1, not goal.within)
    for index in range(sets):
        part = batch.groups[index]
        part.bound = greater(part.bound, least_cost(goal, part, best_gain_of(batch, index)))
        # With two guesses left, the weight that is found is just the gain.
        part.state = EXACT if goal.within else COUNTED
        remember(search.memo, part)
    return True


@routine
def screen(
    search: Search, batch: Batch, level: int, group: GroupRecord, best_gain: int, ceiling: int
) -> tuple[int, int]:
    """Count ahead for the guesses at the top of the queue, in a few batches.

    Guesses that are refuted leave the queue, and the others have more parts counted in the next
    batch. Returns the least bound among those that left, and how many others were screened.
    """
    goal, stack, queue, waiting = search.goal, search.stack, search.queue, batch.waiting
    members = stack.members[level, group.start : group.start + group.count]
    useless, refuted = useless_gain(goal, group, ceiling), as_int(IMPOSSIBLE)
    for _ in range(_BATCHES):
        guesses, sets = 0, as_int(0)
        while sets < SETS and guesses < len(waiting) and not is_stopped(search.progress):
            gain, vector = top(queue, level)
            if gain <= useless:
                break
            slot = take(queue, level, gain, vector)
            word = stack.guesses[:, slot]
            count, total = open_guess(search, level, group, word, best_gain, ceiling)
            if total >= ceiling:
                refuted = lesser(refuted, total)
                continue
            parts = stack.groups[level + 1, :count]
            sets = _enlist(goal, batch, parts, stack.members[level + 1], sets, ceiling - total)
            waiting[guesses, 0], waiting[guesses, 1] = gain, slot
            guesses += 1
        was_counted = _count_batch(search, batch, members, sets)
        clear(batch, members)
        for index in range(guesses):
            put_back(queue, level, waiting[index, 0], waiting[index, 1])
        if not was_counted:
            break
    return refuted, guesses
