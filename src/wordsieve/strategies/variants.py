"""How each game is played well: its strategies, and how it measures any guess."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from wordsieve.game.absurdle import Absurdle
from wordsieve.game.multiboard import MultiGame
from wordsieve.game.position import Position
from wordsieve.game.wordle import Game
from wordsieve.strategies import absurdle, catalogue, lookahead
from wordsieve.strategies.multiboard import ranking
from wordsieve.strategies.protocol import Choice


class Variant(NamedTuple):
    """What advice, hints and reviews need of a game. Each function takes a position first."""

    strategies: Mapping[str, catalogue.Listing]
    outlooks: Callable[[Any, Sequence[str], bool], Sequence[Choice]]
    """What one or two words lead to if `best` plays on, perhaps with any word, measured alike."""
    best_and_own: Callable[[Any, str], Sequence[Choice]]
    """The guess to judge a person's by, and that person's, measured alike."""
    line: Callable[[Any], tuple[str, ...]] = lambda _: ()
    """Guesses that are sure to win, where the host can be foreseen."""


_VARIANTS = {
    Absurdle: Variant(
        absurdle.STRATEGIES, absurdle.outlooks, absurdle.best_and_own, absurdle.winning_line
    ),
    MultiGame: Variant(ranking.STRATEGIES, ranking.outlooks, ranking.best_and_own),
    Game: Variant(catalogue.STRATEGIES, lookahead.outlooks, lookahead.best_and_own),
}


def variant_of(position: Position) -> Variant:
    """The row of the table for a position's game."""
    return next(variant for kind, variant in _VARIANTS.items() if isinstance(position, kind))
