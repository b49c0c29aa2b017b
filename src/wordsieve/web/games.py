"""Turns a request into a game. Lexicons are kept between requests, until the history changes."""

import datetime
from functools import lru_cache

from wordsieve.errors import WordsieveError
from wordsieve.game import Game, replayed
from wordsieve.rules.notation import read_rows
from wordsieve.rules.tiles import Row
from wordsieve.web.schemas import MOST_ROWS, Position, Setup
from wordsieve.words import puzzles
from wordsieve.words.history import history_file
from wordsieve.words.lexicon import Lexicon
from wordsieve.words.loading import load_lexicon

_WORD_OPTIONS = ("words", "language", "length", "fold_accents", "date", "history")


def new_game(setup: Setup) -> Game:
    """The game before any row."""
    options = tuple((name, getattr(setup, name)) for name in _WORD_OPTIONS)
    return Game(_lexicon(options, freshness()), hard=setup.hard, strict=setup.strict)


def game_at(position: Position, rows: list[Row] | None = None) -> Game:
    """The game after a request's rows, or after others."""
    rows = read_rows(position.rows) if rows is None else rows
    if len(rows) > MOST_ROWS:
        raise WordsieveError(f"The page takes at most {MOST_ROWS} rows.")
    return replayed(new_game(position), rows)


def freshness() -> tuple[datetime.date, int]:
    """A value that changes whenever the nyt weights may."""
    try:
        return puzzles.today(), history_file().stat().st_mtime_ns
    except OSError:
        return puzzles.today(), 0


@lru_cache(maxsize=12)
def _lexicon(options: tuple[tuple[str, object], ...], _: object) -> Lexicon:
    return load_lexicon(**dict(options))  # type: ignore[arg-type]
