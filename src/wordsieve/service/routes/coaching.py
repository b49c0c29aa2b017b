"""Hints and reasons for a game that is played elsewhere."""

from dataclasses import dataclass
from typing import Annotated

from wordsieve.coach.ladder import TOPICS, Hints, hints_for
from wordsieve.coach.reasons import Explanation, explain
from wordsieve.service.fields import Limit, Note
from wordsieve.service.requests import Position, Word
from wordsieve.service.routing import route


@dataclass(frozen=True, kw_only=True)
class HintRequest(Position):
    """A position, and how much to give away."""

    level: Annotated[int, Limit(0, len(TOPICS)), Note("0 only checks the rows for slips.")] = 1
    guess: Annotated[Word | None, Note("The word to judge, in place of the last row's.")] = None


@route("hint")
def hint(request: HintRequest) -> Hints:
    """Gives hints up to a level, and nothing of a later one."""
    return hints_for(request.board(), request.level, request.guess)


@dataclass(frozen=True, kw_only=True)
class WhyRequest(Position):
    """A guess to explain."""

    guess: Word
    any_word: bool = False


@route("why")
def why(request: WhyRequest) -> Explanation:
    """Shows the groups that a guess makes, and says how good it is."""
    return explain(request.board(), request.guess, any_word=request.any_word)
