"""A Wordle solver: advice mid-game, reviews afterwards, and proofs of optimal play.

The names in `__all__` are the public interface. Each loads on first use, so that importing the
package costs nothing.
"""

import importlib
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from wordsieve.analysis.advice import Advice, Suggestion, assess, suggest
    from wordsieve.analysis.benchmark import Benchmark, autoplay, benchmark
    from wordsieve.analysis.corrections import Correction
    from wordsieve.analysis.optimize import Optimum, optimize
    from wordsieve.analysis.review import Review, review
    from wordsieve.analysis.tree_files import load_tree, save_tree
    from wordsieve.analysis.trees import Tree, Verdict, verify
    from wordsieve.errors import FileError, IllegalGuessError, RowError, WordsieveError
    from wordsieve.game import Game
    from wordsieve.rules.tiles import Row, score
    from wordsieve.words.lexicon import Lexicon
    from wordsieve.words.loading import load_lexicon

__all__ = [
    "Advice",
    "Benchmark",
    "Correction",
    "FileError",
    "Game",
    "IllegalGuessError",
    "Lexicon",
    "Optimum",
    "Review",
    "Row",
    "RowError",
    "Suggestion",
    "Tree",
    "Verdict",
    "WordsieveError",
    "assess",
    "autoplay",
    "benchmark",
    "load_lexicon",
    "load_tree",
    "optimize",
    "review",
    "save_tree",
    "score",
    "suggest",
    "verify",
]

_HOMES = {
    "analysis.advice": ("Advice", "Suggestion", "assess", "suggest"),
    "analysis.benchmark": ("Benchmark", "autoplay", "benchmark"),
    "analysis.corrections": ("Correction",),
    "analysis.optimize": ("Optimum", "optimize"),
    "analysis.review": ("Review", "review"),
    "analysis.tree_files": ("load_tree", "save_tree"),
    "analysis.trees": ("Tree", "Verdict", "verify"),
    "errors": ("FileError", "IllegalGuessError", "RowError", "WordsieveError"),
    "game": ("Game",),
    "rules.tiles": ("Row", "score"),
    "words.lexicon": ("Lexicon",),
    "words.loading": ("load_lexicon",),
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            globals()[name] = getattr(importlib.import_module(f"{__name__}.{home}"), name)
            return globals()[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
