"""The "disruptive letters" of an unsigned notebook (February 2022)."""

from collections.abc import Iterator

import numpy as np

from wordsieve.game.wordle import Game
from wordsieve.strategies.protocol import Choice, rank_by
from wordsieve.strategies.published.counts import first_copies, letter_counts, list_counts
from wordsieve.words.lexicon import Floats, Indices


def coverage(board: Game) -> Iterator[Choice]:
    """The candidate whose distinct letters are commonest in the whole list."""
    return rank_by(board, board.candidate_indices, _scores(coverage_costs(board)))


def positional(board: Game) -> Iterator[Choice]:
    """The candidate that shares the most letters, in place, with the other candidates."""
    return rank_by(board, board.candidate_indices, _scores(positional_costs(board)))


def blend(board: Game) -> Iterator[Choice]:
    """The mean of the two scores."""
    mean = (_scores(coverage_costs(board)) + _scores(positional_costs(board))) / 2
    return rank_by(board, board.candidate_indices, np.round(mean, 10))


def coverage_costs(board: Game) -> Indices:
    """With n candidates: n minus a letter's count in the whole list, or n for a repeat, summed."""
    lexicon, candidates = board.lexicon, board.candidate_indices
    counts = list_counts(lexicon)[lexicon.spell(candidates)] * first_copies(lexicon)[:, candidates]
    costs: Indices = (len(candidates) - counts).sum(axis=0)
    return costs


def positional_costs(board: Game) -> Indices:
    """With n candidates: n minus the candidates with the same letter in a position, summed."""
    spelt = board.lexicon.spell(board.candidate_indices)
    counts = np.array([letter_counts(board.lexicon, place)[place] for place in spelt])
    costs: Indices = (board.remaining - counts).sum(axis=0)
    return costs


def _scores(costs: Indices) -> Floats:
    least, most = int(costs.min()), int(costs.max())
    return 100 - (costs - least) / (most - least or 1)
