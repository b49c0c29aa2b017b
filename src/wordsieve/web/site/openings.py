"""The opening advice that the page shows before its engine has loaded. See static/opening.js.

Ranking the openers takes longer than loading the engine, and the ranking changes slowly. So a build
ranks them for a few days spread over the coming years, and any day takes the nearest.
"""

import datetime
from typing import Any

from wordsieve.coach.advice import suggest
from wordsieve.game.wordle import Game
from wordsieve.messages import on_page
from wordsieve.results import payload
from wordsieve.rules.modes import Mode
from wordsieve.web.api import handle
from wordsieve.words.nyt import puzzles
from wordsieve.words.nyt.daily import nyt_lexicon
from wordsieve.words.nyt.history import History

# Days after the build's. A site that is built daily is used on the first two.
DAYS = (0, 1, 180, 540, 1100)
_SUGGESTIONS, _CANDIDATES = 10, 30


def openings(history: History) -> dict[str, Any]:
    """For each mode, the reply for the empty board, and its advice by date."""
    days = [puzzles.today() + datetime.timedelta(days) for days in DAYS]
    return {
        name: {
            "board": handle("board", {"hard": mode is Mode.HARD, "history": False, "page": True}),
            "advice": {
                str(day): _advice(Game.in_mode(nyt_lexicon(day, history), mode)) for day in days
            },
        }
        for name, mode in (("normal", Mode.NORMAL), ("hard", Mode.HARD))
    }


def _advice(board: Game) -> Any:
    advice = suggest(board, top=_SUGGESTIONS, candidates=_CANDIDATES)
    return payload(advice, lambda message: on_page(message, str.upper))
