"""What follows from the answers of several boards all differing.

Boards share their guesses, so two have either the same candidates or none in common. Only those
with the same candidates bear on each other.
"""

from typing import NamedTuple

import numpy as np

from wordsieve.game.position import Position
from wordsieve.game.wordle import Game
from wordsieve.words.lexicon import Floats


class AlikeBoards(NamedTuple):
    """The open boards that have the same candidates."""

    board: Game
    places: list[int]

    @property
    def count(self) -> int:  # type: ignore[override]
        """How many of the candidates are answers."""
        return min(len(self.places), self.board.remaining)

    @property
    def hits(self) -> Floats:
        """Each candidate's chance of being the answer of one of the boards."""
        return chances_among(self.board.candidate_weights, self.count)


def alike_boards(position: Position) -> list[AlikeBoards]:
    """The open boards that some word fits, gathered by their candidates."""
    found: dict[int, AlikeBoards] = {}
    for at in position.open:
        board = position.boards[at]
        if board.remaining:
            found.setdefault(board.candidate_bits, AlikeBoards(board, [])).places.append(at)
    return list(found.values())


def known_answers(position: Position) -> list[str]:
    """The words that are sure to solve an open board."""
    sure = (same.board for same in alike_boards(position) if same.count == same.board.remaining)
    return [word for board in sure for word in board.candidates]


def chances_among(weights: Floats, count: int) -> Floats:
    """Each word's chance of being one of some different words, drawn by their weights' product."""
    if count == 1 or weights.min() == weights.max() or count == len(weights):
        return weights if count == 1 else np.full(len(weights), count / len(weights))
    scaled = weights / np.exp(np.log(np.sort(weights)[-count:]).mean())
    before, after = _subset_sums(scaled, count), _subset_sums(scaled[::-1], count)[::-1, ::-1]
    odds = scaled * (before * after).sum(axis=0)
    chances: Floats = odds * count / odds.sum()
    return chances


def _subset_sums(weights: Floats, count: int) -> Floats:
    """[size, word]: the sum of the products of every set of that many earlier words."""
    sums = np.zeros((count, len(weights)))
    sums[0] = 1
    for size in range(1, count):
        sums[size, 1:] = np.cumsum(weights * sums[size - 1])[:-1]
    return sums
