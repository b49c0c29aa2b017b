"""The strategies that search ahead: `optimal` for equally likely words, and `best` for any."""

import hashlib
import json
from collections.abc import Iterator
from functools import lru_cache

from wordsieve import __version__, storage
from wordsieve.errors import WordsieveError
from wordsieve.game import Game, by_preference, candidate_indices
from wordsieve.strategies import positions
from wordsieve.strategies.book import book_choice
from wordsieve.strategies.protocol import Choice
from wordsieve.words.lexicon import Indices

# `best` gives the exact search about a second, and skips it where that cannot be enough.
_EXACT_NODES = 400_000
_EXACT_WORDS = 700
_EXACT_TABLE_BYTES = 30 * positions.MEGABYTE
_MEMO_BYTES = 64 * positions.MEGABYTE

# The weighted search's budget grows with the candidates. A million units take about 20 ms.
_WORK_PER_WORD = 5000
_LEAST_WORK, _MOST_WORK = 1_200_000, 12_000_000
# An opening is asked for again and again, so it gets more, and a large one is cached on disk.
_OPENING_WORK = 50_000_000
_WORTH_CACHING = 5000


def optimal(game: Game) -> Iterator[Choice]:
    """The first guess of a tree with the least total, however long that takes to prove.

    The other guesses, and all of them where no tree always wins, are ranked as `best` does.
    """
    if not game.lexicon.uniform:
        raise WordsieveError(
            f"The optimal strategy needs equally likely words, and {game.lexicon.name} is "
            "weighted. Use the best strategy, or --words classic."
        )
    if choice := book_choice(game) or _exact_choice(game, nodes=None):
        yield choice
    yield from _weighted_ranking(game)


def best(game: Game) -> Iterator[Choice]:
    """The least expected guesses, with a heavy penalty on losing, within a fixed budget."""
    if game.lexicon.uniform and (choice := book_choice(game) or _affordable_choice(game)):
        yield choice
    yield from _weighted_ranking(game)


def outlook(game: Game, word: str) -> Choice:
    """What any word leads to, if `best` plays on from there."""
    for choice in best(game):
        if choice.word == word:
            return choice
    planner = positions.planner(game, positions.search_order(game))
    found = planner.outlook(game.lexicon.encode(word), _work(game) // 2)
    return Choice(word, found.cost, found.guesses, found.loss)


def _affordable_choice(game: Game) -> Choice | None:
    if game.remaining > _EXACT_WORDS or positions.table_bytes(game) > _EXACT_TABLE_BYTES:
        return None
    return _exact_choice(game, _EXACT_NODES)


@lru_cache(maxsize=64)
def _exact_choice(game: Game, nodes: int | None) -> Choice | None:
    from wordsieve.engine.exact import IMPOSSIBLE
    from wordsieve.engine.solver import Solver, Stopped, warm_up
    from wordsieve.engine.threads import interruptibly

    if game.guesses_left == 0:
        return None
    positions.check_memory(game, positions.DEFAULT_MEMORY_MB)
    order = _worth_searching(game)
    warm_up(game.lexicon.codes.dtype)
    solver = Solver(positions.exact_position(game, order), _MEMO_BYTES, nodes=nodes)
    try:
        total = interruptibly(solver.cost, solver.stop)
    except Stopped:
        return None
    if total >= IMPOSSIBLE:
        return None
    mean = total / game.remaining
    return Choice(game.lexicon.guesses[order[solver.choice]], mean, mean, loss=0.0, exact=True)


def _worth_searching(game: Game) -> Indices:
    """The guesses to search. Of two candidates, the likelier is as good as any guess can be."""
    if game.remaining <= 2:
        return by_preference(game, candidate_indices(game))
    return positions.search_order(game)


def _work(game: Game) -> int:
    most = _MOST_WORK if game.rows else _OPENING_WORK
    return min(max(game.remaining * _WORK_PER_WORD, _LEAST_WORK), most)


@lru_cache(maxsize=64)
def _weighted_ranking(game: Game) -> list[Choice]:
    if game.rows or game.remaining < _WORTH_CACHING:
        return _searched(game)
    from wordsieve.engine.jit import source_digest

    lexicon = game.lexicon
    inputs = (__version__, source_digest(), _work(game), game.mode, game.max_guesses)
    digest = hashlib.sha256(repr((inputs, lexicon.guesses)).encode() + lexicon.weights.tobytes())
    name = f"openings/{digest.hexdigest()[:24]}"
    if cached := storage.read_cache(name):
        return [Choice(*fields) for fields in json.loads(cached)]
    ranking = _searched(game)
    storage.write_cache(name, json.dumps(ranking).encode())
    return ranking


def _searched(game: Game) -> list[Choice]:
    order = _worth_searching(game)
    ranking, exact = positions.planner(game, order).ranking(_work(game))
    return [
        Choice(game.lexicon.guesses[order[at]], o.cost, o.guesses, o.loss, exact and place == 0)
        for place, (at, o) in enumerate(ranking.items())
    ]
