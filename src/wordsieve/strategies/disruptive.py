"""The "disruptive letters" of an unsigned notebook (February 2022)."""

from collections.abc import Iterator

import numpy as np

from wordsieve.game import Game, candidate_indices
from wordsieve.strategies.counts import first_copies, letter_counts, list_counts
from wordsieve.strategies.protocol import Choice, ranked
from wordsieve.words.lexicon import Floats, Indices


def coverage(game: Game) -> Iterator[Choice]:
    """The candidate whose distinct letters are commonest in the whole list."""
    return ranked(game, candidate_indices(game), _scores(coverage_costs(game)))


def positional(game: Game) -> Iterator[Choice]:
    """The candidate that shares the most letters, in place, with the other candidates."""
    return ranked(game, candidate_indices(game), _scores(positional_costs(game)))


def blend(game: Game) -> Iterator[Choice]:
    """The mean of the two scores."""
    mean = (_scores(coverage_costs(game)) + _scores(positional_costs(game))) / 2
    return ranked(game, candidate_indices(game), np.round(mean, 10))


def coverage_costs(game: Game) -> Indices:
    """With n candidates: n minus a letter's count in the whole list, or n for a repeat, summed."""
    lexicon, candidates = game.lexicon, candidate_indices(game)
    counts = list_counts(lexicon)[lexicon.spell(candidates)] * first_copies(lexicon)[:, candidates]
    costs: Indices = (len(candidates) - counts).sum(axis=0)
    return costs


def positional_costs(game: Game) -> Indices:
    """With n candidates: n minus the candidates with the same letter in a position, summed."""
    spelt = game.lexicon.spell(candidate_indices(game))
    counts = np.array([letter_counts(game.lexicon, place)[place] for place in spelt])
    costs: Indices = (game.remaining - counts).sum(axis=0)
    return costs


def _scores(costs: Indices) -> Floats:
    least, most = int(costs.min()), int(costs.max())
    return 100 - (costs - least) / (most - least or 1)
