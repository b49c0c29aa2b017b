"""Hands a board to the engine's searches. Each is imported when it is used, for a quick start."""

from typing import TYPE_CHECKING

import numpy as np

from wordsieve.errors import WordsieveError
from wordsieve.game.wordle import Game
from wordsieve.messages import Either, Message
from wordsieve.words.lexicon import Indices

if TYPE_CHECKING:
    from wordsieve.engine.exact.solver import Tables
    from wordsieve.engine.planner import Planner

MEGABYTE = 1_000_000
DEFAULT_MEMORY_MB = 600


def search_order(board: Game) -> Indices:
    """The legal guesses as the searches number them: candidates first, and by preference."""
    return board.by_preference(board.legal_indices)


def table_bytes(board: Game) -> int:
    """The memory that the exact search needs before it can remember anything."""
    from wordsieve.engine.exact import solver

    guesses, itemsize = len(board.legal_indices), board.lexicon.codes.itemsize
    return solver.table_bytes(guesses, board.remaining, itemsize, board.mode.code)


def check_memory(board: Game, megabytes: int) -> None:
    """Refuse an exact search whose table of tiles would not fit."""
    needed = table_bytes(board) // MEGABYTE + 1
    if needed > megabytes:
        raise WordsieveError(
            Message(
                "An exact search of {:,} words needs at least {:,} MB, and the limit is "
                "{:,} MB. {}",
                board.remaining,
                needed,
                megabytes,
                Either(
                    "Play a row first, or run optimize with more --memory.", "Play a row first."
                ),
            )
        )


def exact_tables(
    board: Game, order: Indices, weights: Indices | None = None, *, within: bool = False
) -> "Tables":
    """A board with a guess left, for the exact search. `order` is its `search_order`."""
    from wordsieve.engine.exact.solver import Tables

    rules = (board.mode.code, board.guesses_left)
    return Tables(board.lexicon.spell(order), board.remaining, *rules, weights, within=within)


def planner(board: Game, order: Indices) -> "Planner":
    """A board for the weighted search. `order` is its `search_order`."""
    from wordsieve.engine.planner import Planner

    weights = board.lexicon.weights[order[: board.remaining]]
    spelt = board.lexicon.spell(order)
    return Planner(spelt, weights / np.sum(weights), board.mode.code, board.guesses_left)
