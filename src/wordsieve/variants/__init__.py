"""The table of games. The commands and the routes look one up here, and then treat all alike."""

from typing import Any

from wordsieve.errors import WordsieveError
from wordsieve.game.options import GameOptions
from wordsieve.messages import Either
from wordsieve.variants.absurdle import ABSURDLE
from wordsieve.variants.multiboard import MULTIBOARD
from wordsieve.variants.variant import Variant
from wordsieve.variants.wordle import WORDLE

__all__ = ["ABSURDLE", "MULTIBOARD", "VARIANTS", "WORDLE", "Variant", "variant_of"]

VARIANTS: tuple[Variant[Any], ...] = (ABSURDLE, MULTIBOARD, WORDLE)


def variant_of(options: GameOptions) -> Variant[Any]:
    """The first game that some options ask for, if all of them apply to it."""
    variant = next(variant for variant in VARIANTS if variant.is_chosen(options))
    variant.check(**vars(options))
    if options.sequence and options.boards is None:
        raise WordsieveError(
            Either("--sequence goes with --boards N.", "A sequence needs a number of boards.")
        )
    return variant
