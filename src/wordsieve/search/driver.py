"""Finds the optimal tree from a position, and proves it."""

import dataclasses
import logging
import math
import time
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from itertools import accumulate, islice
from typing import NamedTuple

from wordsieve.engine.exact import IMPOSSIBLE
from wordsieve.engine.solver import warm_up
from wordsieve.engine.threads import core_count
from wordsieve.errors import WordsieveError
from wordsieve.files import storage
from wordsieve.game.board import Board
from wordsieve.game.openers import Opener, opener_words
from wordsieve.game.public import Game, board_of, game_of
from wordsieve.search.checkpoints import Checkpoint
from wordsieve.search.executors import Cluster, Threads
from wordsieve.search.jobs import FollowOpener, Job, RankOpeners
from wordsieve.search.positions import DEFAULT_MEMORY_MB, MEGABYTE, check_memory, table_bytes
from wordsieve.search.units import Findings, Unit, UnitRunner
from wordsieve.trees.checking import verify
from wordsieve.trees.tree import Tree

# Under a time limit, however short, the search for a first tree gets this long.
_ROUGH_SECONDS = 10.0
_POLL_SECONDS = 0.1
_MOST_JOBS = 1024


class RankedOpener(NamedTuple):
    """An opener and its exact total."""

    word: str
    total: int


@dataclass(frozen=True)
class Optimum:
    """The best tree found. Without one, the first four fields are None."""

    __json__ = (
        "opener",
        "total",
        "mean",
        "max_depth",
        "proven",
        "lower_bound",
        "answers",
        "openers",
        "nodes",
    )

    opener: str | None
    total: int | None
    """Guesses from the position on, summed over its candidates."""
    mean: float | None
    max_depth: int | None
    proven: bool
    """Whether the search was complete: no tree is better, or none fits the limit."""
    lower_bound: int | None
    """No tree has a smaller total. None if no tree fits the limit."""
    answers: int
    openers: tuple[RankedOpener, ...]
    nodes: int = field(compare=False)
    """The guesses considered. It varies from run to run with more than one job."""
    tree: Tree | None = field(repr=False, compare=False)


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
) -> Optimum:
    """The tree with the least total of guesses, counting every candidate once.

    `opener` fixes the next guesses; otherwise the `top` openers are ranked. With `worst_case`,
    the longest game is made as short as possible first, and the total second. `time_limit` is in
    seconds, `memory` in megabytes. `checkpoint` is a file to resume from and save to, or True for
    one in the data folder. `scheduler` is the address of a Dask cluster. `progress` is called
    with the share of the work that is done.
    """
    board = board_of(game)
    words = _checked_opener(board, opener)
    if board.solved or not board.remaining:
        raise WordsieveError("The game is solved." if board.solved else "No word fits these rows.")
    if words and top > 1:
        raise WordsieveError("Give an opener, or rank the top openers, but not both.")
    if top < 1 or not 1 <= (jobs if jobs is not None else 1) <= _MOST_JOBS:
        raise WordsieveError(f"top must be at least 1, and jobs from 1 to {_MOST_JOBS}.")
    if time_limit is not None and not time_limit >= 0:
        raise WordsieveError("The time limit cannot be negative.")

    warm_up(board.lexicon.codes.dtype)
    saved = Checkpoint(checkpoint, board, opener=list(words), top=top, worst_case=worst_case)
    deadline = math.inf if time_limit is None else time.monotonic() + time_limit
    search = _Search(words, top, jobs or core_count(), memory, scheduler, deadline, saved, progress)
    finished = False
    try:
        best = search.run(board)
        while worst_case and best.proven and best.max_depth and best.max_depth > 1:
            tighter = search.run(board.with_rules(max_guesses=len(board.rows) + best.max_depth - 1))
            if tighter.tree is None:
                best = dataclasses.replace(best, proven=tighter.proven, nodes=search.nodes)
                break
            best = tighter
        finished = best.proven
    except KeyboardInterrupt:
        if checkpoint:
            logging.getLogger("wordsieve").info("Stopped. The same command goes on from here.")
        raise
    finally:
        saved.close(finished=finished)
    return best


def _checked_opener(board: Board, opener: Opener) -> tuple[str, ...]:
    words = [board.lexicon.listed_word(word) for word in opener_words(opener)]
    return (board.checked_guess(words[0]), *words[1:]) if words else ()


@dataclass
class _Search:
    """The options of one call, and the loop that runs a job under them."""

    opener: tuple[str, ...]
    top: int
    jobs: int
    memory: int
    scheduler: str | None
    deadline: float
    checkpoint: Checkpoint
    progress: Callable[[float], None] | None
    nodes: int = 0

    def run(self, board: Board) -> Optimum:
        """Search under the game's own guess limit."""
        if board.guesses_left == 0:
            return self._optimum(board, None, IMPOSSIBLE, True, ())
        job, runner, threads = self._prepared(board)
        with Cluster(self.scheduler) if self.scheduler else Threads(threads) as executor:
            try:
                if self.deadline < math.inf:
                    soon = time.monotonic() + _ROUGH_SECONDS
                    self._drive(job, job.rough_units(), runner, executor, soon)
                self._drive(job, job.units(), runner, executor, self.deadline)
            finally:
                runner.stop()
        root, lower_bound, complete, openers = job.standing()
        tree = Tree(game_of(board), root) if root else None
        return self._optimum(board, tree, lower_bound, complete, openers)

    def _prepared(self, board: Board) -> tuple[Job, UnitRunner, int]:
        """A job, its runner, and as many threads as have room for their tables."""
        ledger, memory = self.checkpoint.ledger(board.max_guesses), self.memory * MEGABYTE
        if not self.opener:
            check_memory(board, self.memory)
            runner = UnitRunner(board, (memory - table_bytes(board)) // self.jobs)
            return RankOpeners(runner, self.top, ledger), runner, self.jobs
        job = FollowOpener(board, self.opener, ledger)
        for position in job.positions.values():
            check_memory(position, self.memory)
        largest = sorted(map(table_bytes, job.positions.values()), reverse=True)[: self.jobs]
        in_use = [total for total in accumulate(largest) if total < memory] or [0]
        return job, UnitRunner(board, (memory - in_use[-1]) // len(in_use)), len(in_use)

    def _drive(
        self,
        job: Job,
        units: Iterable[Unit],
        runner: UnitRunner,
        executor: Threads | Cluster,
        deadline: float,
    ) -> None:
        """Keep the executor busy until the units run out, or the time does."""
        waiting = iter(units)
        running: dict[Future[Findings | None], Unit] = {}
        while time.monotonic() < deadline:
            for unit in islice(waiting, max(0, executor.capacity - len(running))):
                running[executor.submit(runner, unit)] = unit
            if not running:
                return
            for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                unit = running.pop(future)
                if findings := future.result():
                    job.record(unit, findings)
                    self.nodes += findings.nodes
            self.checkpoint.save_if_due()
            if self.progress:
                self.progress(job.done)

    def _optimum(
        self,
        board: Board,
        tree: Tree | None,
        lower_bound: int,
        complete: bool,
        openers: Iterable[tuple[str, int]],
    ) -> Optimum:
        verdict = tree and verify(tree)
        if verdict and not (verdict.valid and (verdict.total == lower_bound or not complete)):
            raise AssertionError(f"The referee rejects the search's tree: {verdict}")
        return Optimum(
            opener=tree.root.guess if tree else None,
            total=verdict.total if verdict else None,
            mean=verdict.mean if verdict else None,
            max_depth=verdict.max_depth if verdict else None,
            proven=complete,
            lower_bound=lower_bound if lower_bound < IMPOSSIBLE else None,
            answers=board.remaining,
            openers=tuple(RankedOpener(*opener) for opener in openers),
            nodes=self.nodes,
            tree=tree,
        )
