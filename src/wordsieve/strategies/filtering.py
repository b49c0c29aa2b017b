"""Ryan Rishi's three solvers (2022), and a random baseline."""

import random
from collections.abc import Iterator

import numpy as np

from wordsieve.game import Game, candidate_indices, legal_indices
from wordsieve.strategies.protocol import Choice, ranked


def brute_force(game: Game) -> Iterator[Choice]:
    """Every word in list order, whatever the tiles say. Hard mode skips the illegal ones."""
    played = {row.guess for row in game.rows}
    for place in legal_indices(game):
        if place >= len(game.lexicon.answers):
            return
        if (word := game.lexicon.answers[place]) not in played:
            yield Choice(word, float(place + 1))


def first_fit(game: Game) -> Iterator[Choice]:
    """The first candidate in list order."""
    candidates = candidate_indices(game)
    return ranked(game, candidates, candidates + 1, lowest_first=True)


def commonest(game: Game) -> Iterator[Choice]:
    """The candidate with the highest count: the file's own, or else its count on the web."""
    candidates = candidate_indices(game)
    return ranked(game, candidates, game.lexicon.counts[candidates])


def random_fit(game: Game, seed: int = 0) -> Iterator[Choice]:
    """Any candidate. The seed and the rows decide which."""
    draws = random.Random(f"{seed} {game.rows}")
    candidates = candidate_indices(game)
    return ranked(game, candidates, np.array([draws.random() for _ in candidates]))
