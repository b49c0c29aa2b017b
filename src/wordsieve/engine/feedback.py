"""The scoring rule for 64 pairs of words at once. `rules.tiles.score` is its reference."""

import numpy as np

from wordsieve.engine.compile.jit import as_int, helper, kernel
from wordsieve.engine.simd import WIDTH, Array, Lanes, allocate, fill, in_lanes, load, store, where

GREEN, YELLOW, GREY = 0, 1, 2
WIN = 0

_NO_LETTER = -1  # wraps to the largest value of its type, which no alphabet reaches
_FIVE = as_int(5)


@helper
def _letter(words: Array, place: int, start: int) -> Lanes:
    """One letter of the 64 words from `start` on, or of a single word in every lane."""
    if words.ndim == 1:  # settled when it is compiled
        return fill(words, words[place])
    return load(words, (place, start))


@helper
def _tiles(guesses: Array, answers: Array, start: int, length: int) -> Lanes:
    code = fill(guesses, 0)
    for place in range(length - 1, -1, -1):
        letter = _letter(guesses, place, start)
        # A letter is yellow if the answer's unmatched copies outnumber the earlier claims on them.
        copies = claims = fill(guesses, 0)
        for other in range(length):
            guessed, hidden = _letter(guesses, other, start), _letter(answers, other, start)
            copies += where(guessed == hidden, _NO_LETTER, hidden) == letter
            if other < place:
                claims += where(guessed == hidden, _NO_LETTER, guessed) == letter
        unmatched = where(copies > claims, fill(guesses, YELLOW), GREY)
        code = code * 3 + where(letter == _letter(answers, place, start), GREEN, unmatched)
    return code


@helper
def tiles(guesses: Array, answers: Array, start: int) -> Lanes:
    """The tiles of 64 pairs. One side is a single word; the other is read from `start` on."""
    if len(guesses) == _FIVE:  # a constant length lets the loops unroll
        return _tiles(guesses, answers, start, _FIVE)
    return _tiles(guesses, answers, start, len(guesses))


@helper
def score_into(codes: Array, guess: Array, answers: Array, count: int) -> None:
    """Write the tiles that one guess gets from each of the first `count` answers."""
    for start in range(0, count, WIDTH):
        store(codes, (start,), tiles(guess, answers, start))


@kernel
def _fill_table(table: Array, guesses: Array, answers: Array) -> None:
    for answer in range(len(table)):
        for start in range(0, table.shape[1], WIDTH):
            store(table, (answer, start), tiles(guesses, answers[:, answer], start))


def tile_table(guesses: Array, answers: Array) -> Array:
    """The tiles of every pair, one row an answer, padded to whole vectors of guesses."""
    guesses = in_lanes(guesses)
    table = allocate((answers.shape[1], guesses.shape[1]), guesses.dtype)
    _fill_table(table, guesses, in_lanes(answers))
    return table


@kernel
def renumber(table: Array, numbers: Array, met: Array) -> None:
    """Number each guess's tiles 1, 2, 3 and so on, keeping 0 for a win.

    `numbers` and `met` are zeroed scratch, with a slot for every code.
    """
    for guess in range(table.shape[1]):
        used = 0
        for answer in range(len(table)):
            code = table[answer, guess]
            if numbers[code] == 0 and code != WIN:
                met[used] = code
                used += 1
                numbers[code] = used
            table[answer, guess] = numbers[code]
        for index in range(used):
            numbers[met[index]] = 0


@kernel
def _fill_row(codes: Array, guess: Array, answers: Array) -> None:
    score_into(codes, guess, answers, answers.shape[1])


def tiles_against(guess: Array, answers: Array) -> Array:
    """The tiles that one guess gets from each answer."""
    spelt = in_lanes(answers)
    codes = np.empty(spelt.shape[1], dtype=spelt.dtype)
    _fill_row(codes, np.array(guess), spelt)
    return codes[: answers.shape[1]]
