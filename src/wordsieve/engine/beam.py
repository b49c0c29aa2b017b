"""The weighted search: least expected guesses, with a penalty on every lost game.

It is the exact search's branch and bound with weights, cut to a beam. Each node tries at most
`width` guesses, the most promising first, and ignores gains below `tolerance`. Every cost that it
returns is that of a real plan, and with no limit on width and no tolerance it is the least. It
needs no table of tiles, so any number of words fits.

Costs are sums over a group of weight * (guesses from here + penalty if the game is lost). A lost
game is played on until it is solved. The answers are numbered from the heaviest down.
"""

import math
from typing import NamedTuple

import numpy as np

from wordsieve.engine.compile.jit import as_int, helper, kernel
from wordsieve.engine.counting import SPARE_ROWS, reach_of
from wordsieve.engine.simd import WIDTH, Array, load, smallest, store, where
from wordsieve.engine.stack import (
    ANY_GUESS,
    MAX_LEVELS,
    NORMAL,
    GroupRecord,
    Stack,
    in_use,
    narrow,
    pool_level,
    score_rows,
    spell,
    split,
)
from wordsieve.engine.tile_tables import TileLookup, read_rows

# Slots of `Beam.progress`. A unit of work is one answer scored against one vector of guesses.
WORK, WORK_LIMIT, CHOICE = 0, 1, 2
_WORK_PER_GUESS = 30

MOST_SCANNED = 128
"""A guess's promise is judged on at most this many of a group's heaviest words."""


class Beam(NamedTuple):
    """One thread's weighted search of one position."""

    stack: Stack
    table: TileLookup
    """The tiles of level 0's pool. Where it has no rows, they are scored afresh."""
    weights: Array
    """[answer]"""
    scanned: Array
    """[member]: the weights of the words that are being scanned."""
    promises: Array
    """[level, slot]: a lower bound on each untried guess's cost."""
    lows: Array
    """[level, vector]: the least of each vector of promises."""
    limit: int
    penalty: float
    width: int
    tolerance: float
    progress: Array


@helper
def _weight(beam: Beam, level: int, group: GroupRecord, slot: int) -> float:
    if slot >= group.count:
        return 0.0
    weight: float = beam.weights[beam.stack.members[level, np.uintp(group.start + slot)]]
    return weight


@helper
def _mass(beam: Beam, level: int, group: GroupRecord) -> float:
    mass = 0.0
    for slot in range(group.count):
        mass += _weight(beam, level, group, slot)
    return mass


@helper
def _at_best(beam: Beam, level: int, group: GroupRecord) -> tuple[float, float]:
    """The cost and lost weight if the heaviest word is found next and all others just after.

    No plan does better, and a group of one or two does exactly this.
    """
    mass, heaviest = _mass(beam, level, group), _weight(beam, level, group, as_int(0))
    left = beam.limit - level
    lost = mass if left < 1 else mass - heaviest if left == 1 else 0.0
    return 2 * mass - heaviest + beam.penalty * lost, lost


@helper
def _ideal(beam: Beam, level: int, mass: float, reach: float, win: float) -> float:
    """A guess's cost if each group did as in `_at_best`. Takes lanes for `reach` and `win`."""
    left, penalty = beam.limit - level, beam.penalty
    return (
        mass * (3 + penalty * (left <= 2))
        - reach * (1 + penalty * (left == 2))
        - win * (1 + penalty * (left == 1))
    )


@helper
def _scan(
    beam: Beam, level: int, group: GroupRecord, mass: float, size: int, own_words: bool
) -> None:
    """Fill `promises` for the first of a group's own words, or of the legal guesses.

    Words too light to scan are taken to be told apart.
    """
    stack = beam.stack
    guesses = stack.spelt[level] if own_words else stack.pool[pool_level(stack, level)]
    count, unscanned = 0, mass
    while count < group.count and count < MOST_SCANNED:
        if count and unscanned < beam.tolerance:
            break
        beam.scanned[count] = _weight(beam, level, group, count)
        unscanned -= beam.scanned[count]
        count += 1
    for spare in range(SPARE_ROWS):
        beam.scanned[count + spare] = 0.0
    members = stack.members[level, group.start : group.start + count]
    unseen_win = _weight(beam, level, group, count)
    for start in range(0, size, WIDTH):
        if own_words or not len(beam.table.rows):
            score_rows(stack, level, count, guesses, start)
        else:
            read_rows(stack.rows, beam.table, members, start)
        reach, win = reach_of(stack.rows, count, beam.scanned, unseen_win)
        promise = _ideal(beam, level, mass, reach + unscanned, win)
        promise = where(in_use(guesses, size - start), promise, math.inf)
        store(beam.promises, (level, start), promise)
        beam.lows[level, start // WIDTH] = smallest(promise)
        beam.progress[WORK] += count + 1


@helper
def _take_most_promising(beam: Beam, level: int, size: int) -> tuple[int, float]:
    """The slot and promise of the best untried guess, which then counts as tried."""
    promises, lows = beam.promises[level], beam.lows[level]
    best = 0
    for vector in range((size + WIDTH - 1) // WIDTH):
        if lows[vector] < lows[best]:
            best = vector
    slot, promise = best * WIDTH, lows[best]
    while promises[slot] != promise:
        slot += 1
    promises[slot] = math.inf
    lows[best] = smallest(load(promises, (best * WIDTH,)))
    return slot, promise


@helper
def _was_tried(stack: Stack, level: int, group: GroupRecord, tried: int, guess: int) -> bool:
    """Whether a guess is among the group's members whose bits are set in `tried`."""
    for slot in range(group.count if group.count < WIDTH else WIDTH):
        if tried >> slot & 1 and stack.members[level, group.start + slot] == guess:
            return True
    return False


@kernel
def estimate(beam: Beam, level: int, index: int, ceiling: float, only: int) -> tuple[float, float]:
    """The cost and the lost weight of the best plan found for a group.

    The cost is infinite if no plan was found below the ceiling, and not a number at the work
    limit. The plan's guess is left in `progress[CHOICE]`. `only` may fix that guess.
    """
    stack, progress = beam.stack, beam.progress
    group, pool = stack.groups[level, index], pool_level(stack, level)
    mass = _mass(beam, level, group)

    # Step 1. Scan the group's own heaviest words. No other guess can promise less than `outside`,
    # so the scan of all legal guesses is often never needed.
    spell(stack, level, group)
    size, own_words = group.count if group.count < WIDTH else WIDTH, True
    _scan(beam, level, group, mass, size, own_words)
    outside = _ideal(beam, level, mass, mass, _weight(beam, level, group, size))

    best, best_lost, choice = math.inf, 0.0, -1
    tried_members = tries = 0
    while only == ANY_GUESS or tries == 0:
        if progress[WORK] > progress[WORK_LIMIT]:
            return math.nan, 0.0

        # Step 2. Choose the next guess, or stop if none is worth trying.
        guess, target = only, best if best < ceiling else ceiling
        if only == ANY_GUESS:
            slot, promise = _take_most_promising(beam, level, size)
            untried = outside if own_words and outside < promise else promise
            if tries == beam.width or untried >= (target - beam.tolerance if tries else target):
                break
            if not own_words:
                guess = as_int(stack.pool_guesses[pool, slot])
                if _was_tried(stack, level, group, tried_members, guess):
                    continue
            elif promise <= outside + beam.tolerance:
                guess = as_int(stack.members[level, group.start + slot])
                tried_members |= 1 << slot
            else:
                size, own_words = stack.pool_sizes[pool], False
                _scan(beam, level, group, mass, size, own_words)
                continue

        # Step 3. Split the group, and sum what each part costs at best.
        word = stack.guesses[:, guess]
        children = split(stack, level, group, word)
        progress[WORK] += _WORK_PER_GUESS + group.count
        if only == ANY_GUESS and children and stack.groups[level + 1, 0].count == group.count:
            continue  # it tells nothing
        tries += 1
        total, lost, unsolved = mass, 0.0, 0.0
        for at in range(children):
            child = stack.groups[level + 1, at]
            child_cost, child_lost = _at_best(beam, level + 1, child)
            total, lost = total + child_cost, lost + child_lost
            unsolved += _mass(beam, level + 1, child)
        if level >= beam.limit:  # even the word that this guess finds is found too late
            total, lost = total + beam.penalty * (mass - unsolved), mass

        # Step 4. Search the larger parts, while the guess can still be the best.
        for at in range(children):
            child = stack.groups[level + 1, at]
            if total >= target or child.count <= 2 or level + 1 == MAX_LEVELS:
                break
            ideal_cost, ideal_lost = _at_best(beam, level + 1, child)
            narrow(stack, level, word, child.code)
            if stack.mode != NORMAL:
                progress[WORK] += stack.pool_sizes[pool] // WIDTH + stack.pool_sizes[pool + 1] // 4
            slack = target - total + ideal_cost
            child_cost, child_lost = estimate(beam, level + 1, at, slack, ANY_GUESS)
            if math.isnan(child_cost):
                return math.nan, 0.0
            total, lost = total + child_cost - ideal_cost, lost + child_lost - ideal_lost

        if total < target:
            best, best_lost, choice = total, lost, guess

    progress[CHOICE] = choice
    return best, best_lost
