"""Any game that a person plays against the page."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple

from wordsieve.coach.hints import TOPICS, hints_for
from wordsieve.coach.reports import archive_answer
from wordsieve.game import hosts
from wordsieve.game.position import Position
from wordsieve.nyt import puzzles
from wordsieve.service.fields import Limit, Note
from wordsieve.service.replies import GameState, game_state
from wordsieve.service.requests import Date, Guesses, VariantRequest
from wordsieve.service.routing import route
from wordsieve.variants import Variant


@dataclass(frozen=True, kw_only=True)
class PlayRequest(VariantRequest):
    """A game against the words that a seed picks. Nothing is kept between requests."""

    seed: Annotated[int, Limit(0, 2**53)] = 0
    puzzle: Annotated[Date, Note("A past puzzle's number or date, in place of a seed.")] | None = (
        None
    )
    guesses: Guesses = ()
    hints: Annotated[int, Limit(0, 20), Note("How many hints to give for this turn.")] = 0

    def played(self) -> tuple[Variant[Any], Position, hosts.Host]:
        """Which game it is, its position after the guesses, and its host."""
        variant, position = replace(self, date=self.puzzle, history=False).start()
        variant.check(date=self.date)
        host = variant.host(position, self.seed)
        if self.puzzle is not None:
            host = hosts.Secrets([archive_answer(position.lexicon)])
        for guess in self.guesses:
            position = position.answered(hosts.accepted(position, guess), host)
        return variant, position, host


class Play(NamedTuple):
    """A game in play. The answers and the result to share come once it is over."""

    sheet: GameState
    puzzle: int | None
    hints: tuple[str, ...]
    answers: tuple[str, ...] | None
    share: str | None


@route("play")
def play(request: PlayRequest) -> Play:
    """Gives a host's tiles for some guesses."""
    variant, position, host = request.played()
    day = position.lexicon.date
    puzzle = puzzles.number_of(day) if day else None
    drawn = game_state(position, variant.title(position))
    if position.over:
        answers = host.answers or (position.guesses[-1:] if position.solved else ())
        return Play(drawn, puzzle, (), answers, variant.share_text(position))
    level = min(request.hints, len(TOPICS))
    hints = hints_for(position, level, None, variant, host.answers).hints if level else ()
    return Play(drawn, puzzle, hints, None, None)
