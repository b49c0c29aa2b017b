"""The checker of proofs. It believes no number until it has worked out one at least as great.

A proof claims that a position costs at least some total of guesses. It is that bound alone, or
`[bound, {guess: {tiles: proof}}]`. Every legal guess must be shown to cost the bound: by its
number of groups, or else by the sum over its groups, which the branches may raise by proofs of
their own. docs/certificates.md gives the reason for each rule.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from wordsieve.messages import quoted
from wordsieve.rules.modes import Mode
from wordsieve.rules.tiles import Row, score
from wordsieve.trees.recounting import Array, Words
from wordsieve.trees.tree import Tree

Proof = Any

NEVER = 1 << 30
"""The cost of what cannot be done within the limit. No bound may be so great."""


class Unproven(Exception):
    """A proof does not show what it claims."""


class _Position(NamedTuple):
    rows: tuple[Row, ...]
    group: Array
    legal: Array


def check_proof(
    tree: Tree,
    total: int,
    opener: str | None,
    proof: Proof,
    progress: Callable[[float], None] | None = None,
) -> None:
    """Raise Unproven unless no tree of the same game, and any given opener, has a smaller total."""
    game = tree.game
    answers = [
        word
        for word in game.lexicon.answers
        if all(score(row.guess, word) == row.tiles for row in game.rows)
    ]
    legal = [word for word in game.lexicon.guesses if not game.mode.objections(word, game.rows)]
    if opener not in (None, tree.root.guess):
        raise Unproven(f"The proof is for {quoted(opener)}, which is not the tree's opener.")
    words = Words(legal, answers)
    start = _Position(game.rows, np.arange(len(answers)), np.arange(len(legal)))
    bound, branches = _parsed(proof, start)
    if bound != total:
        raise Unproven(f"The tree takes {total:,} guesses, but the proof's bound is {bound:,}.")
    checker = _Checker(words, game.mode, game.max_guesses or NEVER)
    if opener:
        checker.refute_all(start, bound, [opener], branches, NEVER, progress)
    else:
        checker.bound(start, proof, progress)


class _Checker:
    def __init__(self, words: Words, mode: Mode, limit: int) -> None:
        self._words, self._mode, self._limit = words, mode, limit
        self._proven: dict[tuple[object, bytes], int] = {}

    def bound(
        self, position: _Position, proof: Proof, progress: Callable[[float], None] | None = None
    ) -> int:
        """The bound that a proof claims, once it is seen to hold."""
        bound, branches = _parsed(proof, position)
        rows, group, legal = position
        key = (len(rows) if self._mode is Mode.NORMAL else rows, group.tobytes())
        if not branches and bound <= self._proven.get(key, 0):
            return bound
        groups, wins = self._words.group_counts(group, legal), self._words.is_among(group, legal)
        gains = groups + wins
        floors = 3 * len(group) - gains
        floors[gains == 1] = NEVER  # it tells nothing, so a tree is better without it
        if self._limit - len(rows) == 2:
            floors[groups < len(group)] = NEVER
        rivals = sorted(self._words.guesses[guess] for guess in legal[floors < bound])
        self.refute_all(position, bound, rivals, branches, int(gains.max()), progress)
        self._proven[key] = max(bound, int(floors.min()), self._proven.get(key, 0))
        return bound

    def refute_all(
        self,
        position: _Position,
        bound: int,
        rivals: list[str],
        branches: dict[str, Any],
        best_gain: int,
        progress: Callable[[float], None] | None,
    ) -> None:
        """See that each rival guess costs at least the bound."""
        for word in branches.keys() - set(rivals):
            raise Unproven(f"{_where(position)}, {quoted(word)} needs no branch.")
        for done, word in enumerate(rivals):
            cost = self._cost(position, word, branches.get(word, {}), best_gain)
            if cost < bound:
                raise Unproven(
                    f"{_where(position)}, {word} is shown to take {cost:,} guesses, not {bound:,}."
                )
            if progress:
                progress(done / len(rivals))

    def _cost(self, position: _Position, word: str, proofs: Any, best_gain: int) -> int:
        """The least that a guess can cost: its turn, and a bound for each of its groups."""
        if not isinstance(proofs, dict):
            raise Unproven(f"{_where(position)}, the branch for {word} is malformed.")
        words, (rows, group, legal) = self._words, position
        guess = words.numbers[word]
        codes = words.tiles[group, guess]
        sizes = np.bincount(codes, minlength=words.win + 1)
        sizes[words.win] = 0
        bounds = np.maximum(2 * sizes - 1, 3 * sizes - best_gain).clip(0)
        if (left := self._limit - len(rows) - 1) <= 1:
            bounds[sizes > max(left, 0)] = NEVER
        for tiles in sorted(proofs):
            code = words.code(tiles)
            if code < 0 or not sizes[code]:
                raise Unproven(f"{_where(position)}, {word} never gets {quoted(tiles)}.")
            still_legal = words.still_legal(legal, self._mode, guess, tiles)
            after = _Position((*rows, Row(word, tiles)), group[codes == code], still_legal)
            bounds[code] = max(bounds[code], self.bound(after, proofs[tiles]))
        return len(group) + int(bounds.sum())


def _parsed(proof: Proof, position: _Position) -> tuple[int, dict[str, Any]]:
    bound, branches = proof if isinstance(proof, list) and len(proof) == 2 else (proof, {})
    if type(bound) is not int or not 0 < bound < NEVER or not isinstance(branches, dict):
        raise Unproven(f"{_where(position)}, the proof is malformed.")
    return bound, branches


def _where(position: _Position) -> str:
    return f"After {' '.join(map(str, position.rows))}" if position.rows else "At the start"
