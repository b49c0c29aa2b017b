"""A game played against the page, the review of a finished game, and drills."""

from dataclasses import replace
from typing import Annotated

from msgspec import Meta, Struct

from wordsieve.coach import drills, reviews
from wordsieve.coach.hints import TOPICS, hint
from wordsieve.coach.played_games import archive_answer, reported_game
from wordsieve.coach.reviews import Review, word_notices
from wordsieve.game import hosts
from wordsieve.journal.drills import own_drills
from wordsieve.web.api.replies import GameState, game_state
from wordsieve.web.api.requests import (
    Date,
    GameRequest,
    Guesses,
    Pasted,
    VariantRequest,
    Word,
    empty_board,
    first_position,
)
from wordsieve.web.api.routing import route
from wordsieve.words.nyt import puzzles


class PlayRequest(VariantRequest):
    """A game against the words that a seed picks. Nothing is kept between requests."""

    seed: Annotated[int, Meta(ge=0, le=2**53)] = 0
    puzzle: Date | None = None
    """A past puzzle's number or date, in place of a seed."""
    guesses: Guesses = ()
    hints: Annotated[int, Meta(ge=0, le=20)] = 0
    """How many hints to give for this turn."""


class Play(Struct):
    """A game in play. The answers and the result to share come once it is over."""

    sheet: GameState
    puzzle: int | None
    hints: tuple[str, ...]
    answers: tuple[str, ...] | None
    share: str | None


@route("play")
def play(request: PlayRequest) -> Play:
    """Gives a host's tiles for some guesses."""
    position = first_position(replace(request.options, date=request.puzzle, history=False))
    position.check_options(date=request.date)
    answers = () if request.puzzle is None else archive_answer(position.lexicon)
    host = hosts.host_for(position, answers, request.seed)
    for guess in request.guesses:
        position = position.play_against(hosts.accept_guess(position, guess), host)
    day = position.lexicon.date
    puzzle = puzzles.number_of(day) if day else None
    drawn = game_state(position)
    if position.over:
        return Play(drawn, puzzle, (), host.answers or position.found, position.share_text())
    level = min(request.hints, len(TOPICS))
    hints = hint(position, level, answers=host.answers).hints if level else ()
    return Play(drawn, puzzle, hints, None, None)


class ReviewRequest(VariantRequest):
    """A finished game: its guesses, or its rows with their tiles."""

    guesses: Guesses = ()
    answers: Guesses = ()
    """One for each of several boards."""
    answer: Word | None = None
    share: Pasted | None = None
    undated: bool = False
    """With no date and no header, do not assume today."""
    with_history: bool = False
    """Expect the player to know the past answers."""
    hints: Annotated[int, Meta(ge=0, le=1000)] = 0
    """How many hints were taken in the game."""
    replay: bool = False
    """Whether it was played here, so that its share text must not pass for the real game's."""


@route("review")
def review(request: ReviewRequest) -> Review:
    """Judges a finished game."""
    options, texts = request.options, request.guesses or request.rows
    answer, with_history = request.answer or request.answers or None, request.with_history
    played = reported_game(
        options,
        texts,
        answer,
        request.share or None,
        first_position,
        undated=request.undated,
    )
    found = reviews.review(
        played, with_history=with_history, hints=request.hints, replay=request.replay
    )
    lexicon = played.game.lexicon
    notices = (*word_notices(lexicon, with_history=with_history), *found.notices)
    if played.game.has_one_answer and options.is_daily() and options.history and not lexicon.date:
        notices += ("With no number or date, this counts as a practice game.",)
    return replace(found, notices=notices)


class DrillRequest(GameRequest):
    """One position of a round, and perhaps the move to judge in it."""

    seed: Annotated[int, Meta(ge=0, le=2**53)] = 0
    at: Annotated[int, Meta(ge=0, le=drills.ROUND - 1)] = 0
    """Which position, from 0."""
    guess: Word | None = None


class DrillReply(Struct):
    """A position to practise."""

    sheet: GameState
    title: str
    positions: int
    """How many the round has."""
    feedback: drills.Feedback | None


@route("drill", private=True)
def drill(request: DrillRequest) -> DrillReply:
    """Sets a position from the user's own worst turns or a typical trap, and judges a move."""
    start = empty_board(request.options.timeless())
    found = drills.drills(start, request.seed, own_drills(start))
    one = found[min(request.at, len(found) - 1)]
    judgement = drills.feedback(one, request.guess) if request.guess else None
    return DrillReply(game_state(one.board), one.title, len(found), judgement)
