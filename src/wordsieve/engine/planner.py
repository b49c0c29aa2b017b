"""Spends a fixed amount of work on the weighted search, so a position always gets one answer."""

import math
from typing import NamedTuple

import numpy as np

from wordsieve.engine.beam import CHOICE, MOST_SCANNED, WORK, WORK_LIMIT, Beam, estimate
from wordsieve.engine.counting import SPARE_ROWS
from wordsieve.engine.dominance import undominated
from wordsieve.engine.measures import measure
from wordsieve.engine.simd import WIDTH, Array, allocate
from wordsieve.engine.stack import ANY_GUESS, MAX_LEVELS, NORMAL, new_stack
from wordsieve.engine.tile_tables import table_by_letters

LOSS_PENALTY = 30.0
"""A lost game counts as this many more guesses."""


class _Round(NamedTuple):
    guesses: int
    """How many of the best guesses so far are searched."""
    width: int
    tolerance: float
    """As a share of the typical answer's weight."""


_ROUNDS = (_Round(32, 1, 0.1), _Round(10, 3, 0.02), _Round(4, 10, 0.002))
# A round is not begun if it is expected to take the work past this many times the budget.
_CLEARLY = 1.4
_UNLIMITED = 1 << 60
_ROUNDING = 1e-9
# The largest table of a bundled set takes under half of this.
_TABLE_BYTES = 64_000_000
# Past so many pairs, a sample of the answers picks a shortlist of guesses. On 42 large positions,
# the least sample put all of the first round's guesses within the top third of the least shortlist.
_MOST_PAIRS, _LEAST_SAMPLE, _MOST_SAMPLE, _SHORTLIST = 5_000_000, 256, 2000, 1000


class Outlook(NamedTuple):
    """What a plan that starts with some guess achieves."""

    cost: float
    """Expected guesses, plus the penalty times the chance of losing."""
    loss: float
    """The chance of losing."""

    @property
    def guesses(self) -> float:
        """Expected guesses from here on, playing lost games to their end."""
        return self.cost - LOSS_PENALTY * self.loss


class Planner:
    """The weighted search of one position.

    `guesses` holds the legal guesses in order of preference. The answers come first, from the
    heaviest down, with `weights` that sum to 1. `limit` is the guesses left, or None.
    """

    def __init__(self, guesses: Array, weights: Array, mode: int, limit: int | None) -> None:
        self._guesses, self._count = guesses, len(weights)
        levels = min(self._count, MAX_LEVELS) + 3
        # One spare column, never in a pool, takes the word that `outlook` is asked about.
        with_spare = np.concatenate([guesses, guesses[:, :1]], axis=1)
        stack = new_stack(with_spare, guesses[:, : self._count], mode, levels)
        needed = undominated(guesses, self._count, mode)
        pool, size = guesses.take(needed, axis=1), len(needed)
        stack.pool[0, :, :size], stack.pool_guesses[0, :size] = pool, needed
        stack.pool_sizes[0] = size
        tabled = guesses[:, : self._count if mode == NORMAL else 0]  # other pools change
        self._beam = Beam(
            stack=stack,
            table=table_by_letters(pool, tabled, _TABLE_BYTES),
            weights=np.array(weights, dtype=np.float64),
            scanned=np.zeros(MOST_SCANNED + SPARE_ROWS),
            promises=allocate((levels, stack.guesses.shape[1]), np.float64, zeroed=False),
            lows=np.zeros((levels, stack.guesses.shape[1] // WIDTH)),
            limit=_UNLIMITED if limit is None else limit,
            penalty=LOSS_PENALTY,
            width=0,
            tolerance=0.0,
            progress=np.zeros(3, dtype=np.intp),
        )

    def ranking(self, work: int, favoured: Array | None = None) -> tuple[dict[int, Outlook], bool]:
        """The outlook of promising guesses, best first, and whether the first is proven best.

        Most of the work goes to the guesses that are `favoured`, if that mask is given.
        """
        self._allow(work)
        found: dict[int, Outlook] = {}
        leaders = self.useful_guesses()
        for step in _ROUNDS:
            for guess in _in_turn(leaders, favoured)[: step.guesses]:
                outlook = self._try(self._guesses[:, guess], step, finish=not found)
                if outlook and (guess not in found or outlook < found[guess]):
                    found[guess] = outlook
            leaders = sorted(found, key=lambda guess: (round(found[guess].cost, 9), guess))

        # What work is left goes to a search that cuts nothing, and stops short if it is too big.
        beam = self._beam._replace(width=_UNLIMITED, tolerance=0.0)
        ceiling = found[leaders[0]].cost - _ROUNDING
        cost, loss = estimate(beam, 0, 0, ceiling, int(ANY_GUESS))
        if cost < ceiling:
            leaders.insert(0, int(beam.progress[CHOICE]))
            found[leaders[0]] = Outlook(cost, loss)
        return {guess: found[guess] for guess in leaders}, not math.isnan(cost)

    def outlook(self, word: Array, work: int) -> Outlook:
        """The outlook of any word, searched as the leaders of a ranking are."""
        budget = self._allow(work)
        outlooks: list[Outlook | None] = []
        spent = [0]
        for step in _ROUNDS:
            # The work so far grows by about the same factor with each round. A round that runs
            # out is wasted, so one that will clearly do so is not begun.
            if len(spent) > 2 and spent[-1] ** 2 > _CLEARLY * budget * spent[-2]:
                break
            outlooks.append(self._try(word, step, finish=not outlooks))
            spent.append(int(self._beam.progress[WORK]))
        return min(outlook for outlook in outlooks if outlook)

    def _allow(self, work: int) -> int:
        """Set and return the budget: the work, less half of what dominated guesses would take."""
        share = self._beam.stack.pool_sizes[0] / self._guesses.shape[1]
        budget = int(work * (1 + share) / 2)
        self._beam.progress[[WORK, WORK_LIMIT]] = 0, budget
        return budget

    def useful_guesses(self) -> list[int]:
        """The useful guesses, by how good they look one step ahead in a blend of measures."""
        guesses, answers, weights = self._guesses, self._beam.stack.answers, self._beam.weights
        drawn = min(max(self._count // 8, _LEAST_SAMPLE), _MOST_SAMPLE)
        if guesses.shape[1] * self._count <= _MOST_PAIRS or self._count <= drawn:
            return list(_by_promise(guesses, answers[:, : self._count], weights).tolist())
        marks = (np.arange(drawn) + 0.5) / drawn
        sample, draws = np.unique(np.searchsorted(np.cumsum(weights), marks), return_counts=True)
        if len(sample) < 2:  # one word has nearly all the weight
            sample, draws = np.arange(drawn), weights[:drawn]
        rough = _by_promise(guesses, answers[:, sample], draws)
        first, rest = np.split(rough, [max(_SHORTLIST, len(rough) // 32)])
        first = np.sort(first)
        first = first[_by_promise(guesses[:, first], answers[:, : self._count], weights)]
        return [*first.tolist(), *rest.tolist()]

    def _try(self, word: Array, step: _Round, *, finish: bool) -> Outlook | None:
        """The best plan found after a word. Past the work limit there is none, unless `finish`."""
        beam, spare = self._beam, self._guesses.shape[1]
        beam.stack.guesses[:, spare] = word
        typical = float(np.square(beam.weights).sum())
        beam = beam._replace(width=step.width, tolerance=step.tolerance * typical)
        limit = beam.progress[WORK_LIMIT]
        beam.progress[WORK_LIMIT] = _UNLIMITED if finish else limit
        cost, loss = estimate(beam, 0, 0, math.inf, spare)
        beam.progress[WORK_LIMIT] = limit
        return None if math.isnan(cost) else Outlook(cost, max(loss, 0.0))


def _by_promise(guesses: Array, answers: Array, weights: Array) -> Array:
    """The guesses that tell something of some answers, the most promising first."""
    split = measure(guesses, answers, weights)
    promise = np.round(split.reach + split.win + split.bits / 4, 9)
    useful = np.flatnonzero((split.worst_group < len(weights)) | (split.win > 0))
    return useful[np.argsort(-promise[useful], kind="stable")]


def _in_turn(guesses: list[int], favoured: Array | None) -> list[int]:
    """Ranked guesses, reordered so that three favoured ones take a turn for each other one."""
    if favoured is None:
        return guesses
    ranked = np.array(guesses)
    kinds = favoured[ranked]
    turns = np.where(kinds, np.cumsum(kinds), 3 * np.cumsum(~kinds) - 1.5)
    reordered: list[int] = ranked[np.argsort(turns, kind="stable")].tolist()
    return reordered
