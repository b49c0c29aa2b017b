"""The candidates as a player sees them: by their chances, and in the groups that a guess makes."""

from dataclasses import dataclass

from wordsieve.errors import counted
from wordsieve.game.board import Board
from wordsieve.rules.tiles import groups


@dataclass(frozen=True)
class Candidate:
    """A word that fits, and its chance of being the answer."""

    __json__ = ("word", "p")

    word: str
    p: float


@dataclass(frozen=True)
class Group:
    """The candidates that would give a guess the same tiles, likeliest first."""

    __json__ = ("tiles", "p", "words", "size")

    tiles: str
    p: float
    words: tuple[str, ...]
    size: int
    """How many candidates it has, even where `words` leaves out offensive ones."""


def likeliest(board: Board) -> tuple[Candidate, ...]:
    """The candidates, from the likeliest and most familiar down."""
    chances = dict(zip(board.candidates, board.candidate_weights.tolist(), strict=True))
    words = board.words_at(board.by_preference(board.candidate_indices))
    return tuple(Candidate(word, chances[word]) for word in words)


def nameable(board: Board) -> tuple[Candidate, ...]:
    """The `likeliest`, without the offensive words that are not to be volunteered."""
    return tuple(c for c in likeliest(board) if c.word not in board.withheld)


def groups_of(board: Board, guess: str) -> tuple[Group, ...]:
    """How a guess splits the candidates, likeliest group first."""
    chances = {candidate.word: candidate.p for candidate in likeliest(board)}
    found = [
        Group(tiles, sum(map(chances.__getitem__, words)), tuple(words), len(words))
        for tiles, words in groups(guess, chances).items()
    ]
    return tuple(sorted(found, key=lambda group: -round(group.p, 12)))


def words_left(remaining: int, likely: int) -> str:
    """How many words are left, with those that a person would think of first."""
    if likely == remaining:
        return f"{counted(remaining, 'word')} left"
    if not likely:
        return f"{counted(remaining, 'rare word')} left"
    return f"{counted(likely, 'likely word')}, and {counted(remaining - likely, 'rare one')}"
