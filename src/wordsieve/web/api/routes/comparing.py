"""Openers, strategies, letters and optimal trees, side by side."""

import time
from functools import cache, lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from wordsieve.errors import RowError, WordsieveError
from wordsieve.game.candidates import likeliest
from wordsieve.game.matching import LetterCounts, letter_counts
from wordsieve.game.options import GameOptions
from wordsieve.game.wordle import Game
from wordsieve.messages import Message
from wordsieve.proofs.book import book_file, book_guess
from wordsieve.proofs.tree import Tree, paths
from wordsieve.proofs.tree_files import load_tree
from wordsieve.rules.modes import Mode
from wordsieve.rules.notation import read_rows
from wordsieve.rules.tiles import Row, groups, row_text
from wordsieve.strategies.bench.benchmarks import Benchmark, play_targets
from wordsieve.strategies.opener_cards import Card, opener_card
from wordsieve.strategies.player import Player
from wordsieve.web.api.requests import (
    GameRequest,
    Name,
    Request,
    Rows,
    Word,
    empty_board,
    freshness,
    limit_rows,
)
from wordsieve.web.api.routing import route

_MOST_GAMES = 3200
_MOST_ON_A_CARD = 12
_MOST_SECONDS = 60
_WEIGHTED_GAMES = 300


class LettersRequest(GameRequest):
    """A game of Wordle, and its rows."""

    rows: Rows = ()


@route("letters")
def letters(request: LettersRequest) -> LetterCounts:
    """Counts the candidates' letters."""
    return letter_counts(empty_board(request.options).replay(limit_rows(read_rows(request.rows))))


class CardRequest(GameRequest):
    """An opener, and how many second words to learn."""

    opener: Word
    card: Annotated[int, Meta(ge=0, le=_MOST_ON_A_CARD)] = 5
    """0 for no limit."""


@route("card", slow=True)
def card(request: CardRequest) -> Card:
    """Finds an opener's total, and a card of second words for it."""
    return opener_card(empty_board(request.options), request.opener, request.card)


class BenchRequest(GameRequest):
    """One strategy to play against every answer, or against a weighted set's likeliest."""

    strategy: Name
    opener: Word | None = None
    games: Annotated[int, Meta(ge=1, le=_MOST_GAMES)] | None = None


class BenchReply(Struct):
    """The bench command's JSON, and a sentence on which games those were."""

    results: list[Benchmark]
    played: str


@route("bench", slow=True)
def bench(request: BenchRequest) -> BenchReply:
    """Plays one strategy against many answers."""
    result = _benchmark(
        request.options, request.strategy, request.opener, request.games, freshness()
    )
    return BenchReply([result], _describe_games(empty_board(request.options), result.games))


def _describe_games(board: Game, games: int) -> str:
    """Which answers a mean is over, and under which rules."""
    which = "commonest" if board.lexicon.uniform else "likeliest"
    some = "all" if games == board.remaining else f"only the {games:,} {which} of the"
    kind = "The mean is over {} {:,} {} answers, in {} mode."
    return Message(kind, some, board.remaining, board.lexicon.label, board.mode)


@lru_cache(maxsize=50)
def _benchmark(
    options: GameOptions, strategy: str, opener: str | None, games: int | None, _: object
) -> Benchmark:
    """A result is kept between requests, until the weights may change."""
    board, deadline = empty_board(options), time.monotonic() + _MOST_SECONDS
    player = Player.of(board, strategy, opener)
    if player.strategy.proves and (player.opener or not book_guess(board)):
        raise WordsieveError(
            f"On the page, {player.name} plays only its shipped trees: Classic or WordleBot, "
            "in normal or hard mode, with no opener."
        )

    def check_time() -> None:
        if time.monotonic() > deadline:
            raise WordsieveError(f"That takes over {_MOST_SECONDS} seconds. Ask for fewer games.")

    games = games or (board.remaining if board.lexicon.uniform else _WEIGHTED_GAMES)
    targets = [candidate.word for candidate in likeliest(board)[:games]]
    return play_targets(board, targets, player, check_time)


class TreeRequest(Request):
    """A place in one of the shipped optimal trees."""

    words: Literal["classic", "wordlebot"] = "classic"
    hard: bool = False
    path: Rows = ()
    """The tiles that the tree's guesses got, such as BYBBY."""


class Branch(Struct):
    """What a tree does after some tiles. After a win it has no guess."""

    tiles: str
    remaining: int
    guess: str | None


class TreePlace(Struct):
    """A position in a tree."""

    rows: tuple[Row, ...]
    guess: str
    remaining: int
    total: int
    branches: list[Branch]


@route("tree")
def tree(request: TreeRequest) -> TreePlace:
    """Walks an optimal tree."""
    shipped = _shipped_tree(request.words, Mode.of(request.hard, strict=False))
    board, node = shipped.game, shipped.root
    for tiles in request.path:
        board = board.play(node.guess, tiles)
        if board.rows[-1].tiles not in node.after:
            raise RowError(Message("The tree has no branch {}.", row_text(board.rows[-1])))
        node = node.after[board.rows[-1].tiles]
    parts = sorted(groups(node.guess, board.candidates).items(), key=lambda p: (-len(p[1]), p[0]))
    following = {tiles: child.guess for tiles, child in node.after.items()}
    return TreePlace(
        rows=board.rows,
        guess=node.guess,
        remaining=board.remaining,
        total=sum(map(len, paths(node, board.candidates))),
        branches=[Branch(tiles, len(words), following.get(tiles)) for tiles, words in parts],
    )


@cache
def _shipped_tree(words: str, mode: Mode) -> Tree:
    return load_tree(book_file(words, mode))
