"""The candidates as a player sees them: by their chances, and in the groups that a guess makes."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from wordsieve.errors import count_of
from wordsieve.game.wordle import Game
from wordsieve.rules.tiles import from_code
from wordsieve.words.lexicon import Indices


@dataclass(frozen=True)
class Candidate:
    """A word that fits, and its chance of being the answer."""

    __json__ = ("*",)

    word: str
    p: float


@dataclass(frozen=True)
class Group:
    """The candidates that would give a guess the same tiles, likeliest first."""

    __json__ = ("*",)

    tiles: str
    p: float
    words: tuple[str, ...]
    size: int
    """How many candidates it has, even where `words` leaves out offensive ones."""


def likeliest(board: Game) -> tuple[Candidate, ...]:
    """The candidates, from the likeliest and most familiar down."""
    chances = dict(zip(board.candidates, board.candidate_weights.tolist(), strict=True))
    words = board.words_at(board.by_preference(board.candidate_indices))
    return tuple(Candidate(word, chances[word]) for word in words)


def nameable(board: Game) -> tuple[Candidate, ...]:
    """The `likeliest`, without the offensive words that are not to be volunteered."""
    return tuple(c for c in likeliest(board) if c.word not in board.withheld)


def thought_of(board: Game) -> Indices:
    """The candidates that a person would think of, likeliest first: the familiar ones, if any."""
    indices = board.by_preference(board.candidate_indices)
    familiar = indices[board.lexicon.familiar[indices]]
    return familiar if len(familiar) and not board.lexicon.uniform else indices


def groups_of(board: Game, guess: str) -> tuple[Group, ...]:
    """How a guess splits the candidates, likeliest group first."""
    from wordsieve.engine.feedback import tiles_against

    lexicon, indices = board.lexicon, board.by_preference(board.candidate_indices)
    codes = tiles_against(lexicon.encode(guess), lexicon.spell(indices))
    chances = np.bincount(codes, lexicon.weights[indices] / lexicon.weights[indices].sum())
    words: dict[int, list[str]] = defaultdict(list)
    for code, word in zip(codes.tolist(), board.words_at(indices), strict=True):
        words[code].append(word)
    found = [
        Group(from_code(code, lexicon.length), float(chances[code]), tuple(some), len(some))
        for code, some in words.items()
    ]
    return tuple(sorted(found, key=lambda group: -round(group.p, 12)))


def words_left(remaining: int, likely: int) -> str:
    """How many words are left, with those that a person would think of first."""
    if likely == remaining:
        return f"{count_of(remaining, 'word')} left"
    if not likely:
        return f"{count_of(remaining, 'rare word')} left"
    return f"{count_of(likely, 'likely word')}, and {count_of(remaining - likely, 'rare one')}"
