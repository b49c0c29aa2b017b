"""The stored answers of past puzzles."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from wordsieve import storage
from wordsieve.errors import FileError
from wordsieve.words.nyt import puzzles

FORMAT = storage.Format("history")

History = Mapping[int, str]
"""Answers by puzzle number."""

ANSWER = re.compile("[a-z]{5}")


@dataclass(frozen=True)
class Conflict:
    """A day for which the new answer is not the stored one."""

    puzzle: int
    stored: str
    offered: str


@dataclass(frozen=True)
class Merge:
    """What adding some days to the store did."""

    added: int
    already_known: int
    conflicts: tuple[Conflict, ...]


def history_file() -> Path:
    """Where the history is stored."""
    return storage.data_folder() / "history.json"


def stored_history() -> dict[int, str]:
    """Every stored day."""
    path = history_file()
    try:
        if not path.exists():
            return {}
    except OSError:
        pass  # reading it will name the cause
    source = storage.path_text(path)
    content, remedy = storage.read_bytes(path), "Mend it, or move it away to start again."
    try:
        document = FORMAT.parse(content, source)
    except FileError as error:
        raise FileError(f"{error} {remedy}") from error
    try:
        days = {
            puzzles.number_of(puzzles.read_date(day)): answer
            for day, answer in document["answers"].items()
        }
        if all(map(ANSWER.fullmatch, days.values())):
            return days
    except (KeyError, AttributeError, TypeError, ValueError):
        pass
    raise FileError(f"{source} is damaged: it should map dates to five-letter answers. {remedy}")


def store_days(days: History, *, replace: bool = False) -> Merge:
    """Add days to the store. A stored day keeps its answer, unless `replace` is set."""
    with storage.lock(history_file()):
        stored = stored_history()
        merged = {**stored, **days} if replace else {**days, **stored}
        if merged != stored:
            storage.write_atomically(history_file(), _as_stored(merged))
    conflicts = tuple(
        Conflict(n, stored[n], answer)
        for n, answer in sorted(days.items())
        if stored.get(n, answer) != answer
    )
    added = len(merged) - len(stored)
    return Merge(added, len(days) - added - len(conflicts), conflicts)


def remove_history(days: range | puzzles.When) -> int:
    """Take out the puzzles in a range, "N-M", a number or a date. Returns how many were stored."""
    span = days if isinstance(days, range) else puzzles.read_span(str(days))
    with storage.lock(history_file()):
        stored = stored_history()
        kept = {number: answer for number, answer in stored.items() if number not in span}
        if kept != stored:
            storage.write_atomically(history_file(), _as_stored(kept))
    return len(stored) - len(kept)


def export_history(path: storage.StrPath) -> int:
    """Write the stored days as CSV, or as JSON if the name ends so. Returns how many."""
    days, is_json = stored_history(), Path(path).suffix.lower() == ".json"
    storage.write_atomically(path, _as_stored(days) if is_json else as_csv(days))
    return len(days)


def as_csv(days: History) -> str:
    """Some days as a table that can be imported."""
    lines = (f"{number},{puzzles.date_of(number)},{days[number]}\n" for number in sorted(days))
    return "number,date,word\n" + "".join(lines)


def _as_stored(days: History) -> str:
    return FORMAT.text(answers={str(puzzles.date_of(n)): days[n] for n in sorted(days)})


def missing_days(history: History, before: int) -> list[int]:
    """The earlier puzzles whose answer is not stored, latest first."""
    return [number for number in reversed(range(before)) if number not in history]
