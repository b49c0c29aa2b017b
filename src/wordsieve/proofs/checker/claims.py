"""The checker of proofs. It believes no number until it has worked out one at least as great.

A proof claims that a position costs at least some bound. It is that bound alone, or
`[bound, {guess: {tiles: proof}}]`. Every legal guess must be shown to cost the bound: by counting
its groups, or else by the sum over its groups, which the branches may raise by claims of their own.
Those are about later positions, so the claims can be checked in any order.
docs/certificates.md gives the reason for each rule.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from wordsieve.messages import quote
from wordsieve.proofs.checker.rules import Array, TileTable
from wordsieve.proofs.checker.trees import fitting_answers
from wordsieve.proofs.tree import Tree
from wordsieve.rules.modes import Mode
from wordsieve.rules.tiles import Row

Proof = Any

NEVER = 1 << 44
"""The cost of what cannot be done within the limit. No bound may be so great."""


class Unproven(Exception):
    """A proof does not show what it claims."""


class Costs(NamedTuple):
    """The rules that bound a cost: the weighted total of guesses, or the weight found too late.

    A group lists its answers from the heaviest down, and `left` counts the guesses left for it.
    A guess's reach is the weight that it finds by the next turn: the heaviest of each group.
    """

    weights: Array
    within: bool

    def floors(self, group: Array, left: int, reach: Array, wins: Array) -> tuple[Array, int]:
        """The least that each guess costs, from its reach and its win, and the best gain of any."""
        weight, gains = int(self.weights[group].sum()), reach + wins
        floors = (weight - reach) * (left <= 2) if self.within else 3 * weight - gains
        floors[gains <= self.weights[group[0]]] = NEVER  # it tells nothing, so no best tree has it
        if left == 2 and not self.within:
            floors[reach < weight] = NEVER
        return floors, int((reach if self.within else gains).max())

    def split(
        self, group: Array, left: int, codes: Array, win: int, best_gain: int
    ) -> tuple[int, Array]:
        """What a guess's turn costs, and the least that the group of each code does after it."""
        own = self.weights[group]
        weight, heaviest = np.zeros((2, max(win, int(codes.max())) + 1), dtype=np.int64)
        np.add.at(weight, codes, own)
        np.maximum.at(heaviest, codes, own)
        weight[win] = heaviest[win] = 0
        late = weight - heaviest * (left > 1)
        if self.within:
            return 0, late if left <= 2 else (weight - best_gain).clip(0) * (left == 3)
        bounds = np.maximum(2 * weight - heaviest, 3 * weight - best_gain)
        return int(own.sum()), np.where(late > 0, NEVER, bounds) if left <= 2 else bounds


class _Claim(NamedTuple):
    rows: tuple[Row, ...]
    group: Array
    legal: Array
    bound: int
    branches: dict[str, Any]

    def flaw(self, text: str) -> Unproven:
        where = f"After {' '.join(map(str, self.rows))}" if self.rows else "At the start"
        return Unproven(f"{where}, {text}.")


def check_proof(
    tree: Tree,
    cost: int,
    opener: str | None,
    proof: Proof,
    progress: Callable[[float], None] | None = None,
    weights: Mapping[str, int] | None = None,
    within: int | None = None,
) -> None:
    """Raise Unproven unless no tree of the same game, and any given opener, has a smaller cost."""
    game, weights = tree.game, weights or {}
    answers = sorted(fitting_answers(tree), key=lambda word: -weights.get(word, 1))
    legal = [word for word in game.lexicon.guesses if not game.mode.objections(word, game.rows)]
    if opener not in (None, tree.root.guess):
        raise Unproven(f"The proof is for {quote(opener)}, which is not the tree's opener.")
    if within is not None and within <= len(game.rows):
        raise Unproven("The rows already played leave no guess within the limit.")
    start = _claim(game.rows, np.arange(len(answers)), np.arange(len(legal)), proof)
    if start.bound != cost:
        raise Unproven(f"The tree costs {cost:,}, but the proof's bound is {start.bound:,}.")
    table = TileTable(legal, answers, [weights.get(word, 1) for word in answers])
    costs = Costs(table.weights, within is not None)
    checker = _Checker(table, costs, game.mode, within or game.max_guesses or NEVER)

    claims = checker.without_repeats(checker.claims_below(start))
    if opener:
        checker.refute(start, [opener], NEVER)
    else:
        claims.append(start)
    reaches = table.reaches([(claim.group, claim.legal) for claim in claims])
    for done, (at, reach) in enumerate(reaches):
        checker.check(claims[at], reach)
        if progress:
            progress(done / len(claims))


class _Checker(NamedTuple):
    table: TileTable
    costs: Costs
    mode: Mode
    limit: int

    def claims_below(self, claim: _Claim) -> Iterator[_Claim]:
        """Every claim in a claim's branches, each with the position that it is about."""
        table = self.table
        for word, proofs in claim.branches.items():
            if word not in table.numbers or not isinstance(proofs, dict):
                raise claim.flaw(f"the branch for {quote(word)} is malformed")
            guess = table.numbers[word]
            codes = table.tiles[claim.group, guess]
            for tiles, proof in proofs.items():
                code = table.code(tiles)
                if code in (-1, table.win) or not len(group := claim.group[codes == code]):
                    raise claim.flaw(f"{word} never gets {quote(tiles)}")
                legal = table.still_legal(claim.legal, self.mode, guess, tiles)
                yield (below := _claim((*claim.rows, Row(word, tiles)), group, legal, proof))
                yield from self.claims_below(below)

    def without_repeats(self, claims: Iterator[_Claim]) -> list[_Claim]:
        """The claims, less each bare bound that another claim on the same position reaches."""
        kept, proven = [], dict[object, int]()
        for claim in sorted(claims, key=lambda claim: (not claim.branches, -claim.bound)):
            key = len(claim.rows) if self.mode is Mode.NORMAL else claim.rows, claim.group.tobytes()
            if claim.branches or claim.bound > proven.get(key, 0):
                kept.append(claim)
                proven[key] = max(claim.bound, proven.get(key, 0))
        return kept

    def check(self, claim: _Claim, reach: Array) -> None:
        """See that every legal guess costs at least a claim's bound, if those below it hold."""
        rows, group, legal, bound, _ = claim
        wins = self.table.wins(group, legal)
        floors, best_gain = self.costs.floors(group, self.limit - len(rows), reach, wins)
        self.refute(claim, [self.table.guesses[g] for g in legal[floors < bound]], best_gain)

    def refute(self, claim: _Claim, rivals: list[str], best_gain: int) -> None:
        """See that each rival guess costs at least the bound: its turn, and then its groups."""
        table, left = self.table, self.limit - len(claim.rows)
        for word in claim.branches.keys() - set(rivals):
            raise claim.flaw(f"{quote(word)} needs no branch")
        for word in rivals:
            codes = table.tiles[claim.group, table.numbers[word]]
            turn, bounds = self.costs.split(claim.group, left, codes, table.win, best_gain)
            for tiles, proof in claim.branches.get(word, {}).items():
                code = table.code(tiles)
                bounds[code] = max(bounds[code], proof[0] if isinstance(proof, list) else proof)
            if (cost := turn + int(bounds.sum())) < claim.bound:
                raise claim.flaw(f"{word} is shown to cost {cost:,}, not {claim.bound:,}")


def _claim(rows: tuple[Row, ...], group: Array, legal: Array, proof: Proof) -> _Claim:
    bound, branches = proof if isinstance(proof, list) and len(proof) == 2 else (proof, {})
    claim = _Claim(rows, group, legal, bound, branches)
    if type(bound) is not int or not 0 <= bound < NEVER or not isinstance(branches, dict):
        raise claim.flaw("the proof is malformed")
    return claim
