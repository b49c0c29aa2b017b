"""A plain solver for games of a few hundred words, which the naive one cannot finish.

It has one bound, and its memo is keyed by the sets themselves.
"""

import math
from functools import cache

import naive
import numpy as np

from wordsieve import score


class Reference:
    """The least totals of the first `count` words. `limit` is the guesses left, or None."""

    def __init__(self, words, count, mode, limit):
        self._start = tuple(range(count)), frozenset(range(len(words))), limit or math.inf
        self._words, self._mode = words, mode
        self._tiles = [[score(guess, answer) for answer in words[:count]] for guess in words]
        self._codes = np.array([list(map(naive.to_code, row)) for row in self._tiles])
        self._best, self._legal = cache(self._best), cache(self._legal)

    def total(self, opener=None):
        """The least total, which is infinite if no tree fits the limit."""
        return self._best(*self._start) if opener is None else self._after(opener, *self._start)

    def _legal(self, guess, tiles):
        row = (self._words[guess], tiles)
        return {at for at, w in enumerate(self._words) if naive.is_legal(w, [row], self._mode)}

    def _after(self, guess, answers, legal, left):
        groups = {}
        for answer in answers:
            if answer != guess:
                groups.setdefault(self._tiles[guess][answer], []).append(answer)
        total = len(answers)
        for tiles, group in groups.items():
            narrowed = self._mode != "normal" and len(group) > 2
            still = legal & self._legal(guess, tiles) if narrowed else legal
            total += self._best(tuple(group), still, left - 1)
        return total

    def _best(self, answers, legal, left):
        if left < 1 or (left == 1 and len(answers) > 1):
            return math.inf
        if len(answers) <= 2:
            return 2 * len(answers) - 1
        guesses = list(legal)
        codes = np.sort(self._codes[:, answers][guesses])
        groups = 1 + np.count_nonzero(np.diff(codes), axis=1)
        # The next guess finds at most one word of a group, so m words cost at least 2m - 1.
        floors = 3 * len(answers) - groups - (codes[:, 0] == 0)
        best = math.inf
        for at in np.argsort(floors):
            if floors[at] >= best or groups[at] == 1 or (left == 2 and groups[at] < len(answers)):
                continue
            best = min(best, self._after(guesses[at], answers, legal, left))
        return best
