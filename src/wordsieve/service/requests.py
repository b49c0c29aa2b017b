"""What most requests share: a game's options and rows, and the board that they describe."""

import datetime
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from typing import Annotated, Any

from wordsieve.errors import WordsieveError
from wordsieve.game.board import Board
from wordsieve.game.multiboard import MOST_BOARDS
from wordsieve.game.options import GameOptions
from wordsieve.game.position import Position
from wordsieve.messages import quoted
from wordsieve.nyt import puzzles
from wordsieve.nyt.history import history_file
from wordsieve.rules.notation import read_rows
from wordsieve.rules.spelling import MAX_LENGTH, MIN_LENGTH
from wordsieve.rules.tiles import Row
from wordsieve.service import own_words
from wordsieve.service.fields import Limit, MalformedRequestError, Note
from wordsieve.variants import Variant, variant_of
from wordsieve.words.bundled import WORD_SETS

MOST_ROWS = 64

Word = Annotated[str, Limit(0, 60), Note(example="tonic")]
Name = Annotated[str, Limit(0, 40)]
Date = Annotated[str, Limit(0, 20)]
Pasted = Annotated[str, Limit(0, 4000)]
RowText = Annotated[str, Limit(0, 420), Note(example="salet:BYBBY")]
Rows = Annotated[tuple[RowText, ...], Limit(0, MOST_ROWS)]
Guesses = Annotated[tuple[Word, ...], Limit(0, MOST_ROWS)]


@dataclass(frozen=True, kw_only=True)
class Request:
    """What every request may say."""

    today: Annotated[Date, Note("The player's own date, for a request with no other.")] = "today"
    page: Annotated[bool, Note("Whether to word messages for the page, not a terminal.")] = False


@dataclass(frozen=True, kw_only=True)
class GameRequest(Request):
    """The words and the rules, as the command's options of the same names give them."""

    words: Annotated[Name, Note("One of the options' word sets.", "classic")] | None = None
    language: Annotated[str, Limit(0, 8)] | None = None
    length: Annotated[int, Limit(MIN_LENGTH, MAX_LENGTH)] | None = None
    fold_accents: bool = False
    date: Date | None = None
    history: bool = True
    ban: Annotated[tuple[Word, ...], Limit(0, 50), Note("Words that the game refused.")] = ()
    hard: bool = False
    strict: bool = False
    max_guesses: Annotated[int, Limit(0, MOST_ROWS), Note("0 for no limit.", 6)] | None = None

    @property
    def options(self) -> GameOptions:
        """These fields, as the other layers take them."""
        if self.words is not None and self.words not in word_sets():
            raise MalformedRequestError(
                f"The field 'words' must be {' or '.join(word_sets())}, not {quoted(self.words)}."
            )
        names = {field.name for field in fields(GameRequest)} - {"page"}
        own: dict[str, Any] = own_words.offered() if self.words == own_words.NAME else {}
        return GameOptions(**{name: getattr(self, name) for name in names} | own)


@dataclass(frozen=True, kw_only=True)
class RowsRequest(GameRequest):
    """A game of Wordle, and its rows."""

    rows: Rows = ()

    def board(self, rows: list[Row] | None = None) -> Board:
        """The board after these rows, or after others."""
        return empty_board(self.options).replayed(
            few(read_rows(self.rows) if rows is None else rows)
        )


@dataclass(frozen=True, kw_only=True)
class VariantRequest(GameRequest):
    """Any game, and its rows."""

    rows: Rows = ()
    boards: Annotated[int, Limit(1, MOST_BOARDS), Note(example=2)] | None = None
    sequence: bool = False
    absurdle: bool = False

    def start(self) -> tuple[Variant[Any], Position]:
        """Which game it is, and its position before any guess."""
        own = {"boards": self.boards, "sequence": self.sequence, "absurdle": self.absurdle}
        options = replace(self.options, **own)  # type: ignore[arg-type]
        return variant_of(options), _kept_start(options, freshness())

    def game(self) -> tuple[Variant[Any], Position]:
        """Which game it is, and its position after the rows."""
        variant, start = self.start()
        return variant, variant.replayed(start, few(variant.read(self.rows)))


def word_sets() -> dict[str, str]:
    """The title of each word set on offer, by its name. The page starts with the first."""
    own = {own_words.NAME: files["words"].name} if (files := own_words.offered()) else {}
    return own | {name: word_set.title for name, word_set in WORD_SETS.items()}


def few(rows: list[Row]) -> list[Row]:
    """Some rows, if they are not too many."""
    if len(rows) > MOST_ROWS:
        raise WordsieveError(f"The page takes at most {MOST_ROWS} rows.")
    return rows


def empty_board(options: GameOptions) -> Board:
    """Wordle's board before any row."""
    return _kept_start(options, freshness()).boards[0]


def freshness() -> tuple[datetime.date, int]:
    """A value that changes whenever the daily weights may."""
    try:
        return puzzles.today(), history_file().stat().st_mtime_ns
    except OSError:
        return puzzles.today(), 0


@lru_cache(maxsize=12)
def _kept_start(options: GameOptions, _: object) -> Position:
    """A first position is kept between requests, until its weights may change."""
    start: Position = variant_of(options).start(options)
    return start
