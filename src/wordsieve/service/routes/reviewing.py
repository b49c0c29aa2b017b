"""The review of a finished game, and drills."""

from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from wordsieve.coach import drills
from wordsieve.coach.journal.judging import worst_turns
from wordsieve.coach.reports import hosted_game, reported_game
from wordsieve.coach.reviews import Review, judged, review_of, word_notices
from wordsieve.service.fields import Limit, Note
from wordsieve.service.replies import GameState, game_state
from wordsieve.service.requests import (
    GameRequest,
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
    with_history: Annotated[bool, Note("Expect the player to know the past answers.")] = False
    hints: Annotated[int, Limit(0, 1000), Note("How many hints were taken in the game.")] = 0


@route("review")
def review(request: ReviewRequest) -> Review:
    """Judges a finished game."""
    options, texts = request.options, request.guesses or request.rows
    if request.boards or request.sequence or request.absurdle:
        variant, start = request.start()
        given = request.answers or ([request.answer] if request.answer else [])
        variant.check(answer=given or None, share=request.share or None)
        game = hosted_game(variant, start, variant.read(texts), given)
        return review_of(variant, *game, hints=request.hints)
    played = reported_game(
        options, texts, request.answer, request.share or None, empty_board, undated=request.undated
    )
    lexicon, with_history = played.board.lexicon, request.with_history
    found = judged(played, with_history=with_history, hints=request.hints)
    notices = (*word_notices(lexicon, with_history=with_history), *found.notices)
    if options.is_daily() and options.history and lexicon.date is None:
        notices += ("With no number or date, this counts as a practice game.",)
    return replace(found, notices=notices)


@dataclass(frozen=True, kw_only=True)
class DrillRequest(GameRequest):
    """One position of a round, and perhaps the move to judge in it."""

    seed: Annotated[int, Limit(0, 2**53)] = 0
    at: Annotated[int, Limit(0, drills.ROUND - 1), Note("Which position, from 0.")] = 0
    guess: Word | None = None


class DrillReply(NamedTuple):
    """A position to practise."""

    sheet: GameState
    title: str
    positions: int
    """How many the round has."""
    feedback: drills.Feedback | None


@route("drill", private=True)
def drill(request: DrillRequest) -> DrillReply:
    """Sets a position from the user's own worst turns or a typical trap, and judges a move."""
    found = drills.drills(empty_board(request.options.timeless()), request.seed, worst_turns())
    one = found[min(request.at, len(found) - 1)]
    judgement = drills.feedback(one, request.guess) if request.guess else None
    return DrillReply(game_state(one.board, one.board.title, {}), one.title, len(found), judgement)
