"""Any game that a person plays against the page."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple

from wordsieve.coach.hints import TOPICS, hints_for
from wordsieve.game import hosts
from wordsieve.game.position import Position
from wordsieve.service.fields import Limit, Note
from wordsieve.service.replies import BoardReply, Sheet, board_reply, sheet
from wordsieve.service.requests import Guesses, VariantRequest
from wordsieve.service.routing import route
from wordsieve.variants import Variant


@dataclass(frozen=True, kw_only=True)
class PlayRequest(VariantRequest):
    """A game against the words that a seed picks. Nothing is kept between requests."""

    seed: Annotated[int, Limit(0, 2**53)] = 0
    guesses: Guesses = ()
    hints: Annotated[int, Limit(0, 20), Note("How many hints to give for this turn.")] = 0

    def played(self) -> tuple[Variant[Any], Position, hosts.Host]:
        """Which game it is, its position after the guesses, and its host."""
        variant, position = replace(self, date=None, history=False).start()
        variant.check(date=self.date)
        host = variant.host(position, self.seed)
        for guess in self.guesses:
            position = position.answered(hosts.accepted(position, guess), host)
        return variant, position, host


class Play(NamedTuple):
    """A game in play. The answers and the result to share come once it is over."""

    sheet: Sheet
    board: BoardReply
    """The first board."""
    hints: tuple[str, ...]
    answer: str | None
    """The `answers`, joined by commas."""
    answers: tuple[str, ...] | None
    share: str | None


@route("play")
def play(request: PlayRequest) -> Play:
    """Gives a host's tiles for some guesses."""
    variant, position, host = request.played()
    drawn = sheet(position, variant.title(position)), board_reply(position.boards[0])
    if position.over:
        answers = host.answers or position.guesses[-1:] * position.solved
        return Play(*drawn, (), ",".join(answers), answers, variant.share_text(position))
    level = min(request.hints, len(TOPICS))
    hints = hints_for(position, level, None, variant, host.answers).hints if level else ()
    return Play(*drawn, hints, None, None, None)
