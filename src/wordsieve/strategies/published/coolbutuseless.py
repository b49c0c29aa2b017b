"""coolbutuseless's ranking by letter order (2022)."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from wordsieve.game.wordle import Game
from wordsieve.strategies.protocol import Choice, rank_by
from wordsieve.words.lexicon import Indices, Lexicon

ORDER = "etaoinshrdlcumwfgypbvkjxqz"
_RANKS = {letter: rank for rank, letter in enumerate(ORDER, 1)}


def etaoin(board: Game) -> Iterator[Choice]:
    """A letter scores its rank in ORDER, and the lowest sum is best. Other letters rank last."""
    candidates = board.candidate_indices
    return rank_by(board, candidates, _rank_sums(board.lexicon)[candidates], lowest_first=True)


@lru_cache(maxsize=4)
def _rank_sums(lexicon: Lexicon) -> Indices:
    ranks = np.array([_RANKS.get(letter, len(ORDER) + 1) for letter in lexicon.alphabet])
    sums: Indices = ranks[lexicon.codes].sum(axis=0)
    return sums
