"""Ranks guesses for several boards: exactly in an endgame, and by playouts before it."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wordsieve.engine.compile.jit import kernel
from wordsieve.engine.counting import SPARE_ROWS, reach_of
from wordsieve.engine.feedback import tiles
from wordsieve.engine.measures import measure
from wordsieve.engine.multiboard import endgames
from wordsieve.engine.multiboard.assignments import CandidateSet, Numbering, heaviest
from wordsieve.engine.multiboard.successive_halving import Forecast, Race, Round
from wordsieve.engine.planner import LOSS_PENALTY
from wordsieve.engine.simd import WIDTH, Array, allocate, in_lanes, store


class _Budget(NamedTuple):
    work: int
    slots: int
    """The size of the memo."""


_ROUNDS = (Round(48, 48), Round(12, 240), Round(4, 960))
_COMPARISON = (Round(2, 2000),)
_RACE_WORK = 16_000_000
# Each guess of an endgame gets a quick search. With few deals it is longer, and those that it
# still does not settle, which are traps of ten or more words, share one long search.
_ENDGAME_COMBINATIONS, _FEW_DEALS = 400, 100
_QUICK, _LONG = _Budget(1_000_000, 1 << 12), _Budget(600_000_000, 1 << 20)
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


def reaches(guesses: Array, candidates: CandidateSet) -> Array:
    """For each guess, the chance that a board's answer is the likeliest word of its group.

    The guesses fill whole vectors.
    """
    words = guesses.take(candidates.words, axis=1)
    chances = candidates.weights / candidates.weights.sum()
    if len(chances) > _MOST_COMPARED:
        return measure(guesses, words, chances).reach
    out = np.empty(guesses.shape[1])
    rows = allocate((len(chances) + SPARE_ROWS, WIDTH), guesses.dtype)
    weights = np.append(chances, np.zeros(SPARE_ROWS))
    _fill_reach(out, guesses, np.array(words.T, order="C"), weights, rows)
    return out


def highest(scores: Array, count: int) -> list[int]:
    """The places of the highest scores, from the top down. Ties keep their order."""
    scores, count = np.round(scores, 9), min(count, len(scores))
    near = np.flatnonzero(scores >= np.partition(scores, -count)[-count])
    return list(map(int, near[np.argsort(-scores[near], kind="stable")][:count]))


class MultiSearch:
    """The search of one position.

    `guesses` holds the guesses in order of preference, and `hits` each one's chance of solving a
    board. A win can afford `spare` misses, or any number if that is None. `hidden` counts the
    boards that a sequence has not yet shown, and `guessed` has the words that one of those may hold
    though they have been played.
    """

    def __init__(
        self,
        guesses: Array,
        sets: Sequence[CandidateSet],
        hits: Array,
        spare: int | None,
        hidden: int = 0,
        guessed: Sequence[CandidateSet] = (),
    ) -> None:
        self.guesses, self.hits = in_lanes(guesses), hits
        self._shown = sum(candidates.boards for candidates in sets)
        # Playouts leave out the rare deals in which a hidden board is solved already.
        unplayed = sum(len(candidates.words) for candidates in sets)
        self._hidden = min(hidden, unplayed - self._shown)
        self.likely = heaviest(sets, _MOST_WORDS, _NEGLIGIBLE, self._hidden)
        self._words = Numbering([*sets, *guessed], hidden)
        self._played = np.arange(len(self._words)) >= unplayed
        self._spare = _UNLIMITED if spare is None else spare

    def ranking(self, count: int) -> Iterator[Forecast]:
        """Guesses, best first: `count` of them in an endgame, and else all that were raced."""
        useful = np.flatnonzero(self._useful)
        shortlist = useful[highest(self.promise[useful], _ROUNDS[0].guesses)].tolist()
        if best := self._exact_forecast(endgames.ANY_GUESS):
            yield best
            others = (
                self._exact_forecast(guess) for guess in shortlist[:count] if guess != best.guess
            )
            yield from sorted(filter(None, others), key=lambda found: round(found.cost, 9))
        else:
            yield from self.race.run(shortlist, self._probes, _ROUNDS, _RACE_WORK)

    def compare(self, guesses: Sequence[int]) -> list[Forecast]:
        """What one or two guesses lead to, in their order, and measured alike."""
        settled = list(filter(None, map(self._exact_forecast, guesses)))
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
        for candidates in filter(lambda candidates: candidates.boards, self.likely):
            reach = reaches(self.guesses, candidates)[: len(self.hits)]
            reached += candidates.boards * reach
            reach[candidates.words] -= candidates.weights / candidates.weights.sum()
            none_reached *= (1 - reach) ** candidates.boards
        promise: Array = self.hits - none_reached + reached / self._shown
        return promise

    @cached_property
    def race(self) -> Race:
        """The playouts."""
        return Race(self.guesses, Numbering(self.likely, self._hidden), self.hits, self._spare)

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
        return self._new_endgame(_QUICK)

    @cached_property
    def _long_endgame(self) -> endgames.Endgame:
        return self._new_endgame(_LONG)

    def _new_endgame(self, budget: _Budget) -> endgames.Endgame:
        spelt = self.guesses.take(self._endgame_order, axis=1)
        end = endgames.new_endgame(spelt, self._words, self._played, self._spare, budget.slots)
        end.progress[endgames.WORK_LIMIT] = budget.work
        return end

    def _exact_forecast(self, guess: int) -> Forecast | None:
        """The exact outlook of a guess, or of the best, if the position is small enough."""
        if self._words.combinations > _ENDGAME_COMBINATIONS:
            return None
        end, order, free = self._endgame, self._endgame_order, guess == endgames.ANY_GUESS
        small = len(end.deals) <= _FEW_DEALS

        def search(end: endgames.Endgame, guess: int) -> tuple[float, float]:
            if guess != endgames.ANY_GUESS:
                return endgames.settle(end, 0, 0, math.inf, int((order == guess).argmax()))
            # Without a ceiling, a poor first guess would be searched to its end.
            ceiling = search(end, self._most_promising[0])[0] + 1e-9 if small else math.inf
            return endgames.settle(end, 0, 0, ceiling, guess)

        end.progress[[endgames.WORK, endgames.WORK_LIMIT]] = 0, _QUICK.work * (4 if small else 1)
        cost, loss = search(end, guess)
        if math.isnan(cost) and small:
            cost, loss = search(end := self._long_endgame, guess)
        if math.isnan(cost):
            return None
        chosen, misses = int(order[end.progress[endgames.CHOICE]]), cost - LOSS_PENALTY * loss
        # A hidden board that is solved already needs no guess, and so allows one more miss.
        solved = self._played[end.deals].sum(axis=1)
        saved, lost = float(end.chances @ solved), float(end.chances @ (self._spare + solved < 0))
        return Forecast(chosen, cost - saved, max(misses, 0.0) - saved, min(loss + lost, 1.0), free)
