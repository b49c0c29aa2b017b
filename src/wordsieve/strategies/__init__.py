"""A strategy is a callable from a game to its guesses, best first. This is the table of names."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from wordsieve.errors import WordsieveError, nearest, quoted
from wordsieve.strategies import disruptive, filtering, frequency, greedy, onestep, ranks, search
from wordsieve.strategies.protocol import Opening, Strategy

DEFAULT = "best"


class Named(NamedTuple):
    """A built-in strategy."""

    play: Strategy
    score: str
    """What its scores are."""
    summary: str


STRATEGIES = {
    "best": Named(search.best, "guesses", "Searches ahead for the fewest guesses, and not losing"),
    "optimal": Named(search.optimal, "guesses", "The proven least total, for equally likely words"),
    "entropy": Named(onestep.entropy, "bits", "The most information"),
    "expected-size": Named(onestep.expected_size, "words left", "The fewest words left on average"),
    "minimax": Named(onestep.minimax, "worst", "The smallest worst group"),
    "most-groups": Named(onestep.most_groups, "groups", "The most groups"),
    "greedy": Named(greedy.greedy, "priority", "Bhawarnawa's queue, with both filters"),
    "greedy-banned": Named(greedy.banned, "priority", "Bhawarnawa's queue, without grey letters"),
    "greedy-regex": Named(greedy.regex, "priority", "Bhawarnawa's queue, matching the greens"),
    "letter-frequency": Named(frequency.fixed, "score", "Filion's sum of letter counts"),
    "letter-frequency-adaptive": Named(
        frequency.adaptive, "score", "Filion's sum, recounted over the candidates left"
    ),
    "ngram": Named(frequency.ngram, "score", "Filion's sum, plus letter pairs and triples"),
    "elimination": Named(
        frequency.elimination, "score", "Filion's sum, trying fresh letters first"
    ),
    "brute-force": Named(filtering.brute_force, "place", "Rishi's baseline: every word in order"),
    "first-fit": Named(filtering.first_fit, "place", "Rishi's first candidate in list order"),
    "commonest": Named(filtering.commonest, "count", "Rishi's candidate with the highest count"),
    "etaoin": Named(ranks.etaoin, "rank sum", "coolbutuseless's lowest sum of letter ranks"),
    "coverage": Named(disruptive.coverage, "score", "The notebook's common, distinct letters"),
    "positional": Named(disruptive.positional, "score", "The notebook's common letters by place"),
    "blend": Named(disruptive.blend, "score", "The mean of coverage and positional"),
    "random": Named(filtering.random_fit, "draw", "Any candidate, chosen by the seed"),
}

Opener = str | Iterable[str] | None
"""The first guesses: a word, several joined by commas, or a sequence."""


def resolve(strategy: str | Strategy, opener: Opener = None, seed: int = 0) -> Strategy:
    """A strategy by name, or a caller's own, made to start with the opener."""
    if isinstance(strategy, str):
        if strategy not in STRATEGIES:
            raise WordsieveError(
                f"Unknown strategy {quoted(strategy)}. {nearest(strategy, STRATEGIES)}"
            )
        strategy = STRATEGIES[strategy].play
    if strategy is filtering.random_fit:
        strategy = partial(filtering.random_fit, seed=seed)
    words = opener_words(opener)
    return Opening(words, strategy) if words else strategy


def name_of(strategy: str | Strategy) -> str:
    """What reports call a strategy."""
    if isinstance(strategy, str):
        return strategy
    return str(getattr(strategy, "__name__", type(strategy).__name__))


def opener_words(opener: Opener) -> tuple[str, ...]:
    """An opener as separate words."""
    return tuple(opener.replace(",", " ").split() if isinstance(opener, str) else opener or ())
