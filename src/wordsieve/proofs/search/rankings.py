"""The exact costs of many openers, and the best fixed pairs. Neither needs trees."""

import logging
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from wordsieve.engine.exact.costs import IMPOSSIBLE
from wordsieve.engine.feedback import WIN
from wordsieve.engine.simd import Array
from wordsieve.engine.threads import ThreadPool, thread_count
from wordsieve.game.wordle import Game
from wordsieve.proofs.search.checkpoints import Checkpoint
from wordsieve.proofs.search.jobs import by_letters
from wordsieve.proofs.search.objectives import Objective
from wordsieve.proofs.search.optimize import optimize
from wordsieve.proofs.search.positions import GroupSolver, GroupStep, prepare_search
from wordsieve.proofs.search.units import Finding, UnitRunner
from wordsieve.storage import StrPath

_RUN = 64
# A prime. Runs are taken this far apart, so that the share done so far predicts the time left.
_STRIDE = 37
# Up to this many leaders, refuting the other openers is quicker than solving them.
_MOST_BY_REFUTING = 1000
_SLOW_TO_RANK = 10**7
_OPENERS_BETWEEN_SAVES = 32


def opener_costs(
    board: Game,
    top: int | None,
    jobs: int | None,
    memory: int,
    checkpoint: StrPath | bool | None,
    progress: Callable[[float], None] | None,
) -> dict[str, float | None]:
    """The least totals of at least the `top` openers, or of all, or under weights their means.

    An opener that cannot always win has None. The options are those of `optimize`.
    """
    if top and top <= _MOST_BY_REFUTING:
        options: dict[str, Any] = {"jobs": jobs, "memory": memory, "checkpoint": checkpoint}
        best = optimize(board, top=top, weighted=True, progress=progress, **options)
        if len(best.openers) == top:
            return {word: cost for word, cost, *_ in best.openers}
    objective, words = Objective.of(board, weighted=True), board.legal_guesses
    if len(words) * board.remaining > _SLOW_TO_RANK:
        notice = "Solving all %s openers may take hours. --top N is far quicker."
        logging.getLogger("wordsieve").info(notice, f"{len(words):,}")
    weights, jobs = objective.fingerprint(board), thread_count(jobs)
    with Checkpoint(checkpoint, board, ranking="openers", weights=weights) as saved:
        ledger = saved.ledger(board.max_guesses)
        runner = UnitRunner(board, objective, prepare_search(board, memory) // jobs)
        waiting = [word for word in _in_runs(words, board.candidates) if word not in ledger]
        threads = ThreadPool(jobs)
        try:
            for word, cost in zip(waiting, threads.map(runner.cost, waiting), strict=True):
                ledger[word] = Finding(cost, exact=True)
                if len(ledger) % _OPENERS_BETWEEN_SAVES == 0:
                    saved.save_if_due()
                if progress:
                    progress(len(ledger) / len(words))
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
            runner.stop()
    weight = objective.weight(board)
    costs = {word: ledger[word].cost for word in words if ledger[word].cost < IMPOSSIBLE}
    means = {word: cost / weight for word, cost in costs.items()}
    return {word: (means if weights else costs).get(word) for word in words}


def _in_runs(words: Iterable[str], candidates: Iterable[str]) -> list[str]:
    """The words in runs that share their commonest letters, and so groups in the memo."""
    ordered = by_letters(words, candidates)
    runs = sorted(range(0, len(ordered), _RUN), key=lambda start: start // _RUN % _STRIDE)
    return [word for start in runs for word in ordered[start : start + _RUN]]


def best_pairs(
    board: Game,
    top: int,
    memory: int,
    checkpoint: StrPath | bool | None,
    progress: Callable[[float], None] | None,
) -> dict[str, int]:
    """The pairs with the least totals, of those that always win. All others are refuted.

    This is for normal mode and equal weights. The second word is played unless the first has left
    a single candidate. The ledger holds the leading pairs, and each word that has been tried with
    all before it.
    """

    def ceiling() -> int:
        return leaders[top - 1][0] if len(leaders) >= top else IMPOSSIBLE

    with Checkpoint(checkpoint, board, ranking="pairs", top=top) as saved:
        ledger, search = saved.ledger(board.max_guesses), _Pairs(board, GroupSolver(board, memory))
        leaders = sorted((finding.cost, key) for key, finding in ledger.items() if finding.exact)
        for later, word in enumerate(search.words):
            if word in ledger:
                continue
            for earlier in search.partners(later, ceiling()):
                for pair in ((earlier, later), (later, earlier)):
                    key = " ".join(search.words[guess] for guess in pair)
                    if key not in ledger and (cost := search.cost(*pair, ceiling())) < ceiling():
                        ledger[key] = Finding(cost, exact=True)
                        leaders = sorted([*leaders, (cost, key)])[:top]
            ledger[word] = Finding(ceiling(), exact=False)
            saved.save_if_due()
            if progress:
                progress(((later + 1) / len(search.words)) ** 1.5)
    return {key: cost for cost, key in leaders[:top]}


class _Pairs:
    """Bounds and costs of pairs. Words are numbered from the most promising."""

    def __init__(self, board: Game, solver: GroupSolver) -> None:
        self._solver, self.words = solver, solver.words
        self._left = board.guesses_left or IMPOSSIBLE
        self._codes = 3**board.lexicon.length
        self._singles = np.array(
            [np.count_nonzero(self._split(word)[1] == 1) for word in range(len(self.words))]
        )

    def partners(self, word: int, ceiling: int) -> list[int]:
        """The earlier words that may beat a ceiling with this one, in either order.

        Two words make the same groups in both orders. A group of m takes at least 4m - 1 guesses,
        less three in all for the words' own wins, and one for each word that the first isolates.
        """
        everyone, (codes, sizes) = self._solver.everyone, self._split(word)
        # Take every candidate to be told apart, until its group has been counted.
        floors = 3 * len(everyone) - 3 - np.maximum(self._singles[:word], self._singles[word])
        for code in np.argsort(-sizes)[: np.count_nonzero(sizes > 1)]:
            if not (floors < ceiling).any():
                break
            gains = self._solver.gains(everyone[codes == code], word)
            floors += (sizes[code] - gains).clip(0)
        return sorted(np.flatnonzero(floors < ceiling).tolist(), key=floors.item)

    def cost(self, first: int, second: int, ceiling: int) -> int:
        """A pair's total if that is below the ceiling, or else a lower bound that is not."""
        everyone, (codes, sizes) = self._solver.everyone, self._split(first)
        unknown = everyone[sizes[codes] > 1]
        seconds = self._solver.tiles(second, unknown)
        labels = codes[unknown] * self._codes + seconds
        names, counts = np.unique(labels[seconds != WIN], return_counts=True)
        for left, groups in ((self._left - 1, sizes), (self._left - 2, counts)):
            if left <= 1 and groups.max(initial=0) > max(left, 0):
                return IMPOSSIBLE
        total = len(everyone) + int(sizes.sum() + (2 * counts - 1).sum())
        for at in np.argsort(-counts)[: np.count_nonzero(counts > 2)].tolist():
            if total >= ceiling:
                break
            part, rest = unknown[labels == names[at]], total - (2 * int(counts[at]) - 1)
            # Normal mode ignores the codes.
            path = (GroupStep(first, 0, unknown), GroupStep(second, 0, part))
            total = rest + self._solver.cost_after(path, ceiling - rest)
        return total

    def _split(self, word: int) -> tuple[Array, Array]:
        """The code that a word gets from each candidate, and the size of each group but the win."""
        codes = self._solver.tiles(word, self._solver.everyone).astype(np.int64)
        sizes = np.bincount(codes)
        sizes[WIN] = 0
        return codes, sizes
