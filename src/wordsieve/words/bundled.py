"""The word data that ships with the package. scripts/build_data.py writes it; see NOTICE."""

from functools import cache
from pathlib import Path

DATA = Path(__file__).parent / "data"

# Each word set's file of answers and file of guesses.
WORD_SETS = {
    "nyt": ("nyt-guesses", "nyt-guesses"),
    "classic": ("classic-answers", "classic-guesses"),
    "wordlebot": ("wordlebot-answers", "nyt-guesses"),
}


@cache
def word_list(name: str) -> tuple[str, ...]:
    """One of the bundled lists, in alphabetical order."""
    return tuple((DATA / f"{name}.txt").read_text(encoding="utf-8").split())


def answers_of(word_set: str) -> tuple[str, ...]:
    """The answers of a named word set."""
    return word_list(WORD_SETS[word_set][0])


def guesses_of(word_set: str) -> tuple[str, ...]:
    """The guesses of a named word set."""
    return word_list(WORD_SETS[word_set][1])


@cache
def web_counts() -> dict[str, int]:
    """How often each allowed guess appears in a trillion words of web text, where it does."""
    cells = (DATA / "counts.tsv").read_text(encoding="utf-8").split()
    return dict(zip(cells[::2], map(int, cells[1::2]), strict=True))
