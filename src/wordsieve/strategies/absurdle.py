"""The strategy for Absurdle: a shortest win against its host."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wordsieve.game.absurdle import dodged
from wordsieve.game.board import Board
from wordsieve.game.openers import Opener
from wordsieve.search import effort, positions
from wordsieve.strategies import onestep
from wordsieve.strategies.catalogue import DEFAULT, Listing
from wordsieve.strategies.player import Player
from wordsieve.strategies.protocol import Choice, Strategy

# A unit of work takes about 2 ns. The classic start needs a sixth of this, in hard mode.
_WORK_PER_LENGTH = 5_000_000_000
_RIVALS, _WORK_PER_RIVAL = 24, 20_000_000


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


LISTING = Listing(shortest, "guesses", "A shortest win against the host")


def player_of(strategy: str | Strategy = DEFAULT, opener: Opener = None, seed: int = 0) -> Player:
    """A player for Absurdle. Any strategy can try, and the default is the search for a win."""
    player = Player.of(strategy, opener, seed)
    return replace(player, strategy=LISTING) if strategy == DEFAULT else player


def played_out(player: Player, board: Board) -> Board:
    """The board once the host is beaten, the limit is reached, or no word fits."""
    while not board.over and board.remaining:
        board = dodged(board, player.guess(board))
    return board


def outlook(board: Board, word: str) -> Choice:
    """What any word leads to, with the shortest win after it."""
    after = dodged(board, word)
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
    if board.remaining <= 2:
        return _win_by_naming(board)
    from wordsieve.engine.absurdle import Adversary

    order, exact = positions.search_order(board), True
    search = Adversary(board.lexicon.spell(order), board.remaining, board.mode.code)
    effort.announce(min(board.remaining / 1500, 10))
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
    from wordsieve.engine.absurdle import Adversary

    order = positions.search_order(board)
    order = order[(np.arange(len(order)) < board.remaining) | ~board.lexicon.offensive[order]]
    search = Adversary(board.lexicon.spell(order), board.remaining, board.mode.code)
    search.allow(_WORK_PER_LENGTH // 5)
    return board.words_at(order[search.line(len(line))[0]]) or line


def _win_by_naming(board: Board) -> Win:
    """Of two words, the host keeps whichever is not guessed first."""
    return Win(board.words_at(board.by_preference(board.candidate_indices)), exact=True)


def _rivals(board: Board, least: int) -> list[Win]:
    """Wins that start with the guesses after which the host keeps least, shortest first."""
    if board.remaining <= 2:
        return [Win(_win_by_naming(board).words[::-1], exact=False)]
    from wordsieve.engine.absurdle import Adversary
    from wordsieve.engine.measures import measure

    order = positions.search_order(board)
    spelt = board.lexicon.spell(order)
    kept = measure(spelt, spelt[:, : board.remaining], board.candidate_weights).worst_group
    search, wins = Adversary(spelt, board.remaining, board.mode.code), []
    for first in np.argsort(kept, kind="stable")[: min(_RIVALS, (kept < board.remaining).sum())]:
        for length in range(least, least + 3):
            search.allow(_WORK_PER_RIVAL)
            if line := search.line(length, int(first))[0]:
                wins.append(Win(board.words_at(order[line]), exact=False))
                break
    return sorted(wins, key=lambda win: len(win.words))
