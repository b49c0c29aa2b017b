"""Writes the proof that the checker reads, asking the engine only which claims are true.

The search's own memo forgets, and rests on hashes, so a proof is built afresh from the top. Each
group is asked for no more than its parent needs, and the claims that are easiest to check go first.
"""

import heapq
from collections.abc import Callable
from functools import cached_property

import numpy as np

from wordsieve.engine.feedback import WIN
from wordsieve.engine.simd import Array
from wordsieve.game.wordle import Game
from wordsieve.proofs.certificates import Certificate
from wordsieve.proofs.checker.claims import NEVER, Costs, Proof
from wordsieve.proofs.checker.rules import TileTable
from wordsieve.proofs.search.objectives import Objective
from wordsieve.proofs.search.positions import GroupSolver, GroupStep
from wordsieve.proofs.tree import Tree
from wordsieve.rules.modes import Mode
from wordsieve.rules.tiles import Row, from_code

Path = tuple[GroupStep, ...]
Key = tuple[object, bytes]

# Under weights, a claim rises by this fraction of a guess at a time.
_STEPS = 50


def certify(
    tree: Tree,
    board: Game,
    objective: Objective,
    opener: str | None,
    memory: int,
    progress: Callable[[float], None] | None,
) -> Certificate:
    """The certificate of a tree that a search of a board has found to be optimal."""
    proof = proof_of(board, objective.cost(board, tree.root), opener, memory, progress, objective)
    weights = objective.by_word(board) if objective.weighted else None
    within = board.max_guesses if objective.within else None
    return Certificate(tree, opener, proof, weights, within)


def proof_of(
    board: Game,
    cost: int,
    opener: str | None,
    memory: int,
    progress: Callable[[float], None] | None = None,
    objective: Objective | None = None,
) -> Proof:
    """The proof that no tree has less than a cost, which must be true: after one word, or any."""
    objective = objective or Objective.of(board)
    solver = GroupSolver(board, memory, objective)
    prover = _Prover(board, solver, objective)
    if opener is None:
        return prover.proof((), cost, progress)
    branch = prover.refutation((), solver.words.index(opener), cost, NEVER)
    return [cost, {opener: branch}] if branch else cost


class _Prover:
    """It follows the checker's rules, and numbers guesses and candidates as the solver does."""

    def __init__(self, board: Game, solver: GroupSolver, objective: Objective) -> None:
        self._board, self._solver, self._objective = board, solver, objective
        self._costs = Costs(solver.weights, objective.within)
        self._left = board.guesses_left or NEVER
        self._counted: dict[Key, int] = {}
        self._proven: dict[Key, int] = {}

    def proof(
        self, path: Path, bound: int, progress: Callable[[float], None] | None = None
    ) -> Proof:
        """The proof of a true bound on the group that a path leads to."""
        if bound <= self._free_bound(path):
            return bound
        floors, best_gain = self._floors(path)
        rivals = sorted((self._solver.words[g], g) for g in np.flatnonzero(floors < bound).tolist())
        branches = {}
        for done, (word, guess) in enumerate(rivals):
            if branch := self.refutation(path, guess, bound, best_gain):
                branches[word] = branch
            if progress:
                progress(done / len(rivals))
        self._proven[self._key(path)] = bound
        return [bound, branches] if branches else bound

    def refutation(self, path: Path, guess: int, bound: int, best_gain: int) -> dict[str, Proof]:
        """Proofs for as few of a guess's groups as bring its cost up to a bound."""
        group = self._group(path)
        codes = self._solver.tiles(guess, group)
        turn, free = self._costs.split(group, self._left - len(path), codes, WIN, best_gain)
        if (short := bound - turn - int(free.sum())) <= 0:
            return {}
        sizes, weights = np.bincount(codes), np.bincount(codes, self._solver.weights[group])
        least = self._left - len(path) if self._objective.within else 3
        paths, claims = {}, {}
        # A smaller group costs what the rules give it, since its words can be named in turn.
        for code in sorted(np.flatnonzero(sizes >= least).tolist(), key=lambda c: -weights[c]):
            paths[code] = (*path, GroupStep(guess, code, group[codes == code]))
            rise = min(max(self._free_bound(paths[code]) - int(free[code]), 0), short)
            claims[code], short = int(free[code]) + rise, short - rise
            if not short:
                break
        else:
            self._raise_claims(paths, claims, short)
        needed = sorted((self._tiles(code), code) for code in claims if claims[code] > free[code])
        return {tiles: self.proof(paths[code], claims[code]) for tiles, code in needed}

    def _raise_claims(self, paths: dict[int, Path], claims: dict[int, int], short: int) -> None:
        """Add to the claims in small steps, wherever that leaves the least to refute."""
        floors = {code: np.sort(self._floors(path)[0]) for code, path in paths.items()}
        truths = dict.fromkeys(paths, 0)

        def target(code: int) -> int:
            step = int(self._solver.weights[paths[code][-1].group].sum()) // _STEPS
            return claims[code] + (max(step, 1) if self._objective.weighted else 1)

        def offer(code: int) -> tuple[int, int]:
            rivals = int(floors[code].searchsorted(target(code)))
            return rivals * len(paths[code][-1].group), code

        offers = sorted(map(offer, paths))
        while short:
            if not offers:
                raise AssertionError("The search's cost is more than can be proven.")
            _, code = heapq.heappop(offers)
            wanted = min(target(code), claims[code] + short)
            if truths[code] < wanted:
                truths[code] = self._solver.cost_after(paths[code], wanted)
            rise = max(min(truths[code], wanted) - claims[code], 0)
            claims[code], short = claims[code] + rise, short - rise
            if truths[code] >= wanted:
                heapq.heappush(offers, offer(code))

    def _free_bound(self, path: Path) -> int:
        """The greatest bound that needs no branches: counting shows it, or an earlier proof did."""
        key = self._key(path)
        if key not in self._counted:
            is_total = path and not (self._objective.weighted or self._objective.within)
            floor = self._solver.floor_after(path) if is_total else self._floors(path)[0].min()
            self._counted[key] = int(floor)
        return max(self._counted[key], self._proven.get(key, 0))

    def _floors(self, path: Path) -> tuple[Array, int]:
        """What counting shows each guess to cost, and the best gain of a legal guess."""
        group, solver = self._group(path), self._solver
        wins = np.zeros(len(solver.words), dtype=np.int64)
        wins[solver.as_guesses(group)] = solver.weights[group]
        if self._objective.weighted:
            reach = self._table.reach(group, np.arange(len(wins)))
        else:
            reach = solver.gains(group) - wins
        if self._board.mode is not Mode.NORMAL:
            reach *= self._legal(path)
        return self._costs.floors(group, self._left - len(path), reach, wins)

    @cached_property
    def _table(self) -> TileTable:
        words = self._solver.words
        answers = [words[guess] for guess in self._solver.as_guesses(self._solver.everyone)]
        return TileTable(words, answers, self._solver.weights.tolist())

    def _legal(self, path: Path) -> Array:
        board = self._board
        for guess, code, _ in path:
            board = board.after(Row(self._solver.words[guess], self._tiles(code)))
        marks = np.zeros(len(board.lexicon.guesses), dtype=bool)
        marks[board.legal_indices] = True
        return marks[self._solver.indices]

    def _group(self, path: Path) -> Array:
        return path[-1].group if path else self._solver.everyone

    def _key(self, path: Path) -> Key:
        rows = len(path) if self._board.mode is Mode.NORMAL else tuple(step[:2] for step in path)
        return rows, self._group(path).astype(np.uint32).tobytes()

    def _tiles(self, code: int) -> str:
        return from_code(code, self._board.lexicon.length)
