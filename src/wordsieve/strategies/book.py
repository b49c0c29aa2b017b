"""The optimal trees that ship with the package. scripts/build_trees.py writes them."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from wordsieve.game import DEFAULT_MAX_GUESSES, Game
from wordsieve.rules.modes import Mode
from wordsieve.rules.tiles import groups
from wordsieve.strategies.protocol import Choice
from wordsieve.words import bundled

BOOKS = [(name, mode) for name in ("classic", "wordlebot") for mode in (Mode.NORMAL, Mode.HARD)]


def book_file(name: str, mode: Mode) -> Path:
    """Where a word set's tree is, in the format of `analysis.tree_files`."""
    return bundled.DATA / f"{name}-{mode}.tree.json"


def book_choice(game: Game) -> Choice | None:
    """The optimal guess, if the game has followed a shipped tree."""
    if (game.lexicon.name, game.mode) not in BOOKS or game.max_guesses != DEFAULT_MAX_GUESSES:
        return None
    document = _book(game.lexicon.name, game.mode)
    if document["fingerprint"] != game.lexicon.fingerprint:
        return None
    node = document["tree"]
    for row in game.rows:
        if node["guess"] != row.guess or row.tiles not in node.get("after", ()):
            return None
        node = node["after"][row.tiles]
    mean = _total(node, game.candidates) / game.remaining
    return Choice(node["guess"], mean, mean, loss=0.0, exact=True)


@cache
def _book(name: str, mode: Mode) -> Any:
    return json.loads(book_file(name, mode).read_bytes())


def _total(node: Any, words: Sequence[str]) -> int:
    """The guesses that a tree takes, summed over some words."""
    after = node.get("after", {})
    parts = groups(node["guess"], words).items()
    return len(words) + sum(_total(after[tiles], part) for tiles, part in parts if tiles in after)
