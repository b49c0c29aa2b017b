"""What several replies share: a board as the page draws it."""

from typing import NamedTuple

from wordsieve.coach import keyboard
from wordsieve.game.board import Board


class BoardRow(NamedTuple):
    """A row, and the words that it left."""

    guess: str
    tiles: str
    remaining: int


class Key(NamedTuple):
    """A key of the keyboard, and the best tile that its letter has had."""

    letter: str
    label: str
    tile: str | None


class BoardReply(NamedTuple):
    """What a page needs to draw a position."""

    title: str
    length: int
    max_guesses: int
    rows: list[BoardRow]
    solved: bool
    keyboard: list[list[Key]]
    notices: tuple[str, ...]
    date: str | None


def board_reply(board: Board) -> BoardReply:
    """A board, ready to be drawn."""
    lexicon, tiles = board.lexicon, keyboard.key_tiles(board.rows)
    return BoardReply(
        title=board.title,
        length=lexicon.length,
        max_guesses=board.max_guesses,
        rows=[BoardRow(*step.rows[-1], step.remaining) for step in board.steps],
        solved=board.solved,
        keyboard=[
            [Key(key, lexicon.spelling.capital(key), tiles.get(key)) for key in keys]
            for keys in keyboard.keyboard(lexicon)
        ],
        notices=lexicon.notices,
        date=lexicon.date.isoformat() if lexicon.date else None,
    )
