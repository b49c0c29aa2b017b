"""The host's side of a game that a person plays: the secret word, and the tiles."""

import random

from wordsieve.errors import IllegalGuessError, quoted
from wordsieve.game.board import Board
from wordsieve.rules.tiles import Row, score
from wordsieve.words import bundled
from wordsieve.words.lexicon import Lexicon


def secret_word(lexicon: Lexicon, seed: int | None = None) -> str:
    """A random answer. A seed gives the same word on any day, whatever the history holds."""
    draws = random.Random(seed)
    if lexicon.word_set and lexicon.word_set.everyday:
        return draws.choice(bundled.word_list(lexicon.word_set.everyday))
    # By raw counts, a handful of everyday words would come up again and again.
    return draws.choices(lexicon.answers, weights=(lexicon.weights**0.5).tolist())[0]


def guessed(board: Board, text: str, answer: str) -> Board:
    """The game after a player's guess, which must be in the list and legal."""
    word = board.checked_guess(text)
    if word not in board.lexicon:
        raise IllegalGuessError(f"{quoted(word)} is not in the word list.")
    if board.over:
        raise IllegalGuessError("There are no guesses left.")
    return board.after(Row(word, score(word, answer)))
