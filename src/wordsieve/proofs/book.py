"""The optimal trees that ship with the package, and the total of every classic opener.

The scripts build_trees.py, build_opener_table.py and build_unlimited_totals.py write them.
"""

import bisect
import json
from collections.abc import Sequence
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from wordsieve.game.wordle import DEFAULT_MAX_GUESSES, Game
from wordsieve.messages import Message, Word
from wordsieve.rules.modes import Mode
from wordsieve.rules.tiles import groups

LARGE_BOOKS = [("primes", Mode.NORMAL), ("nerdle", Mode.NORMAL), ("classic-all", Mode.NORMAL)]
"""These also ship the opening's runners-up, which would take seconds to rank."""
BOOKS = [*product(("classic", "wordlebot"), (Mode.NORMAL, Mode.HARD)), *LARGE_BOOKS]
TABLE_FILE = Path(__file__).parent / "data" / "classic-normal.openers.json"
UNLIMITED_FILE = TABLE_FILE.with_name("classic-normal.unlimited.json")
"""The total of any opener that does better with no limit on guesses."""


def book_file(name: str, mode: Mode, kind: str = "tree") -> Path:
    """Where a word set's tree is, in the format of `tree_files`, or else its "leaders"."""
    return Path(__file__).parent / "data" / f"{name}-{mode}.{kind}.json"


def book_guess(board: Game) -> tuple[str, int] | None:
    """The optimal guess and its total, if the board has followed a shipped tree."""
    name = board.lexicon.word_set and board.lexicon.word_set.name
    is_usual = not board.stated and board.max_guesses == DEFAULT_MAX_GUESSES
    if not (name and is_usual and book_file(name, board.mode).exists()):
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


def shipped_totals(board: Game) -> dict[str, int]:
    """Every opener's total, from the best, if the table is of this very game. Otherwise empty."""
    if board.rows or board.stated or board.mode is not Mode.NORMAL or not board.lexicon.uniform:
        return {}
    game = (board.lexicon.fingerprint, board.max_guesses)
    return _table()["totals"] if game == (_table()["fingerprint"], _table()["max_guesses"]) else {}


def unlimited_totals(board: Game) -> dict[str, int]:
    """As `shipped_totals`, but with no limit on guesses, whatever the board's own."""
    return shipped_totals(board.with_rules(max_guesses=DEFAULT_MAX_GUESSES)) and _unlimited()


def shipped_rank(word: str) -> int | None:
    """One more than the number of classic openers that beat a word, if it is one of them."""
    totals = _table()["totals"]
    return bisect.bisect_left([*totals.values()], totals[word]) + 1 if word in totals else None


def standing(board: Game, word: str) -> Message | None:
    """A sentence on an opener's rank, in the game that the table is of. In others it misleads."""
    if word not in (totals := shipped_totals(board)):
        return None
    kind = "With perfect play, {} is number {:,} of the {:,} {} openers."
    return Message(kind, Word(word), shipped_rank(word), len(totals), board.lexicon.label)


@cache
def _table() -> Any:
    return json.loads(TABLE_FILE.read_bytes())


@cache
def _unlimited() -> dict[str, int]:
    return {**_table()["totals"], **json.loads(UNLIMITED_FILE.read_bytes())}
