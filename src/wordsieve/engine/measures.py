"""One step ahead: how each guess splits the candidates. No table is kept, so any size fits."""

import math
from typing import NamedTuple

import numpy as np

from wordsieve.engine.compile.jit import kernel
from wordsieve.engine.feedback import WIN, score_into, tile_table
from wordsieve.engine.simd import Array, in_lanes
from wordsieve.engine.threads import on_all_cores

# About 5 ms of work: enough to pay for handing it to a thread.
_PAIRS_PER_TASK = 3_000_000


class Measures(NamedTuple):
    """One value for each guess, with the candidates' weights taken as probabilities."""

    bits: Array
    """The entropy of the tiles."""
    words_left: Array
    """The expected size of the answer's group."""
    worst_group: Array
    """The size of the largest group."""
    heaviest: Array
    """The probability of the likeliest group."""
    reach: Array
    """The chance of winning within two guesses: each group's best weight, summed."""
    win: Array
    """The chance that the guess is the answer."""


class _Tally(NamedTuple):
    codes: Array
    sizes: Array
    masses: Array
    firsts: Array


@kernel
def _measure(
    out: Array,
    guesses: Array,
    first_guess: int,
    answers: Array,
    weights: Array,
    surprises: Array,
    tally: _Tally,
) -> None:
    """Fill one row of `out` for each guess. The answers come heaviest first."""
    codes, sizes, masses, firsts = tally
    for guess in range(len(out)):
        score_into(codes, guesses[:, first_guess + guess], answers, len(weights))
        groups = 0
        for answer in range(len(weights)):
            code = codes[answer]
            firsts[groups] = answer
            groups += sizes[code] == 0
            sizes[code] += 1
            masses[code] += weights[answer]
        bits = words_left = heaviest = reach = 0.0
        worst, win = 0, masses[WIN]
        for group in range(groups):
            first = firsts[group]
            code = codes[first]
            size, mass = sizes[code], masses[code]
            sizes[code], masses[code] = 0, 0.0
            bits += surprises[first] if size == 1 else -mass * math.log2(mass)
            words_left += mass * size
            worst = size if size > worst else worst
            heaviest = mass if mass > heaviest else heaviest
            reach += weights[first]
        out[guess, 0], out[guess, 1], out[guess, 2] = bits, words_left, worst
        out[guess, 3], out[guess, 4], out[guess, 5] = heaviest, reach, win


def measure(guesses: Array, answers: Array, weights: Array) -> Measures:
    """How each guess splits the answers, computed on all cores."""
    order = np.argsort(-weights, kind="stable")
    chances = weights[order] / weights.sum()
    surprises = -chances * np.log2(chances)
    spelt = in_lanes(answers[:, order])
    guesses = np.ascontiguousarray(guesses)
    out = np.empty((guesses.shape[1], len(Measures._fields)))
    step = max(1, _PAIRS_PER_TASK // len(chances))

    def task(start: int) -> None:
        patterns = 3 ** len(answers)
        tally = _Tally(
            codes=np.empty(spelt.shape[1], dtype=spelt.dtype),
            sizes=np.zeros(patterns, dtype=np.intp),
            masses=np.zeros(patterns),
            firsts=np.empty(len(chances) + 1, dtype=np.uintp),
        )
        _measure(out[start : start + step], guesses, start, spelt, chances, surprises, tally)

    on_all_cores(task, range(0, guesses.shape[1], step))
    return Measures(*out.T)


@kernel
def _fill_sizes(sizes: Array, table: Array, columns: Array) -> None:
    """`columns` is scratch: each code's column for the present guess, and zero between guesses."""
    for guess in range(len(sizes)):
        used = 0
        for answer in range(len(table)):
            code = table[answer, guess]
            if columns[code] == 0 and code != WIN:
                used += 1
                columns[code] = used
            sizes[guess, columns[code]] += 1
        for answer in range(len(table)):
            columns[table[answer, guess]] = 0


def group_sizes(guesses: Array, answers: Array) -> Array:
    """[guess, group]: the win first, then the other groups as they are met, then zeros."""
    codes = 3 ** len(answers)
    sizes = np.zeros((guesses.shape[1], min(answers.shape[1] + 1, codes)), dtype=np.int64)
    _fill_sizes(sizes, tile_table(guesses, answers), np.zeros(codes, dtype=np.uint32))
    return sizes
