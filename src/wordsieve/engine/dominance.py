"""Dominated guesses: those that tell no more than another, about a group and every subset of it.

A letter that no word of the group holds is dead: its tile is always grey. A guess is dominated if
another has all of its live letters, in the same places. Where the same guesses stay legal, the
other gains no less and costs no more. A usual opener leaves half of all guesses dominated.
"""

from typing import NamedTuple

import numpy as np

from wordsieve.engine.compile.jit import as_int, helper, kernel, lesser, routine
from wordsieve.engine.simd import (
    WIDTH,
    Array,
    fill,
    in_lanes,
    load,
    minimum,
    round_up,
    store,
    widen,
)
from wordsieve.engine.stack import NORMAL

# Later places and letters are taken to be live, which only leaves more guesses undominated.
_PLACES, _LAST_LETTER = 8, 31
# Listing the rivals takes a pass for each set of places, which so many answers repay.
_ANSWERS_PER_PASS = 5
_SPREAD = np.uint64(0x9E3779B97F4A7C15)


class Dominance(NamedTuple):
    """The result of `find_dominated`, and the rivals that it has listed so far."""

    masks: Array
    """[vector]: a bit for each guess that is dominated."""
    rivals: Array
    """[places, guess]: a bit for each letter that a guess which differs from it only in those
    places has there, or every bit if an earlier guess so differs."""
    is_listed: Array
    """[places]"""
    firsts: Array
    """[hash of the letters in the other places]: scratch."""
    dead: Array
    """[lane]: scratch, for the places of 64 guesses' dead letters."""


def new_dominance(guesses: Array) -> Dominance:
    """Room for some guesses, which have no padding."""
    choices, count = 1 << min(len(guesses), _PLACES), guesses.shape[1]
    return Dominance(
        masks=np.zeros(round_up(count) // WIDTH, dtype=np.int64),
        rivals=np.zeros((choices, count), dtype=np.uint32),
        is_listed=np.zeros(choices, dtype=np.bool_),
        dead=np.zeros(WIDTH, dtype=np.uint32),
        firsts=np.zeros(8 << count.bit_length(), dtype=np.uint32),
    )


def undominated(guesses: Array, answers: int, mode: int) -> Array:
    """Which guesses a search for the best one needs. The first so many are the answers."""
    if mode != NORMAL or answers < _ANSWERS_PER_PASS * 2 ** len(guesses):
        return np.arange(guesses.shape[1])
    dominance, spelt = new_dominance(guesses), in_lanes(guesses)
    find_dominated(dominance, spelt, spelt, np.arange(answers, dtype=np.uint32))
    marks = np.unpackbits(dominance.masks.view(np.uint8), bitorder="little")
    return np.flatnonzero(marks[: guesses.shape[1]] == 0)


@helper
def _bit(letter: int) -> int:
    return 1 << lesser(as_int(letter), as_int(_LAST_LETTER))


@helper
def _hash(firsts: Array, word: Array, places: int) -> np.uint64:
    """Where a word's letters outside some places are filed."""
    key = np.uint64(0)
    for place in range(len(word)):
        key = (key + np.uint64(0 if places >> place & 1 else word[place] + 1)) * _SPREAD
    return key >> np.uint64(32) & np.uint64(len(firsts) - 1)


@routine
def _list_rivals(dominance: Dominance, guesses: Array, places: int) -> None:
    """Fill a row of `rivals`. Where two hashes collide, some rivals are missed."""
    rivals, firsts = dominance.rivals[places], dominance.firsts
    for guess in range(len(rivals) - 1, -1, -1):
        firsts[_hash(firsts, guesses[:, guess], places)] = guess
    for guess in range(len(rivals)):
        first, letters = firsts[_hash(firsts, guesses[:, guess], places)], 0
        is_rival = first != guess
        for place in range(len(guesses)):
            if places >> place & 1:
                letters |= _bit(guesses[place, guess])
            else:
                is_rival &= guesses[place, guess] == guesses[place, first]
        if is_rival:
            rivals[first] |= letters
            rivals[guess] = -1
    dominance.is_listed[places] = True


@kernel
def find_dominated(dominance: Dominance, guesses: Array, answers: Array, members: Array) -> None:
    """Mark most guesses that are dominated. Each has a rival with more live letters, or an earlier
    one with the same, so an unmarked guess dominates it.
    """
    live, count = 1 << _LAST_LETTER, dominance.rivals.shape[1]
    for member in members:
        for place in range(len(answers)):
            live |= _bit(answers[place, member])
    for vector in range(len(dominance.masks)):
        start, dead, mask = vector * WIDTH, fill(dominance.dead, 0), 0
        for place in range(lesser(len(guesses), as_int(_PLACES))):
            letters = minimum(load(guesses, (place, start)), fill(guesses, _LAST_LETTER))
            dead |= (~live >> widen(letters, dominance.dead) & 1) << place
        store(dominance.dead, (0,), dead)
        for lane in range(lesser(as_int(WIDTH), count - start)):
            places = dominance.dead[lane]
            if not dominance.is_listed[places]:
                _list_rivals(dominance, guesses, as_int(places))
            mask |= (dominance.rivals[places, np.uintp(start + lane)] & live != 0) << lane
        dominance.masks[vector] = mask
