"""The strategies that search ahead: `optimal` for equally likely words, and `best` for any."""

import hashlib
import json
from collections.abc import Iterator
from functools import lru_cache

from wordsieve.errors import WordsieveError
from wordsieve.files.cache import read_cache, write_cache
from wordsieve.game.board import Board
from wordsieve.search import effort, positions
from wordsieve.strategies.protocol import Choice
from wordsieve.trees.book import book_guess
from wordsieve.version import __version__
from wordsieve.words.lexicon import Indices

# `best` gives the exact search about a second, and skips it where that cannot be enough.
_EXACT_NODES = 400_000
_EXACT_WORDS = 700
_EXACT_TABLE_BYTES = 30 * positions.MEGABYTE
_MEMO_BYTES = 64 * positions.MEGABYTE

# The weighted search's budget grows with the candidates.
_WORK_PER_SECOND = 50_000_000
_WORK_PER_WORD = 5000
_LEAST_WORK, _MOST_WORK = 1_200_000, 12_000_000
# An opening is asked for again and again, so it gets more, and a large one is cached on disk.
_OPENING_WORK = 50_000_000
_WORTH_CACHING = 5000


def optimal(board: Board) -> Iterator[Choice]:
    """The first guess of a tree with the least total, however long that takes to prove.

    The other guesses, and all of them where no tree always wins, are ranked as `best` does.
    """
    if not board.lexicon.uniform:
        raise WordsieveError(
            f"The optimal strategy needs equally likely words, and {board.lexicon.name} is "
            "weighted. Use the best strategy, or --words classic."
        )
    if choice := _book_choice(board) or _exact_choice(board, nodes=None):
        yield choice
    yield from _weighted_ranking(board)


def best(board: Board) -> Iterator[Choice]:
    """The least expected guesses, with a heavy penalty on losing, within a fixed budget."""
    if board.lexicon.uniform and (choice := _book_choice(board) or _affordable_choice(board)):
        yield choice
    yield from _weighted_ranking(board)


def outlook(board: Board, word: str) -> Choice:
    """What any word leads to, if `best` plays on from there."""
    for choice in best(board):
        if choice.word == word:
            return choice
    effort.announce(_work(board) / 2 / _WORK_PER_SECOND)
    planner = positions.planner(board, positions.search_order(board))
    found = planner.outlook(board.lexicon.encode(word), _work(board) // 2)
    return Choice(word, found.cost, found.guesses, found.loss)


def _book_choice(board: Board) -> Choice | None:
    found = book_guess(board)
    return found and _proven(*found, board)


def _proven(word: str, total: int, board: Board) -> Choice:
    mean = total / board.remaining
    return Choice(word, mean, mean, loss=0.0, exact=True)


def _affordable_choice(board: Board) -> Choice | None:
    if board.remaining > _EXACT_WORDS or positions.table_bytes(board) > _EXACT_TABLE_BYTES:
        return None
    return _exact_choice(board, _EXACT_NODES)


@lru_cache(maxsize=64)
def _exact_choice(board: Board, nodes: int | None) -> Choice | None:
    from wordsieve.engine.exact import IMPOSSIBLE
    from wordsieve.engine.solver import Solver, Stopped, warm_up
    from wordsieve.engine.threads import interruptibly

    if board.guesses_left == 0:
        return None
    positions.check_memory(board, positions.DEFAULT_MEMORY_MB)
    order = _worth_searching(board)
    warm_up(board.lexicon.codes.dtype)
    solver = Solver(positions.exact_tables(board, order), _MEMO_BYTES, nodes=nodes)
    try:
        total = interruptibly(solver.cost, solver.stop)
    except Stopped:
        return None
    if total >= IMPOSSIBLE:
        return None
    return _proven(board.lexicon.guesses[order[solver.choice]], total, board)


def _worth_searching(board: Board) -> Indices:
    """The guesses to search. Of two candidates, the likelier is as good as any guess can be."""
    if board.remaining <= 2:
        return board.by_preference(board.candidate_indices)
    return positions.search_order(board)


def _work(board: Board) -> int:
    most = _MOST_WORK if board.rows else _OPENING_WORK
    return min(max(board.remaining * _WORK_PER_WORD, _LEAST_WORK), most)


@lru_cache(maxsize=64)
def _weighted_ranking(board: Board) -> list[Choice]:
    if board.rows or board.remaining < _WORTH_CACHING:
        return _searched(board)
    from wordsieve.engine.builds import source_digest

    lexicon = board.lexicon
    inputs = (__version__, source_digest(), _work(board), board.mode, board.max_guesses)
    digest = hashlib.sha256(repr((inputs, lexicon.guesses)).encode() + lexicon.weights.tobytes())
    name = f"openings/{digest.hexdigest()[:24]}"
    if cached := read_cache(name):
        return [Choice(*fields) for fields in json.loads(cached)]
    ranking = _searched(board)
    write_cache(name, json.dumps(ranking).encode())
    return ranking


def _searched(board: Board) -> list[Choice]:
    effort.announce(_work(board) / _WORK_PER_SECOND)
    order = _worth_searching(board)
    ranking, exact = positions.planner(board, order).ranking(_work(board))
    return [
        Choice(board.lexicon.guesses[order[at]], o.cost, o.guesses, o.loss, exact and place == 0)
        for place, (at, o) in enumerate(ranking.items())
    ]
