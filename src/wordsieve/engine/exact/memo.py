"""What the exact search remembers about the groups that it has met.

A key has 128 bits and covers all that a group's cost depends on: its members, the guesses left
and the legal guesses. With a billion entries, the odds of any false match are below 1 in 10**20.
Each thread has a table of its own, so no entry is ever half written.
"""

from typing import NamedTuple

import numpy as np

from wordsieve.engine.compile.jit import helper, lesser
from wordsieve.engine.feedback import GREEN, GREY
from wordsieve.engine.simd import Array, allocate, prefetch
from wordsieve.engine.stack import HARD, MAX_LEVELS, NORMAL, GroupRecord, Stack

# How much is known of a group's cost. In every state, `bound` is a sound lower bound.
UNSEEN, BOUNDED, COUNTED, EXACT = 0, 1, 2, 3

ENTRY = np.dtype(
    [
        ("key_low", np.uint64),
        ("key_high", np.uint64),
        ("bound", np.int64),
        ("state", np.int32),
        ("risen", np.float32),
    ]
)


class Memo(NamedTuple):
    """A table of bounds, and the random numbers that its keys are summed from."""

    entries: Array
    """[bucket, 2]: the costliest group seen, then the latest."""
    answer_keys: Array
    """[answer, half]"""
    depth_keys: Array
    """[guesses left, half]"""
    tile_keys: Array
    """[place, letter, tile, half]"""
    pool_keys: Array
    """[level, half]: stands for the level's legal guesses."""


def _random_keys(*shape: int) -> Array:
    """Fixed pseudo-random pairs (SplitMix64), from a stream that depends on the number of axes."""
    count = 2 * int(np.prod(shape))
    keys = (np.arange(count, dtype=np.uint64) + np.uint64(len(shape) << 40)) * np.uint64(
        0x9E3779B97F4A7C15
    )
    for shift, factor in [(30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)]:
        keys = (keys ^ keys >> np.uint64(shift)) * np.uint64(factor)
    return keys.reshape(*shape, 2)


def new_memo(stack: Stack, entries: int) -> Memo:
    """An empty table of at most this many entries."""
    levels, count = stack.members.shape
    keys = _random_keys(count + MAX_LEVELS + 1)
    return Memo(
        entries=allocate((1 << max(0, entries.bit_length() - 2), 2), ENTRY),
        answer_keys=keys[:count],
        depth_keys=keys[count:],
        tile_keys=_random_keys(len(stack.guesses), int(stack.guesses.max()) + 1, 3),
        pool_keys=np.zeros((levels, 2), dtype=np.uint64),
    )


@helper
def _scramble(key: np.uint64) -> np.uint64:
    key = (key ^ key >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    return key ^ key >> np.uint64(27)


@helper
def set_pool_key(memo: Memo, mode: int, level: int, guess: Array, code: int) -> None:
    """Record which guesses are legal at `level`, after a row at the level before.

    A legal hard-mode guess shows again all that earlier rows showed, so its own greens and
    yellows decide. In strict mode every row counts.
    """
    if mode == NORMAL:
        return
    low = high = np.uint64(0)
    for place in range(len(guess)):
        code, tile = code // 3, code % 3
        if mode != HARD or tile != GREY:
            at = 0 if mode == HARD and tile != GREEN else place
            low += memo.tile_keys[at, guess[place], tile, 0]
            high += memo.tile_keys[at, guess[place], tile, 1]
    if mode != HARD:
        low = _scramble(low + memo.pool_keys[level - 1, 0])
        high = _scramble(high + memo.pool_keys[level - 1, 1])
    memo.pool_keys[level, 0], memo.pool_keys[level, 1] = low, high


@helper
def set_key(memo: Memo, stack: Stack, level: int, group: GroupRecord) -> None:
    """Give a group its key, and start its bucket on the way to the processor's cache."""
    depth = lesser(group.depth, group.count)  # more guesses than words never help
    low = memo.pool_keys[level, 0] + memo.depth_keys[depth, 0]
    high = memo.pool_keys[level, 1] + memo.depth_keys[depth, 1]
    for slot in range(group.start, group.start + group.count):
        member = stack.members[level, np.uintp(slot)]
        low += memo.answer_keys[member, 0]
        high += memo.answer_keys[member, 1]
    group.key_low, group.key_high = low, high
    prefetch(memo.entries, (low & np.uint64(len(memo.entries) - 1), 0))


@helper
def recall(memo: Memo, group: GroupRecord) -> None:
    """Give a group whatever the table knows under its key."""
    low, high = group.key_low, group.key_high
    for way in range(2):
        entry = memo.entries[low & np.uint64(len(memo.entries) - 1), way]
        if entry.key_low == low and entry.key_high == high:
            group.bound = entry.bound if entry.bound > group.bound else group.bound
            group.state, group.risen = entry.state, entry.risen
            return


@helper
def remember(memo: Memo, group: GroupRecord) -> None:
    """Store what is known of a group."""
    bucket = group.key_low & np.uint64(len(memo.entries) - 1)
    entry = memo.entries[bucket, 0]
    if entry.key_low != group.key_low and entry.bound > group.bound:
        entry = memo.entries[bucket, 1]
    entry.key_low, entry.key_high = group.key_low, group.key_high
    entry.bound, entry.state, entry.risen = group.bound, group.state, group.risen
