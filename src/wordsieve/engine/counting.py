"""Counting the groups that 64 guesses make: the operation that a proof spends its time on.

`rows` holds one vector of tiles for each answer. No histogram is kept. Few answers are compared
pairwise, and many are marked off in bit sets, whose cost does not grow with the square.
"""

from wordsieve.engine.compile.jit import helper, routine
from wordsieve.engine.feedback import WIN
from wordsieve.engine.simd import (
    Array,
    Lanes,
    bitmask,
    count_bits,
    fill,
    load,
    minimum,
    store,
    where,
)

SPARE_ROWS = 3
"""Rows after the last answer that the counters may overwrite."""

_CODES_PER_PASS = 128
# Measured with AVX-512: one pass costs an answer as much as comparing it within a set this large.
_ANSWERS_PER_PASS = 40

Quad = tuple[Lanes, Lanes, Lanes, Lanes]


@helper
def _pad_to_fours(rows: Array, count: int) -> None:
    for spare in range(SPARE_ROWS):
        store(rows, (count + spare, 0), load(rows, (0, 0)))  # a repeat starts no group


@helper
def _starts_group(rows: Array, first: int) -> Quad:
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
def _gains_pairwise(rows: Array, count: int, win_bonus: int) -> Lanes:
    _pad_to_fours(rows, count)
    groups, lowest = fill(rows, 0), fill(rows, 1)
    for first in range(0, count, 4):
        a, b, c, d = _starts_group(rows, first)
        groups += a + b + c + d
        for answer in range(first, first + 4):
            lowest = minimum(lowest, load(rows, (answer, 0)))
    return groups + ((lowest == WIN) & win_bonus)


@helper
def _mark(sets: Quad, bits: Quad, chosen: Lanes) -> Quad:
    a, b, c, d = sets
    return a | bits[0] & chosen, b | bits[1] & chosen, c | bits[2] & chosen, d | bits[3] & chosen


@helper
def _marks_in(sets: Quad) -> Lanes:
    return count_bits(sets[0]) + count_bits(sets[1]) + count_bits(sets[2]) + count_bits(sets[3])


@helper
def _gains_by_bits(rows: Array, count: int, codes: int, win_bonus: int) -> Lanes:
    """Each pass keeps 128 bits a lane in registers: four sets, each of four vectors of 8 bits."""
    gains = none = fill(rows, 0)
    for base in range(0, codes, _CODES_PER_PASS):
        s0 = s1 = s2 = s3 = (none, none, none, none)
        for answer in range(count):
            row = load(rows, (answer, 0))
            bit, vector, which = 1 << (row & 7), row & 24, (row - base) & -32
            bits = (
                where(vector == 0, bit, 0),
                where(vector == 8, bit, 0),
                where(vector == 16, bit, 0),
                where(vector == 24, bit, 0),
            )
            s0 = _mark(s0, bits, 0 - (which == 0))
            s1 = _mark(s1, bits, 0 - (which == 32))
            s2 = _mark(s2, bits, 0 - (which == 64))
            s3 = _mark(s3, bits, 0 - (which == 96))
        gains += _marks_in(s0) + _marks_in(s1) + _marks_in(s2) + _marks_in(s3)
        if base == WIN:
            gains += s0[0] & win_bonus
    return gains


@routine
def gains_of(rows: Array, count: int, codes: int, win_bonus: int) -> Lanes:
    """Each guess's gain: its groups, plus 0 or 1 if it can win. Tiles are below `codes`."""
    passes = (codes + _CODES_PER_PASS - 1) // _CODES_PER_PASS
    if count < passes * _ANSWERS_PER_PASS:
        return _gains_pairwise(rows, count, win_bonus)
    return _gains_by_bits(rows, count, codes, win_bonus)


@helper
def tells_apart(rows: Array, first: int) -> Lanes:
    """1 where four answers' tiles differ from each other's, and from all earlier answers'."""
    a, b, c, d = _starts_group(rows, first)
    return a & b & c & d


@helper
def reach_of(rows: Array, count: int, weights: Array, no_win: float) -> tuple[Lanes, Lanes]:
    """Each guess's sum of the first weight in every group, and the weight it wins, or `no_win`."""
    _pad_to_fours(rows, count)
    reach, win = fill(weights, 0.0), fill(weights, no_win)
    for first in range(0, count, 4):
        a, b, c, d = _starts_group(rows, first)
        reach = where(a, reach + weights[first], reach)
        reach = where(b, reach + weights[first + 1], reach)
        reach = where(c, reach + weights[first + 2], reach)
        reach = where(d, reach + weights[first + 3], reach)
    # Few vectors hold a guess that wins, and looking for one is far cheaper than weighing it.
    lowest = fill(rows, 1)
    for answer in range(count):
        lowest = minimum(lowest, load(rows, (answer, 0)))
    for answer in range(count if bitmask(lowest == WIN) else 0):
        win = where(load(rows, (answer, 0)) == WIN, weights[answer], win)
    return reach, win
