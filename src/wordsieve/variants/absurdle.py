"""Absurdle: its host has no answer, and keeps as many words in play as it can."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from wordsieve.errors import RowError
from wordsieve.game.board import Board
from wordsieve.game.hosts import Host
from wordsieve.game.options import GameOptions
from wordsieve.messages import Message, quoted
from wordsieve.rules.tiles import GREEN, GREY, YELLOW, Row, groups, spoken
from wordsieve.search import positions
from wordsieve.strategies import onestep
from wordsieve.strategies.catalogue import DEFAULT, STRATEGIES, Listing
from wordsieve.strategies.protocol import Choice
from wordsieve.variants.variant import Variant
from wordsieve.words.lexicon import Indices

if TYPE_CHECKING:
    from wordsieve.engine.absurdle import Adversary

WORDS = "classic"
"""The real Absurdle's words."""

# A unit of work takes about 2 ns. The classic start needs a sixth of this, in hard mode.
_WORK_PER_LENGTH = 5_000_000_000
_RIVALS, _WORK_PER_RIVAL = 24, 20_000_000


class _Dodger(Host):
    def tiles(self, at: int, board: Board, guess: str) -> str:
        """The largest group's. Ties go to the fewest greens, then yellows, then to the smallest
        tiles from left to right."""

        def generosity(tiles: str) -> tuple[int, int, int, list[int]]:
            order = [(GREY, YELLOW, GREEN).index(tile) for tile in tiles]
            return -len(grouped[tiles]), tiles.count(GREEN), tiles.count(YELLOW), order

        if not (grouped := groups(guess, board.candidates)):
            stuck = "No word fits these rows, so the host has no reply to {}."
            raise RowError(Message(stuck, quoted(guess)))
        return min(grouped, key=generosity)


_HOST = _Dodger()


class Win(NamedTuple):
    """A line of guesses that beats the host."""

    words: tuple[str, ...]
    exact: bool
    """Whether a complete search has shown that no line is shorter."""


def shortest(board: Board) -> Iterator[Choice]:
    """The first guess of a shortest win, and then other guesses with the wins found for them."""
    win = shortest_win(board)
    if win.words:
        yield _choice(board, win)
        rivals = _rivals(board, len(win.words))
        yield from (_choice(board, win) for win in rivals if win.words[0] not in board.withheld)
    yield from (Choice(choice.word) for choice in onestep.minimax(board))


class _Absurdle(Variant[Board]):
    name = "Absurdle"
    strategies = STRATEGIES | {DEFAULT: Listing(shortest, "guesses", "A shortest win")}
    refuses = ("boards", "sequence", "date", "answer", "share", "save")
    has_answers = False

    def is_chosen(self, options: GameOptions) -> bool:
        return options.absurdle

    def start(self, options: GameOptions, typed: Sequence[str] = ()) -> Board:
        words = WORDS if options.words is None and options.is_daily(typed) else options.words
        own = replace(options.timeless(), words=words, max_guesses=options.max_guesses or 0)
        return own.board(typed=typed)

    def host(self, start: Board, seed: int | None = None) -> Host:
        return _HOST

    def outlooks(
        self, position: Board, words: Sequence[str], *, any_word: bool = False
    ) -> Sequence[Choice]:
        return [_outlook(position, word) for word in words]

    def best_and_own(self, position: Board, guess: str) -> Sequence[Choice]:
        return next(shortest(position)), _outlook(position, guess)

    def line(self, position: Board) -> tuple[str, ...]:
        return shortest_win(position).words

    def replayed(self, position: Board, rows: Iterable[Row]) -> Board:
        """The host gives the tiles of any row that has none."""
        for guess, tiles in rows:
            tiles = tiles or self.foreseen(position, position.lexicon.read_word(guess))
            position = position.replayed([Row(guess, tiles)])
        return position

    def foreseen(self, board: Board, guess: str) -> str:
        return _HOST.tiles(0, board, guess)

    def notices(self, position: Board) -> list[str]:
        """The first row whose tiles are not the host's."""
        for number, step in enumerate(position.steps, 1):
            before, (guess, tiles) = step.undo(), step.rows[-1]
            if before.remaining and (expected := self.foreseen(before, guess)) != tiles:
                surprise = "With the {} words, the host would answer row {} with {}. {}"
                row, label = spoken(Row(guess, expected)), position.lexicon.label
                return [Message(surprise, label, number, row, "The tiles count as typed.")]
        return []

    def title(self, position: Board) -> str:
        return Message("Absurdle, {}", position.title)

    def share_text(self, position: Board) -> str:
        return position.share_text("wordsieve Absurdle")


ABSURDLE = _Absurdle()


def _outlook(board: Board, word: str) -> Choice:
    """What any word leads to, with the shortest win after it."""
    after = board.answered(word, _HOST)
    rest = Win((), True) if after.solved else shortest_win(after)
    return _choice(board, Win((word, *rest.words), exact=False))


def _choice(board: Board, win: Win) -> Choice:
    left, length = board.guesses_left, float(len(win.words))
    return Choice(
        win.words[0], length, length, float(left is not None and length > left), win.exact
    )


@lru_cache(maxsize=64)
def shortest_win(board: Board) -> Win:
    """A shortest win from a position that some word fits."""
    if board.remaining <= 2:  # the host keeps whichever is not guessed first
        return Win(board.words_at(board.by_preference(board.candidate_indices)), exact=True)
    order, exact = positions.search_order(board), True
    search = _adversary(board, order)
    for length in range(2, search.longest + 1):
        search.allow(_WORK_PER_LENGTH if exact else _WORK_PER_LENGTH // 5)
        line, complete = search.line(length)
        if line:
            return Win(_politely(board, board.words_at(order[line])), exact)
        exact = exact and bool(complete)
    return Win((), exact=False)


def _politely(board: Board, line: tuple[str, ...]) -> tuple[str, ...]:
    """A win, or one as short without its offensive guesses if there is one."""
    if not board.withheld.intersection(line[:-1]):
        return line
    order = positions.search_order(board)
    order = order[(np.arange(len(order)) < board.remaining) | ~board.lexicon.offensive[order]]
    search = _adversary(board, order)
    search.allow(_WORK_PER_LENGTH // 5)
    return board.words_at(order[search.line(len(line))[0]]) or line


def _adversary(board: Board, order: Indices) -> "Adversary":
    """The engine's search over some guesses, of which the candidates come first."""
    from wordsieve.engine.absurdle import Adversary

    return Adversary(board.lexicon.spell(order), board.remaining, board.mode.code)


def _rivals(board: Board, least: int) -> list[Win]:
    """Wins that start with the guesses after which the host keeps least, shortest first."""
    if board.remaining <= 2:
        return [Win(shortest_win(board).words[::-1], exact=False)]
    from wordsieve.engine.measures import measure

    order = positions.search_order(board)
    spelt = board.lexicon.spell(order)
    kept = measure(spelt, spelt[:, : board.remaining], board.candidate_weights).worst_group
    search, wins = _adversary(board, order), []
    for first in np.argsort(kept, kind="stable")[: min(_RIVALS, (kept < board.remaining).sum())]:
        for length in range(least, least + 3):
            search.allow(_WORK_PER_RIVAL)
            if line := search.line(length, int(first))[0]:
                wins.append(Win(board.words_at(order[line]), exact=False))
                break
    return sorted(wins, key=lambda win: len(win.words))
