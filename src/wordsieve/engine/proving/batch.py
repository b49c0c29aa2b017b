"""Counting the groups that a guess makes of 512 sets of answers at once, a set to a bit.

Each answer has a vector with a bit for each set that holds it. A guess ORs that vector into the
row of `seen` for the answer's tiles, so a set has as many groups as it has bits in `seen`. The
sums are kept in binary, one vector for each digit. The work is that of counting the sets' union
some four times, however many sets there are.
"""

from typing import NamedTuple

import numpy as np

from wordsieve.engine.feedback import WIN
from wordsieve.engine.jit import helper
from wordsieve.engine.simd import WIDTH, Array, Lanes, aligned, fill, load, lowest_bit, store
from wordsieve.engine.stack import GROUP

SETS = 8 * WIDTH
# Guesses that share each load of an answer's vector. More would not fit the fastest cache.
_TOGETHER = 4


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
def add_set(batch: Batch, index: int, members: Array) -> None:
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
    greater = fill(sums, 0)
    for digit in range(len(sums)):  # the highest digit that differs has the last word
        new = load(sums, (digit, 0))
        greater = greater ^ (greater ^ new) & (new ^ load(bests, (digit, 0)))
    for digit in range(len(sums)):
        old = load(bests, (digit, 0))
        store(bests, (digit, 0), old ^ (old ^ load(sums, (digit, 0))) & greater)


@helper
def _take_lane(mask: int) -> tuple[np.uintp, int]:
    """The lowest set bit, and the mask without it, unless it is the last."""
    return np.uintp(lowest_bit(mask)), mask & mask - 1 or mask


@helper
def _mark(seen: Array, code: int, holders: Lanes) -> None:
    store(seen, (code, 0), load(seen, (code, 0)) | holders)


@helper
def count_sets(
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
def best_gain_of(batch: Batch, index: int) -> int:
    """The best gain that was counted for one set."""
    gain = 0
    for digit in range(len(batch.bests)):
        gain |= (batch.bests[digit, index >> 3] >> (index & 7) & 1) << digit
    return gain


@helper
def clear(batch: Batch, members: Array) -> None:
    """Empty the batch, whose sets all lie within `members`."""
    for member in members:
        store(batch.holders, (member, 0), fill(batch.holders, 0))
    for digit in range(len(batch.bests)):
        store(batch.bests, (digit, 0), fill(batch.bests, 0))
