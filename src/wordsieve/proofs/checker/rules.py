"""The rules of the game once more, for the checker of proofs to rely on."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordsieve.rules.modes import Mode
from wordsieve.rules.spelling import letters

Array = NDArray[Any]

_GREY, _YELLOW, _GREEN = "BYG"
_ANSWERS_AT_ONCE = 32
# Compiling `_count_groups` takes about as long as so many comparisons of tiles.
_WORTH_COMPILING = 5 * 10**10
# It counts for eight positions in each byte of so many.
_BYTES = 128


class TileTable:
    """The guesses, the answers among them, and the tiles between the two.

    Both are numbered by their places in the lists, and the answers go from the heaviest down.
    Tiles are a number in base three.
    """

    def __init__(
        self, guesses: Sequence[str], answers: Sequence[str], weights: Sequence[int]
    ) -> None:
        self.guesses, self.weights = guesses, np.array(weights, dtype=np.int64)
        self.numbers = {word: number for number, word in enumerate(guesses)}
        self._as_guess = np.array([self.numbers[word] for word in answers], dtype=np.intp)
        spelt = np.array([list(letters(word)) for word in guesses]).T
        numbered = np.unique(spelt, return_inverse=True)[1].reshape(spelt.shape)
        self._spelt = numbered.astype(np.min_scalar_type(numbered.max()), order="C")
        runs = np.array_split(self._as_guess, 1 + len(answers) // _ANSWERS_AT_ONCE)
        self.tiles = np.vstack([_tiles(self._spelt, self._spelt[:, run]) for run in runs])
        """[answer, guess]"""
        self.win = 3 ** len(spelt) - 1
        rows = itertools.product(_GREY + _YELLOW + _GREEN, repeat=len(spelt))
        self._codes = {"".join(row[::-1]): code for code, row in enumerate(rows)}

    def code(self, tiles: str) -> int:
        """The number for some tiles, or -1 if they are not tiles of this game."""
        return self._codes.get(tiles, -1)

    def still_legal(self, legal: Array, mode: Mode, guess: int, tiles: str) -> Array:
        """Which of some guesses the mode allows after a row."""
        if mode is Mode.NORMAL:
            return legal
        word, others = self._spelt[:, guess], self._spelt[:, legal]
        if mode is Mode.STRICT:
            return legal.compress(_tiles(word[:, None], others)[:, 0] == self.code(tiles))
        greens = np.array([tile == _GREEN for tile in tiles])
        kept = (others[greens] == word[greens, None]).all(axis=0)
        shown = Counter(letter for letter, tile in zip(word, tiles, strict=True) if tile != _GREY)
        for letter, copies in shown.items():
            kept &= (others == letter).sum(axis=0) >= copies
        return legal.compress(kept)

    def wins(self, group: Array, guesses: Array) -> Array:
        """The weight that each guess finds at once: its own, if it is one of a group."""
        found = np.zeros(len(self.guesses), dtype=np.int64)
        found[self._as_guess[group]] = self.weights[group]
        return found if len(guesses) == len(found) else found[guesses]

    def reach(self, group: Array, guesses: Array) -> Array:
        """For each guess, the weights of the heaviest answer to give it each row, summed."""
        rows = self.tiles[group]
        rows = rows if len(guesses) == len(self.guesses) else rows.take(guesses, axis=1)
        is_first = np.array([(rows[:at] != rows[at]).all(axis=0) for at in range(len(rows))])
        return np.asarray(np.einsum("a,ag->g", self.weights[group], is_first))

    def reaches(self, positions: Sequence[tuple[Array, Array]]) -> Iterator[tuple[int, Array]]:
        """The place and the `reach` of each group with its guesses, in any order."""
        work = sum(len(group) ** 2 * len(guesses) for group, guesses in positions) // 2
        if work <= _WORTH_COMPILING or self.weights[0] > 1:
            yield from enumerate(itertools.starmap(self.reach, positions))
            return
        import numba

        count_groups, tiles = numba.njit(_count_groups), np.ascontiguousarray(self.tiles.T)
        # Groups that all have the same common letters overlap, so few answers serve a batch.
        common = np.argsort(-np.bincount(self._spelt[:, self._as_guess].ravel()))[:8]
        has = np.packbits((self._spelt[:, self._as_guess, None] == common).any(axis=0), axis=1)[
            :, 0
        ]
        kinds = [
            (np.bitwise_and.reduce(has[g]), np.bitwise_or.reduce(has[g])) for g, _ in positions
        ]
        order = np.lexsort(np.transpose(kinds)[::-1]).tolist()
        for first in range(0, len(order), 8 * _BYTES):
            batch = order[first : first + 8 * _BYTES]
            holders = np.zeros((len(self.tiles), _BYTES), dtype=np.uint8)
            for place, at in enumerate(batch):
                holders[positions[at][0], place % _BYTES] |= 1 << place // _BYTES
            counts = np.empty((8 * _BYTES, len(self.guesses)), dtype=self.tiles.dtype)
            count_groups(tiles, self.win + 1, np.flatnonzero(holders.any(axis=1)), holders, counts)
            for at, row in zip(batch, counts, strict=False):
                guesses = positions[at][1]
                yield at, (row if len(guesses) == len(row) else row[guesses]).astype(np.int64)


def _count_groups(tiles: Array, codes: int, answers: Array, holders: Array, counts: Array) -> None:
    """Fill `counts`, [position, guess], with how many different tiles each guess gets.

    `holders` has a bit for each of the `answers` and each position that holds it. Joining the bits
    of the answers that give a guess one row shows the positions in which it can get that row.
    """
    seen, is_used = np.zeros((codes, _BYTES), dtype=np.uint8), np.zeros(codes, dtype=np.bool_)
    for guess in range(len(tiles)):
        for answer in answers:
            code = tiles[guess, answer]
            is_used[code] = True
            for at in range(_BYTES):
                seen[code, at] |= holders[answer, at]
        found = np.zeros((8, _BYTES), dtype=counts.dtype)
        for code in range(codes):
            if is_used[code]:
                for bit in range(8):
                    for at in range(_BYTES):
                        found[bit, at] += seen[code, at] & 1 << bit > 0
                seen[code], is_used[code] = 0, False
        for place in range(8 * _BYTES):
            counts[place, guess] = found[place // _BYTES, place % _BYTES]


def _tiles(guesses: Array, answers: Array) -> Array:
    """[answer, guess]: the tiles between words that are given as [place, word]."""
    guessed, hidden = guesses[:, None, :], answers[:, :, None]
    missed = guessed != hidden
    codes = np.zeros(missed.shape[1:], dtype=np.min_scalar_type(3 ** len(missed)))
    for place in reversed(range(len(missed))):
        # A letter is yellow if the answer has more unmatched copies than earlier places claim.
        unmatched = (missed & (hidden == guessed[place])).sum(axis=0, dtype=np.uint8)
        claimed = (missed[:place] & (guessed[:place] == guessed[place])).sum(axis=0, dtype=np.uint8)
        codes = 3 * codes + np.where(missed[place], unmatched > claimed, np.uint8(2))
    return codes
