"""The grid of squares that players share: reading one, and writing one."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from wordsieve.errors import RowError, counted
from wordsieve.rules.notation import SQUARES, plain, read_tiles
from wordsieve.rules.tiles import GREEN, GREY, YELLOW, is_win

_HEADER = re.compile(
    r"wordle\W{0,3}?(?P<puzzle>\d{1,2}[\s,.'’]\d{3}|\d{1,5})[^\w/]{1,6}"
    r"(?P<used>\d{1,2}|x)/\d{1,2}(?P<hard>\\?\*)?",
    re.IGNORECASE,
)
_SQUARE = f"[{''.join(SQUARES)}]"
_GRID_LINE = re.compile(f"{_SQUARE}(?: {_SQUARE})+(?!{_SQUARE})|{_SQUARE}+")


@dataclass(frozen=True)
class Share:
    """What a pasted grid says. Without its header, only the tiles are known."""

    grid: tuple[str, ...] = ()
    puzzle: int | None = None
    guesses: int | None = None
    """The guesses that a win took."""
    lost: bool = False
    hard: bool = False


def read_share(text: str) -> Share:
    """The header and tiles in pasted text, whatever chatter surrounds them."""
    text = plain(text)
    grid = tuple(read_tiles(line) for line in _GRID_LINE.findall(text))
    header = _HEADER.search(text)
    if header is None:
        if not grid:
            raise RowError("This is not a shared game: it has no squares and no Wordle header.")
        return Share(grid, lost=not is_win(grid[-1]))
    lost = header["used"].lower() == "x"
    guesses = None if lost else int(header["used"])
    if grid and (lost == is_win(grid[-1]) or guesses not in (None, len(grid))):
        raise RowError(
            f"The shared header says {'a loss' if guesses is None else f'a win in {guesses}'}, "
            f"but its grid {'wins' if is_win(grid[-1]) else 'has no win'} "
            f"in {counted(len(grid), 'row')}."
        )
    puzzle = int(re.sub(r"\D", "", header["puzzle"]))
    return Share(grid, puzzle, guesses, lost, hard=bool(header["hard"]))


def squares(tiles: str) -> str:
    """Tiles as coloured squares."""
    return tiles.translate(str.maketrans(GREEN + YELLOW + GREY, "🟩🟨⬛"))


def share_header(title: str, grid: Iterable[str], limit: int, *, hard: bool) -> str:
    """The line above a grid, such as "Wordle 1,234 4/6*"."""
    rows = list(grid)
    won = bool(rows) and is_win(rows[-1]) and (not limit or len(rows) <= limit)
    return f"{title} {len(rows) if won else 'X'}/{limit or '-'}{'*' if hard else ''}"
