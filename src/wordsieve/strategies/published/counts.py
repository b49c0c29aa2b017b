"""Letter counts over a list of words, as the published strategies use them."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from wordsieve.words.lexicon import Indices, Lexicon

Value = TypeVar("Value")
Spelt = NDArray[Any]
"""Words as `Lexicon.spell` gives them: one row for each position, one column a word."""


def once_per_lexicon(function: Callable[[Lexicon], Value]) -> Callable[[Lexicon], Value]:
    """Remember a function's value for the last few lexicons."""
    return lru_cache(maxsize=4)(function)


def whole_list(lexicon: Lexicon) -> Spelt:
    """The list that a published strategy works from: the answers."""
    return lexicon.codes[:, : len(lexicon.answers)]


def letter_counts(lexicon: Lexicon, words: Spelt) -> Indices:
    """How often each letter of the alphabet occurs in some words."""
    return np.bincount(words.ravel(), minlength=len(lexicon.alphabet))


@once_per_lexicon
def list_counts(lexicon: Lexicon) -> Indices:
    """How often each letter of the alphabet occurs in the whole list."""
    return letter_counts(lexicon, whole_list(lexicon))


@once_per_lexicon
def first_copies(lexicon: Lexicon) -> NDArray[np.bool_]:
    """For every guess and position, whether no earlier position has the same letter."""
    codes = lexicon.codes
    return np.array([(codes[:at] != codes[at]).all(axis=0) for at in range(lexicon.length)])
