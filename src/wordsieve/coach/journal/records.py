"""The journal as text: the stored JSON, and CSV for a spreadsheet. Neither loses anything."""

import csv
import datetime
import functools
import io
import re
from collections.abc import Iterable, Mapping
from typing import Any

from wordsieve.coach.journal.entries import JournalEntry, day_of
from wordsieve.coach.journal.players import clean_name
from wordsieve.errors import FileError, WordsieveError
from wordsieve.files.formats import Format
from wordsieve.messages import quoted
from wordsieve.rules.tiles import is_win

JOURNAL = Format("journal")

_NUMBERS = {
    "puzzle": range(100_000),
    "score": range(1, 1000),
    "skill": range(100),
    "luck": range(100),
    "solver": range(1, 1000),
}
_WHOLE_NUMBER = re.compile(r"(\d{1,2}[,.\s]\d{3}|\d{1,5})(?:[.,]00?)?")
_GRID = re.compile("[GYB ]*")
_WORDS = re.compile(r"[^\x00-\x1f\x7f-\x9f\ud800-\udfff=+@-]{0,2000}")
# A spreadsheet would run a cell that starts with one of these, or drop its apostrophe.
_FORMULA = tuple("=+-@'")
_SWITCHES = {"true": True, "false": False, "1": True, "0": False}


def as_json(entries: Iterable[JournalEntry]) -> str:
    """A journal file."""
    return JOURNAL.text(games=[_record(entry) for entry in entries])


def from_json(text: str | bytes, source: str) -> list[JournalEntry]:
    """The entries of a journal file."""
    games = JOURNAL.parse(text, source).get("games")
    if not isinstance(games, list):
        raise FileError(f"{source} is a damaged journal: it has no list of games.")
    return _entries(games, source)


def check(entry: JournalEntry) -> None:
    """Refuse an entry that could not be read back, since it would spoil the whole file."""
    try:
        _entry(_record(entry))
    except ValueError as error:
        raise WordsieveError(f"This game cannot be saved: it has {error}.") from error


def as_csv(entries: Iterable[JournalEntry]) -> str:
    """A table with a line for each game. Its first mark tells Excel the encoding."""
    table = io.StringIO()
    writer = csv.DictWriter(table, JournalEntry._fields)
    writer.writeheader()
    for entry in entries:
        name = "'" * entry.player.startswith(_FORMULA) + entry.player
        cells = {"player": name, "date": entry.date, "score": entry.score or "X"}
        writer.writerow(_record(entry) | cells)
    return "\ufeff" + table.getvalue()


def from_csv(rows: Iterable[Mapping[str, str]], source: str) -> list[JournalEntry]:
    """The entries of a table that `as_csv` wrote, and that a spreadsheet may have saved again."""
    return _entries(({k: _value(k, v) for k, v in row.items() if v} for row in rows), source)


def _record(entry: JournalEntry) -> dict[str, Any]:
    """An entry's fields, less those that are empty or that follow from the puzzle."""
    record: dict[str, Any] = {"player": entry.player}
    record |= {"date": entry.date} if entry.puzzle is None else {"puzzle": entry.puzzle}
    record["score"] = entry.score
    for key, value in zip(JournalEntry._fields[4:], entry[4:], strict=True):
        if value is not None and value is not False and value != ():
            record[key] = " ".join(value) if isinstance(value, tuple) else value
    return record


def _value(key: str, cell: str) -> object:
    if key in _NUMBERS and (number := _WHOLE_NUMBER.fullmatch(cell)):
        return int(re.sub(r"\D", "", number[1]))
    if key == "score" and cell in ("X", "x"):
        return None
    if key == "player" and cell.startswith("'") and cell[1:].startswith(_FORMULA):
        return cell[1:]
    return _SWITCHES.get(cell.lower(), cell) if key == "hard" else cell


def _entries(records: Iterable[Any], source: str) -> list[JournalEntry]:
    entries: list[JournalEntry] = []
    try:
        entries.extend(map(_entry, records))
    except ValueError as error:
        raise FileError(
            f"{source} is a damaged journal: game {len(entries) + 1:,} has {error}."
        ) from error
    return entries


def _entry(record: Any) -> JournalEntry:
    """The entry that a record holds. A `ValueError` says what it has that it should not."""
    if not isinstance(record, dict) or "score" not in record:
        raise ValueError("no score")
    for key, value in record.items():
        if value is not None and not _fits(key, value):
            raise ValueError(f"{quoted(value)} as its {key}")
    get = record.get
    player, puzzle, score = _name(get("player") or ""), get("puzzle"), record["score"]
    grid, guesses = tuple((get("grid") or "").split()), tuple((get("guesses") or "").split())
    if score and grid and (score != len(grid) or not is_win(grid[-1])):
        raise ValueError("a score that its grid contradicts")
    if guesses and len(guesses) != len(grid):
        raise ValueError("other than one row of tiles for each guess")
    date = _date(get("date") or "") if puzzle is None else day_of(puzzle)
    judgement = get("answer"), get("skill"), get("luck"), get("solver")
    return JournalEntry(player, puzzle, date, score, bool(get("hard")), grid, guesses, *judgement)


def _fits(key: str, value: object) -> bool:
    if key in _NUMBERS:
        return type(value) is int and value in _NUMBERS[key]
    if key in ("player", "date"):
        return type(value) is str
    if key in ("grid", "guesses", "answer"):
        return type(value) is str and bool((_GRID if key == "grid" else _WORDS).fullmatch(value))
    return key != "hard" or type(value) is bool


@functools.lru_cache(maxsize=1000)
def _name(text: str) -> str:
    if not (name := clean_name(text)):
        raise ValueError("no player")
    return name


def _date(text: str) -> str:
    try:
        return datetime.date.fromisoformat(text).isoformat()
    except ValueError:
        raise ValueError("neither a puzzle's number nor a date such as 2024-03-31") from None
