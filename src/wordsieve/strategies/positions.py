"""Hands a game to the engine's searches."""

from typing import TYPE_CHECKING

import numpy as np

from wordsieve.errors import WordsieveError
from wordsieve.game import Game, by_preference, legal_indices
from wordsieve.words.lexicon import Indices

if TYPE_CHECKING:
    from wordsieve.engine.planner import Planner
    from wordsieve.engine.solver import Tables

MEGABYTE = 1_000_000
DEFAULT_MEMORY_MB = 600


def search_order(game: Game) -> Indices:
    """The legal guesses as the searches number them: candidates first, and by preference."""
    return by_preference(game, legal_indices(game))


def table_bytes(game: Game) -> int:
    """The memory that the exact search needs before it can remember anything."""
    from wordsieve.engine import solver

    guesses, itemsize = len(legal_indices(game)), game.lexicon.codes.itemsize
    return solver.table_bytes(guesses, game.remaining, itemsize, game.mode.code)


def check_memory(game: Game, megabytes: int) -> None:
    """Refuse an exact search whose table of tiles would not fit."""
    needed = table_bytes(game) // MEGABYTE + 1
    if needed > megabytes:
        raise WordsieveError(
            f"An exact search of {game.remaining:,} words needs at least {needed:,} MB, and the "
            f"limit is {megabytes:,} MB. Play a row first, or run optimize with more --memory."
        )


def exact_position(game: Game, order: Indices) -> "Tables":
    """A game with a guess left, for the exact search. `order` is its `search_order`."""
    from wordsieve.engine.solver import Tables

    return Tables(game.lexicon.spell(order), game.remaining, game.mode.code, game.guesses_left)


def planner(game: Game, order: Indices) -> "Planner":
    """A game for the weighted search. `order` is its `search_order`."""
    from wordsieve.engine.planner import Planner

    weights = game.lexicon.weights[order[: game.remaining]]
    spelt = game.lexicon.spell(order)
    return Planner(spelt, weights / np.sum(weights), game.mode.code, game.guesses_left)
