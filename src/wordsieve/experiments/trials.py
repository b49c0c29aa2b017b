"""Sets up a comparison: who plays, and against which answers or real days."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from wordsieve.errors import WordsieveError
from wordsieve.experiments.benchmarks import (
    Benchmark,
    Tick,
    play_puzzles,
    play_targets,
    read_targets,
)
from wordsieve.experiments.sources import strategy_named
from wordsieve.game.board import Board
from wordsieve.game.openers import Opener
from wordsieve.game.public import game_of
from wordsieve.nyt.history import History, stored_history
from wordsieve.nyt.puzzles import read_span
from wordsieve.strategies.catalogue import STRATEGIES
from wordsieve.strategies.player import Player

Target = TypeVar("Target")


class Trial(NamedTuple):
    """Some games, the same for every player."""

    games: int
    play: Callable[[Player, Tick], Benchmark]
    notices: tuple[str, ...]


def strategy_names(texts: Sequence[str]) -> list[str]:
    """The different names in some options, which may join them with commas or spaces."""
    parts = [part.strip() for text in texts for part in text.split(",")]
    names = [name for part in parts for name in ([part] if "." in part else part.split())]
    if not names:
        raise WordsieveError("Name at least one strategy.")
    return list(dict.fromkeys(names))


def players(
    names: Sequence[str], board: Board, opener: Opener, seed: int, any_word: bool = False
) -> list[Player]:
    """A player for each name, tree file or function, or for "all" that can play these words."""
    if list(names) == ["all"]:
        names = [name for name, s in STRATEGIES.items() if board.lexicon.uniform or not s.proves]
    return [
        replace(Player.of(strategy_named(name, game_of(board)), opener, seed, any_word), name=name)
        for name in names
    ]


def on_targets(board: Board, targets: str | None, sample: int | None, seed: int) -> Trial:
    """A game against each target, or against a sample of them."""
    answers, notices = read_targets(board.lexicon, targets) if targets else (board.candidates, ())
    chosen = sampled(answers, sample or len(answers), seed)
    return Trial(len(chosen), partial(play_targets, board, chosen), board.lexicon.notices + notices)


def on_puzzles(
    board: Board, puzzles: str, sample: int | None, seed: int, *, bundled_only: bool
) -> Trial:
    """A game on each of some real days, or on a sample of them."""
    history = stored_history()
    days = puzzle_range(puzzles, history)
    answers = {day: history[day] for day in sampled(days, sample or len(days), seed)}
    play = partial(play_puzzles, board, answers, {} if bundled_only else history)
    # A daily lexicon's notices speak of today's puzzle.
    return Trial(len(answers), play, () if board.lexicon.date else board.lexicon.notices)


def sampled(targets: Sequence[Target], size: int, seed: int) -> list[Target]:
    """Some of the targets, chosen by a seed, in their order."""
    chosen = random.Random(seed).sample(range(len(targets)), min(size, len(targets)))
    return [targets[at] for at in sorted(chosen)]


def puzzle_range(text: str, history: History) -> range:
    """The puzzles that "N-M" names, all of which must be in the history."""
    days = read_span(text)
    if (unknown := next((day for day in days if day not in history), None)) is not None:
        raise WordsieveError(
            f"The answer of puzzle {unknown} is not stored. "
            "Run 'wordsieve history update' or 'wordsieve history import FILE' first."
        )
    return days
