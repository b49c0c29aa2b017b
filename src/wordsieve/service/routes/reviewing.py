"""The review of a finished game."""

from dataclasses import dataclass, replace
from typing import Annotated

from wordsieve.coach.reports import hosted_game, reported_game
from wordsieve.coach.reviews import Review, judged, review_of
from wordsieve.rules.sharing import read_shares
from wordsieve.search import effort
from wordsieve.service.fields import Note
from wordsieve.service.requests import (
    Guesses,
    Pasted,
    VariantRequest,
    Word,
    empty_board,
)
from wordsieve.service.routing import route


@dataclass(frozen=True, kw_only=True)
class ReviewRequest(VariantRequest):
    """A finished game: its guesses, or its rows with their tiles."""

    guesses: Guesses = ()
    answers: Annotated[Guesses, Note("One for each of several boards.")] = ()
    answer: Word | None = None
    share: Pasted | None = None
    undated: Annotated[bool, Note("With no date and no header, do not assume today.")] = False


@route("review")
def review(request: ReviewRequest) -> Review:
    """Judges a finished game."""
    options, texts = request.options, request.guesses or request.rows
    if request.boards or request.sequence or request.absurdle:
        variant, start = request.start()
        given = request.answers or ([request.answer] if request.answer else [])
        variant.check(answer=given or None, share=request.share or None)
        effort.announce(len(texts) / 20)
        return review_of(variant, *hosted_game(variant, start, variant.read(texts), given))
    if request.undated and request.date is None and not _names_a_puzzle(request.share):
        options = options.timeless()
    played = reported_game(options, texts, request.answer, request.share or None, empty_board)
    found = judged(played)
    notices = (*played.board.lexicon.notices, *found.notices)
    if options.is_daily() and options.history != request.history:
        notices += ("With no number or date, this is scored as a practice game.",)
    return replace(found, notices=notices)


def _names_a_puzzle(shared: str | None) -> bool:
    return bool(shared) and any(share.puzzle is not None for share in read_shares(shared or ""))
