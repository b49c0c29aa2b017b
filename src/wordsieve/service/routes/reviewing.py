"""The review of a finished game."""

from dataclasses import dataclass
from typing import Annotated

from wordsieve.coach.reviews import Review, review_game
from wordsieve.rules.sharing import Share, read_share
from wordsieve.service.fields import Limit
from wordsieve.service.requests import MOST_ROWS, GameRequest, Pasted, Word, empty_board
from wordsieve.service.routing import route


@dataclass(frozen=True, kw_only=True)
class ReviewRequest(GameRequest):
    """A finished game."""

    guesses: Annotated[tuple[Word, ...], Limit(1, MOST_ROWS)]
    answer: Word | None = None
    share: Pasted | None = None


@route("review")
def review(request: ReviewRequest) -> Review:
    """Judges a finished game."""
    share = read_share(request.share) if request.share else Share()
    start = empty_board(request.options.with_share(share))
    return review_game(start, request.guesses, request.answer, share)
