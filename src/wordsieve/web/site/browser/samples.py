"""Sample requests that between them run every kernel that the page can need.

The build runs them twice: with Numba, to learn which kernels to compile and for what types,
and then in Pyodide, to prove that they work there.
"""

import contextlib
from collections.abc import Iterator
from typing import Any

from wordsieve.errors import WordsieveError
from wordsieve.rules.tiles import score
from wordsieve.web.api import handle, own_words
from wordsieve.web.api.requests import GameRequest

REQUESTS: list[tuple[str, dict[str, Any]]] = [
    ("options", {}),
    ("board", {"typed": "crane", "page": True}),
    ("suggest", {"rows": ["salet:BYBBY"]}),
    ("suggest", {"rows": ["salet:BYBBY"], "strategy": "entropy", "hard": True}),
    ("suggest", {"rows": ["crane:BYBBY"], "words": "classic"}),
    # Enough candidates for the exact search to renumber their tiles.
    ("suggest", {"rows": ["ozone:BBBBB"], "words": "classic"}),
    ("hint", {"rows": ["salet:BYBBY"], "level": 1}),
    ("why", {"rows": ["salet:BYBBY"], "guess": "crane"}),
    ("letters", {"rows": ["salet:BYBBY"]}),
    ("play", {"seed": 1, "guesses": ["crane"], "hints": 1}),
    ("review", {"guesses": ["salet", "crane"], "answer": "crane", "words": "classic"}),
    ("tree", {}),
    # Playouts, then an exact endgame, then the search against Absurdle's host.
    ("suggest", {"boards": 2, "words": "classic", "rows": ["salet:BYBBY/GBBBB"]}),
    ("suggest", {"boards": 2, "words": "classic", "rows": ["salet:BBGGB/GGBBY"]}),
    ("suggest", {"absurdle": True, "words": "classic", "rows": ["salet", "groin"], "top": 2}),
]


def requests_on(words: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """A game of each kind on some word set, whose letters and tiles may need wider types."""
    answers = GameRequest(words=words).options.lexicon().answers
    guess, answer = answers[0], answers[-1]
    game = {"words": words, "rows": [f"{guess}:{score(guess, answer)}"]}
    yield "suggest", {"words": words}
    yield "suggest", game | {"strategy": "entropy", "hard": True}
    yield "why", {"words": words, "guess": answer}
    yield "review", {"words": words, "guesses": [guess] if guess == answer else [guess, answer]}
    yield "suggest", {"words": words, "boards": 2, "top": 1}
    yield "suggest", {"words": words, "absurdle": True, "top": 1}


def run() -> None:
    """Make every request. None of them changes what is stored."""
    for route, body in [*REQUESTS, *requests_on("nerdle-mini")]:
        handle(route, body)
    if own_words.offered_files():
        for route, body in requests_on(own_words.NAME):
            with contextlib.suppress(WordsieveError):  # a list may be too short for two boards
                handle(route, body)
