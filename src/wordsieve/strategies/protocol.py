"""What a strategy may return, and how its answer is read."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordsieve.errors import WordsieveError, quoted
from wordsieve.game import Game, is_legal
from wordsieve.words.lexicon import Indices


class Choice(NamedTuple):
    """A ranked guess. Strategies that search ahead also say what it leads to."""

    word: str
    score: float | None = None
    expected_guesses: float | None = None
    loss: float | None = None
    exact: bool = False


Strategy = Callable[[Game], str | Iterable[str | tuple[str, float] | Choice]]
"""Gives a word, or words best first, each alone or with a score. Only those needed are read.

It is called only while a candidate is left, and must depend on nothing but the game.
"""


def choices(strategy: Strategy, game: Game) -> Iterator[Choice]:
    """A strategy's ranking, without words that are illegal or were played or ranked already."""
    ranking = strategy(game)
    if not isinstance(ranking, Iterable):
        raise WordsieveError(f"A strategy must return words, not {quoted(ranking)}.")
    seen = {row.guess for row in game.rows}
    for item in [ranking] if isinstance(ranking, str) else ranking:
        choice = Choice(*item) if isinstance(item, tuple | list) else Choice(item)
        word = game.lexicon.read_word(choice.word)
        if word not in seen and is_allowed(game, word):
            seen.add(word)
            yield choice if word == choice.word else choice._replace(word=word)


def first_choice(strategy: Strategy, game: Game) -> str:
    """The word that a strategy plays."""
    for choice in choices(strategy, game):
        return choice.word
    rows = " ".join(map(str, game.rows)) or "the start"
    raise WordsieveError(f"The strategy offers no new, legal guess after {rows}.")


def is_allowed(game: Game, word: str) -> bool:
    """Whether the mode allows a word, which need not be in the list."""
    if word in game.lexicon:
        return is_legal(game, word)
    return not game.mode.objections(word, game.rows)


def ranked(
    game: Game, words: Indices, scores: NDArray[Any], *, lowest_first: bool = False
) -> Iterator[Choice]:
    """Words by score. Ties keep their order."""
    for at in np.argsort(scores if lowest_first else -scores, kind="stable"):
        yield Choice(game.lexicon.guesses[words[at]], float(scores[at]))


@dataclass(frozen=True)
class Opening:
    """A strategy that plays some fixed words first."""

    words: tuple[str, ...]
    then: Strategy

    def next_word(self, game: Game) -> str | None:
        """The fixed word to play now.

        After the first, the words give way if the mode refuses one or the answer is known.
        """
        played = [row.guess for row in game.rows]
        words = [game.lexicon.read_word(word) for word in self.words]
        if played != words[: len(played)] or len(played) >= len(words):
            return None
        word = words[len(played)]
        if played and (game.remaining == 1 or word in played or not is_allowed(game, word)):
            return None
        return word

    def __call__(self, game: Game) -> Iterator[Choice]:
        if len(game.rows) < len(self.words) and (word := self.next_word(game)):
            yield Choice(word)
        yield from choices(self.then, game)
