"""The rules of the game once more, in plain NumPy, for the checker of proofs to rely on."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordsieve.rules.modes import Mode
from wordsieve.rules.spelling import letters

Array = NDArray[Any]

_GREY, _YELLOW, _GREEN = "BYG"
_ANSWERS_AT_ONCE = 32
# Comparing words in pairs is quicker up to this many, and whenever few guesses are legal.
_FEW = 16
# Bit sets take 13 bytes for each of the tiles, and as long to make as so many comparisons.
_MOST_IN_BIT_SETS, _WORTH_BIT_SETS = 60_000_000, 3 * 10**10


class Words:
    """The guesses, the answers among them, and the tiles between the two.

    Both are numbered by their places in the lists. Tiles are a number in base three.
    """

    def __init__(self, guesses: Sequence[str], answers: Sequence[str]) -> None:
        self.guesses = guesses
        self.numbers = {word: number for number, word in enumerate(guesses)}
        self._as_guess = np.array([self.numbers[word] for word in answers], dtype=np.intp)
        spelt = np.array([list(letters(word)) for word in guesses]).T
        numbered = np.unique(spelt, return_inverse=True)[1].reshape(spelt.shape)
        self._spelt = numbered.astype(np.min_scalar_type(numbered.max()), order="C")
        runs = np.array_split(self._as_guess, 1 + len(answers) // _ANSWERS_AT_ONCE)
        self.tiles = np.vstack([_tiles(self._spelt, self._spelt[:, run]) for run in runs])
        """[answer, guess]"""
        self.win = 3 ** len(spelt) - 1
        self._compared = 0

    def code(self, tiles: str) -> int:
        """The number for some tiles, or -1 if they are not tiles of this game."""
        digits = [(_GREY + _YELLOW + _GREEN).find(tile) for tile in tiles]
        is_row = len(digits) == len(self._spelt) and min(digits) >= 0
        return sum(digit * 3**place for place, digit in enumerate(digits)) if is_row else -1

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

    def is_among(self, group: Array, guesses: Array) -> Array:
        """Whether each guess is one of a group of answers."""
        marks = np.zeros(len(self.guesses), dtype=bool)
        marks[self._as_guess[group]] = True
        return marks if len(guesses) == len(marks) else marks[guesses]

    def group_counts(self, group: Array, guesses: Array) -> Array:
        """How many different tiles each guess gets from a group. `guesses` is in rising order."""
        if len(group) * len(guesses) > _FEW * len(self.guesses):
            self._compared += len(group) ** 2 * len(guesses) // 2
            if self._compared > _WORTH_BIT_SETS and self.tiles.size <= _MOST_IN_BIT_SETS:
                return self._counted_by_bits(group)[guesses]
        rows = self.tiles[group]
        rows = rows if len(guesses) == len(self.guesses) else rows.take(guesses, axis=1)
        counts = np.ones(len(guesses), dtype=self.tiles.dtype)
        for at in range(1, len(rows)):
            counts += (rows[:at] != rows[at]).all(axis=0)
        return counts.astype(np.int32)

    def _counted_by_bits(self, group: Array) -> Array:
        owners, bits = self._bit_sets
        seen = np.zeros(len(owners), dtype=np.uint32)
        for answer in group.tolist():
            seen |= bits[answer]
        return np.bincount(owners, np.bitwise_count(seen)).astype(np.int32)

    @cached_property
    def _bit_sets(self) -> tuple[Array, Array]:
        """A bit for each of the tiles that a guess can get, 32 to a cell.

        Returns the guess that owns each cell, and the cells as each answer sets them.
        """
        ranks = [np.cumsum(np.bincount(tiles) > 0)[tiles] - 1 for tiles in self.tiles.T]
        widths = [int(rank.max()) // 32 + 1 for rank in ranks]
        bits = np.zeros((len(self.tiles), sum(widths)), dtype=np.uint32)
        answers, starts = np.arange(len(bits)), np.cumsum([0, *widths[:-1]])
        for start, rank in zip(starts, ranks, strict=True):
            bits[answers, start + rank // 32] = np.uint32(1) << (rank % 32).astype(np.uint32)
        return np.repeat(np.arange(len(widths)), widths), bits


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
