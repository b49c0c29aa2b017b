"""Bounding many groups at once: 512 of them to a batch, a group to a bit.

Nearly every rival guess is refuted once its largest subgroups are counted, so this is where a proof
on equal weights spends its time. The subgroups of many guesses are counted ahead, into the memo.

Each answer has a vector with a bit for each set that holds it. A guess ORs that vector into the
row of `seen` for the answer's tiles, so a set has as many groups as it has bits in `seen`. The
sums are kept in binary, one vector for each digit. The work is that of counting the sets' union
some four times, however many sets there are. It needs the table, with its tiles renumbered.
"""

import math
from typing import NamedTuple

import numpy as np

from wordsieve.engine.feedback import WIN
from wordsieve.engine.jit import as_int, helper, routine
from wordsieve.engine.proving.bounds import open_guess
from wordsieve.engine.proving.costs import greater, least_cost, lesser, useless_gain
from wordsieve.engine.proving.dominance import Dominance, find_dominated
from wordsieve.engine.proving.gains import Search, is_stopped, read_rows
from wordsieve.engine.proving.memo import COUNTED, EXACT, remember
from wordsieve.engine.proving.move_order import drop_all, put_back, take, top
from wordsieve.engine.simd import WIDTH, Array, Lanes, aligned, fill, load, lowest_bit, store
from wordsieve.engine.stack import GROUP, NORMAL, GroupRecord

SETS = 8 * WIDTH
# Guesses that share each load of an answer's vector. More would not fit the fastest cache.
_TOGETHER = 4
# These were tuned on samples of the classic and wordlebot openers. They affect only the time.
LEAST_FOR_BATCHES, _LEAST_BATCHED, _BATCHES = 64, 16, 8
# In hard mode a smaller subgroup has few legal guesses, so its own count is quick, and tells more.
_LEAST_BATCHED_HARD = 160
# The best gain over n words is about this times the root of n.
_LIKELY_GAIN = 4.2
# A batch costs as much as counting, one by one, subgroups that sum to 4 * (the group's size + 200).
_COST_FACTOR, _COST_OFFSET = 4, 200


class Batch(NamedTuple):
    """The sets that wait to be counted, and the counter's working arrays."""

    groups: Array
    """[set]: its record in the search."""
    holders: Array
    """[answer, byte]: the sets that hold it. Zero between batches."""
    seen: Array
    """[guess, code, byte]: the sets in which it gets those tiles. Zero between guesses."""
    sums: Array
    """[digit, byte]: one guess's gain over each set."""
    bests: Array
    """[digit, byte]: the best gain over each set. Zero between batches."""
    waiting: Array
    """[guess, 2]: the gain and slot of each guess that waits for the batch."""


def new_batch(answers: int, most_gain: int) -> Batch:
    """An empty batch, for a table whose codes do not pass `most_gain`."""
    digits = max(most_gain.bit_length(), 2)
    return Batch(
        groups=np.zeros(SETS, dtype=GROUP),
        holders=aligned((answers, WIDTH), np.uint8),
        seen=aligned((_TOGETHER, most_gain + 4 | 1, WIDTH), np.uint8),
        sums=aligned((digits, WIDTH), np.uint8),
        bests=aligned((digits, WIDTH), np.uint8),
        waiting=np.zeros((4 * SETS, 2), dtype=np.int64),
    )


@helper
def _add_set(batch: Batch, index: int, members: Array) -> None:
    """Make some answers one of the sets."""
    for member in members:
        batch.holders[member, index >> 3] |= 1 << (index & 7)


@helper
def _added(a: Lanes, b: Lanes, c: Lanes) -> tuple[Lanes, Lanes]:
    """The low and the high digit of the sum of three bits."""
    return a ^ b ^ c, a & b | (a ^ b) & c


@helper
def _taken(seen: Array, code: int) -> Lanes:
    sets = load(seen, (code, 0))
    store(seen, (code, 0), fill(seen, 0))
    return sets


@helper
def _sum_seen(seen: Array, codes: int, wins_twice: bool, sums: Array) -> None:
    """Count each set's bits in `seen`, four codes at a time, and clear them."""
    twos = fill(seen, 0)
    ones = load(seen, (WIN, 0)) if wins_twice else twos
    for digit in range(2, len(sums)):
        store(sums, (digit, 0), twos)
    for code in range(0, codes, 4):
        ones, first = _added(ones, _taken(seen, code), _taken(seen, code + 1))
        ones, second = _added(ones, _taken(seen, code + 2), _taken(seen, code + 3))
        twos, carry = _added(twos, first, second)
        for digit in range(2, len(sums)):
            old = load(sums, (digit, 0))
            store(sums, (digit, 0), old ^ carry)
            carry &= old
    store(sums, (0, 0), ones)
    store(sums, (1, 0), twos)


@helper
def _keep_greater(bests: Array, sums: Array) -> None:
    higher = fill(sums, 0)
    for digit in range(len(sums)):  # the highest digit that differs has the last word
        new = load(sums, (digit, 0))
        higher = higher ^ (higher ^ new) & (new ^ load(bests, (digit, 0)))
    for digit in range(len(sums)):
        old = load(bests, (digit, 0))
        store(bests, (digit, 0), old ^ (old ^ load(sums, (digit, 0))) & higher)


@helper
def _take_lane(mask: int) -> tuple[np.uintp, int]:
    """The lowest set bit, and the mask without it, unless it is the last."""
    return np.uintp(lowest_bit(mask)), mask & mask - 1 or mask


@helper
def _mark(seen: Array, code: int, holders: Lanes) -> None:
    store(seen, (code, 0), load(seen, (code, 0)) | holders)


@helper
def _count_sets(
    batch: Batch, members: Array, rows: Array, wanted: int, codes: int, wins_twice: bool
) -> None:
    """Raise each set's best gain to that of the guesses whose bits are `wanted`.

    `rows` has the tiles of 64 guesses for `members`.
    """
    while wanted:
        first, wanted = _take_lane(wanted)
        second, wanted = _take_lane(wanted)
        third, wanted = _take_lane(wanted)
        fourth, wanted = np.uintp(lowest_bit(wanted)), wanted & wanted - 1
        for slot in range(len(members)):
            holders, row = load(batch.holders, (members[slot], 0)), rows[slot]
            a, b, c, d = row[first], row[second], row[third], row[fourth]
            _mark(batch.seen[0], a, holders)
            _mark(batch.seen[1], b, holders)
            _mark(batch.seen[2], c, holders)
            _mark(batch.seen[3], d, holders)
        for guess in range(_TOGETHER):
            _sum_seen(batch.seen[guess], codes, wins_twice, batch.sums)
            _keep_greater(batch.bests, batch.sums)


@helper
def _best_gain_of(batch: Batch, index: int) -> int:
    """The best gain that was counted for one set."""
    gain = 0
    for digit in range(len(batch.bests)):
        gain |= (batch.bests[digit, index >> 3] >> (index & 7) & 1) << digit
    return gain


@helper
def _clear(batch: Batch, members: Array) -> None:
    """Empty the batch, whose sets all lie within `members`."""
    for member in members:
        store(batch.holders, (member, 0), fill(batch.holders, 0))
    for digit in range(len(batch.bests)):
        store(batch.bests, (digit, 0), fill(batch.bests, 0))


@helper
def can_batch(search: Search, level: int, group: GroupRecord) -> bool:
    """Whether counting gains is the way to bound a group's subgroups, and it is large enough.

    In hard mode the table has the guesses of level 0. No later guess gains more than they do.
    """
    goal = search.goal
    if search.stack.mode != NORMAL and (level or goal.within or not len(search.table)):
        return False
    gains_tell = group.depth == 3 if goal.within else group.depth > 3
    return bool(gains_tell and not goal.weighted and group.count >= LEAST_FOR_BATCHES)


@helper
def _most_hopeful(search: Search, subgroups: Array) -> tuple[int, int]:
    """The uncounted subgroup whose bound a count should raise most, and by how much; or -1."""
    least = _LEAST_BATCHED if search.stack.mode == NORMAL else _LEAST_BATCHED_HARD
    goal, chosen, most = search.goal, -1, 0
    for at in range(len(subgroups)):
        subgroup = subgroups[at]
        if subgroup.count < least:
            break
        likely = least_cost(goal, subgroup, int(_LIKELY_GAIN * math.sqrt(subgroup.count)))
        hope = greater(likely - subgroup.bound, as_int(1))
        if subgroup.state < COUNTED and hope > most:
            chosen, most = at, hope
    return chosen, most


@helper
def _enlist(
    search: Search, batch: Batch, subgroups: Array, members: Array, sets: int, slack: int
) -> int:
    """Add subgroups to a batch until they are likely to use up the slack. Returns its new size."""
    while sets < SETS and slack >= 0:
        at, hope = _most_hopeful(search, subgroups)
        if at < 0:
            break
        subgroup, slack, known = subgroups[at], slack - hope, 0
        subgroup.state = COUNTED  # so that it is not chosen again; the next split overwrites it
        while known < sets and batch.groups[known].key_low != subgroup.key_low:
            known += 1
        if known == sets:
            batch.groups[sets] = subgroup
            _add_set(batch, sets, members[subgroup.start : subgroup.start + subgroup.count])
            sets += 1
    return sets


@helper
def _is_worth_counting(batch: Batch, sets: int, union: int) -> bool:
    words = 0
    for index in range(sets):
        words += batch.groups[index].count
    return words >= _COST_FACTOR * (union + _COST_OFFSET)


@helper
def _count_batch(search: Search, batch: Batch, dominance: Array, members: Array, sets: int) -> None:
    """Remember the bound that its best gain gives each set, unless the search is stopped."""
    goal, table, rows = search.goal, search.table, search.stack.rows
    for start in range(0, table.shape[1], WIDTH):
        if is_stopped(search.progress):
            return
        read_rows(rows, table, members, start)
        wanted, codes = ~dominance[start // WIDTH], search.caps[start] + 1
        _count_sets(batch, members, rows, wanted, codes, not goal.within)
    for index in range(sets):
        subgroup = batch.groups[index]
        subgroup.bound = greater(
            subgroup.bound, least_cost(goal, subgroup, _best_gain_of(batch, index))
        )
        # With two guesses left, the weight that is found is just the gain.
        subgroup.state = EXACT if goal.within else COUNTED
        remember(search.memo, subgroup)


@routine
def count_ahead(
    search: Search, batch: Batch, dominance: Dominance, level: int, group: GroupRecord, ceiling: int
) -> None:
    """Count ahead for the guesses at the top of the queue, in a few batches.

    Guesses that are refuted leave the queue, and the others have more subgroups counted in the next
    batch. Dominated guesses leave too, unless the queue holds only some that were offered.
    """
    goal, stack, queue, waiting = search.goal, search.stack, search.queue, batch.waiting
    members = stack.members[level, group.start : group.start + group.count]
    useless, picker = useless_gain(goal, group, ceiling), queue.pickers[level]
    # A smaller subgroup seldom leaves a word unfound.
    least = as_int(_LEAST_BATCHED if goal.within else 0)
    for done in range(_BATCHES):
        guesses, sets = 0, as_int(0)
        while sets < SETS and guesses < len(waiting) and not is_stopped(search.progress):
            gain, vector = top(queue, level)
            if gain <= useless:
                break
            slot = take(queue, level, gain, vector)
            word = stack.guesses[:, slot]
            count, total = open_guess(search, level, group, word, ceiling, least)
            if total >= ceiling:
                picker.refuted = lesser(picker.refuted, total)
                continue
            subgroups = stack.groups[level + 1, :count]
            sets = _enlist(
                search, batch, subgroups, stack.members[level + 1], sets, ceiling - total
            )
            waiting[guesses, 0], waiting[guesses, 1] = gain, slot
            guesses += 1
        worthwhile = _is_worth_counting(batch, sets, len(members))
        if worthwhile:
            if not done:
                find_dominated(dominance, stack.guesses, stack.answers, members)
            _count_batch(search, batch, dominance.masks, members, sets)
        _clear(batch, members)
        for index in range(guesses):
            put_back(queue, level, waiting[index, 0], waiting[index, 1])
        if not worthwhile:
            break
        if stack.mode == NORMAL and not picker.offered:
            drop_all(queue, level, dominance.masks, useless)
    picker.counted = guesses
