"""Letter counts over a list of words, as the published strategies use them."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordsieve.words.lexicon import Indices, Lexicon


def letter_counts(lexicon: Lexicon, words: NDArray[Any]) -> Indices:
    """How often each letter of the alphabet occurs in some words, spelt by `Lexicon.spell`."""
    return np.bincount(words.ravel(), minlength=len(lexicon.alphabet))


@lru_cache(maxsize=4)
def list_counts(lexicon: Lexicon) -> Indices:
    """How often each letter of the alphabet occurs in the whole list, which is the answers."""
    return letter_counts(lexicon, lexicon.codes[:, : len(lexicon.answers)])


@lru_cache(maxsize=4)
def first_copies(lexicon: Lexicon) -> NDArray[np.bool_]:
    """For every guess and position, whether no earlier position has the same letter."""
    codes = lexicon.codes
    return np.array([(codes[:at] != codes[at]).all(axis=0) for at in range(lexicon.length)])
