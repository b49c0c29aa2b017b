"""Requests that between them run every kernel that the page can need.

The build takes the tour twice: with Numba, to learn which kernels to compile and for what types,
and then in Pyodide, to prove that they work there.
"""

import datetime
from typing import Any

from wordsieve.nyt import puzzles
from wordsieve.service import handle

# Wherever a player is, their date is within a day of the build's.
_DAYS = (-1, 0, 1)

REQUESTS: list[tuple[str, dict[str, Any]]] = [
    ("options", {}),
    ("board", {"typed": "crane", "page": True}),
    ("suggest", {"rows": ["salet:BYBBY"]}),
    ("suggest", {"rows": ["salet:BYBBY"], "strategy": "entropy", "hard": True}),
    ("suggest", {"rows": ["crane:BYBBY"], "words": "classic"}),
    # Enough candidates for the exact search to renumber their tiles.
    ("suggest", {"rows": ["ozone:BBBBB"], "words": "classic"}),
    ("groups", {"rows": ["salet:BYBBY"], "guess": "crane"}),
    ("hint", {"rows": ["salet:BYBBY"], "level": 1}),
    ("why", {"rows": ["salet:BYBBY"], "guess": "crane"}),
    ("letters", {"rows": ["salet:BYBBY"]}),
    ("play", {"seed": 1, "guesses": ["crane"], "hints": 1}),
    ("review", {"guesses": ["salet", "crane"], "answer": "crane", "words": "classic"}),
    ("tree", {}),
    # Playouts, then an exact endgame, then the search against Absurdle's host.
    ("boards-suggest", {"boards": 2, "words": "classic", "rows": ["salet:BYBBY/GBBBB"]}),
    ("boards-suggest", {"boards": 2, "words": "classic", "rows": ["salet:BBGGB/GGBBY"]}),
    ("absurdle-suggest", {"guesses": ["salet", "groin"], "top": 2}),
]


def take() -> None:
    """Make every request. None of them changes what is stored."""
    for route, body in REQUESTS:
        handle(route, body)


def open_coming_days() -> None:
    """Ask for the opening advice of the days around today, which leaves it in the cache."""
    for days in _DAYS:
        day = str(puzzles.today() + datetime.timedelta(days))
        for hard in (False, True):
            handle("suggest", {"today": day, "hard": hard})
