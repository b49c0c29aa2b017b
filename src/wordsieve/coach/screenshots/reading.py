"""Reads the rows of a board from the pixels of a screenshot, and says which are in doubt."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wordsieve.coach.screenshots.cells import Cells, entered_cells
from wordsieve.coach.screenshots.decoding import pixels_of
from wordsieve.coach.screenshots.grids import Grid, grids_in
from wordsieve.coach.screenshots.letters import ink_of, misfits
from wordsieve.coach.screenshots.pixels import Pixels, Values, as_pixels
from wordsieve.coach.screenshots.word_choice import Settled, settled
from wordsieve.errors import WordsieveError
from wordsieve.game.options import as_lexicon
from wordsieve.rules.tiles import Row
from wordsieve.words.lexicon import Lexicon
from wordsieve.words.reading import Words

# In real screenshots, 99 letters in 100 have a misfit under 0.06.
_SHARP, _LEGIBLE = 0.11, 0.25
_CLEAR_COLOUR, _LEAST_SHOWN = 0.7, 0.15
_USUAL_LENGTHS = range(4, 9)


class ReadRow(NamedTuple):
    """A row as it was read."""

    guess: str
    tiles: str
    doubt: str | None
    """Why the row should be checked, if it should."""


@dataclass(frozen=True)
class Reading:
    """The entered rows of the board in a screenshot. `str` gives them as `Game.play` takes them."""

    rows: tuple[ReadRow, ...]

    __json__ = ("rows",)

    @property
    def warnings(self) -> list[str]:
        """A sentence or two for each doubtful row."""
        return [
            f"Check row {number}, read as {Row(guess, tiles)}. {doubt}"
            for number, (guess, tiles, doubt) in enumerate(self.rows, 1)
            if doubt
        ]

    def __str__(self) -> str:
        return " ".join(str(Row(guess, tiles)) for guess, tiles, _ in self.rows)


class Sighting(NamedTuple):
    """A board as it is seen, before any word is chosen."""

    grid: Grid
    cells: Cells
    misfits: Values

    @property
    def misfit(self) -> float:
        """How badly a typical tile fits the letter that fits it best."""
        return float(np.median(self.misfits[self.cells.typical].min(axis=2)))


class _Refusal(NamedTuple):
    """Why a grid is no board to read. The one that came nearest to being one is reported."""

    nearness: int
    message: str


_NO_BOARD = _Refusal(
    0, "No Wordle board was found in the picture. It must be upright, and 150 pixels wide or more."
)
_EMPTY = _Refusal(2, "The board in the picture has no entered row yet.")
_NO_LETTERS = _Refusal(
    3,
    "The picture shows a shared grid, which has no letters. "
    "Take a screenshot of the game itself, or type the guesses.",
)
_ILLEGIBLE = _Refusal(4, "The board's letters cannot be read. They must be capitals from A to Z.")


def read_screenshot(
    picture: str | os.PathLike[str] | bytes | ArrayLike, words: Words | Lexicon | None = None
) -> Reading:
    """The rows of the board in a screenshot.

    `picture` is a file's path or content, which need the images extra, or an array of RGB or RGBA
    pixels. `words` is the game's word list, which settles doubtful letters.
    """
    if isinstance(picture, str | os.PathLike | bytes):
        picture = pixels_of(picture if isinstance(picture, bytes) else Path(picture).expanduser())
    return read_pixels(picture, as_lexicon(words))


def read_pixels(pixels: ArrayLike, lexicon: Lexicon) -> Reading:
    """The rows of the board in an array of RGB or RGBA pixels."""
    board = board_in(as_pixels(pixels), lexicon.length)
    words = settled(board.misfits, board.cells.tiles, lexicon)
    return Reading(
        tuple(
            ReadRow(word.guess, tiles, _doubt(word, board, row, lexicon))
            for row, (word, tiles) in enumerate(zip(words, board.cells.tiles, strict=True))
        )
    )


def board_in(pixels: Pixels, length: int) -> Sighting:
    """The first grid in a picture whose rows of a length are sharp, or else the most legible."""
    refusal, blurred = _NO_BOARD, []
    for grid in (grid for found in grids_in(pixels) for grid in (found, *found.widened(length))):
        if grid.across.tiles != length and grid.across.tiles not in _USUAL_LENGTHS:
            continue
        board = _board(grid, length)
        if isinstance(board, _Refusal):
            refusal = max(refusal, board)
        elif board.misfit < _SHARP:
            return board
        else:
            blurred.append(board)
    if not blurred:
        raise WordsieveError(refusal.message)
    return min(blurred, key=lambda board: board.misfit)


def _board(grid: Grid, length: int) -> Sighting | _Refusal:
    """What a grid holds, if it is a board with rows of a length."""
    cells, fitting = entered_cells(grid), grid.across.tiles == length
    regular = grid.squares > 0.8 * grid.across.tiles * grid.down.tiles
    if not cells.tiles:
        return _EMPTY if fitting and regular and grid.down.tiles > 2 else _NO_BOARD
    if cells.shown.max(axis=0).min() < _LEAST_SHOWN:  # a column that is not there
        return _NO_BOARD
    if (ink := ink_of(cells)) is None:
        return _NO_LETTERS if fitting and set("".join(cells.tiles)) != {"B"} else _NO_BOARD
    board = Sighting(grid, cells, misfits(ink))
    if board.misfit > _LEGIBLE:
        return _ILLEGIBLE if fitting and regular and grid.down.tiles > 2 else _NO_BOARD
    if fitting:
        return board
    return _Refusal(
        1,
        f"The picture shows rows of {grid.across.tiles} tiles, "
        f"but this game's words have {length} letters.",
    )


def _doubt(word: Settled, board: Sighting, row: int, lexicon: Lexicon) -> str | None:
    """Why a row should be checked, if it should."""
    cells = board.cells
    if board.misfits[row].min(axis=1).max() > _LEGIBLE:
        hidden = "Part of it is covered or cut off"
        return f"{hidden}, and it could be {word.rival}." if word.rival else f"{hidden}."
    if cells.clarity[row].min() < _CLEAR_COLOUR or cells.shown[row].min() < _LEAST_SHOWN:
        return "The colour of a tile is unclear."
    if np.median(board.misfits[row].min(axis=1)) > _SHARP:
        return "Its letters are unclear."
    if word.guess not in lexicon:
        return "That word is not in the list."
    if word.rival:
        return f"It could be {word.rival}."
    return None if word.agrees else "No word in the list fits it together with the other rows."
