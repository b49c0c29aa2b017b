"""Advice on a game that is played elsewhere."""

from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from wordsieve.coach.advice import Advice, Suggestion, advise
from wordsieve.coach.candidates import Group
from wordsieve.coach.keyboard import certain_tiles
from wordsieve.coach.reasons import explain
from wordsieve.errors import RowError, WordsieveError
from wordsieve.rules.notation import read_rows, tokens
from wordsieve.rules.tiles import Row
from wordsieve.service.fields import Limit, Note
from wordsieve.service.replies import BoardReply, board_reply
from wordsieve.service.requests import MOST_ROWS, Name, Pasted, Position, Word
from wordsieve.service.routing import all_routes, route
from wordsieve.strategies.catalogue import DEFAULT, STRATEGIES
from wordsieve.strategies.player import Player
from wordsieve.words.languages import language_codes


class StrategyInfo(NamedTuple):
    """A strategy, and what its scores are."""

    name: str
    score: str
    summary: str


class Options(NamedTuple):
    """What is on offer. Without the languages extra there are no languages."""

    strategies: list[StrategyInfo]
    languages: list[str]
    routes: list[str]


@route("options")
def options() -> Options:
    """The strategies and languages on offer."""
    try:
        languages = language_codes()
    except WordsieveError:
        languages = []
    strategies = [StrategyInfo(name, s.score, s.summary) for name, s in STRATEGIES.items()]
    return Options(strategies, languages, list(all_routes()))


@dataclass(frozen=True, kw_only=True)
class BoardRequest(Position):
    """A position, and perhaps something typed into it."""

    typed: Annotated[Pasted | None, Note("A word, or whole rows in any notation.")] = None
    row: Annotated[int | None, Limit(1, MOST_ROWS), Note("The row that it replaces.")] = None


@route("board")
def board(request: BoardRequest) -> BoardReply:
    """Reads rows and typed text, and returns them in their standard form."""
    rows = read_rows(request.rows)
    if request.typed is None:
        return board_reply(request.board(rows))
    if request.row is not None and request.row > len(rows):
        raise RowError(f"There is no row {request.row}.")
    at = len(rows) if request.row is None else request.row - 1
    if len(tokens(request.typed)) > 1:
        rows[at : at + 1] = read_rows(request.typed)
        return board_reply(request.board(rows))
    before = request.board(rows[:at])
    word = before.checked_guess(request.typed)
    if request.row is not None:
        rows[at] = Row(word, rows[at].tiles)
        return board_reply(request.board(rows))
    # A new row has yet to be coloured, so it says nothing about the keys.
    after = request.board([*rows, Row(word, certain_tiles(before.knowledge, word))])
    return board_reply(after)._replace(keyboard=board_reply(before).keyboard)


@dataclass(frozen=True, kw_only=True)
class SuggestRequest(Position):
    """A position to advise on."""

    strategy: Name = DEFAULT
    top: Annotated[int, Limit(1, 30)] = 10
    candidates: Annotated[int, Limit(0, 20_000), Note("How many candidates to list.")] = 100
    any_word: Annotated[bool, Note("Whether obscure words rank as familiar ones do.")] = False


@route("suggest")
def suggest(request: SuggestRequest) -> Advice:
    """Ranks the next guesses."""
    player = Player.of(request.strategy, any_word=request.any_word)
    if player.strategy.proves:
        raise WordsieveError(
            "The page limits its work, so use best: it is optimal where it can be."
        )
    advice = advise(request.board(), player, request.top)
    return replace(advice, candidates=advice.candidates[: request.candidates])


@dataclass(frozen=True, kw_only=True)
class GroupsRequest(Position):
    """A guess to examine."""

    guess: Word


class Groups(NamedTuple):
    """How a guess compares, and the groups that it makes."""

    suggestion: Suggestion
    groups: tuple[Group, ...]


@route("groups")
def groups(request: GroupsRequest) -> Groups:
    """Shows how any guess compares, and how it splits the candidates."""
    found = explain(request.board(), request.guess)
    return Groups(found.suggestion, found.groups)
