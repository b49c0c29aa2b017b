"""The options that the exact searches share, and their checks.

Importing a search takes 5 to 20 ms, which cached advice and the shipped table of openers can do
without. So this file imports none, and the strategies import one only where they run it.
"""

from wordsieve.errors import WordsieveError
from wordsieve.game.hosts import Opener, opener_words
from wordsieve.game.wordle import Game

MEGABYTE = 1_000_000
DEFAULT_MEMORY_MB = 600
_MOST_JOBS = 1024


def legal_opener(board: Game, opener: Opener) -> tuple[str, ...]:
    """An opener's words, if all are listed and the first may be played."""
    words = [board.lexicon.listed_word(word) for word in opener_words(opener)]
    return (board.checked_guess(words[0]), *words[1:]) if words else ()


def check_counts(top: int | None, jobs: int | None) -> None:
    """Refuse a number of openers or of threads that is out of range."""
    if (top is not None and top < 1) or (jobs is not None and not 1 <= jobs <= _MOST_JOBS):
        raise WordsieveError(f"top must be at least 1, and jobs from 1 to {_MOST_JOBS}.")
