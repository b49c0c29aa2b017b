"""The optimal trees that ship with the package. scripts/build_trees.py writes them."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from wordsieve.game.board import DEFAULT_MAX_GUESSES, Board
from wordsieve.rules.modes import Mode
from wordsieve.rules.tiles import groups

BOOKS = [(name, mode) for name in ("classic", "wordlebot") for mode in (Mode.NORMAL, Mode.HARD)]


def book_file(name: str, mode: Mode) -> Path:
    """Where a word set's tree is, in the format of `trees.files`."""
    return Path(__file__).parent / "data" / f"{name}-{mode}.tree.json"


def book_guess(board: Board) -> tuple[str, int] | None:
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


@cache
def _book(name: str, mode: Mode) -> Any:
    return json.loads(book_file(name, mode).read_bytes())


def _total(node: Any, words: Sequence[str]) -> int:
    """The guesses that a tree takes, summed over some words."""
    after = node.get("after", {})
    parts = groups(node["guess"], words).items()
    return len(words) + sum(_total(after[tiles], part) for tiles, part in parts if tiles in after)
