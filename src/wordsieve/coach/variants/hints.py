"""Hints for several boards and for Absurdle, each revealing more than the last."""

from collections.abc import Iterator
from itertools import islice

from wordsieve.errors import counted
from wordsieve.game.board import Board
from wordsieve.game.multiboard import Boards
from wordsieve.rules.spelling import letters
from wordsieve.strategies import absurdle as shortest
from wordsieve.strategies.multiboard import ranking as several


def boards_hints(position: Boards, count: int) -> list[str]:
    """The first few hints for a game that is not over."""

    def hints() -> Iterator[str]:
        at = min(position.open, key=lambda at: position.boards[at].remaining)
        left = counted(position.boards[at].remaining, "word")
        yield f"Board {at + 1} is the closest, with {left} left."
        if several.can_choose(position):
            yield from _spelt_out(several.guess(several.player_of(), position))

    return list(islice(hints(), count))


def absurdle_hints(board: Board, count: int) -> list[str]:
    """The first few hints for a game that is not over."""

    def hints() -> Iterator[str]:
        yield f"The host has {counted(board.remaining, 'word')} left."
        if win := shortest.shortest_win(board).words:
            yield f"You can win with {counted(len(win), 'more guess', 'more guesses')}."
            yield from _spelt_out(win[0])

    return list(islice(hints(), count))


def _spelt_out(word: str) -> Iterator[str]:
    yield f"A good guess now starts with {letters(word)[0]}."
    yield f"A good guess now is {word}."
