"""Dominated guesses: those that tell no more than another, about a group and every subset of it.

A letter that no word of the group holds is dead: its tile is always grey. A guess is dominated if
another has all of its live letters, in the same places. Where the same guesses stay legal, the
other gains no less and costs no more. A usual opener leaves half of all guesses dominated.
"""

from typing import NamedTuple

import numpy as np

from wordsieve.engine.compile.jit import as_int, helper, routine
from wordsieve.engine.simd import WIDTH, Array, round_up

_SPREAD = np.uint64(0x9E3779B97F4A7C15)


class Dominance(NamedTuple):
    """The result of `find_dominated`, and its scratch."""

    masks: Array
    """[vector]: a bit for each guess that is dominated."""
    keys: Array
    """[place, letter]: a random number, or 0 for a dead letter."""
    patterns: Array
    """[guess]: the sum of its keys."""
    holders: Array
    """[pattern's low bits]: a guess that may have the pattern. Its letters have the last word."""


def new_dominance(guesses: Array) -> Dominance:
    """Room for some guesses, which have no padding."""
    length, count = guesses.shape
    return Dominance(
        masks=np.zeros(round_up(count) // WIDTH, dtype=np.int64),
        keys=np.zeros((length, int(guesses.max()) + 1), dtype=np.uint64),
        patterns=np.zeros(count, dtype=np.uint64),
        holders=np.zeros(4 << count.bit_length(), dtype=np.uint32),
    )


@helper
def _set_keys(keys: Array, answers: Array, members: Array) -> None:
    for letter in range(keys.shape[1]):
        keys[0, letter] = 0
    for member in members:
        for place in range(len(keys)):
            keys[0, answers[place, member]] = answers[place, member] + 1
    for letter in range(keys.shape[1]):
        key = keys[0, letter]
        for place in range(len(keys)):
            key = (key ^ key >> np.uint64(29)) * _SPREAD
            keys[place, letter] = key >> np.uint64(16)


@helper
def _holder(dominance: Dominance, pattern: np.uint64) -> int:
    return as_int(dominance.holders[pattern & np.uint64(len(dominance.holders) - 1)])


@helper
def _mark_if_dominated(dominance: Dominance, guesses: Array, guess: int, rival: int) -> None:
    """Mark a guess if a rival has all of its live letters."""
    held = True
    for place in range(len(guesses)):
        letter = guesses[place, guess]
        held &= (letter == guesses[place, rival]) | (dominance.keys[place, letter] == 0)
    dominance.masks[guess // WIDTH] |= as_int(held) << guess % WIDTH


@helper
def _mark_lesser(dominance: Dominance, guesses: Array, pattern: np.uint64, rival: int) -> None:
    """Mark the guess that has some of a rival's pattern, if there is one."""
    guess = _holder(dominance, pattern)
    if dominance.patterns[guess] == pattern and pattern != dominance.patterns[rival]:
        _mark_if_dominated(dominance, guesses, guess, rival)


@routine
def find_dominated(dominance: Dominance, guesses: Array, answers: Array, members: Array) -> None:
    """Mark most guesses that are dominated. Each has a rival with more live letters, or an earlier
    one with the same, so an unmarked guess dominates it.
    """
    keys, patterns, length = dominance.keys, dominance.patterns, len(guesses)
    _set_keys(keys, answers, members)
    for guess in range(len(patterns) - 1, -1, -1):
        pattern = np.uint64(0)
        for place in range(length):
            pattern += keys[place, guesses[place, guess]]
        patterns[guess], dominance.masks[guess // WIDTH] = pattern, 0
        dominance.holders[pattern & np.uint64(len(dominance.holders) - 1)] = guess
    for guess in range(len(patterns)):
        earlier = _holder(dominance, patterns[guess])
        if earlier < guess and patterns[earlier] == patterns[guess]:
            _mark_if_dominated(dominance, guesses, guess, earlier)
            continue
        for first in range(length):
            fewer = patterns[guess] - keys[first, guesses[first, guess]]
            _mark_lesser(dominance, guesses, fewer, guess)
            for second in range(first):
                _mark_lesser(
                    dominance, guesses, fewer - keys[second, guesses[second, guess]], guess
                )
