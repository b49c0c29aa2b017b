"""Reads the rows of a board from the pixels of a screenshot, and says which are in doubt."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wordsieve.errors import WordsieveError
from wordsieve.game.options import as_lexicon
from wordsieve.messages import Message, Word
from wordsieve.rules.tiles import GREY, Row, is_win
from wordsieve.screenshots.cells import Cells, entered_cells
from wordsieve.screenshots.layouts import Layout, layouts_in
from wordsieve.screenshots.letters import ink_of, misfits
from wordsieve.screenshots.pixels import Pixels, Values, as_pixels, brightness, pixels_of
from wordsieve.screenshots.word_choice import SHARP, WordChoice, choose_words
from wordsieve.words.lexicon import Lexicon
from wordsieve.words.reading import Words

# In real screenshots, 99 letters in 100 have a misfit under 0.06.
_LEGIBLE = 0.25
_CLEAR_COLOUR, _LEAST_SHOWN = 0.7, 0.15
_SAME_SHADE = 15
_USUAL_ROWS = 6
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


class SeenBoard(NamedTuple):
    """A board as it is seen, before any word is chosen."""

    layout: Layout
    cells: Cells
    misfits: Values
    alone: bool = True
    """Whether it is the only board in the picture."""

    @property
    def misfit(self) -> float:
        """How badly a typical tile fits the letter that fits it best."""
        return float(np.median(self.misfits[self.cells.typical].min(axis=2)))


class _Refusal(NamedTuple):
    """Why a layout is no board to read. The one that came nearest to being one is reported."""

    nearness: int
    message: str


_NO_BOARD = _Refusal(
    0, "No Wordle board was found in the picture. It must be upright, and 150 pixels wide or more."
)
_SEVERAL = _Refusal(
    2, "The picture has more than one board, or one cut in two. It needs one whole board."
)
_EMPTY = _Refusal(3, "The board in the picture has no entered row yet.")
_NO_LETTERS = _Refusal(
    4,
    "The picture shows a shared grid, which has no letters. "
    "Take a screenshot of the game itself, or type the guesses.",
)
_ILLEGIBLE = _Refusal(5, "The board's letters cannot be read. They must be capitals from A to Z.")
_NO_COLOUR = _Refusal(6, "The picture has no colour, so green and yellow cannot be told from grey.")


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
    words = choose_words(board.misfits, board.cells.tiles, lexicon)
    rows = enumerate(zip(words, board.cells.tiles, strict=True))
    return Reading(tuple(ReadRow(w.guess, t, _doubt(w, board, at, lexicon)) for at, (w, t) in rows))


def board_in(pixels: Pixels, length: int) -> SeenBoard:
    """The first layout in a picture whose rows of a length are sharp, or else the most legible."""
    refusal, blurred, crowded = _NO_BOARD, [], False
    for found in layouts_in(pixels):
        if any(layout.across.tiles >= 2 * length and layout.down.tiles > 3 for layout in found):
            refusal, crowded = max(refusal, _SEVERAL), True
        layouts = [
            layout
            for narrow in found
            for layout in (narrow, *narrow.widen(length))
            if layout.across.tiles == length or layout.across.tiles in _USUAL_LENGTHS
        ]
        for layout in layouts:
            board = _board(layout, length)
            if isinstance(board, _Refusal):
                refusal = max(refusal, board)
                continue
            others = (_board(other, length) for other in layouts if other.is_apart_from(layout))
            crowded |= any(isinstance(other, SeenBoard) for other in others)
            board = board._replace(alone=not crowded)
            if board.misfit < SHARP:
                return board
            blurred.append(board)
    if not blurred:
        raise WordsieveError(refusal.message)
    return min(blurred, key=lambda board: board.misfit)


def _board(layout: Layout, length: int) -> SeenBoard | _Refusal:
    """What a layout holds, if it is a board with rows of a length."""
    cells, fitting = entered_cells(layout), layout.across.tiles == length
    regular = sum(layout.squares) > 0.8 * layout.across.tiles * layout.down.tiles
    is_whole = fitting and regular and layout.down.tiles > 2
    is_grey = set("".join(cells.tiles)) <= {GREY}
    if fitting and cells.has_mid_tones and not np.diff(layout.pixels[::4, ::4]).any():
        return _NO_COLOUR
    if not cells.tiles:
        return _EMPTY if is_whole else _NO_BOARD
    if cells.shown.max(axis=0).min() < _LEAST_SHOWN:  # a column that is not there
        return _NO_BOARD
    if (ink := ink_of(cells)) is None:
        return _NO_LETTERS if fitting and not is_grey else _NO_BOARD
    # The letters of a tile that is not square may be stretched with it, or not.
    aspect = layout.down.pitch / layout.across.pitch
    aspects = (1, aspect) if abs(aspect - 1) > 0.05 else (1,)
    boards = (SeenBoard(layout, cells, misfits(ink, each)) for each in aspects)
    board = min(boards, key=lambda board: board.misfit)
    if board.misfit > _LEGIBLE:
        return _ILLEGIBLE if is_whole else _NO_BOARD
    if fitting:
        shades = np.ptp(brightness(cells.fills[cells.shown > 0.8 * cells.shown.max()]))
        return _NO_COLOUR if is_grey and shades > _SAME_SHADE else board
    return _Refusal(
        1,
        f"The picture shows rows of {layout.across.tiles} tiles, "
        f"but this game's words have {length} letters.",
    )


def _doubt(word: WordChoice, board: SeenBoard, row: int, lexicon: Lexicon) -> str | None:
    """Why a row should be checked, if it should."""
    cells = board.cells
    if row == 0 and not board.alone:
        return _SEVERAL.message
    is_last = row + 1 == len(cells.tiles) < _USUAL_ROWS
    if is_last and cells.hides_rows and not is_win(cells.tiles[row]):
        return "The board below it cannot be seen, so later rows may be missing."
    if board.misfits[row].min(axis=1).max() > _LEGIBLE:
        rival = Message(", and it could be {}", Word(word.rival)) if word.rival else ""
        return Message("Part of it is covered or cut off{}.", rival)
    if cells.clarity[row].min() < _CLEAR_COLOUR or cells.shown[row].min() < _LEAST_SHOWN:
        return "The colour of a tile is unclear."
    if np.median(board.misfits[row].min(axis=1)) > SHARP:
        return "Its letters are unclear."
    if word.guess not in lexicon:
        return "That word is not in the list."
    if word.rival:
        return Message("It could be {}.", Word(word.rival))
    return None if word.agrees else "No word in the list fits it together with the other rows."
