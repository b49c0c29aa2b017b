"""The review of a finished game."""

from dataclasses import dataclass, replace
from typing import Annotated

from wordsieve.coach.reports import reported_game
from wordsieve.coach.reviews import Review, judged
from wordsieve.rules.sharing import read_shares
from wordsieve.service.fields import Limit, Note
from wordsieve.service.requests import MOST_ROWS, GameRequest, Pasted, Word, empty_board
from wordsieve.service.routing import route


@dataclass(frozen=True, kw_only=True)
class ReviewRequest(GameRequest):
    """A finished game."""

    guesses: Annotated[tuple[Word, ...], Limit(1, MOST_ROWS)]
    answer: Word | None = None
    share: Pasted | None = None
    undated: Annotated[bool, Note("With no date and no header, do not assume today.")] = False


@route("review")
def review(request: ReviewRequest) -> Review:
    """Judges a finished game."""
    options = request.options
    if request.undated and request.date is None and not _names_a_puzzle(request.share):
        options = options.timeless()
    played = reported_game(
        options, request.guesses, request.answer, request.share or None, empty_board
    )
    found = judged(played)
    notices = (*played.board.lexicon.notices, *found.notices)
    if options.is_daily() and options.history != request.history:
        notices += ("With no number or date, this is scored as a practice game.",)
    return replace(found, notices=notices)


def _names_a_puzzle(shared: str | None) -> bool:
    return bool(shared) and any(share.puzzle is not None for share in read_shares(shared or ""))
