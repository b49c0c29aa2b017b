"""The journal as text: the stored JSON, and CSV for a spreadsheet. Neither loses a game's field."""

import csv
import datetime
import functools
import io
import json
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import repeat
from typing import Any

from wordsieve.coach.habits import Fault
from wordsieve.coach.journal.days import settled_dates
from wordsieve.coach.journal.entries import JournalEntry, day_of
from wordsieve.coach.journal.ledger import Ledger, clean_name
from wordsieve.errors import FileError
from wordsieve.files.formats import Format, parse_json
from wordsieve.messages import quoted
from wordsieve.rules.tiles import is_win

JOURNAL = Format("journal", (lambda first: first | {"renames": {}},))

_NUMBERS = {
    "puzzle": range(100_000),
    "score": range(1, 1000),
    "skill": range(100),
    "luck": range(100),
    "solver": range(1, 1000),
}
_SWITCHES, _LISTS = ("hard", "archive"), ("faults", "earlier")
_WHOLE_NUMBER = re.compile(r"(\d{1,2}[,.\s]\d{3}|\d{1,5})(?:[.,]00?)?")
_ISO = re.compile(r"\d{4}-\d\d-\d\d")
_GRID = re.compile("[GYB ]*")
# A spreadsheet would run a cell that starts with one of these, or drop its apostrophe.
_FORMULA = tuple("=+-@'")
_WORDS = re.compile(r"(?![=+@-])[^\x00-\x1f\x7f-\x9f\ud800-\udfff]{0,2000}")
_is_win = functools.lru_cache(100)(is_win)
_new_entry = functools.partial(tuple.__new__, JournalEntry)  # twice as quick as `_make`
_TRUTH = {"true": True, "false": False, "1": True, "0": False, "yes": True, "no": False}


def as_json(ledger: Ledger) -> str:
    """A journal file."""
    return JOURNAL.text(games=[_record(entry) for entry in ledger.games], renames=ledger.renames)


def from_json(text: str | bytes, source: str) -> Ledger:
    """What a journal file holds."""
    document = JOURNAL.parse(text, source)
    games, renames = document.get("games"), document.get("renames")
    if not isinstance(games, list):
        raise FileError(f"{source} is a damaged journal: it has no list of games.")
    if not isinstance(renames, dict) or not all(map(_is_name, [*renames, *renames.values()])):
        raise FileError(f"{source} is a damaged journal: its renames are not pairs of names.")
    return Ledger(_entries(games, source), renames)


def check(entry: JournalEntry) -> None:
    """Refuse an entry that could not be read back, since it would spoil the whole file."""
    _entries([json.loads(json.dumps(_record(entry)))], None)


def as_csv(ledger: Ledger) -> str:
    """A table with a line for each game. Its first mark tells Excel the encoding."""
    table = io.StringIO()
    writer = csv.DictWriter(table, JournalEntry._fields)
    writer.writeheader()
    for entry in ledger.games:
        record, name = _record(entry), "'" * entry.player.startswith(_FORMULA) + entry.player
        lists = {key: json.dumps(record[key]) for key in _LISTS if key in record}
        cells = {"player": name, "date": entry.date, "score": entry.score or "X"}
        writer.writerow(record | lists | cells)
    return "\ufeff" + table.getvalue()


def from_csv(rows: Sequence[Mapping[str, str]], source: str) -> Ledger:
    """The games of a table that `as_csv` wrote, and that a spreadsheet may have saved again."""
    from wordsieve.files.cells import dates_in

    records = [{k: _value(k, v, source) for k, v in row.items() if v} for row in rows]
    records = [r for r in records if "date" in r or r.get("player", "").lower() != "total"]
    undated = [r for r in records if "puzzle" not in r and not _ISO.fullmatch(r.get("date", ""))]
    if undated:
        dated = [r for r in records if "date" in r]
        known = [(r["date"], day_of(r["puzzle"])) for r in dated if type(r.get("puzzle")) is int]
        dates = settled_dates((r["date"] for r in dated), known)
        for record in undated:
            if (date := record.get("date", "")) not in dates and dates_in(date):
                raise FileError(
                    f"{source} does not show whether {quoted(date)!s} has its day or its month "
                    "first. Write its dates as 2024-03-31."
                )
            record["date"] = str(dates.get(date, date))
    return Ledger(_entries(records, source))


def _record(entry: JournalEntry) -> dict[str, Any]:
    """An entry's fields, less those that are empty or that follow from the puzzle."""
    record: dict[str, Any] = {"player": entry.player}
    record |= {"date": entry.date} if entry.puzzle is None else {"puzzle": entry.puzzle}
    record["score"] = entry.score
    details: Sequence[Any] = entry[4:]
    for key, value in zip(JournalEntry._fields[4:], details, strict=True):
        if value is not None and value is not False and (value != () or key == "faults"):
            record[key] = " ".join(value) if key in ("grid", "guesses") else value
    return record


def _value(key: str, cell: str, source: str) -> Any:
    if key in _NUMBERS and (number := _WHOLE_NUMBER.fullmatch(cell)):
        return int(re.sub(r"\D", "", number[1]))
    if key == "score" and cell in ("X", "x"):
        return None
    if key == "player":
        return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA) else cell
    if key in _LISTS:
        return parse_json(cell, f"A cell of {key} in {source}")
    if key in _SWITCHES:
        return _TRUTH.get(cell.lower(), cell)
    return cell.lower() if cell == "FALSE" else cell  # a spreadsheet's spelling of that answer


def _entries(records: list[Any], source: str | None) -> list[JournalEntry]:
    """The entries that some records hold. Years of games read far quicker a field at a time."""

    def require(checks: list[Any], flaw: str) -> None:
        if not all(checks):
            raise _damage(source, list(map(bool, checks)).index(False), flaw)

    require([type(record) is dict and "score" in record for record in records], "no score")
    present = set().union(*records)
    columns = {
        key: _column(records, key, blank, source) if key in present else [blank] * len(records)
        for key, blank in JournalEntry("", None, "", None)._asdict().items()
    }
    days = {puzzle: day_of(puzzle) for puzzle in set(columns["puzzle"]) - {None}}
    dated = zip(columns["puzzle"], columns["date"], strict=True)
    columns["date"] = [_date(date) if puzzle is None else days[puzzle] for puzzle, date in dated]
    require(columns["player"], "no player")
    require(columns["date"], "neither a puzzle's number nor a date such as 2024-03-31")
    ends = zip(columns["score"], columns["grid"], strict=True)
    require(
        [not (n and grid) or (n == len(grid) and _is_win(grid[-1])) for n, grid in ends],
        "a score that its grid contradicts",
    )
    entries = list(map(_new_entry, zip(*columns.values(), strict=True)))
    if present & {"guesses", "faults"}:
        rows = [len(e.guesses) in (0, len(e.grid)) for e in entries]
        require(rows, "other than one row of tiles for each guess")
        turns = [not e.faults or max(e.faults).turn < len(e.guesses) for e in entries]
        require(turns, "a fault in a turn that was not played")
    return entries


def _column(records: list[Any], key: str, blank: object, source: str | None) -> list[Any]:
    kind, read = _KINDS[key]
    cells: list[Any] = list(map(dict.get, records, repeat(key)))
    if set(map(type, cells)) != {kind}:
        values = [read(cell) if type(cell) is kind else None for cell in cells]
    elif key == "grid" and _GRID.fullmatch("".join(cells)):
        return list(map(tuple, map(str.split, cells)))
    elif key in _NUMBERS and all(number in _NUMBERS[key] for number in set(cells)):
        return cells
    elif None not in (values := list(map(read, cells))):
        return values
    if values.count(None) > cells.count(None):
        place = next(n for n, cell in enumerate(cells) if values[n] is None and cell is not None)
        raise _damage(source, place, f"{quoted(cells[place])!s} as its {key}")
    return [blank if value is None else value for value in values]


def _damage(source: str | None, place: int, flaw: str) -> FileError:
    game = f"{source} is a damaged journal: game {place + 1:,}"
    return FileError(f"{game if source else 'This game cannot be saved: it'} has {flaw}.")


def _date(text: str) -> str | None:
    try:
        return datetime.date.fromisoformat(text).isoformat()
    except ValueError:
        return None


def _is_name(name: object) -> bool:
    return isinstance(name, str) and bool(name) and name == clean_name(name)


def _words(text: str) -> str | None:
    return text if _WORDS.fullmatch(text) else None


def _faults(rows: list[Any]) -> tuple[Fault, ...] | None:
    faults = []
    for row in rows:
        match row:
            case [int(turn), str(kind), int(cost) | float(cost), str(better)] if (
                turn >= 0 and 0 <= cost < 1000 and _words(kind + better)
            ):
                faults.append(Fault(turn, kind, cost, better))
            case _:
                return None
    return tuple(faults)


# Each field's type in JSON, and what makes an entry's value of it, or None of a wrong one.
_KINDS: dict[str, tuple[type, Callable[[Any], Any]]] = {
    "player": (str, functools.lru_cache(maxsize=1000)(clean_name)),
    "date": (str, str),
    "grid": (str, lambda text: tuple(text.split()) if _GRID.fullmatch(text) else None),
    "guesses": (str, lambda text: tuple(text.split()) if _WORDS.fullmatch(text) else None),
    "faults": (list, _faults),
    "earlier": (list, lambda ns: tuple(ns) if all(isinstance(n, int | None) for n in ns) else None),
    **{key: (int, lambda n, usual=ns: n if n in usual else None) for key, ns in _NUMBERS.items()},
    **dict.fromkeys(_SWITCHES, (bool, bool)),
    **dict.fromkeys(("answer", "words", "key"), (str, _words)),
}
