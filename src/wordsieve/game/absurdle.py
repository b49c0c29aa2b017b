"""Absurdle's host, who has no answer and keeps as many words in play as it can."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from wordsieve.errors import IllegalGuessError, RowError
from wordsieve.game import hosts
from wordsieve.game.board import Board
from wordsieve.game.options import GameOptions
from wordsieve.messages import quoted
from wordsieve.rules.tiles import GREEN, GREY, YELLOW, Row, groups

WORDS = "classic"
"""The real Absurdle's words."""


def options_for(options: GameOptions, typed: Sequence[str] = ()) -> GameOptions:
    """Some options as they apply to Absurdle: with no date, and by default its own words."""
    unchosen = options.words is None and options.is_daily(typed)
    return replace(options.timeless(), words=WORDS if unchosen else options.words)


def title(board: Board) -> str:
    """The words and rules, in a few words."""
    return f"Absurdle, {board.title}"


def share_text(board: Board) -> str:
    """The grid to share, which shows no letter."""
    return board.share_text("wordsieve Absurdle")


def host_tiles(board: Board, guess: str) -> str:
    """The tiles of the largest group. Ties go to the fewest greens, then yellows, then to the
    smallest tiles from left to right."""

    def generosity(tiles: str) -> tuple[int, int, int, list[int]]:
        order = [(GREY, YELLOW, GREEN).index(tile) for tile in tiles]
        return -len(grouped[tiles]), tiles.count(GREEN), tiles.count(YELLOW), order

    if not (grouped := groups(guess, board.candidates)):
        raise RowError(f"No word fits these rows, so the host has no reply to {quoted(guess)}.")
    return min(grouped, key=generosity)


def dodged(board: Board, text: str) -> Board:
    """The board after a guess and the host's reply."""
    word = board.checked_guess(text)
    return board.after(Row(word, host_tiles(board, word)))


def guessed(board: Board, text: str) -> Board:
    """The board after a person's guess, which must be in the list and legal."""
    return hosts.guessed(board, text, dodged(board, text).candidates[0])


def replayed(board: Board, rows: Iterable[Row]) -> Board:
    """The board after some rows. The host gives the tiles of those that have none."""
    for guess, tiles in rows:
        try:
            board = board.play(guess, tiles) if tiles else dodged(board, guess)
        except IllegalGuessError as error:
            raise IllegalGuessError(f"Row {len(board.rows) + 1}: {error}") from None
    return board


def surprises(board: Board) -> list[str]:
    """A notice of the first row whose tiles are not the host's."""
    for number, step in enumerate(board.steps, 1):
        guess, tiles = step.rows[-1]
        if step.undo().remaining and (expected := host_tiles(step.undo(), guess)) != tiles:
            return [
                f"With the {board.lexicon.name} words, the host would answer row {number} with "
                f"{Row(guess, expected)}. The tiles count as typed."
            ]
    return []
