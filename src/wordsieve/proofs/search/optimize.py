"""Finds the optimal tree from a position, and proves it."""

import math
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import accumulate, chain, starmap

from wordsieve import storage
from wordsieve.engine.exact.costs import IMPOSSIBLE
from wordsieve.engine.exact.solver import warm_up
from wordsieve.engine.stack import MAX_LEVELS
from wordsieve.engine.threads import thread_count
from wordsieve.errors import WordsieveError
from wordsieve.game.opening import Opener, opener_words
from wordsieve.game.position import check_game
from wordsieve.game.wordle import Game
from wordsieve.proofs.prover import check_certifiable, save_certificate
from wordsieve.proofs.search.checkpoints import Checkpoint
from wordsieve.proofs.search.jobs import WIDTHS, FollowOpener, Job, RankOpeners, Standing
from wordsieve.proofs.search.objectives import Objective
from wordsieve.proofs.search.optimum import Optimum, optimum_of
from wordsieve.proofs.search.positions import DEFAULT_MEMORY_MB, MEGABYTE, check_memory, table_bytes
from wordsieve.proofs.search.tie_break import flatten
from wordsieve.proofs.search.units import Unit, UnitRunner, needs_pruning
from wordsieve.proofs.search.workers import cluster, threads

# Under a time limit, however short, the search for a first tree gets this long.
_ROUGH_SECONDS = 10.0
_MOST_JOBS = 1024


def optimize(
    game: Game,
    *,
    opener: Opener = None,
    top: int = 1,
    worst_case: bool = False,
    time_limit: float | None = None,
    jobs: int | None = None,
    memory: int = DEFAULT_MEMORY_MB,
    checkpoint: storage.StrPath | bool | None = None,
    scheduler: str | None = None,
    progress: Callable[[float], None] | None = None,
    weighted: bool = False,
    within: int | None = None,
    certificate: storage.StrPath | None = None,
) -> Optimum:
    """The tree with the least total of guesses that always wins, counting every candidate once.

    With `weighted`, each candidate counts by its weight. With `within`, the tree instead finds the
    most within so many guesses, the rows played included. With `worst_case`, the longest game is
    made as short as possible first, and the total second.

    `opener` fixes the next guesses; otherwise the `top` openers are ranked. `time_limit` is in
    seconds, `memory` in megabytes. `checkpoint` is a file to resume from and save to, or True for
    one in the data folder. `scheduler` is the address of a Dask cluster. `progress` is called
    with the share of the work that is done. `certificate` is a file for the tree and its proof.
    """
    check_game(game, one_answer=True)
    board = game
    words = _legal_opener(board, opener)
    if board.solved or not board.remaining:
        raise WordsieveError("The game is solved." if board.solved else "No word fits these rows.")
    if words and top > 1:
        raise WordsieveError("Give an opener, or rank the top openers, but not both.")
    if top < 1 or not 1 <= (jobs if jobs is not None else 1) <= _MOST_JOBS:
        raise WordsieveError(f"top must be at least 1, and jobs from 1 to {_MOST_JOBS}.")
    if time_limit is not None and not time_limit >= 0:
        raise WordsieveError("The time limit cannot be negative.")
    if certificate is not None:
        beyond = {"worst-case": worst_case, "top": top > 1}
        check_certifiable(board, words, beyond, certificate, memory)
    if within is not None:
        board = _with_limit(board, within, worst_case)

    objective = Objective.of(board, weighted=weighted, within=within is not None)
    weights = objective.weighted and objective.fingerprint(board)
    options = {"opener": list(words), "top": top, "worst_case": worst_case}
    saved = Checkpoint(checkpoint, board, **options, weights=weights, within=within)
    deadline = math.inf if time_limit is None else time.monotonic() + time_limit
    jobs = jobs if jobs and scheduler else thread_count(jobs)
    driver = _Driver(objective, words, top, jobs, memory, scheduler, deadline, saved, progress)
    with saved:
        best = driver.least_worst_case(board) if worst_case else driver.run(board)
        saved.unfinished = not best.proven
    if certificate is not None:
        save_certificate(best, board, objective, words, certificate, memory, progress)
    return best


def _legal_opener(board: Game, opener: Opener) -> tuple[str, ...]:
    words = [board.lexicon.listed_word(word) for word in opener_words(opener)]
    return (board.checked_guess(words[0]), *words[1:]) if words else ()


def _with_limit(board: Game, within: int, worst_case: bool) -> Game:
    """The board whose limit is the guesses that count as in time."""
    if worst_case:
        raise WordsieveError("Ask for the least worst case, or the most wins, but not both.")
    if not isinstance(within, int) or not len(board.rows) < within <= MAX_LEVELS:
        rows = ", since it counts the rows already played" if board.rows else ""
        raise WordsieveError(f"within must be from {len(board.rows) + 1} to {MAX_LEVELS}{rows}.")
    return board.with_rules(max_guesses=within)


@dataclass
class _Driver:
    """The options of one call, and the loop that runs a job under them."""

    objective: Objective
    opener: tuple[str, ...]
    top: int
    jobs: int
    memory: int
    scheduler: str | None
    deadline: float
    checkpoint: Checkpoint
    progress: Callable[[float], None] | None
    nodes: int = 0

    def least_worst_case(self, board: Game) -> Optimum:
        """Search under ever tighter limits, until no tree fits."""
        best = loosest = self.run(board)
        while best.proven and best.max_depth and best.max_depth > 1:
            tighter = self.run(board.with_rules(max_guesses=len(board.rows) + best.max_depth - 1))
            if tighter.tree is None:
                best = replace(best, proven=tighter.proven, nodes=self.nodes)
                break
            best = tighter
        if best.proven:
            return best
        # A bound from under a tighter limit does not hold for the deeper trees.
        return replace(
            best, lower_bound=loosest.lower_bound, mean_lower_bound=loosest.mean_lower_bound
        )

    def run(self, board: Game) -> Optimum:
        """Search under the board's own guess limit."""
        standing = Standing(None, IMPOSSIBLE, complete=True)
        if board.guesses_left != 0:
            standing = self._break_ties(board, self._work(*self._new_job(board)))
        return optimum_of(board, self.objective, standing, self.opener, self.nodes)

    def _new_job(self, board: Game) -> tuple[Job, UnitRunner, int]:
        """A job, its runner, and as many threads as have room for their tables."""
        ledger, memory = self.checkpoint.ledger(board.max_guesses), self.memory * MEGABYTE
        if not self.opener:
            self._get_ready(board, [board])
            runner = UnitRunner(board, self.objective, (memory - table_bytes(board)) // self.jobs)
            ranking = RankOpeners(runner.openers(), board.candidates, self.top, ledger)
            return ranking, runner, self.jobs
        job = FollowOpener(board, self.objective, self.opener, ledger)
        self._get_ready(board, job.positions.values())
        largest = sorted(map(table_bytes, job.positions.values()), reverse=True)[: self.jobs]
        in_use = [total for total in accumulate(largest) if total < memory] or [0]
        memo_bytes = (memory - in_use[-1]) // len(in_use)
        return job, UnitRunner(board, self.objective, memo_bytes), len(in_use)

    def _get_ready(self, board: Game, positions: Iterable[Game]) -> None:
        """Refuse a position that is too large, and only then compile, outside the time limit."""
        for position in positions:
            check_memory(position, self.memory)
        started = time.monotonic()
        warm_up(board.lexicon.codes.dtype, pruned=needs_pruning(board))
        self.deadline += time.monotonic() - started

    def _work(self, job: Job, runner: UnitRunner, count: int) -> Standing:
        """Run a job's units until it is done or the time is up, and return its standing."""
        rounds = self._rounds(job)
        with cluster(runner, self.scheduler) if self.scheduler else threads(runner, count) as run:
            for finished in chain.from_iterable(starmap(run, rounds)):
                for unit, result in finished:
                    job.record(unit, result)
                    self.nodes += result.nodes
                self.checkpoint.save_if_due()
                if self.progress:
                    self.progress(job.done)
        return job.standing()

    def _rounds(self, job: Job) -> list[tuple[Iterable[Unit], float]]:
        """A job's units, each kind with its deadline. Under a time limit the proof comes last."""
        if self.deadline == math.inf:
            return [(job.units(), self.deadline)]
        first, *wider = map(job.rough_units, WIDTHS)
        return [
            (first, max(self.deadline, time.monotonic() + _ROUGH_SECONDS)),
            *((units, self.deadline) for units in (*wider, job.bounding_units(), job.units())),
        ]

    def _break_ties(self, board: Game, standing: Standing) -> Standing:
        """A finished job's standing, with a shallower tree of the same total if one is near."""
        if not (standing.tree and standing.complete) or self.objective.within:
            return standing
        fixed = (standing.tree.guess,) if self.top > 1 else self.opener
        tree = flatten(board, self.objective, standing.tree, fixed)
        openers = ((tree.guess, standing.lower_bound), *standing.openers[1:])
        return standing._replace(tree=tree, openers=openers)
