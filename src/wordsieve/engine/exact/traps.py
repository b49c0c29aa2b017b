"""Traps: small sets of words that no guess tells apart, wherever they turn up.

In normal mode, with three guesses left, a guess that leaves a whole trap together has no tree. A
trap that is spelt with few letters is left together by many guesses, so one refutation serves
thousands. Elsewhere, a group that has just been found to have no tree serves once, as it is.
"""

from typing import NamedTuple

import numpy as np

from wordsieve.engine.compile.jit import as_int, helper, lesser, routine
from wordsieve.engine.exact.costs import IMPOSSIBLE, useless_gain, weigh
from wordsieve.engine.exact.gains import Search, fill_queue
from wordsieve.engine.exact.move_order import Queue, drop, drop_all
from wordsieve.engine.feedback import WIN, tiles
from wordsieve.engine.simd import WIDTH, Array, bitmask, fill, load
from wordsieve.engine.stack import (
    HARD,
    NORMAL,
    STRICT,
    GroupRecord,
    hard_demands,
    meets_demands,
    pool_level,
)
from wordsieve.engine.tile_tables import TileLookup, tiles_at

_TRAPS_PER_ANSWER, _MOST_TRAPS, _MOST_MEMBERS = 8, 16_384, 64
# A trap is made only where a group is large, and this many of its guesses have failed singly.
_LEAST_TRAPPED, _PATIENCE = 32, 64
# In the time of splitting one word: what trying a guess takes besides, and looking at one.
_WORDS_PER_GUESS, _GUESSES_PER_WORD = 40, 8


class Traps(NamedTuple):
    """The traps found so far. When there is no more room, the oldest gives way."""

    members: Array
    """[trap, slot]"""
    sizes: Array
    whole: Array
    """[trap, vector]: a bit for each guess that leaves it together. The last row is scratch."""
    made: Array
    """[0]: how many there have been."""
    present: Array
    """[answer]: scratch, false between calls."""
    tally: Array
    """[letter]: scratch."""


def new_traps(answers: Array, slots: int) -> Traps:
    """No traps yet, for some answers and a table of whole vectors."""
    room = min(_TRAPS_PER_ANSWER * answers.shape[1], _MOST_TRAPS)
    return Traps(
        members=np.empty((room, _MOST_MEMBERS), dtype=np.uint32),
        sizes=np.empty(room, dtype=np.int64),
        whole=np.empty((room + 1, slots // WIDTH), dtype=np.int64),
        made=np.zeros(1, dtype=np.int64),
        present=np.zeros(answers.shape[1], dtype=np.bool_),
        tally=np.zeros(int(answers.max()) + 1, dtype=np.int64),
    )


@routine
def _spring(traps: Traps, queue: Queue, level: int, members: Array, useless: int) -> None:
    """Drop the guesses that leave together any trap among `members`."""
    caught = traps.whole[len(traps.sizes)]
    for vector in range(len(caught)):
        caught[vector] = 0
    for member in members:
        traps.present[member] = True
    for trap in range(lesser(traps.made[0], len(traps.sizes))):
        held = 0
        while held < traps.sizes[trap] and traps.present[traps.members[trap, held]]:
            held += 1
        if held == traps.sizes[trap]:
            for vector in range(len(caught)):
                caught[vector] |= traps.whole[trap, vector]
    for member in members:
        traps.present[member] = False
    drop_all(queue, level, caught, useless)


@helper
def _rarest_letter(tally: Array, answers: Array, members: Array) -> int:
    """The least used letter of some words, or -1. Letters with a negative tally are passed over."""
    for letter in range(len(tally)):
        tally[letter] = lesser(tally[letter], as_int(0))
    for member in members:
        for place in range(len(answers)):
            tally[answers[place, member]] += tally[answers[place, member]] >= 0
    rarest = -1
    for letter in range(len(tally)):
        if tally[letter] > 0 and (rarest < 0 or tally[letter] < tally[rarest]):
            rarest = letter
    return rarest


@helper
def _copy(members: Array, copy: Array) -> None:
    for slot in range(len(members)):
        copy[slot] = members[slot]


@helper
def _copy_without(letter: int, answers: Array, members: Array, copy: Array) -> int:
    """Copy the words that lack a letter, and return how many they are."""
    kept = 0
    for member in members:
        lacks = True
        for place in range(len(answers)):
            lacks &= answers[place, member] != letter
        copy[kept] = member
        kept += lacks
    return kept


@helper
def _mark_whole(table: TileLookup, members: Array, masks: Array) -> None:
    for vector in range(len(masks)):
        first, mask = tiles_at(table, members[0], vector * WIDTH), -1
        for member in members[1:]:
            mask &= bitmask(tiles_at(table, member, vector * WIDTH) == first)
        masks[vector] = mask


@routine
def _set_trap(search: Search, traps: Traps, level: int, useless: int) -> None:
    """Make a trap of the last guess's largest subgroup, which has no tree, and spring it.

    Letter by letter, the words that hold it are left out, if the rest still have none.
    The next level's groups are overwritten.
    """
    goal, stack = search.goal, search.stack
    subgroup, trial = stack.groups[level + 1, 0], stack.members[level + 1]
    members, size = stack.members[level + 2], subgroup.count
    _copy(trial[:size], members)
    for letter in range(len(traps.tally)):
        traps.tally[letter] = 0
    while True:
        letter = _rarest_letter(traps.tally, stack.answers, members[:size])
        if letter < 0:
            break
        traps.tally[letter] = -1
        subgroup.count = _copy_without(letter, stack.answers, members[:size], trial)
        if subgroup.count > 2:
            weigh(goal, stack.members, level + 1, subgroup)
            if fill_queue(search, level + 1, subgroup, as_int(IMPOSSIBLE)) < subgroup.weight:
                size = subgroup.count
                _copy(trial[:size], members)

    room = len(traps.sizes)
    trap = traps.made[0] % room if size <= _MOST_MEMBERS else room
    _mark_whole(search.table, members[:size], traps.whole[trap])
    drop_all(search.queue, level, traps.whole[trap], useless)
    if trap < room:
        traps.made[0] += 1
        traps.sizes[trap] = size
        _copy(members[:size], traps.members[trap])


@routine
def _drop_alike(search: Search, level: int, useless: int) -> int:
    """Drop the guesses that leave the last one's culprit whole, and return how many they are.

    In hard mode, only those that its tiles allow. They show all that it did, and perhaps more, so
    no other guess is legal after them.
    """
    stack, queue, cursor = search.stack, search.queue, search.queue.cursors[level]
    culprit, word = stack.groups[level + 1, cursor.culprit], stack.guesses[:, cursor.guess]
    members = stack.members[level + 1, culprit.start : culprit.start + culprit.count]
    pool, dropped = stack.pool[pool_level(stack, level)], 0
    greens, copies = hard_demands(word, culprit.code)
    for vector in range(queue.highs.shape[1]):
        if queue.highs[level, vector] <= useless:
            continue
        start = vector * WIDTH
        mask = bitmask(load(queue.gains, (level, start)) > useless)
        if stack.mode == HARD:
            mask &= bitmask(meets_demands(pool, start, word, greens, copies))
        first = fill(pool, 0)
        for slot in range(len(members)):
            if not mask:
                break
            if stack.mode == NORMAL:
                codes = tiles_at(search.table, members[slot], start)
            else:
                codes = tiles(pool, stack.answers[:, members[slot]], start)
            first = codes if slot == 0 else first
            mask &= bitmask((codes == first) & (codes != WIN))
        if mask:
            dropped += drop(queue, level, vector, mask)
    return dropped


@helper
def use_traps(search: Search, traps: Traps, level: int, group: GroupRecord, ceiling: int) -> None:
    """Drop the guesses that must fail as the last one did, which left a group with no tree."""
    stack, useless = search.stack, useless_gain(search.goal, group, ceiling)
    cursor = search.queue.cursors[level]
    if stack.mode == NORMAL and group.depth == 3 and group.count >= _LEAST_TRAPPED:
        if cursor.culprit == 0:
            if cursor.failures == 0:
                members = stack.members[level, group.start : group.start + group.count]
                _spring(traps, search.queue, level, members, useless)
            elif cursor.failures >= _PATIENCE:
                _set_trap(search, traps, level, useless)
            cursor.failures += 1
    elif stack.mode != STRICT:
        # A look through the queue is paid for by the guesses that failed, or that it saved.
        saving = group.count + _WORDS_PER_GUESS
        price = stack.pool_sizes[pool_level(stack, level)] // _GUESSES_PER_WORD
        cursor.credit += saving
        if cursor.credit >= price:
            cursor.credit += saving * _drop_alike(search, level, useless) - price
