"""The guesses that are still to be tried at each level, which come out by falling gain."""

from typing import NamedTuple

import numpy as np

from wordsieve.engine.compile.jit import as_int, helper
from wordsieve.engine.simd import (
    WIDTH,
    Array,
    allocate,
    bitmask,
    fill,
    lane_numbers,
    largest,
    load,
    lowest_bit,
    round_up,
    store,
    where,
)

CURSOR = np.dtype(
    [
        ("best_gain", np.int64),  # no legal guess gains more
        ("is_sifted", np.int64),  # whether dominated guesses are gone, or must stay, being offered
        ("tried", np.int64),
        ("counted", np.int64),  # the guesses at the top that a batch has counted ahead for
        ("refuted", np.int64),  # the least bound among the guesses that were
        ("guess", np.int64),  # the last one
        ("culprit", np.int64),  # its subgroup or core that has no tree, or -1
        ("credit", np.int64),  # the work that may be spent on culprits
        ("failures", np.int64),  # the guesses whose largest subgroup had no tree
    ]
)


class Queue(NamedTuple):
    """A queue for each level. A guess is known by its slot in the level's pool."""

    gains: Array
    """[level, slot]: no less than the guess's gain, or 0 once it has left the queue."""
    highs: Array
    """[level, vector]: the greatest of each vector of gains. Where that is too low to be of use,
    the vector itself need not be written."""
    cursors: Array
    """[level]: how far next_guess.py has got."""


def new_queue(levels: int, slots: int) -> Queue:
    """Empty queues for pools of whole vectors."""
    return Queue(
        allocate((levels, slots), np.uint32),
        allocate((levels, round_up(slots // WIDTH)), np.uint32),
        np.zeros(levels, dtype=CURSOR),
    )


@helper
def empty(queue: Queue, level: int) -> None:
    """Leave no guess to try."""
    for start in range(0, queue.highs.shape[1], WIDTH):
        store(queue.highs, (level, start), fill(queue.highs, 0))


@helper
def top(queue: Queue, level: int) -> tuple[int, int]:
    """The greatest gain, and the first vector that has it."""
    gain = vector = 0
    for start in range(0, queue.highs.shape[1], WIDTH):
        highs = load(queue.highs, (level, start))
        if bitmask(highs > gain):
            gain = largest(highs)
            vector = start + lowest_bit(bitmask(highs == gain))
    return gain, vector


@helper
def drop(queue: Queue, level: int, vector: int, mask: int) -> int:
    """Remove those guesses of a vector whose bits are set, and return how many they are."""
    gains, lanes = load(queue.gains, (level, vector * WIDTH)), lane_numbers(queue.gains)
    halves = where(lanes > 31, fill(queue.gains, mask >> 32), mask)
    gains = where(halves >> (lanes & 31) & 1, 0, gains)
    store(queue.gains, (level, vector * WIDTH), gains)
    queue.highs[level, vector] = largest(gains)
    dropped = 0
    while mask:
        dropped, mask = dropped + 1, mask & mask - 1
    return dropped


@helper
def drop_all(queue: Queue, level: int, masks: Array, useless: int) -> None:
    """Remove the guesses whose bits are set, in every vector that has a gain above `useless`."""
    for vector in range(len(masks)):
        if masks[vector] and queue.highs[level, vector] > useless:
            drop(queue, level, vector, masks[vector])


@helper
def take(queue: Queue, level: int, gain: int, vector: int) -> int:
    """Remove the guess that `top` told of, and return its slot."""
    mask = bitmask(load(queue.gains, (level, vector * WIDTH)) == gain)
    drop(queue, level, vector, mask & -mask)
    return as_int(vector * WIDTH + lowest_bit(mask))


@helper
def put_back(queue: Queue, level: int, gain: int, slot: int) -> None:
    """Undo `take`."""
    queue.gains[level, slot] = gain
    if gain > queue.highs[level, slot // WIDTH]:
        queue.highs[level, slot // WIDTH] = gain
