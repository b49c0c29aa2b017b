"""A position as the page draws it, which several replies carry as their `sheet`."""

from msgspec import Struct

from wordsieve.coach import keyboard
from wordsieve.game.position import Position


class Key(Struct):
    """A key of the keyboard, and the best tile that its letter has had."""

    letter: str
    label: str
    tile: str | None


class BoardState(Struct):
    """One board's tiles, a text for each guess."""

    tiles: list[str]
    certain: dict[int, str]
    """For the last row and any that were filled in: its sure tiles, and ? for the others."""
    left: list[int]
    """The words that each row left, as far as the rows are coloured."""
    remaining: int
    solved: bool
    shown: bool


class GameState(Struct):
    """What a page needs to draw any number of boards."""

    title: str
    length: int
    max_guesses: int
    guesses: tuple[str, ...]
    rows: list[str]
    """In their standard form, with every board that is shown."""
    boards: list[BoardState]
    solved: bool
    won: bool
    over: bool
    keyboard: list[list[Key]]
    notices: tuple[str, ...]
    date: str | None
    entered: list[str]
    """The rows with a place for every board, and a ? for each tile that is not yet coloured."""


def game_state(
    position: Position,
    certain: dict[int, dict[int, str]] | None = None,
    coloured: Position | None = None,
    entered: list[str] | None = None,
) -> GameState:
    """A position, ready to be drawn. Its keys and counts go by the part that is `coloured`."""
    lexicon, hidden, coloured = position.lexicon, position.hidden, coloured or position
    rows, tiles = list(map(str, position.rows)), keyboard.key_tiles(coloured)
    boards = [
        BoardState(
            tiles=[row.tiles for row in board.rows],
            certain=(certain or {}).get(at, {}),
            left=[step.remaining for step in coloured.boards[at].steps],
            remaining=board.remaining,
            solved=board.solved,
            shown=at not in hidden,
        )
        for at, board in enumerate(position.boards)
    ]
    return GameState(
        title=position.title,
        length=lexicon.length,
        max_guesses=position.max_guesses,
        guesses=position.guesses,
        rows=rows,
        boards=boards,
        solved=position.solved,
        won=position.won,
        over=position.over,
        keyboard=[
            [Key(key, lexicon.spelling.capital(key), tiles.get(key)) for key in keys]
            for keys in keyboard.keyboard(lexicon)
        ],
        notices=lexicon.notices,
        date=lexicon.date.isoformat() if lexicon.date else None,
        entered=entered or rows,
    )
