"""A Wordle solver: advice mid-game, reviews afterwards, and proofs of optimal play.

The names in `__all__` are the public interface. Each loads on first use, so that importing the
package costs nothing.
"""

import importlib

from wordsieve.version import __version__ as __version__

TYPE_CHECKING = False  # importing it from typing would delay the command's guard against Ctrl-C
if TYPE_CHECKING:
    from wordsieve.coach.advice import Advice, Suggestion, assess, suggest
    from wordsieve.coach.corrections import Correction
    from wordsieve.coach.hints import Hints, hint
    from wordsieve.coach.journal.entries import JournalEntry
    from wordsieve.coach.journal.stats import PlayerStats
    from wordsieve.coach.journal.store import Journal
    from wordsieve.coach.reasons import Explanation, why
    from wordsieve.coach.reviews import Review, review
    from wordsieve.coach.screenshots.reading import Reading, read_screenshot
    from wordsieve.errors import FileError, IllegalGuessError, RowError, WordsieveError
    from wordsieve.experiments.benchmarks import Benchmark, autoplay, benchmark
    from wordsieve.experiments.build_tree import build_tree
    from wordsieve.experiments.cards import Card, opener_card
    from wordsieve.experiments.charts import plot
    from wordsieve.experiments.openers import OpenerRanking, rank_openers
    from wordsieve.experiments.records import records
    from wordsieve.faces import Absurdle, MultiGame
    from wordsieve.game.options import load_lexicon
    from wordsieve.game.public import Game
    from wordsieve.nyt.history import export_history, remove_history
    from wordsieve.nyt.importing import import_history
    from wordsieve.rules.tiles import Row, score
    from wordsieve.search.driver import optimize
    from wordsieve.search.optimum import Optimum
    from wordsieve.site.building import Site, build_site
    from wordsieve.trees.certificates import verify_certificate
    from wordsieve.trees.checking import Verdict, verify
    from wordsieve.trees.files import load_tree, save_tree
    from wordsieve.trees.tree import Tree
    from wordsieve.words.lexicon import Lexicon

__all__ = [
    "Absurdle",
    "Advice",
    "Benchmark",
    "Card",
    "Correction",
    "Explanation",
    "FileError",
    "Game",
    "Hints",
    "IllegalGuessError",
    "Journal",
    "JournalEntry",
    "Lexicon",
    "MultiGame",
    "OpenerRanking",
    "Optimum",
    "PlayerStats",
    "Reading",
    "Review",
    "Row",
    "RowError",
    "Site",
    "Suggestion",
    "Tree",
    "Verdict",
    "WordsieveError",
    "assess",
    "autoplay",
    "benchmark",
    "build_site",
    "build_tree",
    "export_history",
    "hint",
    "import_history",
    "load_lexicon",
    "load_tree",
    "opener_card",
    "optimize",
    "plot",
    "rank_openers",
    "read_screenshot",
    "records",
    "remove_history",
    "review",
    "save_tree",
    "score",
    "suggest",
    "verify",
    "verify_certificate",
    "why",
]

_HOMES = {
    "coach.advice": ("Advice", "Suggestion", "assess", "suggest"),
    "coach.corrections": ("Correction",),
    "coach.journal.entries": ("JournalEntry",),
    "coach.journal.stats": ("PlayerStats",),
    "coach.journal.store": ("Journal",),
    "coach.hints": ("Hints", "hint"),
    "coach.reasons": ("Explanation", "why"),
    "coach.reviews": ("Review", "review"),
    "coach.screenshots.reading": ("Reading", "read_screenshot"),
    "errors": ("FileError", "IllegalGuessError", "RowError", "WordsieveError"),
    "experiments.benchmarks": ("Benchmark", "autoplay", "benchmark"),
    "experiments.cards": ("Card", "opener_card"),
    "experiments.charts": ("plot",),
    "experiments.build_tree": ("build_tree",),
    "experiments.openers": ("OpenerRanking", "rank_openers"),
    "experiments.records": ("records",),
    "game.options": ("load_lexicon",),
    "game.public": ("Game",),
    "nyt.history": ("export_history", "remove_history"),
    "nyt.importing": ("import_history",),
    "rules.tiles": ("Row", "score"),
    "search.driver": ("optimize",),
    "search.optimum": ("Optimum",),
    "site.building": ("Site", "build_site"),
    "trees.certificates": ("verify_certificate",),
    "trees.checking": ("Verdict", "verify"),
    "trees.files": ("load_tree", "save_tree"),
    "trees.tree": ("Tree",),
    "faces": ("Absurdle", "MultiGame"),
    "words.lexicon": ("Lexicon",),
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            globals()[name] = getattr(importlib.import_module(f"{__name__}.{home}"), name)
            return globals()[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
