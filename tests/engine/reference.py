"""A plain solver for games of a few hundred words, which the naive one cannot finish.

It has one bound, and its memo is keyed by the sets themselves.
"""

import math
from functools import cache

import naive
import numpy as np

from wordsieve import score


class Reference:
    """The least costs when the first words are the answers, one for each weight, heaviest first.

    `limit` is the guesses left, or None. With `within`, a cost is the weight not found in time.
    """

    def __init__(self, words, weights, mode, limit, within=False):
        answers = range(len(weights))
        self._start = tuple(answers), frozenset(range(len(words))), limit or math.inf
        self._words, self._weights, self._mode = words, np.array(weights), mode
        self._within = within
        self._tiles = [[score(guess, words[at]) for at in answers] for guess in words]
        self._codes = np.array([list(map(naive.to_code, row)) for row in self._tiles])
        self._best, self._legal = cache(self._best), cache(self._legal)

    def cost(self, opener=None, group=None):
        """The least cost of all the answers or some, which is infinite if no tree fits."""
        start = self._start if group is None else (tuple(group), *self._start[1:])
        return self._best(*start) if opener is None else self._after(opener, *start)

    def _legal(self, guess, tiles):
        row = (self._words[guess], tiles)
        return {at for at, w in enumerate(self._words) if naive.is_legal(w, [row], self._mode)}

    def _after(self, guess, answers, legal, left):
        groups = {}
        for answer in answers:
            if answer != guess:
                groups.setdefault(self._tiles[guess][answer], []).append(answer)
        cost = 0 if self._within else int(self._weights[list(answers)].sum())
        for tiles, group in groups.items():
            narrowed = self._mode != "normal" and len(group) > 1 and left > 2
            still = legal & self._legal(guess, tiles) if narrowed else legal
            cost += self._best(tuple(group), still, left - 1)
        return cost

    def _best(self, answers, legal, left):
        weights = self._weights[list(answers)]
        if left <= 1 or len(answers) == 1:
            unfound = int(weights[min(left, 1) :].sum())
            return unfound if self._within else math.inf if unfound else int(weights[0])
        guesses = list(legal)
        codes = self._codes[:, answers][guesses]
        order = np.argsort(codes, kind="stable")
        leads = np.diff(np.take_along_axis(codes, order, axis=1), prepend=-1) != 0
        # The next guess finds at most one word of each group. The others take one more, at least.
        later = (weights[order] * ~leads).sum(axis=1)
        if self._within:
            floors = later * (left == 2)
        else:
            floors = 2 * weights.sum() - (codes == 0) @ weights + later
            floors = np.where((left == 2) & (later > 0), math.inf, floors)
        best = math.inf
        for at in np.lexsort((later, floors)):
            if floors[at] >= best:
                break
            if leads[at, 1:].any():
                best = min(best, self._after(guesses[at], answers, legal, left))
        return best
