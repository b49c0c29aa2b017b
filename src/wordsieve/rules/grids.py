"""Rows of several boards, as in `salet:BYBBY/-/GBBBB`: a guess, and tiles for each board."""

import re
from collections.abc import Iterable

from wordsieve.errors import RowError
from wordsieve.messages import Either, Message, Tiles
from wordsieve.rules.notation import (
    check_tile_count,
    looks_like_tiles,
    not_a_word,
    plain,
    read_tiles,
    tokens,
)
from wordsieve.rules.spelling import in_jamo, is_numeric, is_playable, letters
from wordsieve.rules.tiles import Row

SOLVED = "-"
"""Stands for the tiles of a board that an earlier row solved."""
DIVIDER = "/"

_PIECES = re.compile(r"\s+|[,;](?=[^,;:\s]+:)")
_DIVIDERS = re.compile(r"[/|\n]")


def read_grid(texts: str | Iterable[str]) -> list[Row]:
    """The rows in some text, arguments or lines. A guess that stands alone has empty tiles."""
    text = texts if isinstance(texts, str) else " ".join(texts)
    rows: list[list[str]] = []
    for piece in _PIECES.split(plain(text)):
        guess, colon, tiles = piece.partition(":")
        if guess and colon and is_playable(guess):
            rows.append([guess, tiles])
        elif not (words := tokens(piece)):
            continue
        elif (
            rows
            and is_numeric(rows[-1][0])
            and is_numeric(piece)
            and len(piece) == len(rows[-1][0])
        ):
            rows.append([piece])  # where the words are digits, digits are not taken for tiles
        elif rows and (are_tiles(piece) or (DIVIDER in words[0] and not is_playable(piece))):
            rows[-1].append(piece)
        elif is_playable(piece) or is_playable(words[0]):
            rows.append([piece] if is_playable(piece) else words)
        else:
            raise not_a_word(words[0])
    return [Row(guess, DIVIDER.join(read_cells(guess, " ".join(rest)))) for guess, *rest in rows]


def are_tiles(text: str) -> bool:
    """Whether text could be read as the tiles of one board or more."""
    return looks_like_tiles(_DIVIDERS.sub(" ", text)) or bool(_DIVIDERS.fullmatch(text))


def read_cells(guess: str, text: str) -> list[str]:
    """A guess's tiles, board by board. Without dividers, the word's length tells them apart."""
    pieces = [piece for piece in _DIVIDERS.split(plain(text)) if tokens(piece)]
    # Whether a Korean syllable takes one tile or several is for the lexicon to say.
    length = len(letters(in_jamo(guess)))
    if length not in map(len, tokens(" ".join(pieces))):
        length = len(letters(guess))
    if len(pieces) == 1:
        pieces = tokens(pieces[0])
        if any(len(piece) != length and piece != SOLVED for piece in pieces) or (
            len(pieces) == length and all(len(piece) == 1 for piece in pieces)
        ):
            run = read_tiles("".join(pieces))
            whole = len(run) % length == 0
            pieces = re.findall("." * length, run) if whole else pieces
    cells = [SOLVED if piece.strip() == SOLVED else read_tiles(piece) for piece in pieces]
    for place, cell in enumerate(cells, 1):
        try:
            if cell != SOLVED and len(cell) != length:
                check_tile_count(guess, cell)
        except RowError as error:
            if len(cells) == 1:
                raise
            shown = Either(repr(cell[:40]), Tiles(cell[:40]))
            raise RowError(
                Message("{} See {}, in place {}.", error.message, shown, place)
            ) from None
    return cells


def cells_of(row: Row) -> list[str]:
    """The tiles of each board in a row that has been read."""
    return row.tiles.split(DIVIDER) if row.tiles else []
