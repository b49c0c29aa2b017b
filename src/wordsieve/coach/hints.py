"""Hints for a game whose answer the host knows."""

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
    choices = Player.of().choices(board) if board.remaining > 2 else ()
    if probe := next((choice.word for choice in choices if choice.word != answer), None):
        return f"A good guess now is {probe}."
    return "So few words are left that it is time to go for one."
