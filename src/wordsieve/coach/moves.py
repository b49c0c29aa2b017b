"""Judging a guess by what a person knows, which is neither the past answers nor the list."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wordsieve.errors import FileError
from wordsieve.game.position import Position
from wordsieve.game.wordle import Game
from wordsieve.strategies.lookahead import gap
from wordsieve.strategies.protocol import Choice
from wordsieve.strategies.variants import variant_of
from wordsieve.words import bundled
from wordsieve.words.lexicon import Lexicon
from wordsieve.words.nyt import prior, puzzles
from wordsieve.words.nyt.history import History, stored_history

TOP_SCORE = 99
GOOD = 0.12
"""A guess that falls short of the best by less than this is a good one."""

# How far a guess's score may be behind the best to earn each grade.
_FAIR = 0.3
_GRADES = ((0.03, "an excellent"), (GOOD, "a good"), (_FAIR, "a fair"), (float("inf"), "a poor"))
# Among more likely words than this, it hardly matters which of them a player believes in.
_FEW = 20
_RARE_WEIGHT = 1e-6


class Move(NamedTuple):
    """A guess beside the best one. Hints, drills and reviews all judge by this."""

    position: Position
    """Where it was played, under the weights that it was judged by."""
    best: Choice
    own: Choice

    @property
    def shortfall(self) -> float:
        """The extra guesses expected, plus the penalty for any extra chance of losing."""
        return max(0.0, gap(self.own, self.best))

    @property
    def cost(self) -> float:
        """The extra guesses expected."""
        extra = (self.own.expected_guesses or 0) - (self.best.expected_guesses or 0)
        return round(max(0.0, extra), 9)

    @property
    def risk(self) -> float:
        """The extra chance of losing."""
        return round(max(0.0, (self.own.loss or 0) - (self.best.loss or 0)), 9)

    @property
    def skill(self) -> int:
        """The top score for the best guess, and 0 for one that wastes a turn."""
        return round(TOP_SCORE * max(0.0, 1 - self.shortfall))

    @property
    def is_poor(self) -> bool:
        """Whether it earns the lowest grade."""
        return self.shortfall >= _FAIR

    @property
    def grade(self) -> str:
        """The skill in three words, such as "a good choice"."""
        return next(f"{name} choice" for most, name in _GRADES if self.shortfall < most)


def judge_move(position: Position, guess: str, *, with_history: bool = False) -> Move:
    """A guess judged fairly or, `with_history`, by all that the solver knows.

    Nobody knows which familiar words the editor favours. So among a few of them, a guess is also
    judged as if they were equally likely and no rare word could be the answer. The kinder counts.
    """
    position = position if with_history else without_history(position)
    move = _move(position, guess)
    if with_history or position.lexicon.uniform or not isinstance(position, Game):
        return move
    if move.shortfall and 0 < position.likely <= _FEW and position.rows:
        level = _move(position.with_rules(_with_level_weights(position.lexicon)), guess)
        return level if level.shortfall < move.shortfall else move
    return move


def _move(position: Position, guess: str) -> Move:
    best, own = variant_of(position).best_and_own(position, guess)
    return Move(position, best if gap(own, best) > 1e-9 else own, own)


def without_history(position: Position) -> Position:
    """The same game on the same day, weighted as if no past answer were known."""
    if isinstance(position, Game) and position.lexicon.uses_history:
        return position.with_rules(_with_timeless_weights(position.lexicon))
    return position


def earlier_use(lexicon: Lexicon, word: str) -> tuple[int | None, str | None]:
    """The last puzzle before the day's that had a word as its answer, and a sentence on that."""
    if lexicon.date is None:
        return None, None
    number, used = puzzles.number_of(lexicon.date), f"{word.upper()} had already been the answer"
    if days := [day for day, answer in past_answers().items() if answer == word and day < number]:
        day = puzzles.date_of(max(days))
        return max(days), f"{used}, on {day.day} {day:%B %Y} (#{max(days)})."
    is_bundled = prior.days_bundled(number) and word in bundled.word_list("used-answers")
    return None, f"{used}." if is_bundled else None


def past_answers() -> History:
    """The stored answers. A damaged file counts as none, and is reported where it matters."""
    try:
        return stored_history()
    except FileError:
        return {}


@lru_cache(maxsize=4)
def _with_timeless_weights(lexicon: Lexicon) -> Lexicon:
    weights = prior.timeless_prior()
    if lexicon.banned:
        weights = weights[[prior.places()[word] for word in lexicon.answers]]
    # Scaled as a new lexicon's are, to the last bit, so that the two share a cached opening.
    return lexicon.with_weights(weights / weights.max())


@lru_cache(maxsize=4)
def _with_level_weights(lexicon: Lexicon) -> Lexicon:
    return lexicon.with_weights(np.where(lexicon.familiar[: len(lexicon.answers)], 1, _RARE_WEIGHT))
