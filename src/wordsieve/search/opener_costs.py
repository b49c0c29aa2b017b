"""The exact costs of many openers, with no trees. They share groups, so they share a memo."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor

from wordsieve.engine.exact.solver import warm_up
from wordsieve.game.board import Board
from wordsieve.search.checkpoints import Checkpoint
from wordsieve.search.jobs import by_letters
from wordsieve.search.objectives import Objective
from wordsieve.search.positions import MEGABYTE, check_memory, table_bytes
from wordsieve.search.units import Finding, UnitRunner, needs_pruning

_RUN = 64
# A prime. Runs are taken this far apart, so that the share done so far predicts the time left.
_STRIDE = 37
_OPENERS_BETWEEN_SAVES = 32


def opener_costs(
    board: Board,
    objective: Objective,
    words: Sequence[str],
    saved: Checkpoint,
    *,
    jobs: int,
    memory: int,
    progress: Callable[[float], None] | None = None,
) -> dict[str, int]:
    """Each word's least cost as the next guess: IMPOSSIBLE or more if no tree fits the limit."""
    check_memory(board, memory)
    warm_up(board.lexicon.codes.dtype, pruned=needs_pruning(board))
    ledger = saved.ledger(board.max_guesses)
    runner = UnitRunner(board, objective, (memory * MEGABYTE - table_bytes(board)) // jobs)
    waiting = [word for word in _neighbourly(words, board.candidates) if word not in ledger]
    threads = ThreadPoolExecutor(jobs)
    try:
        for word, found in zip(waiting, threads.map(runner.cost, waiting), strict=True):
            ledger[word] = Finding(found, exact=True)
            if len(ledger) % _OPENERS_BETWEEN_SAVES == 0:
                saved.save_if_due()
            if progress:
                progress(len(ledger) / len(words))
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        runner.stop()
    return {word: ledger[word].cost for word in words}


def _neighbourly(words: Iterable[str], candidates: Iterable[str]) -> list[str]:
    """The words in runs that share their commonest letters, and so their largest groups."""
    ordered = by_letters(words, candidates)
    runs = sorted(range(0, len(ordered), _RUN), key=lambda start: start // _RUN % _STRIDE)
    return [word for start in runs for word in ordered[start : start + _RUN]]
