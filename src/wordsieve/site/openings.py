"""The opening advice that the page shows before its engine has loaded. See static/opening.js.

Ranking the openers takes longer than loading the engine, and the ranking changes slowly. So a build
ranks them for a few days spread over the coming years, and any day takes the nearest.
"""

import datetime
from typing import Any

from wordsieve.coach.advice import advise
from wordsieve.game.board import Board
from wordsieve.messages import on_page
from wordsieve.nyt import puzzles
from wordsieve.nyt.daily import nyt_lexicon
from wordsieve.nyt.history import History
from wordsieve.payloads import payload
from wordsieve.rules.modes import Mode
from wordsieve.service import handle
from wordsieve.strategies.player import Player

# Days after the build's. A site that is built daily is used on the first two.
DAYS = (0, 1, 180, 540, 1100)
_SUGGESTIONS, _CANDIDATES = 10, 30


def openings(history: History) -> dict[str, Any]:
    """For each mode, the reply for the empty board, and its advice by date."""
    days = [puzzles.today() + datetime.timedelta(days) for days in DAYS]
    return {
        name: {
            "board": handle("board", {"hard": mode is Mode.HARD, "history": False, "page": True}),
            "advice": {str(day): _advice(Board(nyt_lexicon(day, history), mode)) for day in days},
        }
        for name, mode in (("normal", Mode.NORMAL), ("hard", Mode.HARD))
    }


def _advice(board: Board) -> Any:
    advice = advise(board, Player.of(), _SUGGESTIONS, listed=_CANDIDATES)
    return payload(advice, lambda message: on_page(message, str.upper))
