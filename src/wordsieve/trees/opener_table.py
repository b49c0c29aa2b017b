"""The best classic openers, which ship. scripts/build_opener_table.py proves all others worse."""

import bisect
import json
from functools import cache
from pathlib import Path
from typing import Any

from wordsieve.game.board import Board
from wordsieve.rules.modes import Mode

TABLE_FILE = Path(__file__).parent / "data" / "classic-normal.openers.json"


def shipped_totals(board: Board) -> dict[str, int]:
    """The best openers' totals, in order, if the table is of this very game. Otherwise empty."""
    if board.rows or board.mode is not Mode.NORMAL or not board.lexicon.uniform:
        return {}
    game = (board.lexicon.fingerprint, board.max_guesses)
    return _table()["totals"] if game == (_table()["fingerprint"], _table()["max_guesses"]) else {}


def shipped_rank(word: str) -> int | None:
    """One more than the number of classic openers that beat a word, if it is among the best."""
    totals = _table()["totals"]
    return bisect.bisect_left([*totals.values()], totals[word]) + 1 if word in totals else None


def standing(board: Board, word: str) -> str | None:
    """A sentence on a word's classic rank, if it opens a normal game of bundled words.

    Of a word that is not among the best, it speaks only in the classic game itself.
    """
    if board.rows or board.mode is not Mode.NORMAL or not board.lexicon.word_set:
        return None
    best, of = len(_table()["totals"]), f"of the {_table()['openers']:,} classic openers"
    if rank := shipped_rank(word):
        return f"With perfect play, {word} is number {rank} {of}."
    is_classic = shipped_totals(board) and word in board.lexicon
    return f"With perfect play, {word} is not in the best {best} {of}." if is_classic else None


@cache
def _table() -> Any:
    return json.loads(TABLE_FILE.read_bytes())
