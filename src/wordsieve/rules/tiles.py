"""Tiles and the plain reference scorer."""

from collections.abc import Iterable
from typing import NamedTuple

from wordsieve.errors import RowError
from wordsieve.messages import Either, Message, Tiles, Word, quote
from wordsieve.rules.spelling import Spelling, letters

GREEN, YELLOW, GREY = "G", "Y", "B"
COLOUR_NAMES = {GREEN: "green", YELLOW: "yellow", GREY: "grey"}

# The engine writes tiles as a number in base three, first tile lowest, so that a win is zero.
_DIGITS = (GREEN, YELLOW, GREY)
_SPELLING = Spelling()


class Row(NamedTuple):
    """A guess and the tiles that it got."""

    guess: str
    tiles: str

    @property
    def won(self) -> bool:
        """Whether every tile is green."""
        return is_win(self.tiles)

    def __str__(self) -> str:
        return f"{self.guess}:{self.tiles}"


def row_text(row: Row) -> Message:
    """A row as a part of a message."""
    return Message("{}{}{}", Word(row.guess), Either(":", " "), Tiles(row.tiles))


def score(guess: str, answer: str) -> str:
    """The tiles that `guess` gets against `answer`, as G (green), Y (yellow) and B (grey).

    Greens come first. Then, left to right, a letter is yellow while the answer has an unmatched
    copy of it.
    """
    guessed, hidden = letters(_SPELLING.normal(guess)), letters(_SPELLING.normal(answer))
    if len(guessed) != len(hidden):
        raise RowError(Message("{} and {} differ in length.", quote(guess), quote(answer)))
    unmatched = [h for g, h in zip(guessed, hidden, strict=True) if g != h]
    tiles = ""
    for place, letter in enumerate(guessed):
        if letter == hidden[place]:
            tiles += GREEN
        elif letter in unmatched:
            unmatched.remove(letter)
            tiles += YELLOW
        else:
            tiles += GREY
    return tiles


def is_win(tiles: str) -> bool:
    """Whether every tile is green."""
    return not tiles.strip(GREEN)


def groups(guess: str, answers: Iterable[str]) -> dict[str, list[str]]:
    """The answers, grouped by the tiles that they would give `guess`."""
    grouped: dict[str, list[str]] = {}
    for answer in answers:
        grouped.setdefault(score(guess, answer), []).append(answer)
    return grouped


def yellows_first(row: Row) -> str:
    """A row's tiles with each yellow moved to the copy of its letter that would really get it."""
    guessed = letters(row.guess)
    yellows = [letter for letter, tile in zip(guessed, row.tiles, strict=True) if tile == YELLOW]
    tiles = ""
    for letter, tile in zip(guessed, row.tiles, strict=True):
        if tile != GREEN and letter in yellows:
            yellows.remove(letter)
            tiles += YELLOW
        else:
            tiles += GREEN if tile == GREEN else GREY
    return tiles


def from_code(code: int, length: int) -> str:
    """The tiles that one of the engine's numbers stands for."""
    return "".join(_DIGITS[code // 3**place % 3] for place in range(length))
