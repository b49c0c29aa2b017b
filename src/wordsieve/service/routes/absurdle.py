"""Absurdle: a game against its host, advice, and the review."""

from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from wordsieve.coach.variants.absurdle import AbsurdleAdvice, advise
from wordsieve.coach.variants.hints import absurdle_hints
from wordsieve.coach.variants.reviews import LONGEST_GAME, VariantReview, review_absurdle
from wordsieve.errors import WordsieveError
from wordsieve.game import absurdle
from wordsieve.game.board import Board
from wordsieve.service.fields import Limit, Note
from wordsieve.service.replies import BoardReply, board_reply
from wordsieve.service.requests import GameRequest, Word, empty_board
from wordsieve.service.routes.several import Hints
from wordsieve.service.routing import route
from wordsieve.strategies import absurdle as shortest


@dataclass(frozen=True, kw_only=True)
class AbsurdleGame(GameRequest):
    """The guesses so far, which decide the host's tiles. The words are classic unless given."""

    guesses: Annotated[tuple[Word, ...], Limit(0, LONGEST_GAME)] = ()

    def board(self) -> Board:
        """The board after the guesses."""
        if self.date:
            raise WordsieveError("The setting date does not apply to Absurdle.")
        board = empty_board(replace(absurdle.options_for(self.options), max_guesses=0))
        for guess in self.guesses:
            board = absurdle.guessed(board, guess)
        return board


@dataclass(frozen=True, kw_only=True)
class AbsurdlePlayRequest(AbsurdleGame):
    """A game in play."""

    hints: Hints = 0


class AbsurdlePlay(NamedTuple):
    """The host's replies, and any hints."""

    board: BoardReply
    hints: list[str]


@route("absurdle-play")
def play(request: AbsurdlePlayRequest) -> AbsurdlePlay:
    """Answers guesses as Absurdle's host does."""
    board = request.board()
    hints = [] if board.solved else absurdle_hints(board, request.hints)
    return AbsurdlePlay(board_reply(board), hints)


@dataclass(frozen=True, kw_only=True)
class AbsurdleSuggestRequest(AbsurdleGame):
    """A position to advise on."""

    top: Annotated[int, Limit(1, 30)] = 10
    candidates: Annotated[int, Limit(0, 20_000), Note("How many candidates to list.")] = 100


@route("absurdle-suggest")
def suggest(request: AbsurdleSuggestRequest) -> AbsurdleAdvice:
    """Finds a shortest win against the host."""
    advice = advise(request.board(), shortest.player_of(), request.top)
    return replace(advice, candidates=advice.candidates[: request.candidates])


@route("absurdle-review")
def review(request: AbsurdleGame) -> VariantReview:
    """Judges a game against the host."""
    board = request.board()
    return review_absurdle(board.start, board.rows)
