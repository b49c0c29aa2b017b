"""A game that a person plays against the page."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from wordsieve.coach.hints import hint
from wordsieve.game import hosts
from wordsieve.service.fields import Limit, Note
from wordsieve.service.replies import BoardReply, board_reply
from wordsieve.service.requests import MOST_ROWS, GameRequest, Word, empty_board
from wordsieve.service.routing import route


@dataclass(frozen=True, kw_only=True)
class PlayRequest(GameRequest):
    """A game against the word that a seed picks. Nothing is kept between requests."""

    seed: Annotated[int, Limit(0, 2**53)]
    guesses: Annotated[tuple[Word, ...], Limit(0, MOST_ROWS)] = ()
    hints: Annotated[int, Limit(0, 20), Note("How many hints to give for this turn.")] = 0


class Play(NamedTuple):
    """A game in play. The answer and the grid to share come once it is over."""

    board: BoardReply
    hints: list[str]
    answer: str | None
    share: str | None


@route("play")
def play(request: PlayRequest) -> Play:
    """Scores guesses against a secret word."""
    board = empty_board(request.options.timeless())
    answer = hosts.secret_word(board.lexicon, request.seed)
    for guess in request.guesses:
        board = hosts.guessed(board, guess, answer)
    if board.over:
        return Play(board_reply(board), [], answer, board.share_text())
    hints = dict.fromkeys(hint(board, answer, step) for step in range(request.hints))
    return Play(board_reply(board), list(hints), None, None)
