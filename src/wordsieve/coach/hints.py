"""Hints for a game whose answer the host knows."""

from wordsieve.coach.advice import advise
from wordsieve.errors import counted
from wordsieve.game.board import Board
from wordsieve.rules.spelling import letters
from wordsieve.strategies.player import Player


def hint(board: Board, answer: str, step: int) -> str:
    """One of a series of hints, from step 0 on, each revealing more than the last."""
    known, spelt = board.knowledge, letters(answer)
    seen = {letter for letter, _ in known.at_least}
    hints = [
        f"{counted(board.remaining, 'word')} can still be the answer.",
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
    good = advise(board, Player.of(), top=1).suggestions
    return f"A good guess now is {good[0].word}." if good else "The answer is an unusual word."
