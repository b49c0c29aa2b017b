"""The optimal trees that ship with the package. scripts/build_trees.py writes them."""

import json
from collections.abc import Sequence
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from wordsieve.game.board import DEFAULT_MAX_GUESSES, Game
from wordsieve.rules.modes import Mode
from wordsieve.rules.tiles import groups

LARGE_BOOKS = [("primes", Mode.NORMAL), ("nerdle", Mode.NORMAL)]
"""These also ship the opening's runners-up, which would take seconds to rank."""
BOOKS = [*product(("classic", "wordlebot"), (Mode.NORMAL, Mode.HARD)), *LARGE_BOOKS]


def book_file(name: str, mode: Mode, kind: str = "tree") -> Path:
    """Where a word set's tree is, in the format of `trees.files`, or else its "leaders"."""
    return Path(__file__).parent / "data" / f"{name}-{mode}.{kind}.json"


def book_guess(board: Game) -> tuple[str, int] | None:
    """The optimal guess and its total, if the board has followed a shipped tree."""
    name = board.lexicon.word_set and board.lexicon.word_set.name
    if (name, board.mode) not in BOOKS or board.max_guesses != DEFAULT_MAX_GUESSES:
        return None
    document = _book(name, board.mode)
    if document["fingerprint"] != board.lexicon.fingerprint:
        return None
    node = document["tree"]
    for row in board.rows:
        if node["guess"] != row.guess or row.tiles not in node.get("after", ()):
            return None
        node = node["after"][row.tiles]
    return node["guess"], _total(node, board.candidates)


def book_leaders(board: Game) -> list[Any]:
    """The weighted search's ranking of a large book's opening, or nothing for another board."""
    name = board.lexicon.word_set and board.lexicon.word_set.name
    if board.rows or not name or (name, board.mode) not in LARGE_BOOKS or not book_guess(board):
        return []
    return list(json.loads(book_file(name, board.mode, "leaders").read_bytes()))


@cache
def _book(name: str, mode: Mode) -> Any:
    return json.loads(book_file(name, mode).read_bytes())


def _total(node: Any, words: Sequence[str]) -> int:
    """The guesses that a tree takes, summed over some words."""
    after = node.get("after", {})
    split = groups(node["guess"], words).items()
    return len(words) + sum(_total(after[tiles], group) for tiles, group in split if tiles in after)
