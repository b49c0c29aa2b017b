"""Bounding many groups at once: 512 of them to a batch, a group to a bit.

Nearly every rival guess is refuted once its largest subgroups are counted, so this is where a proof
on equal weights spends its time. The subgroups of many guesses are gathered as sets, counted ahead,
and left in the memo.

Each answer has a vector with a bit for each set that holds it. A guess ORs that vector into the
row of `seen` for the answer's tiles, so a set has as many groups as it has bits in `seen`. The
sums are kept in binary, one vector for each digit. The work depends on the sets' union, however
many they are. So a batch takes sets that have or lack the same letters: their union is small, and
many guesses are dominated on it.
"""

import math
from typing import NamedTuple

import numpy as np

from wordsieve.engine.compile.jit import as_int, helper, routine
from wordsieve.engine.exact.bounds import open_guess
from wordsieve.engine.exact.costs import greater, least_cost, lesser, useless_gain
from wordsieve.engine.exact.dominance import Dominance, find_dominated
from wordsieve.engine.exact.gains import Search, is_stopped
from wordsieve.engine.exact.memo import COUNTED, EXACT, remember
from wordsieve.engine.exact.move_order import drop_all, put_back, take, top
from wordsieve.engine.exact.tile_tables import read_rows
from wordsieve.engine.feedback import WIN
from wordsieve.engine.simd import (
    WIDTH,
    Array,
    Lanes,
    allocate,
    bitmask,
    fill,
    load,
    lowest_bit,
    round_up,
    store,
)
from wordsieve.engine.stack import GROUP, NORMAL, GroupRecord

SETS = 8 * WIDTH
# Guesses that share each load of an answer's vector. More would not fit the fastest cache.
_TOGETHER = 4
_TRAITS = 63
# These were tuned on the classic and nerdle words. They affect only the time.
_LEAST_GROUP, _LEAST_SET, _LEAST_BATCH, _ROUNDS = 64, 16, 3 * SETS // 4, 8
# The more sets wait, the more alike are those of a batch.
_MOST_SETS, _MOST_WORDS, _MOST_GUESSES = 256 * SETS, 1 << 24, 16 * SETS
# In hard mode a smaller set has few legal guesses, so its own count is quick, and tells more.
_LEAST_HARD_SET = 40
# A batch costs as much as counting, one by one, sets that sum to 3 * (their union's size + 200).
_COST_FACTOR, _COST_OFFSET = 3, 200
# A guess is given more sets than should refute it, since a second round costs more.
_FIRST_LIKELY, _LEARNING, _CAUTION = 4.2, 0.01, 1.06
# Dominated guesses are looked for where the queue has this many vectors.
_WORTH_SIFTING = 16


class Batch(NamedTuple):
    """The sets that wait to be counted, and the counter's working arrays."""

    waiting: Array
    """[guess, 2]: the gain and slot of each guess that waits for its subgroups' counts."""
    sets: Array
    """[set]: its record, whose `start` is in `members`, and whose `code` has its words' traits."""
    members: Array
    buckets: Array
    """[key's low bits]: a set that may have the key."""
    order: Array
    """The sets, batch by batch."""
    traits: Array
    """[answer]: a bit for each trait that it has, such as a letter."""
    likely: Array
    """[bits of n]: the best gain over n words has lately been this times the root of n."""
    holders: Array
    """[answer, byte]: the batch's sets that hold it. Zero between batches."""
    seen: Array
    """[code, guess, byte], flat: the sets in which it gets those tiles. Zero between guesses."""
    met: Array
    """[guess, code]: whether any set does. Zero between guesses."""
    marked: Array
    """The rows of `seen` that one guess has marked."""
    sums: Array
    """[digit, byte]: one guess's gain over each set."""
    bests: Array
    """[digit, byte]: the best gain over each set. Zero between batches."""


def new_batch(answers: Array, most_gain: int) -> Batch:
    """No sets yet, for some words over which no guess gains more than `most_gain`."""
    (length, count), digits = answers.shape, max(most_gain.bit_length(), 2)
    return Batch(
        waiting=np.empty((_MOST_GUESSES, 2), dtype=np.int64),
        sets=np.empty(_MOST_SETS, dtype=GROUP),
        members=np.empty(_MOST_WORDS + count, dtype=np.uint32),
        buckets=np.zeros(4 * _MOST_SETS, dtype=np.uint32),
        order=np.empty(_MOST_SETS, dtype=np.uint32),
        traits=_traits(answers),
        likely=np.full(count.bit_length() + 1, _FIRST_LIKELY),
        holders=allocate((count, WIDTH), np.uint8),
        seen=allocate(((3**length + 1) * _TOGETHER * WIDTH,), np.uint8),
        met=allocate((_TOGETHER, round_up(3**length)), np.uint8),
        marked=np.zeros(3**length + 3, dtype=np.uint32),
        sums=allocate((digits, WIDTH), np.uint8),
        bests=allocate((digits, WIDTH), np.uint8),
    )


def _traits(answers: Array) -> Array:
    """Having or lacking a letter, anywhere or in one place: the most even, the commonest lowest."""
    common = np.argsort(-np.bincount(answers.ravel()), kind="stable")[:_TRAITS]
    placed = answers[:, None] == common[:, None]
    traits = np.concatenate([placed.any(axis=0), *placed])
    traits = np.concatenate([traits, ~traits])
    traits = traits[np.argsort(abs(traits.mean(axis=1) - 0.5), kind="stable")[:_TRAITS]]
    traits = traits[np.argsort(-traits.mean(axis=1), kind="stable")]
    bits: Array = (1 << np.arange(len(traits), dtype=np.int64)) @ traits
    return bits


@helper
def can_batch(search: Search, level: int, group: GroupRecord) -> bool:
    """Whether counting gains is the way to bound a group's subgroups, and it is large enough.

    In hard mode a batch counts the guesses of level 0. No later guess gains more than they do.
    """
    goal = search.goal
    if search.stack.mode != NORMAL and (level or goal.within):
        return False
    gains_tell = group.depth == 3 if goal.within else group.depth > 3
    return bool(gains_tell and not goal.weighted and group.count >= _LEAST_GROUP)


@routine
def count_ahead(
    search: Search, batch: Batch, dominance: Dominance, level: int, group: GroupRecord, ceiling: int
) -> None:
    """Count the subgroups of the guesses at the top of the queue, in a few rounds.

    Guesses that are refuted leave the queue, and the others have more subgroups counted in the
    next round. Dominated guesses leave too, unless the queue holds only some that were offered.
    """
    stack, queue, cursor = search.stack, search.queue, search.queue.cursors[level]
    members = stack.members[level, group.start : group.start + group.count]
    useless, vectors = useless_gain(search.goal, group, ceiling), 0
    for high in queue.highs[level]:
        vectors += high > useless
    if stack.mode == NORMAL and vectors >= _WORTH_SIFTING and not cursor.is_sifted:
        find_dominated(dominance, stack.guesses, stack.answers, members)
        drop_all(queue, level, dominance.masks, useless)
        cursor.is_sifted = True
    for _ in range(_ROUNDS):
        sets, first, has_counted = _gather(search, batch, level, group, ceiling), 0, False
        while first < sets:
            end = first + _choose_batch(batch, batch.order[first:sets])
            has_counted |= _count(search, batch, dominance, level, members, batch.order[first:end])
            first = end
        if not has_counted:
            break


@helper
def _gather(search: Search, batch: Batch, level: int, group: GroupRecord, ceiling: int) -> int:
    """Make sets of the subgroups that should refute the next guesses. Returns how many."""
    goal, stack, queue, waiting = search.goal, search.stack, search.queue, batch.waiting
    useless, cursor = useless_gain(goal, group, ceiling), queue.cursors[level]
    least = as_int(_LEAST_SET if stack.mode == NORMAL else _LEAST_HARD_SET)
    guesses = sets = words = 0
    while sets < _MOST_SETS and words < _MOST_WORDS and guesses < _MOST_GUESSES:
        gain, vector = top(queue, level)
        if gain <= useless or is_stopped(search.progress):
            break
        slot = take(queue, level, gain, vector)
        # A smaller subgroup seldom leaves a word unfound.
        smallest = as_int(least if goal.within else 0)
        count, total = open_guess(search, level, group, stack.guesses[:, slot], ceiling, smallest)
        if total >= ceiling:
            cursor.refuted = lesser(cursor.refuted, total)
            continue
        waiting[guesses, 0], waiting[guesses, 1] = gain, slot
        guesses += 1
        for at in range(count):
            subgroup = stack.groups[level + 1, at]
            if total > ceiling or subgroup.count < least or sets == _MOST_SETS:
                break
            if subgroup.state < COUNTED:
                root = math.sqrt(subgroup.count)
                likely = int(_CAUTION * batch.likely[_bits(subgroup.count)] * root)
                total += greater(least_cost(goal, subgroup, likely) - subgroup.bound, as_int(1))
                if _add_set(batch, sets, words, subgroup, stack.members[level + 1]):
                    sets, words = sets + 1, words + subgroup.count
    for index in range(guesses):
        put_back(queue, level, waiting[index, 0], waiting[index, 1])
    cursor.counted = guesses
    return sets


@helper
def _add_set(batch: Batch, sets: int, words: int, group: GroupRecord, members: Array) -> bool:
    """Add a group after so many sets and words, unless it is among them."""
    bucket = group.key_low & np.uint64(len(batch.buckets) - 1)
    if batch.buckets[bucket] < sets and batch.sets[batch.buckets[bucket]].key_low == group.key_low:
        return False
    batch.buckets[bucket], batch.order[sets], batch.sets[sets], traits = sets, sets, group, 0
    for slot in range(group.count):
        member = batch.members[words + slot] = members[np.uintp(group.start + slot)]
        traits |= batch.traits[member]
    batch.sets[sets].start, batch.sets[sets].code = words, traits
    return True


@helper
def _choose_batch(batch: Batch, order: Array) -> int:
    """Move to the front some sets that lack the same common traits, and return how many."""
    size = len(order)
    for trait in range(_TRAITS):
        if size <= SETS:
            break
        lacking = 0
        for at in range(size):
            if not batch.sets[order[at]].code >> trait & 1:
                order[at], order[lacking] = order[lacking], order[at]
                lacking += 1
        size = lacking if lacking >= _LEAST_BATCH else size
    return lesser(size, as_int(SETS))


@helper
def _count(
    search: Search, batch: Batch, dominance: Dominance, level: int, members: Array, sets: Array
) -> bool:
    """Remember the bound that its best gain gives each of some sets, which lie within `members`.

    Returns false if they are quicker to count one by one.
    """
    goal, stack, words, size = search.goal, search.stack, 0, 0
    for bit in range(len(sets)):
        group = batch.sets[sets[bit]]
        words += group.count
        for member in batch.members[group.start : group.start + group.count]:
            batch.holders[member, bit >> 3] |= 1 << (bit & 7)
    union = stack.members[level + 1]
    for member in members:  # their rows move up, to stand together
        union[size], holders = member, load(batch.holders, (member, 0))
        store(batch.holders, (member, 0), fill(batch.holders, 0))
        store(batch.holders, (size, 0), holders)
        size += bitmask(holders) != 0
    members = union[:size]
    is_counted = words >= _COST_FACTOR * (size + _COST_OFFSET)
    if is_counted:
        find_dominated(dominance, stack.guesses, stack.answers, members)
        for vector in range(len(dominance.masks)):
            if not is_stopped(search.progress):
                read_rows(stack.rows, search.table, members, vector * WIDTH)
                _raise_bests(batch, stack.rows[:size], ~dominance.masks[vector], not goal.within)
        if not is_stopped(search.progress):
            _remember_sets(search, batch, sets)
    for slot in range(size):
        store(batch.holders, (slot, 0), fill(batch.holders, 0))
    for digit in range(len(batch.bests)):
        store(batch.bests, (digit, 0), fill(batch.bests, 0))
    return is_counted


@helper
def _remember_sets(search: Search, batch: Batch, sets: Array) -> None:
    for bit in range(len(sets)):
        group, gain = batch.sets[sets[bit]], 0
        for digit in range(len(batch.bests)):
            gain |= (batch.bests[digit, bit >> 3] >> (bit & 7) & 1) << digit
        group.bound = greater(group.bound, least_cost(search.goal, group, gain))
        # With two guesses left, the weight that is found is just the gain.
        group.state = EXACT if search.goal.within else COUNTED
        remember(search.memo, group)
        bits = _bits(group.count)
        batch.likely[bits] += (gain / math.sqrt(group.count) - batch.likely[bits]) * _LEARNING


@helper
def _bits(number: int) -> int:
    bits = 0
    while number >> bits:
        bits += 1
    return bits


@helper
def _raise_bests(batch: Batch, rows: Array, wanted: int, wins_twice: bool) -> None:
    """Raise each set's best gain to those of the guesses whose bits are `wanted`.

    `rows` has the tiles of 64 guesses for the batch's union.
    """
    seen, met = batch.seen, batch.met
    while wanted:
        first, wanted = _take_lane(wanted)
        second, wanted = _take_lane(wanted)
        third, wanted = _take_lane(wanted)
        fourth, wanted = np.uintp(lowest_bit(wanted)), wanted & wanted - 1
        for slot in range(len(rows)):
            holders, row = load(batch.holders, (slot, 0)), rows[slot]
            a, b, c, d = row[first], row[second], row[third], row[fourth]
            _mark(seen, a * _TOGETHER, holders)
            _mark(seen, b * _TOGETHER + 1, holders)
            _mark(seen, c * _TOGETHER + 2, holders)
            _mark(seen, d * _TOGETHER + 3, holders)
            met[0, a] = met[1, b] = met[2, c] = met[3, d] = 1
        for guess in range(_TOGETHER):
            won = load(seen, ((WIN * _TOGETHER + guess) * WIDTH,)) & (255 if wins_twice else 0)
            count = _list_met(met, guess, batch.marked, len(seen) // WIDTH - 1)
            _sum_seen(seen, batch.marked[:count], won, batch.sums)
            _keep_greater(batch.bests, batch.sums)


@helper
def _take_lane(mask: int) -> tuple[np.uintp, int]:
    """The lowest set bit, and the mask without it, unless it is the last."""
    return np.uintp(lowest_bit(mask)), mask & mask - 1 or mask


@helper
def _mark(seen: Array, row: int, holders: Lanes) -> None:
    store(seen, (row * WIDTH,), load(seen, (row * WIDTH,)) | holders)


@helper
def _list_met(met: Array, guess: int, rows: Array, empty: int) -> int:
    """List the rows of `seen` that a guess marked, made up to fours by an `empty` one; how many."""
    count = 0
    for start in range(0, met.shape[1], WIDTH):
        mask = bitmask(load(met, (guess, start)))
        store(met, (guess, start), fill(met, 0))
        while mask:
            rows[np.uintp(count)] = (start + lowest_bit(mask)) * _TOGETHER + guess
            count, mask = count + 1, mask & mask - 1
    rows[count] = rows[count + 1] = rows[count + 2] = empty
    return count + 3 & -4


@helper
def _add_bits(a: Lanes, b: Lanes, c: Lanes) -> tuple[Lanes, Lanes]:
    """The low and the high digit of the sum of three bits."""
    return a ^ b ^ c, a & b | (a ^ b) & c


@helper
def _take_sets(seen: Array, row: int) -> Lanes:
    sets = load(seen, (row * WIDTH,))
    store(seen, (row * WIDTH,), fill(seen, 0))
    return sets


@helper
def _sum_seen(seen: Array, rows: Array, ones: Lanes, sums: Array) -> None:
    """Add each set's bits in some rows of `seen` to `ones`, four at a time, and clear them."""
    twos = fill(seen, 0)
    for digit in range(2, len(sums)):
        store(sums, (digit, 0), twos)
    for at in range(0, len(rows), 4):
        ones, first = _add_bits(ones, _take_sets(seen, rows[at]), _take_sets(seen, rows[at + 1]))
        ones, second = _add_bits(
            ones, _take_sets(seen, rows[at + 2]), _take_sets(seen, rows[at + 3])
        )
        twos, carry = _add_bits(twos, first, second)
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
