"""Finds mistyped tiles: which small changes to the rows would let a likely word fit."""

from dataclasses import dataclass, replace

import numpy as np

from wordsieve.errors import IllegalGuessError
from wordsieve.game.board import Board
from wordsieve.game.position import AnyPosition, Position
from wordsieve.game.public import Game, board_of, game_of
from wordsieve.rules.tiles import COLOUR_NAMES, Row, from_code, yellows_first
from wordsieve.words.lexicon import Indices

# The odds of typing one particular wrong colour on a tile, against typing the right one.
SLIP_ODDS = 0.003
# While words still fit, a slip is hinted at only if each of them has under a fifth of the mean
# weight, and the odds of the slip are at least 1 to 20.
UNLIKELY = 0.2
HINT_ODDS = 0.05
MOST_CORRECTIONS, _MOST_ON_EACH_OF_SEVERAL = 5, 3
_NEGLIGIBLE = 0.01


@dataclass(frozen=True)
class Correction:
    """Other tiles for a row, with which some word fits."""

    __json__ = ("*",)

    row: int
    """Counted from 1."""
    tiles: str
    also: tuple[tuple[int, str], ...]
    """(row, tiles) for any later rows that must change with it."""
    p: float
    """The chance that this is what the game showed, given that something was mistyped."""
    remaining: int
    message: str
    board: int = 1
    """Which of several boards it is for, counted from 1."""

    def apply(self, game: Game) -> Game:
        """The game with this correction made."""
        return game_of(corrected(board_of(game), replace(self, board=1)))


def corrected(position: AnyPosition, fix: Correction) -> AnyPosition:
    """The position with a correction made."""
    board, changes = position.boards[fix.board - 1], dict([(fix.row, fix.tiles), *fix.also])
    rows = [Row(guess, changes.get(n, tiles)) for n, (guess, tiles) in enumerate(board.rows, 1)]
    return position.with_board(fix.board - 1, board.start.replayed(rows))


def corrections(position: Position) -> tuple[Correction, ...]:
    """The likeliest corrections to each board that no word fits, or only far less likely words."""
    if len(position.boards) == 1:
        (board,) = position.boards
        return () if board.solved and board.remaining else _corrections(board)
    return tuple(
        replace(fix, board=at + 1)
        for at in position.open
        for fix in _corrections(position.boards[at])[:_MOST_ON_EACH_OF_SEVERAL]
    )


def _corrections(board: Board) -> tuple[Correction, ...]:
    lexicon, start = board.lexicon, board.start
    fitting = lexicon.weights[board.candidate_indices]
    if not board.rows or (fitting * len(lexicon.answers) >= UNLIKELY).any():
        return ()
    from wordsieve.engine.feedback import WIN, tiles_against

    answers = lexicon.spell(start.candidate_indices)
    truths = np.array([tiles_against(lexicon.encode(row.guess), answers) for row in board.rows])
    slips = np.sum([_slips(r, truth) for r, truth in zip(board.rows, truths, strict=True)], axis=0)

    # Each word is explained by the slips that turn its own tiles into the typed ones. A game
    # ends at its win, so no word explains one before the last row.
    mistyped = (truths[:-1] != WIN).all(axis=0)
    mistyped[board.candidate_indices] = False
    if not mistyped.any():
        return ()
    odds = lexicon.weights * mistyped * SLIP_ODDS ** np.minimum(slips, 50)
    near = np.flatnonzero(mistyped & (slips <= slips[mistyped].min() + 1))
    grids, grid_of = np.unique(truths[:, near], axis=1, return_inverse=True)
    grid_odds = np.bincount(grid_of.ravel(), odds[near])

    found: list[Correction] = []
    for grid in np.argsort(-grid_odds, kind="stable")[: 10 * MOST_CORRECTIONS]:
        if len(found) == MOST_CORRECTIONS or grid_odds[grid] < HINT_ODDS * fitting.sum():
            break
        tiles = [from_code(int(code), lexicon.length) for code in grids[:, grid]]
        chance = float(grid_odds[grid] / odds.sum())
        if chance < _NEGLIGIBLE and len(found) >= 3:
            break
        if correction := _correction(board, tiles, chance):
            found.append(correction)
    return tuple(found)


def _slips(row: Row, truths: Indices) -> Indices:
    """How many slips turn each of some true codes into the typed tiles."""
    codes, which = np.unique(truths, return_inverse=True)
    # A yellow on the wrong copy of a letter is a sure sign of what was meant, so it costs nothing.
    readings = {row.tiles, yellows_first(row)}
    counts = [
        min(sum(a != b for a, b in zip(true, typed, strict=True)) for typed in readings)
        for true in (from_code(int(code), len(row.tiles)) for code in codes)
    ]
    return np.array(counts)[which]


def _correction(board: Board, tiles: list[str], chance: float) -> Correction | None:
    rows = [Row(row.guess, new) for row, new in zip(board.rows, tiles, strict=True)]
    try:
        remaining = board.start.replayed(rows).remaining
    except IllegalGuessError:
        return None  # the game would have refused a later guess
    changed = [n for n, row in enumerate(rows, 1) if row != board.rows[n - 1]]
    clauses = [_clause(n, board.rows[n - 1].tiles, tiles[n - 1]) for n in changed]
    (row, new), *also = [(n, tiles[n - 1]) for n in changed]
    return Correction(row, new, tuple(also), chance, remaining, "; ".join(clauses))


def _clause(row: int, typed: str, meant: str) -> str:
    places = [at for at in range(len(typed)) if typed[at] != meant[at]]
    first, *others = [(at + 1, COLOUR_NAMES[meant[at]]) for at in places]
    rest = "".join(f" and tile {place} {colour}" for place, colour in others)
    return f"row {row}, tile {first[0]} was probably {first[1]}{rest}"
