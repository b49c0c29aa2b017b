"""G. P. Bhawarnawa's greedy priority queue (2022), with its three filters.

These filters are weaker than the exact rule on purpose: comparing them is the paper's point.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wordsieve.game.wordle import Game
from wordsieve.rules.spelling import letters
from wordsieve.rules.tiles import GREEN, GREY, Row
from wordsieve.strategies.protocol import Choice
from wordsieve.words.lexicon import Indices, Lexicon

VOWEL_OPENERS = ("adieu", "audio", "auloi", "aurei", "louie", "miaou", "ouija", "ourie", "uraei")
GREEN_POINTS = 6


class Clues(NamedTuple):
    """What the paper's solver knows."""

    greens: frozenset[tuple[int, str]] = frozenset()
    banned: frozenset[str] = frozenset()
    """Letters whose every tile in a guess was grey."""
    misplaced: tuple[str, ...] = ()
    """Letters that are in the answer and were not green on some tile, as they were found."""

    def after(self, row: Row) -> "Clues":
        """The clues with one more row."""
        tiles = list(zip(letters(row.guess), row.tiles, strict=True))
        present = {letter for letter, tile in tiles if tile != GREY}
        astray = [letter for letter, tile in tiles if tile != GREEN and letter in present]
        return Clues(
            self.greens.union((at, c) for at, (c, tile) in enumerate(tiles) if tile == GREEN),
            self.banned.union(letter for letter, _ in tiles if letter not in present),
            tuple(dict.fromkeys((*self.misplaced, *astray))),
        )


class Filters(NamedTuple):
    """Which words the queue drops."""

    banned: bool
    """Those with a banned letter."""
    greens: bool
    """Those that the greens, as a regular expression, do not match."""


BANNED: Filters = Filters(banned=True, greens=False)
REGEX: Filters = Filters(banned=False, greens=True)
BOTH: Filters = Filters(banned=True, greens=True)


def apply_filters(lexicon: Lexicon, queue: Indices, clues: Clues, filters: Filters) -> Indices:
    """The words of a queue that pass the filters, in the same order."""
    for at, letter in clues.greens if filters.greens else ():
        queue = queue[lexicon.having(letter, place=at)[queue]]
    for letter in clues.banned if filters.banned else ():
        queue = queue[~lexicon.having(letter)[queue]]
    return queue


def priorities(lexicon: Lexicon, queue: Indices, clues: Clues) -> Indices:
    """6 for each known green that a word matches, plus 1 for each misplaced letter it holds."""
    points = np.zeros(len(queue), dtype=np.intp)
    for at, letter in clues.greens:
        points += GREEN_POINTS * lexicon.having(letter, place=at)[queue]
    for letter in clues.misplaced:
        points += lexicon.having(letter)[queue]
    return points


class _Queue(NamedTuple):
    clues: Clues
    words: Indices
    priorities: Indices


# Ties keep the order that they had, so each queue is made from the one before.
@lru_cache(maxsize=256)
def _queue(board: Game, filters: Filters) -> _Queue:
    lexicon = board.lexicon
    if not board.rows:
        words = np.arange(len(lexicon.answers))
        return _Queue(Clues(), words, np.zeros_like(words))
    old, words, points = _queue(board.undo(), filters)
    clues = old.after(board.rows[-1])
    kept = words != lexicon.index(board.rows[-1].guess)
    if clues == old or (not filters.banned and clues._replace(banned=old.banned) == old):
        return _Queue(clues, words[kept], points[kept])
    news = Clues(clues.greens - old.greens, clues.banned - old.banned)
    words = apply_filters(lexicon, words[kept], news, filters)
    points = priorities(lexicon, words, clues)
    order = np.argsort(-points, kind="stable")
    return _Queue(clues, words[order], points[order])


def greedy(board: Game, filters: Filters = BOTH) -> Iterator[Choice]:
    """The words of the queue, after the openers that have four vowels."""
    if not board.rows:
        yield from (Choice(word, 0.0) for word in VOWEL_OPENERS if word in board.lexicon)
    queue = _queue(board, filters)
    for word, priority in zip(queue.words, queue.priorities, strict=True):
        yield Choice(board.lexicon.guesses[word], float(priority))
