"""The routes that are named after one game, and do what the general ones do."""

from dataclasses import dataclass, replace
from typing import Annotated

from wordsieve.coach.advice import Advice
from wordsieve.coach.reviews import Review
from wordsieve.game.multiboard import MOST_BOARDS
from wordsieve.service.fields import Limit, Note
from wordsieve.service.requests import Guesses
from wordsieve.service.routes.playing import Play, PlayRequest, play
from wordsieve.service.routes.reviewing import ReviewRequest, review
from wordsieve.service.routes.solving import SuggestRequest, suggest
from wordsieve.service.routing import route


@dataclass(frozen=True, kw_only=True)
class BoardsSuggestRequest(SuggestRequest):
    """Several boards to advise on."""

    boards: Annotated[int, Limit(1, MOST_BOARDS), Note(example=2)] = 2
    candidates: Annotated[int, Limit(0, 500), Note("How many to list for each board.")] = 20


@route("boards-suggest")
def boards_suggest(request: BoardsSuggestRequest) -> Advice:
    """As suggest."""
    return suggest(request)


@dataclass(frozen=True, kw_only=True)
class AbsurdleSuggestRequest(SuggestRequest):
    """The guesses so far, which decide the host's tiles."""

    guesses: Guesses = ()


@route("absurdle-suggest")
def absurdle_suggest(request: AbsurdleSuggestRequest) -> Advice:
    """As suggest, in Absurdle."""
    return suggest(replace(request, absurdle=True, rows=request.guesses or request.rows))


@route("absurdle-play")
def absurdle_play(request: PlayRequest) -> Play:
    """As play, in Absurdle."""
    return play(replace(request, absurdle=True))


@route("absurdle-review")
def absurdle_review(request: ReviewRequest) -> Review:
    """As review, in Absurdle."""
    return review(replace(request, absurdle=True))


route("boards-play")(play)
route("boards-review")(review)
