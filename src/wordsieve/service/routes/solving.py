"""Advice, hints and reasons for any game that is played elsewhere."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from wordsieve.coach.advice import Advice, advise
from wordsieve.coach.hints import TOPICS, Hints, hints_for
from wordsieve.coach.reasons import Explanation, explain
from wordsieve.errors import WordsieveError
from wordsieve.service.fields import Limit, Note
from wordsieve.service.requests import Name, VariantRequest, Word, word_sets
from wordsieve.service.routing import route
from wordsieve.strategies.catalogue import DEFAULT, STRATEGIES
from wordsieve.words.languages import language_codes


class StrategyInfo(NamedTuple):
    """A strategy, and what its scores are."""

    name: str
    score: str
    summary: str


class WordSetInfo(NamedTuple):
    """A word set, and what the page calls it."""

    name: str
    title: str


class Options(NamedTuple):
    """What is on offer. Without the languages extra there are no languages."""

    strategies: list[StrategyInfo]
    languages: list[str]
    routes: list[str]
    word_sets: list[WordSetInfo]


@route("options")
def options(routes: list[str]) -> Options:
    """The strategies, languages, routes and word sets on offer."""
    try:
        languages = language_codes()
    except WordsieveError:
        languages = []
    strategies = [StrategyInfo(name, s.score, s.summary) for name, s in STRATEGIES.items()]
    sets = [WordSetInfo(name, title) for name, title in word_sets().items()]
    return Options(strategies, languages, routes, sets)


@dataclass(frozen=True, kw_only=True)
class SuggestRequest(VariantRequest):
    """A position to advise on."""

    strategy: Name = DEFAULT
    top: Annotated[int, Limit(1, 30)] = 10
    candidates: Annotated[int, Limit(0, 20_000), Note("How many to list for each board.")] = 100
    any_word: Annotated[bool, Note("Whether obscure words rank as familiar ones do.")] = False


@route("suggest")
def suggest(request: SuggestRequest) -> Advice:
    """Ranks the next guesses."""
    variant, position = request.game()
    player = variant.player(request.strategy, any_word=request.any_word)
    if player.strategy.proves:
        raise WordsieveError(
            "The page limits its work, so use best: it is optimal where it can be."
        )
    return advise(position, player, request.top, variant, request.candidates)


@dataclass(frozen=True, kw_only=True)
class HintRequest(VariantRequest):
    """A position, and how much to give away."""

    level: Annotated[int, Limit(0, len(TOPICS)), Note("0 only checks the rows for slips.")] = 1
    guess: Annotated[Word | None, Note("The word to judge, in place of the last row's.")] = None
    with_history: Annotated[bool, Note("Whether hints may use the past answers.")] = False


@route("hint")
def hint(request: HintRequest) -> Hints:
    """Gives hints up to a level, and nothing of a later one."""
    variant, position = request.game()
    return hints_for(
        position, request.level, request.guess, variant, with_history=request.with_history
    )


@dataclass(frozen=True, kw_only=True)
class WhyRequest(VariantRequest):
    """A guess to explain."""

    guess: Word
    any_word: bool = False


@route("why")
def why(request: WhyRequest) -> Explanation:
    """Shows the groups that a guess makes, and says how good it is."""
    variant, position = request.game()
    return explain(position, request.guess, variant, any_word=request.any_word)
