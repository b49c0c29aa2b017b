"""How hard an answer is: the guesses that a sensible player takes on it."""

from functools import lru_cache
from statistics import fmean

import numpy as np

from wordsieve.engine.measures import measure
from wordsieve.game.candidates import likely_indices
from wordsieve.game.wordle import Game
from wordsieve.rules.tiles import Row, score

POPULAR_OPENERS = ("adieu", "audio", "stare", "raise", "crane", "slate", "arise", "house")

# The player thinks of so many of the likeliest words, and plays one of the few best.
_CONSIDERED, _PLAYED = 50, 3
_LONGEST_GAME = 12


def par(start: Game, answer: str) -> float:
    """The sensible player's mean over the openers, with a loss as one guess past the limit."""
    return round(fmean(_guesses(start, opener, answer) for opener in openers(start)), 2)


def openers(start: Game) -> list[str]:
    """The popular openers or, in a game that lacks them, the sensible player's own."""
    popular = [word for word in POPULAR_OPENERS if word in start.lexicon]
    return popular if 2 * len(popular) > len(POPULAR_OPENERS) else [*sensible_guesses(start)]


@lru_cache(maxsize=256)
def sensible_guesses(board: Game) -> dict[str, float]:
    """The likely words that fit and tell the most, each with the chance that it is played."""
    lexicon, known = board.lexicon, likely_indices(board)
    chosen = known[:_CONSIDERED]
    if len(chosen) > _PLAYED:
        split = measure(lexicon.spell(chosen), lexicon.spell(known), lexicon.weights[known])
        chosen = chosen[np.argsort(-np.round(split.reach + split.win, 9), kind="stable")[:_PLAYED]]
    chances = lexicon.weights[chosen] / lexicon.weights[chosen].sum()
    return dict(zip(board.words_at(chosen), chances.tolist(), strict=True))


def _guesses(board: Game, guess: str, answer: str) -> float:
    """The length of the whole game, if this guess comes next."""
    turn = len(board.rows) + 1
    if guess == answer:
        return turn
    if turn >= (board.max_guesses or _LONGEST_GAME):
        return turn + 1
    after = board.after(Row(guess, score(guess, answer)))
    return sum(p * _guesses(after, word, answer) for word, p in sensible_guesses(after).items())
