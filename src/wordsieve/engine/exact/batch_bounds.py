"""Bounding many guesses at once, by counting their subgroups in batches.

Nearly every rival guess is refuted once its largest subgroups are counted, so this is where a proof
on equal weights spends its time. The subgroups of many guesses are gathered as sets, counted ahead,
and left in the memo. The kin that wait are counted in the same way.

A batch's work depends on the union of its sets, however many they are. So it takes sets that have
or lack the same letters: their union is small, and many guesses are dominated on it.
"""

import math
from typing import NamedTuple

import numpy as np

from wordsieve.engine.compile.jit import as_int, greater, helper, lesser, routine
from wordsieve.engine.dominance import Dominance, find_dominated
from wordsieve.engine.exact.batch_counter import (
    SETS,
    Counter,
    add_set,
    best_gain,
    clear,
    list_union,
    new_counter,
    raise_bests,
)
from wordsieve.engine.exact.bounds import open_guess
from wordsieve.engine.exact.costs import least_cost, useless_gain
from wordsieve.engine.exact.gains import Search, is_stopped
from wordsieve.engine.exact.kin import Kin, take_waiting, want
from wordsieve.engine.exact.memo import COUNTED, EXACT, remember
from wordsieve.engine.exact.move_order import Queue, put_back, take, top
from wordsieve.engine.simd import WIDTH, Array
from wordsieve.engine.stack import GROUP, NORMAL, GroupRecord
from wordsieve.engine.tile_tables import read_rows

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
# The state of a set that is a kin, and no group of the search. Its key is its entry.
_KIN = -1
_WAITING = np.dtype(
    [
        ("gain", np.int64),
        ("slot", np.int64),
        ("rest", np.int64),  # its bound, less those of the subgroups that it waits for
        ("end", np.int64),  # of those, in `awaited`
    ]
)


class Batch(NamedTuple):
    """The sets that wait to be counted, and the guesses that wait for them."""

    kin: Kin
    """The search's own."""
    waiting: Array
    """[guess]: the record of a guess that waits for its subgroups' counts."""
    awaited: Array
    """Those subgroups' sets, guess by guess."""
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
    counter: Counter


def new_batch(answers: Array, most_gain: int, kin: Kin) -> Batch:
    """No sets yet, for some words over which no guess gains more than `most_gain`."""
    count = answers.shape[1]
    return Batch(
        kin=kin,
        waiting=np.empty(_MOST_GUESSES, dtype=_WAITING),
        awaited=np.empty(_MOST_SETS, dtype=np.uint32),
        sets=np.empty(_MOST_SETS, dtype=GROUP),
        members=np.empty(_MOST_WORDS + count, dtype=np.uint32),
        buckets=np.zeros(4 * _MOST_SETS, dtype=np.uint32),
        order=np.empty(_MOST_SETS, dtype=np.uint32),
        traits=_traits(answers),
        likely=np.full(count.bit_length() + 1, _FIRST_LIKELY),
        counter=new_counter(answers, most_gain),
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
    next round.
    """
    if batch.kin.waiting[0] >= batch.kin.enough:
        _count_sets(search, batch, dominance, level, _gather_kin(batch))
    for _ in range(_ROUNDS):
        guesses, sets = _gather(search, batch, level, group, ceiling)
        has_counted = _count_sets(search, batch, dominance, level, sets)
        _put_back_unrefuted(search.queue, batch, level, guesses, ceiling)
        if not has_counted:
            break


@routine
def _count_sets(search: Search, batch: Batch, dominance: Dominance, level: int, sets: int) -> bool:
    """Count so many sets, batch by batch. Returns whether any batch was worth it."""
    first, has_counted = 0, False
    while first < sets:
        end = first + _choose_batch(batch, batch.order[first:sets])
        has_counted |= _count(search, batch, dominance, level, batch.order[first:end])
        first = end
    return has_counted


@helper
def _gather_kin(batch: Batch) -> int:
    """Make sets of the kin that wait. Returns how many."""
    sets = words = 0
    while batch.kin.waiting[0] and words < _MOST_WORDS:
        group, batch.order[sets] = batch.sets[sets], sets
        group.key_low, group.count = take_waiting(batch.kin, batch.members[words:])
        group.start, group.state, group.code = words, _KIN, 0
        for member in batch.members[words : words + group.count]:
            group.code |= batch.traits[member]
        sets, words = sets + 1, words + group.count
    return sets


@helper
def _gather(
    search: Search, batch: Batch, level: int, group: GroupRecord, ceiling: int
) -> tuple[int, int]:
    """Take the next guesses, and make sets of the subgroups that should refute them.

    Returns how many guesses wait, and how many sets.
    """
    goal, stack, queue = search.goal, search.stack, search.queue
    useless, cursor = useless_gain(goal, group, ceiling), queue.cursors[level]
    least = as_int(_LEAST_SET if stack.mode == NORMAL else _LEAST_HARD_SET)
    guesses = awaited = sets = words = 0
    while awaited < _MOST_SETS and words < _MOST_WORDS and guesses < _MOST_GUESSES:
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
        guess = batch.waiting[guesses]
        guess.gain, guess.slot, guess.rest, guesses = gain, slot, total, guesses + 1
        for at in range(count):
            subgroup = stack.groups[level + 1, at]
            if total > ceiling or subgroup.count < least or awaited == _MOST_SETS:
                break
            if subgroup.state < COUNTED:
                root = math.sqrt(subgroup.count)
                likely = int(_CAUTION * batch.likely[_bits(subgroup.count)] * root)
                total += greater(least_cost(goal, subgroup, likely) - subgroup.bound, as_int(1))
                index = _set_of(batch, sets, words, subgroup, stack.members[level + 1])
                batch.awaited[awaited], awaited = index, awaited + 1
                guess.rest -= subgroup.bound
                if index == sets:
                    if level:  # the openers' own groups are too few to share their kin
                        want(batch.kin, batch.members[words : words + subgroup.count])
                    sets, words = sets + 1, words + subgroup.count
        guess.end = awaited
    return guesses, sets


@helper
def _put_back_unrefuted(queue: Queue, batch: Batch, level: int, guesses: int, ceiling: int) -> None:
    """Add up the bounds of the guesses that waited. Those under the ceiling rejoin the queue."""
    cursor, first = queue.cursors[level], 0
    cursor.counted = 0
    for index in range(guesses):
        guess = batch.waiting[index]
        total = guess.rest
        for at in batch.awaited[first : guess.end]:
            total += batch.sets[at].bound
        if total >= ceiling:
            cursor.refuted = lesser(cursor.refuted, total)
        else:
            put_back(queue, level, guess.gain, guess.slot)
            cursor.counted += 1
        first = guess.end


@helper
def _set_of(batch: Batch, sets: int, words: int, group: GroupRecord, members: Array) -> int:
    """Where a group is among so many sets and words. If it is not, it is added after them."""
    bucket = group.key_low & np.uint64(len(batch.buckets) - 1)
    index = as_int(batch.buckets[bucket])
    if index < sets:
        other = batch.sets[index]
        if other.key_low == group.key_low and other.key_high == group.key_high:
            return index
    batch.buckets[bucket], batch.order[sets], batch.sets[sets], traits = sets, sets, group, 0
    for slot in range(group.count):
        member = batch.members[words + slot] = members[np.uintp(group.start + slot)]
        traits |= batch.traits[member]
    batch.sets[sets].start, batch.sets[sets].code = words, traits
    return as_int(sets)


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
def _count(search: Search, batch: Batch, dominance: Dominance, level: int, sets: Array) -> bool:
    """Remember the bound that its best gain gives each of some sets.

    Returns false if they are quicker to count one by one.
    """
    stack, counter, words = search.stack, batch.counter, 0
    for bit in range(len(sets)):
        group = batch.sets[sets[bit]]
        words += group.count
        add_set(counter, bit, batch.members[group.start : group.start + group.count])
    size = list_union(counter, stack.members[level + 1])
    union = stack.members[level + 1, :size]
    is_counted = words >= _COST_FACTOR * (size + _COST_OFFSET)
    if is_counted:
        find_dominated(dominance, stack.guesses, stack.answers, union)
        for vector in range(len(dominance.masks)):
            if not is_stopped(search.progress):
                read_rows(stack.rows, search.table, union, vector * WIDTH)
                wanted = ~dominance.masks[vector]
                raise_bests(counter, stack.rows[:size], wanted, not search.goal.within)
        if not is_stopped(search.progress):
            _remember_sets(search, batch, sets)
    clear(counter, size)
    return is_counted


@helper
def _remember_sets(search: Search, batch: Batch, sets: Array) -> None:
    for bit in range(len(sets)):
        group, gain = batch.sets[sets[bit]], best_gain(batch.counter, bit)
        if group.state == _KIN:
            batch.kin.entries[group.key_low].gain = gain
            continue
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
