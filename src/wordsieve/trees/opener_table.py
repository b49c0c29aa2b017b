"""The total of every classic opener, which ships. scripts/build_opener_table.py writes it."""

import bisect
import json
from functools import cache
from pathlib import Path
from typing import Any

from wordsieve.game.board import Game
from wordsieve.messages import Message, Word
from wordsieve.rules.modes import Mode

TABLE_FILE = Path(__file__).parent / "data" / "classic-normal.openers.json"


def shipped_totals(board: Game) -> dict[str, int]:
    """Every opener's total, from the best, if the table is of this very game. Otherwise empty."""
    if board.rows or board.mode is not Mode.NORMAL or not board.lexicon.uniform:
        return {}
    game = (board.lexicon.fingerprint, board.max_guesses)
    return _table()["totals"] if game == (_table()["fingerprint"], _table()["max_guesses"]) else {}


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
