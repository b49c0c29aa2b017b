"""The tiles of every guess against every answer, kept whole or letter by letter.

A code is a sum over the answer's letters, since a tile depends only on where its own letter stands
in the two words. So where a row for each answer would take too much memory, the table has one for
each letter and set of places, which are far fewer, and an answer's tiles are the sum of some rows.
"""

import math
from typing import NamedTuple

import numpy as np

from wordsieve.engine.compile.jit import helper
from wordsieve.engine.feedback import renumber, tile_table
from wordsieve.engine.simd import WIDTH, Array, Lanes, fill, load, prefetch, store

_WORTH_RENUMBERING = 64


class TileLookup(NamedTuple):
    """Either kind of table."""

    rows: Array
    """[row, guess]"""
    terms: Array
    """[answer, term]: the rows that sum to its tiles."""
    renumbered: bool
    """Whether each guess numbers its tiles from 1 up to its gain, which speeds up counting."""


def whole_table(guesses: Array, answers: Array) -> TileLookup:
    """A row for each answer."""
    rows, last = tile_table(guesses, answers), guesses.shape[1] - 1
    if renumbered := len(rows) >= _WORTH_RENUMBERING:
        rows[:, last:] = rows[:, last, None]  # the padding repeats the last guess
        renumber(rows, *np.zeros((2, 3 ** len(guesses)), dtype=rows.dtype))
    return TileLookup(rows, np.arange(len(rows), dtype=np.uint32)[:, None].copy(), renumbered)


def table_by_letters(guesses: Array, answers: Array, room: float = math.inf) -> TileLookup:
    """A row for each letter in its places. Those with the first place are whole codes, and the
    others what they add to all greys, wrapping around. Past `room` bytes, the table has no rows.
    """
    length, blank = len(answers), guesses.max() + 1
    bits = 1 << np.arange(length)[:, None]
    # [term, answer]: the places of each letter, or none if that is a repeat.
    places = ((answers[:, None] == answers) * bits).sum(axis=1)
    places *= places & bits - 1 == 0
    keys, terms = np.unique(answers.astype(int) << length | places, return_inverse=True)
    if len(keys) * guesses[0].nbytes > room:
        return whole_table(guesses, answers[:, :0])
    words = np.where(keys & bits, keys >> length, blank).astype(guesses.dtype)
    rows = tile_table(guesses, words)
    rows[words[0] == blank] -= 3**length - 1
    return TileLookup(rows, terms.reshape(places.shape).T.astype(np.uint32, "C"), renumbered=False)


@helper
def tiles_at(table: TileLookup, answer: int, start: int) -> Lanes:
    """The tiles that 64 guesses get from an answer."""
    tiles = fill(table.rows, 0)
    for row in table.terms[answer]:
        prefetch(table.rows, (row, start + 2 * WIDTH))
        prefetch(table.rows, (row, start + 3 * WIDTH - 1))  # two-byte tiles take two cache lines
        tiles += load(table.rows, (row, start))
    return tiles


@helper
def read_rows(rows: Array, table: TileLookup, members: Array, start: int) -> None:
    """Fill `rows` with the tiles that 64 guesses get from some answers."""
    for slot in range(len(members)):
        store(rows, (slot, 0), tiles_at(table, members[slot], start))
