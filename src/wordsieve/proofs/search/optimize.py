"""Finds the optimal tree from a position, and proves it."""

import logging
import math
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import accumulate, chain, starmap

from wordsieve import storage
from wordsieve.engine.exact.costs import IMPOSSIBLE
from wordsieve.engine.exact.solver import Solver, Stopped, warm_up
from wordsieve.engine.stack import MAX_LEVELS
from wordsieve.engine.threads import thread_count
from wordsieve.errors import WordsieveError
from wordsieve.game.hosts import Opener, next_fixed_word
from wordsieve.game.wordle import Game
from wordsieve.proofs.certificates import certificate_text
from wordsieve.proofs.prover import certify
from wordsieve.proofs.search.checkpoints import Checkpoint
from wordsieve.proofs.search.jobs import WIDTHS, FollowOpener, Job, RankOpeners, Standing
from wordsieve.proofs.search.objectives import Objective
from wordsieve.proofs.search.optimum import Optimum, optimum_of
from wordsieve.proofs.search.options import DEFAULT_MEMORY_MB, MEGABYTE, check_counts, legal_opener
from wordsieve.proofs.search.positions import SearchRoot, check_memory, needs_pruning, table_bytes
from wordsieve.proofs.search.units import Unit, UnitRunner
from wordsieve.proofs.search.workers import cluster, threads
from wordsieve.proofs.tree import Node, check_start
from wordsieve.rules.tiles import Row

# Under a time limit, however short, the search for a first tree gets this long.
_ROUGH_SECONDS = 10.0
# The search for a shallower tree is limited in work, not in time, so it always gives the same one.
_TIE_WORDS, _TIE_NODES, _TIE_MEMO = 150, 3000, 4 * MEGABYTE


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
    check_start(game)
    words = legal_opener(game, opener)
    if words and top > 1:
        raise WordsieveError("Give an opener, or rank the top openers, but not both.")
    check_counts(top, jobs)
    if time_limit is not None and not time_limit >= 0:
        raise WordsieveError("The time limit cannot be negative.")
    if certificate is not None:
        _check_certifiable(words, top, worst_case)
        check_memory(game, memory)
        storage.check_writable(certificate)
    board = game if within is None else _with_limit(game, within, worst_case)

    objective = Objective.of(board, weighted=weighted, within=within is not None)
    options = {"opener": list(words), "top": top, "worst_case": worst_case}
    saved = Checkpoint(
        checkpoint, board, **options, weights=objective.fingerprint(board), within=within
    )
    deadline = math.inf if time_limit is None else time.monotonic() + time_limit
    jobs = jobs if jobs and scheduler else thread_count(jobs)
    driver = _Driver(objective, words, top, jobs, memory, scheduler, deadline, saved, progress)
    with saved:
        best = driver.least_worst_case(board) if worst_case else driver.run(board)
        saved.unfinished = not best.proven
    if certificate is not None and best.tree and best.proven:
        proof = certify(best.tree, board, objective, words[0] if words else None, memory, progress)
        storage.write_atomically(certificate, certificate_text(proof))
    elif certificate is not None:
        cause = "there is no tree" if best.proven else "the search did not finish"
        logging.getLogger("wordsieve").warning("No certificate was written, since %s.", cause)
    return best


def _check_certifiable(opener: tuple[str, ...], top: int, worst_case: bool) -> None:
    given = {"--worst-case": worst_case, "--top": top > 1, "an opener of several words": opener[1:]}
    if refused := " or ".join(name for name in given if given[name]):
        raise WordsieveError(
            f"A certificate cannot cover {refused}. It proves that one tree is the best, over all "
            "openers or after one word."
        )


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
            return RankOpeners(runner, board.candidates, self.top, ledger), runner, self.jobs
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
        bounding, proof = [], [job.units()]
        if isinstance(job, RankOpeners):
            bounding, proof = [job.bounding_units()], [job.scouting_units(), *proof]
        if self.deadline == math.inf:
            return [(units, self.deadline) for units in proof]
        first, *wider = map(job.rough_units, WIDTHS)
        return [
            (first, max(self.deadline, time.monotonic() + _ROUGH_SECONDS)),
            *((units, self.deadline) for units in (*wider, *bounding, *proof)),
        ]

    def _break_ties(self, board: Game, standing: Standing) -> Standing:
        """A finished job's standing, with a shallower tree of the same total if one is near."""
        if not (standing.tree and standing.complete) or self.objective.within:
            return standing
        fixed = (standing.tree.guess,) if self.top > 1 else self.opener
        tree = _flatten(board, self.objective, standing.tree, fixed)
        openers = ((tree.guess, standing.lower_bound), *standing.openers[1:])
        return standing._replace(tree=tree, openers=openers)


def _flatten(board: Game, objective: Objective, root: Node, fixed: tuple[str, ...]) -> Node:
    """An optimal tree, or one of the same cost with fewer levels. `fixed` are its first words."""
    opening, pruned = (*(row.guess for row in board.rows), *fixed), needs_pruning(board)

    def within(depth: int, position: Game, node: Node) -> Node | None:
        if _depth(node) <= depth or depth < 2:
            return node if _depth(node) <= depth else None
        is_fixed = fixed if position is board else next_fixed_word(position, opening)
        if position.remaining <= _TIE_WORDS and not is_fixed:
            return _shallow_tree(position, objective, node, depth, pruned)
        after = {}
        for tiles, branch in node.after.items():
            if _depth(branch) < depth:
                after[tiles] = branch
            elif found := within(depth - 1, position.after(Row(node.guess, tiles)), branch):
                after[tiles] = found
            else:
                return None
        return Node(node.guess, after)

    while shallower := within(_depth(root) - 1, board, root):
        root = shallower
    return root


def _shallow_tree(
    board: Game, objective: Objective, node: Node, depth: int, pruned: bool
) -> Node | None:
    """A tree of some depth that costs no more than a given one, if it is soon found."""
    root, ceiling = SearchRoot(board, objective), objective.cost(board, node) + 1
    solver = Solver(root.tables, _TIE_MEMO, nodes=_TIE_NODES, limit=depth, pruned=pruned)
    try:
        if solver.cost(ceiling=ceiling) < ceiling:
            return root.tree(solver.plan(solver.choice))
    except Stopped:
        pass
    return None


def _depth(node: Node) -> int:
    return 1 + max(map(_depth, node.after.values()), default=0)
