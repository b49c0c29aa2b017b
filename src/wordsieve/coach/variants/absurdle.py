"""Advice against Absurdle's host: the usual advice, and the win that it starts."""

from dataclasses import dataclass, fields

from wordsieve.coach import advice
from wordsieve.coach.advice import Advice, Suggestion, explained
from wordsieve.game.absurdle import surprises
from wordsieve.game.board import Board
from wordsieve.strategies import absurdle as shortest
from wordsieve.strategies.player import Player


@dataclass(frozen=True, repr=False)
class AbsurdleAdvice(Advice):
    """What to play next. A suggestion's `expected_guesses` is the length of its win."""

    __json__ = (*Advice.__json__, "line")  # type: ignore[assignment]

    line: tuple[str, ...] = ()
    """A win that starts with the first suggestion, if that was searched for."""


def advise(board: Board, player: Player, top: int) -> AbsurdleAdvice:
    """A player's best few guesses."""
    found = advice.advise(board, player, top)
    parts = {field.name: getattr(found, field.name) for field in fields(found)}
    parts["notices"] = (*surprises(board), *found.notices)
    searched = found.suggestions and player.strategy is shortest.LISTING
    line = shortest.shortest_win(board).words if searched else ()
    return AbsurdleAdvice(**parts, line=line if line[:1] == _first(found) else ())


def _first(found: Advice) -> tuple[str, ...]:
    return tuple(suggestion.word for suggestion in found.suggestions[:1])


def appraise(board: Board, word: str) -> Suggestion:
    """How a typed word compares."""
    return explained(board, [shortest.outlook(board, board.checked_guess(word))])[0]
