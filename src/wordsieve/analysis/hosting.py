"""The host's side of a game that a person plays: the secret word, the tiles and the hints."""

import random

from wordsieve.analysis.advice import suggest
from wordsieve.errors import IllegalGuessError, counted, quoted
from wordsieve.game import Game, after, checked_guess, knowledge
from wordsieve.rules.modes import Mode
from wordsieve.rules.sharing import share_header, squares
from wordsieve.rules.spelling import letters
from wordsieve.rules.tiles import Row, score
from wordsieve.words import bundled
from wordsieve.words.lexicon import Lexicon


def secret_word(lexicon: Lexicon, seed: int | None = None) -> str:
    """A random answer. A seed gives the same word on any day, whatever the history holds."""
    draws = random.Random(seed)
    if lexicon.name == "nyt":
        return draws.choice(bundled.answers_of("classic"))
    # By raw counts, a handful of everyday words would come up again and again.
    return draws.choices(lexicon.answers, weights=(lexicon.weights**0.5).tolist())[0]


def is_over(game: Game) -> bool:
    """Whether the game is won or lost."""
    return game.solved or game.guesses_left == 0


def guessed(game: Game, text: str, answer: str) -> Game:
    """The game after a player's guess, which must be in the list and legal."""
    word = checked_guess(game, text)
    if word not in game.lexicon:
        raise IllegalGuessError(f"{quoted(word)} is not in the word list.")
    if is_over(game):
        raise IllegalGuessError("There are no guesses left.")
    return after(game, Row(word, score(word, answer)))


def hint(game: Game, answer: str, step: int) -> str:
    """One of a series of hints, from step 0 on, each revealing more than the last."""
    known, spelt = knowledge(game), letters(answer)
    seen = {letter for letter, _ in known.at_least}
    hints = [
        f"{counted(game.remaining, 'word')} can still be the answer.",
        *[f"The answer has the letter {letter}." for letter in spelt if letter not in seen][:1],
        None,
        *(
            f"Position {at + 1} is {letter}."
            for at, letter in enumerate(spelt)
            if (at, letter) not in known.at
        ),
    ]
    if step >= len(hints):
        return f"The answer is {answer}."
    if (text := hints[step]) is not None:
        return text
    good = suggest(game, top=1).suggestions
    return f"A good guess now is {good[0].word}." if good else "The answer is an unusual word."


def share_text(game: Game, title: str = "wordsieve") -> str:
    """The grid to share, which shows no letter."""
    grid = [row.tiles for row in game.rows]
    header = share_header(title, grid, game.max_guesses, hard=game.mode is not Mode.NORMAL)
    return "\n".join([header, "", *map(squares, grid)])
