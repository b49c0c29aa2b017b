"""Rows that a player is entering: read, checked, and returned in their standard form."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from wordsieve.coach.keyboard import sure_tiles
from wordsieve.errors import RowError
from wordsieve.game.position import Position
from wordsieve.game.twins import UNCERTAIN, common_tiles
from wordsieve.rules.grids import SOLVED, cells_of, read_grid
from wordsieve.rules.notation import read_rows, tokens
from wordsieve.rules.tiles import GREY, Row
from wordsieve.service.fields import Limit, MalformedRequestError, Note
from wordsieve.service.replies import BoardReply, Sheet, board_reply, sheet
from wordsieve.service.requests import MOST_ROWS, Pasted, RowsRequest, VariantRequest, few
from wordsieve.service.routing import route


@dataclass(frozen=True, kw_only=True)
class BoardRequest(RowsRequest):
    """A position, and perhaps something typed into it."""

    typed: Annotated[Pasted | None, Note("A word, or whole rows in any notation.")] = None
    row: Annotated[int | None, Limit(1, MOST_ROWS), Note("The row that it replaces.")] = None


@route("board")
def board(request: BoardRequest) -> BoardReply:
    """Reads rows and typed text, and returns them in their standard form."""
    rows = read_rows(request.rows)
    if request.typed is None:
        return board_reply(request.board(rows))
    if request.row is not None and request.row > len(rows):
        raise RowError(f"There is no row {request.row}.")
    at = len(rows) if request.row is None else request.row - 1
    if len(tokens(request.typed)) > 1:
        rows[at : at + 1] = read_rows(request.typed)
        return board_reply(request.board(rows))
    before = request.board(rows[:at])
    word = before.checked_guess(request.typed)
    if request.row is not None:
        rows[at] = Row(word, rows[at].tiles)
        return board_reply(request.board(rows))
    # A new row has yet to be coloured, so it says nothing about the keys.
    after = request.board([*rows, Row(word, sure_tiles(before.knowledge, word))])
    return board_reply(after)._replace(keyboard=board_reply(before).keyboard)


@dataclass(frozen=True, kw_only=True)
class SheetRequest(VariantRequest):
    """Rows that are being entered. Each has a place for every board, and may lack any tiles."""

    typed: Annotated[Pasted | None, Note("A word, or whole rows in any notation.")] = None


@route("boards")
def boards(request: SheetRequest) -> Sheet:
    """Completes rows of several boards: missing tiles are those that are certain, or else grey."""
    if request.boards is None:
        raise MalformedRequestError("The field 'boards' is missing.")
    (variant, start), rows = request.start(), few(read_grid(request.rows))
    if request.typed is not None:
        position, _ = _completed(start, rows)
        typed = read_grid(request.typed) or [Row(request.typed, "")]
        if len(typed) == 1 and not typed[0].tiles:
            position = position.with_guess(typed[0].guess)
        else:
            position = position.replayed(typed)
        rows = few(list(position.rows))
    position, certain = _completed(start, rows)
    return sheet(position, variant.title(position), certain)


def _completed(start: Position, rows: Sequence[Row]) -> tuple[Position, dict[int, dict[int, str]]]:
    """The position with all of its tiles, and the certain tiles by board and row."""
    position, grid = start, list(map(cells_of, rows))
    certain: dict[int, dict[int, str]] = {}
    if any(len(cells) > len(start.boards) for cells in grid):
        start.replayed(rows)  # which names the row at fault
    for row in rows:
        position = position.with_guess(row.guess)
    while position.behind:
        at = position.behind[0]
        board = position.boards[at]
        while not board.solved and (turn := len(board.rows)) < len(rows):
            tiles = grid[turn][at] if grid[turn][at:] else SOLVED
            if tiles == SOLVED or turn == len(rows) - 1:
                sure = common_tiles(board, position.guesses[turn])
                certain.setdefault(at, {})[turn] = sure
                tiles = sure.replace(UNCERTAIN, GREY) if tiles == SOLVED else tiles
            board = board.play(position.guesses[turn], tiles)
        position = position.with_board(at, board)
    return position, certain
