"""Counting the groups that 64 guesses make: the operation that a proof spends its time on.

`rows` holds one vector of tiles for each answer. No histogram is kept. Few answers are compared
pairwise, and many are marked off in bit sets, whose cost does not grow with the square.
"""

from wordsieve.engine.feedback import WIN
from wordsieve.engine.jit import helper
from wordsieve.engine.lanes import Array, Lanes, count_bits, fill, load, minimum, store, where

SPARE_ROWS = 3
"""Rows after the last answer that the counters may overwrite."""

_CODES_PER_PASS = 64


@helper
def _pad_to_fours(rows: Array, count: int) -> None:
    for spare in range(SPARE_ROWS):
        store(rows, (count + spare, 0), load(rows, (0, 0)))  # a repeat starts no group


@helper
def _starts_group(rows: Array, first: int) -> tuple[Lanes, Lanes, Lanes, Lanes]:
    """For four answers, 1 where no earlier answer has the same tiles. Four share each load."""
    a, b = load(rows, (first, 0)), load(rows, (first + 1, 0))
    c, d = load(rows, (first + 2, 0)), load(rows, (first + 3, 0))
    new_a = fill(rows, 1)
    new_b = minimum(new_a, a ^ b)
    new_c = minimum(minimum(new_a, a ^ c), b ^ c)
    new_d = minimum(minimum(minimum(new_a, a ^ d), b ^ d), c ^ d)
    for earlier in range(first):
        row = load(rows, (earlier, 0))
        new_a, new_b = minimum(new_a, a ^ row), minimum(new_b, b ^ row)
        new_c, new_d = minimum(new_c, c ^ row), minimum(new_d, d ^ row)
    return new_a, new_b, new_c, new_d


@helper
def _count_pairwise(rows: Array, count: int) -> Lanes:
    _pad_to_fours(rows, count)
    groups = fill(rows, 0)
    for first in range(0, count, 4):
        a, b, c, d = _starts_group(rows, first)
        groups += a + b + c + d
    return groups


@helper
def _count_by_bits(rows: Array, count: int, codes: int) -> Lanes:
    groups = fill(rows, 0)
    for base in range(0, codes, _CODES_PER_PASS):
        s0 = s1 = s2 = s3 = s4 = s5 = s6 = s7 = fill(rows, 0)
        for answer in range(count):
            row = load(rows, (answer, 0))
            bit, byte = 1 << (row & 7), (row - base) & -8
            s0, s1 = s0 | where(byte == 0, bit, 0), s1 | where(byte == 8, bit, 0)
            s2, s3 = s2 | where(byte == 16, bit, 0), s3 | where(byte == 24, bit, 0)
            s4, s5 = s4 | where(byte == 32, bit, 0), s5 | where(byte == 40, bit, 0)
            s6, s7 = s6 | where(byte == 48, bit, 0), s7 | where(byte == 56, bit, 0)
        groups += count_bits(s0) + count_bits(s1) + count_bits(s2) + count_bits(s3)
        groups += count_bits(s4) + count_bits(s5) + count_bits(s6) + count_bits(s7)
    return groups


@helper
def gains_of(rows: Array, count: int, codes: int) -> Lanes:
    """Each guess's gain: its number of groups, plus one if it can win. Tiles are below `codes`."""
    lowest = load(rows, (0, 0))
    for answer in range(count):
        lowest = minimum(lowest, load(rows, (answer, 0)))
    if count * 2 < codes:
        return _count_pairwise(rows, count) + (lowest == WIN)
    return _count_by_bits(rows, count, codes) + (lowest == WIN)


@helper
def reach_of(rows: Array, count: int, weights: Array) -> tuple[Lanes, Lanes]:
    """Each guess's sum of the first weight in every group, and the weight that it wins outright."""
    _pad_to_fours(rows, count)
    reach = win = fill(weights, 0.0)
    for first in range(0, count, 4):
        a, b, c, d = _starts_group(rows, first)
        reach = where(a, reach + weights[first], reach)
        reach = where(b, reach + weights[first + 1], reach)
        reach = where(c, reach + weights[first + 2], reach)
        reach = where(d, reach + weights[first + 3], reach)
    for answer in range(count):
        win = where(load(rows, (answer, 0)) == WIN, weights[answer], win)
    return reach, win
