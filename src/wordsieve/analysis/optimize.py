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

from wordsieve import storage
from wordsieve.analysis import crews
from wordsieve.analysis.checkpoints import Checkpoint
from wordsieve.analysis.jobs import FollowOpener, Job, RankOpeners
from wordsieve.analysis.trees import Tree, verify
from wordsieve.analysis.units import Findings, Unit, Workshop
from wordsieve.engine.exact import IMPOSSIBLE
from wordsieve.engine.solver import warm_up
from wordsieve.engine.threads import core_count
from wordsieve.errors import WordsieveError
from wordsieve.game import Game, checked_guess, listed_word, with_rules
from wordsieve.strategies import Opener, opener_words
from wordsieve.strategies.positions import DEFAULT_MEMORY_MB, MEGABYTE, check_memory, table_bytes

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
    words = _checked_opener(game, opener)
    if game.solved or not game.remaining:
        raise WordsieveError("The game is solved." if game.solved else "No word fits these rows.")
    if words and top > 1:
        raise WordsieveError("Give an opener, or rank the top openers, but not both.")
    if top < 1 or not 1 <= (jobs if jobs is not None else 1) <= _MOST_JOBS:
        raise WordsieveError(f"top must be at least 1, and jobs from 1 to {_MOST_JOBS}.")
    if time_limit is not None and not time_limit >= 0:
        raise WordsieveError("The time limit cannot be negative.")

    warm_up(game.lexicon.codes.dtype)
    saved = Checkpoint(checkpoint, game, opener=list(words), top=top, worst_case=worst_case)
    deadline = math.inf if time_limit is None else time.monotonic() + time_limit
    search = _Search(words, top, jobs or core_count(), memory, scheduler, deadline, saved, progress)
    finished = False
    try:
        best = search.run(game)
        while worst_case and best.proven and best.max_depth and best.max_depth > 1:
            tighter = search.run(with_rules(game, max_guesses=len(game.rows) + best.max_depth - 1))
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


def _checked_opener(game: Game, opener: Opener) -> tuple[str, ...]:
    words = [listed_word(game.lexicon, word) for word in opener_words(opener)]
    return (checked_guess(game, words[0]), *words[1:]) if words else ()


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

    def run(self, game: Game) -> Optimum:
        """Search under the game's own guess limit."""
        if game.guesses_left == 0:
            return self._optimum(game, None, IMPOSSIBLE, True, ())
        job, workshop, threads = self._prepared(game)
        with (
            crews.cluster(workshop, self.scheduler)
            if self.scheduler
            else crews.threads(workshop, threads)
        ) as crew:
            if self.deadline < math.inf:
                self._drive(job, job.rough_units(), crew, time.monotonic() + _ROUGH_SECONDS)
            self._drive(job, job.units(), crew, self.deadline)
        root, lower_bound, complete, openers = job.standing()
        tree = Tree(game, root) if root else None
        return self._optimum(game, tree, lower_bound, complete, openers)

    def _prepared(self, game: Game) -> tuple[Job, Workshop, int]:
        """A job, its workshop, and as many threads as have room for their tables."""
        ledger, memory = self.checkpoint.ledger(game.max_guesses), self.memory * MEGABYTE
        if not self.opener:
            check_memory(game, self.memory)
            workshop = Workshop(game, (memory - table_bytes(game)) // self.jobs)
            return RankOpeners(workshop, self.top, ledger), workshop, self.jobs
        job = FollowOpener(game, self.opener, ledger)
        for position in job.positions.values():
            check_memory(position, self.memory)
        largest = sorted(map(table_bytes, job.positions.values()), reverse=True)[: self.jobs]
        in_use = [total for total in accumulate(largest) if total < memory] or [0]
        return job, Workshop(game, (memory - in_use[-1]) // len(in_use)), len(in_use)

    def _drive(self, job: Job, units: Iterable[Unit], crew: crews.Crew, deadline: float) -> None:
        """Keep the crew busy until the units run out, or the time does."""
        waiting = iter(units)
        running: dict[Future[Findings | None], Unit] = {}
        while time.monotonic() < deadline:
            for unit in islice(waiting, max(0, crew.appetite() - len(running))):
                running[crew.submit(unit)] = unit
            if not running:
                return
            for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                unit = running.pop(future)
                if findings := crew.result(future):
                    job.record(unit, findings)
                    self.nodes += findings.nodes
            self.checkpoint.save_if_due()
            if self.progress:
                self.progress(job.done)

    def _optimum(
        self,
        game: Game,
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
            answers=game.remaining,
            openers=tuple(RankedOpener(*opener) for opener in openers),
            nodes=self.nodes,
            tree=tree,
        )
