"""What an exact search minimises, as a whole number that the engine can sum exactly."""

import hashlib
from dataclasses import dataclass

import numpy as np

from wordsieve.engine.exact.solver import TOTAL_WEIGHT
from wordsieve.game.wordle import Game
from wordsieve.proofs.tree import Node, paths
from wordsieve.words.lexicon import Indices


@dataclass(frozen=True, eq=False)
class Objective:
    """The weighted total of guesses, or with `within` the weight that is found past the limit."""

    weights: Indices
    """[answer]: all 1, or the candidates' chances in parts of about a billion."""
    within: bool = False

    @classmethod
    def of(cls, board: Game, *, weighted: bool = False, within: bool = False) -> "Objective":
        """The objective of a search from a board."""
        weights = np.ones(len(board.lexicon.answers), dtype=np.int64)
        chances = board.candidate_weights
        if weighted and chances.min() < chances.max():
            parts = np.round(chances * (TOTAL_WEIGHT - len(chances)))
            weights[board.candidate_indices] = np.maximum(parts, 1)
        return cls(weights, within)

    @property
    def weighted(self) -> bool:
        """Whether some answers count for more than others."""
        return bool(self.weights.max() > 1)

    def fingerprint(self, board: Game) -> str | None:
        """A digest of the candidates' weights in any order of the words, unless all are equal."""
        if not self.weighted:
            return None
        return hashlib.sha256(repr(sorted(self.by_word(board).items())).encode()).hexdigest()[:24]

    def by_word(self, board: Game) -> dict[str, int]:
        """Each candidate's weight."""
        weights = self.weights[board.candidate_indices].tolist()
        return dict(zip(board.candidates, weights, strict=True))

    def weight(self, board: Game) -> int:
        """The candidates' weights, summed."""
        return int(self.weights[board.candidate_indices].sum())

    def turn_cost(self, board: Game, guess: str) -> int:
        """What playing a guess adds to the costs of the groups that it makes."""
        if not self.within:
            return self.weight(board)
        is_late = board.guesses_left == 0 and guess in board.candidates
        return int(self.weights[board.lexicon.index(guess)]) if is_late else 0

    def floor(self, board: Game) -> int:
        """A lower bound on a board's cost, from its weights and the number of possible tiles."""
        if self.within:
            return 0
        # The next guess finds one word, and the one after it at most one for each row of tiles.
        weights = np.sort(self.weights[board.candidate_indices])[::-1]
        return int(3 * weights.sum() - weights[: 3**board.lexicon.length].sum() - weights[0])

    def cost(self, board: Game, node: Node) -> int:
        """A tree's cost, by the plain scorer."""
        index, left = board.lexicon.index, board.guesses_left or 0
        return sum(
            int(self.weights[index(rows[-1].guess)])
            * (len(rows) > left if self.within else len(rows))
            for rows in paths(node, board.candidates)
        )
