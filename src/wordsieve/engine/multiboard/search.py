"""Ranks guesses for several boards: exactly in an endgame, and by playouts before it."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from wordsieve.engine.counting import SPARE_ROWS, reach_of
from wordsieve.engine.feedback import tiles
from wordsieve.engine.jit import kernel
from wordsieve.engine.measures import measure
from wordsieve.engine.multiboard import endgames
from wordsieve.engine.multiboard.assignments import Share, Words, heaviest
from wordsieve.engine.multiboard.successive_halving import Forecast, Race, Round
from wordsieve.engine.planner import LOSS_PENALTY
from wordsieve.engine.simd import WIDTH, Array, aligned, in_lanes, store

_ROUNDS = (Round(48, 48), Round(12, 240), Round(4, 960))
_COMPARISON = (Round(2, 2000),)
# A million units take about a millisecond in playouts, and five in an endgame.
_RACE_WORK = 16_000_000
_ENDGAME_WORK = 1_000_000
_ENDGAME_DEALS = 400
_PROBES = 4
# Playouts keep a table of every pair of their words, so they use the likeliest only.
_MOST_WORDS = 3300
_NEGLIGIBLE = 0.004
# Comparing words in pairs is the faster way to count groups up to about this many words.
_MOST_COMPARED = 400
_UNLIMITED = 1 << 20


@kernel
def _fill_reach(out: Array, guesses: Array, words: Array, weights: Array, rows: Array) -> None:
    for start in range(0, len(out), WIDTH):
        for word in range(len(words)):
            store(rows, (word, 0), tiles(guesses, words[word], start))
        store(out, (start,), reach_of(rows, len(words), weights, 0.0)[0])


def reaches(guesses: Array, share: Share) -> Array:
    """For each guess, the chance that a board's answer is the likeliest word of its group.

    The guesses fill whole vectors.
    """
    words, chances = guesses.take(share.words, axis=1), share.weights / share.weights.sum()
    if len(chances) > _MOST_COMPARED:
        return measure(guesses, words, chances).reach
    out = np.empty(guesses.shape[1])
    rows = aligned((len(chances) + SPARE_ROWS, WIDTH), guesses.dtype)
    weights = np.append(chances, np.zeros(SPARE_ROWS))
    _fill_reach(out, guesses, np.array(words.T, order="C"), weights, rows)
    return out


def highest(scores: Array, count: int) -> list[int]:
    """The places of the highest scores, from the top down. Ties keep their order."""
    scores, count = np.round(scores, 9), min(count, len(scores))
    near = np.flatnonzero(scores >= np.partition(scores, -count)[-count])
    return list(map(int, near[np.argsort(-scores[near], kind="stable")][:count]))


class Several:
    """The search of one position.

    `guesses` holds the guesses in order of preference, and `hits` each one's chance of solving a
    board. A win can afford `spare` misses, or any number if that is None. `hidden` counts the
    boards that a sequence has not yet shown.
    """

    def __init__(
        self, guesses: Array, shares: Sequence[Share], hits: Array, spare: int | None, hidden: int
    ) -> None:
        self.guesses, self.hits = in_lanes(guesses), hits
        self.likely = heaviest(shares, _MOST_WORDS, _NEGLIGIBLE, hidden)
        self._words, self._hidden = Words(shares), hidden
        self._spare = _UNLIMITED if spare is None else spare

    def ranking(self, count: int) -> Iterator[Forecast]:
        """Guesses, best first: `count` of them in an endgame, and else all that were raced."""
        useful = np.flatnonzero(self._useful)
        shortlist = useful[highest(self.promise[useful], _ROUNDS[0].guesses)].tolist()
        if best := self._settled(endgames.ANY_GUESS):
            yield best
            others = (self._settled(guess) for guess in shortlist[:count] if guess != best.guess)
            yield from sorted(filter(None, others), key=lambda found: round(found.cost, 9))
        else:
            yield from self.race.run(shortlist, self._probes, _ROUNDS, _RACE_WORK)

    def compared(self, guesses: Sequence[int]) -> list[Forecast]:
        """What one or two guesses lead to, in their order, and measured alike."""
        settled = list(filter(None, map(self._settled, guesses)))
        if len(settled) == len(guesses):
            return settled
        raced = self.race.run(guesses, self._probes, _COMPARISON, _RACE_WORK // 2)
        return sorted(raced, key=lambda found: guesses.index(found.guess))

    @cached_property
    def promise(self) -> Array:
        """How good each guess looks one step ahead.

        A board is reached if its answer is its likeliest candidate after the guess. The promise is
        the chance of solving a board, less that of reaching none, plus the share that are reached.
        """
        reached, none_reached = np.zeros(len(self.hits)), np.ones(len(self.hits))
        for share in filter(lambda share: share.boards, self.likely):
            reach = reaches(self.guesses, share)[: len(self.hits)]
            reached += share.boards * reach
            reach[share.words] -= share.weights / share.weights.sum()
            none_reached *= (1 - reach) ** share.boards
        promise: Array = self.hits - none_reached + reached / len(self._words.spans)
        return promise

    @cached_property
    def race(self) -> Race:
        """The playouts."""
        return Race(self.guesses, Words(self.likely), self.hits, self._spare, self._hidden)

    @cached_property
    def _useful(self) -> Array:
        """Which guesses may solve a board, or promise more than the least."""
        useful: Array = (self.hits > 0) | (self.promise > self.promise.min() + 1e-9)
        return useful

    @cached_property
    def _most_promising(self) -> list[int]:
        return highest(self.promise, _PROBES)

    def _probes(self, _: int) -> list[int]:
        return self._most_promising

    @cached_property
    def _endgame_order(self) -> Array:
        """The guesses as the endgame numbers them."""
        others = np.argsort(-np.round(self.promise, 9), kind="stable")
        return np.append(self._words.indices, others[~np.isin(others, self._words.indices)])

    @cached_property
    def _endgame(self) -> endgames.Endgame:
        spelt = self.guesses.take(self._endgame_order, axis=1)
        return endgames.new_endgame(spelt, self._words, LOSS_PENALTY)

    def _settled(self, guess: int) -> Forecast | None:
        """The exact outlook of a guess, or of the best, if the position is small enough."""
        if self._hidden or self._words.combinations > _ENDGAME_DEALS:
            return None
        end, order, free = self._endgame, self._endgame_order, guess == endgames.ANY_GUESS
        only = int(guess if free else (order == guess).argmax())
        end.progress[[endgames.WORK, endgames.WORK_LIMIT]] = 0, _ENDGAME_WORK
        cost, loss = endgames.settle(end, 0, 0, self._spare, math.inf, only)
        if math.isnan(cost):
            return None
        chosen, misses = int(order[end.progress[endgames.CHOICE]]), cost - LOSS_PENALTY * loss
        return Forecast(chosen, cost, max(misses, 0.0), 1.0 if self._spare < 0 else loss, free)
