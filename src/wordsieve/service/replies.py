"""What several replies share: a position as the page draws it."""

from typing import NamedTuple

from wordsieve.coach import keyboard
from wordsieve.game.board import Board
from wordsieve.game.position import Position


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


class SheetBoard(NamedTuple):
    """One board's tiles, a text for each guess."""

    tiles: list[str]
    certain: dict[int, str]
    """For the last row and any that were filled in: its sure tiles, and ? for the others."""
    remaining: int
    solved: bool
    shown: bool


class Sheet(NamedTuple):
    """What a page needs to draw any number of boards."""

    title: str
    length: int
    max_guesses: int
    guesses: tuple[str, ...]
    rows: list[str]
    """In their standard form, with every board that is shown."""
    boards: list[SheetBoard]
    solved: bool
    won: bool
    over: bool
    keyboard: list[list[Key]]


def board_reply(board: Board) -> BoardReply:
    """A board, ready to be drawn."""
    lexicon = board.lexicon
    return BoardReply(
        title=board.title,
        length=lexicon.length,
        max_guesses=board.max_guesses,
        rows=[BoardRow(*step.rows[-1], step.remaining) for step in board.steps],
        solved=board.solved,
        keyboard=_keys(board),
        notices=lexicon.notices,
        date=lexicon.date.isoformat() if lexicon.date else None,
    )


def sheet(position: Position, title: str, certain: dict[int, dict[int, str]]) -> Sheet:
    """A position, ready to be drawn."""
    hidden = position.hidden
    boards = [
        SheetBoard(
            [row.tiles for row in board.rows],
            certain.get(at, {}),
            board.remaining,
            board.solved,
            at not in hidden,
        )
        for at, board in enumerate(position.boards)
    ]
    return Sheet(
        title=title,
        length=position.lexicon.length,
        max_guesses=position.max_guesses,
        guesses=position.guesses,
        rows=list(map(str, position.rows)),
        boards=boards,
        solved=position.solved,
        won=position.won,
        over=position.over,
        keyboard=_keys(position),
    )


def _keys(position: Position) -> list[list[Key]]:
    lexicon, tiles = position.lexicon, keyboard.key_tiles(position)
    return [
        [Key(key, lexicon.spelling.capital(key), tiles.get(key)) for key in keys]
        for keys in keyboard.keyboard(lexicon)
    ]
