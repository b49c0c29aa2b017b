"""The host's side of a game that a person plays: the secret word, and the tiles."""

import random

from wordsieve.errors import IllegalGuessError
from wordsieve.game.board import Board
from wordsieve.messages import quoted
from wordsieve.rules.tiles import Row, score
from wordsieve.words import bundled
from wordsieve.words.lexicon import Lexicon

_MOST_DRAWS = 100


def secret_word(lexicon: Lexicon, seed: int | None = None) -> str:
    """A random, inoffensive answer. A seed gives the same word on any day."""
    draws = random.Random(seed)
    everyday = lexicon.word_set and lexicon.word_set.everyday
    # By raw counts, a handful of everyday words would come up again and again.
    weights = (lexicon.weights**0.5).tolist()
    withheld = Board(lexicon).withheld
    for _ in range(_MOST_DRAWS):
        if everyday:
            word = draws.choice(bundled.word_list(everyday))
        else:
            word = draws.choices(lexicon.answers, weights)[0]
        if word in lexicon and word not in withheld:
            return word
    return next(word for word in lexicon.answers if word not in withheld)


def guessed(board: Board, text: str, answer: str) -> Board:
    """The game after a player's guess, which must be in the list and legal."""
    word = board.checked_guess(text)
    if word not in board.lexicon:
        raise IllegalGuessError(f"{quoted(word)} is not in the word list.")
    if board.over:
        raise IllegalGuessError("There are no guesses left.")
    return board.after(Row(word, score(word, answer)))
