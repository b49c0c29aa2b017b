"""A random baseline."""

import random
from collections.abc import Iterator

import numpy as np

from wordsieve.game.wordle import Game
from wordsieve.strategies.protocol import Choice, ranked


def random_fit(board: Game, seed: int = 0) -> Iterator[Choice]:
    """Any inoffensive candidate. The seed and the rows decide which."""
    draws = random.Random(f"{seed} {board.rows}")
    candidates = board.candidate_indices
    choices = ranked(board, candidates, np.array([draws.random() for _ in candidates]))
    return (choice for choice in choices if choice.word not in board.withheld)
