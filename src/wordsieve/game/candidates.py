"""The candidates as a player sees them: by their chances, and in the groups that a guess makes."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from wordsieve.errors import count_of
from wordsieve.game.alike import chances_among
from wordsieve.game.wordle import Game
from wordsieve.rules.tiles import from_code
from wordsieve.words.lexicon import Indices


@dataclass(frozen=True)
class Candidate:
    """A word that fits, and its chance of being the answer."""

    word: str
    p: float


@dataclass(frozen=True)
class Group:
    """The candidates that would give a guess the same tiles, likeliest first."""

    tiles: str
    p: float
    words: tuple[str, ...]
    size: int
    """How many candidates it has, even where `words` leaves out offensive ones."""


def likeliest(board: Game, boards: int = 1, most: int | None = None) -> tuple[Candidate, ...]:
    """The candidates, likeliest and most familiar first, if so many `boards` all have them."""
    indices = board.by_preference(board.candidate_indices)[:most]
    chances = chances_among(board.candidate_weights, boards) / boards
    chances = chances[np.searchsorted(board.candidate_indices, indices)]
    return tuple(map(Candidate, board.words_at(indices), chances.tolist()))


def nameable(board: Game, boards: int = 1, most: int | None = None) -> tuple[Candidate, ...]:
    """The `likeliest`, without the offensive words that are not to be volunteered."""
    found = likeliest(board, boards, None if most is None else most + len(board.withheld))
    return tuple(candidate for candidate in found if candidate.word not in board.withheld)[:most]


def likely_indices(board: Game) -> Indices:
    """The candidates that a person would think of, likeliest first: the familiar ones, if any."""
    indices = board.by_preference(board.candidate_indices)
    familiar = indices[board.lexicon.familiar[indices]]
    return familiar if len(familiar) and not board.lexicon.uniform else indices


def groups_of(board: Game, guess: str) -> tuple[Group, ...]:
    """How a guess splits the candidates, likeliest group first."""
    lexicon, indices = board.lexicon, board.by_preference(board.candidate_indices)
    codes = board.tiles_against(guess, indices)
    chances = np.bincount(codes, lexicon.weights[indices] / lexicon.weights[indices].sum())
    words: dict[int, list[str]] = defaultdict(list)
    for code, word in zip(codes.tolist(), board.words_at(indices), strict=True):
        words[code].append(word)
    found = [
        Group(from_code(code, lexicon.length), float(chances[code]), tuple(some), len(some))
        for code, some in words.items()
    ]
    return tuple(sorted(found, key=lambda group: -round(group.p, 12)))


def count_words(remaining: int, likely: int) -> tuple[str, str]:
    """The words that a person would think of, counted, and a clause on any others."""
    if 0 < likely < remaining:
        return count_of(likely, "likely word"), f", and {count_of(remaining - likely, 'rare one')}"
    return count_of(remaining, "word" if likely == remaining else "rare word"), ""


def words_left(remaining: int, likely: int) -> str:
    """How many words are left, with those that a person would think of first."""
    first, others = count_words(remaining, likely)
    return first + (others or " left")
