"""What most requests share: a game's options and rows, and the board that they describe."""

import datetime
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Annotated, Literal

from wordsieve.errors import WordsieveError
from wordsieve.game.board import Board
from wordsieve.game.options import GameOptions
from wordsieve.nyt import puzzles
from wordsieve.nyt.history import history_file
from wordsieve.rules.notation import read_rows
from wordsieve.rules.spelling import MAX_LENGTH, MIN_LENGTH
from wordsieve.rules.tiles import Row
from wordsieve.service.fields import Limit, Note

MOST_ROWS = 12

Word = Annotated[str, Limit(0, 60), Note(example="tonic")]
Name = Annotated[str, Limit(0, 40)]
Date = Annotated[str, Limit(0, 20)]
Pasted = Annotated[str, Limit(0, 4000)]
RowText = Annotated[str, Limit(0, 400), Note(example="salet:BYBBY")]


@dataclass(frozen=True, kw_only=True)
class Request:
    """What every request may say."""

    today: Annotated[Date, Note("The player's own date, for a request with no other.")] = "today"
    page: Annotated[bool, Note("Whether to word messages for the page, not a terminal.")] = False


@dataclass(frozen=True, kw_only=True)
class GameRequest(Request):
    """The words and the rules, as the command's options of the same names give them."""

    words: Literal["nyt", "classic", "wordlebot", "primes"] | None = None
    language: Annotated[str, Limit(0, 8)] | None = None
    length: Annotated[int, Limit(MIN_LENGTH, MAX_LENGTH)] | None = None
    fold_accents: bool = False
    date: Date | None = None
    history: bool = True
    ban: Annotated[tuple[Word, ...], Limit(0, 50), Note("Words that the game refused.")] = ()
    hard: bool = False
    strict: bool = False

    @property
    def options(self) -> GameOptions:
        """These fields, as the other layers take them."""
        names = [field.name for field in fields(GameRequest) if field.name != "page"]
        return GameOptions(**{name: getattr(self, name) for name in names})


@dataclass(frozen=True, kw_only=True)
class Position(GameRequest):
    """A game and its rows."""

    rows: Annotated[tuple[RowText, ...], Limit(0, MOST_ROWS)] = ()

    def board(self, rows: list[Row] | None = None) -> Board:
        """The board after these rows, or after others."""
        rows = read_rows(self.rows) if rows is None else rows
        if len(rows) > MOST_ROWS:
            raise WordsieveError(f"The page takes at most {MOST_ROWS} rows.")
        return empty_board(self.options).replayed(rows)


def empty_board(options: GameOptions) -> Board:
    """The board before any row. It is kept between requests, until its weights may change."""
    return _kept_board(options, freshness())


def freshness() -> tuple[datetime.date, int]:
    """A value that changes whenever the daily weights may."""
    try:
        return puzzles.today(), history_file().stat().st_mtime_ns
    except OSError:
        return puzzles.today(), 0


@lru_cache(maxsize=12)
def _kept_board(options: GameOptions, _: object) -> Board:
    return options.board()
