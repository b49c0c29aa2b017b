"""Checks a file of past answers, and stores the days that pass."""

import datetime
from dataclasses import dataclass

from wordsieve import storage
from wordsieve.errors import FileError
from wordsieve.messages import Either, Message
from wordsieve.words.nyt import checks, puzzles
from wordsieve.words.nyt.history import Conflict, History, Merge, store_days, stored_history
from wordsieve.words.nyt.history_files import read_history
from wordsieve.words.text import decode_with_notices

# A file that has the first answer on a day from 1 up to this one has all its days shifted.
_SHIFT = 100


@dataclass(frozen=True)
class Import(Merge):
    """What importing a file did."""

    __json__ = ("added", "already_known", "conflicts", "notices")

    notices: tuple[str, ...]
    last: int
    """The latest puzzle that was taken from the file."""


class DisputeError(FileError):
    """A file contradicts so many stored days that none of it was stored."""

    conflicts: tuple[Conflict, ...] = ()


def import_history(path: storage.StrPath, *, replace: bool = False) -> Import:
    """Check a file of past answers, and store them. With `replace`, it overrules stored days."""
    return import_content(storage.read_bytes(path), storage.path_text(path), replace=replace)


def import_content(
    content: bytes, source: str, *, replace: bool = False, today: datetime.date | None = None
) -> Import:
    """Store a file's days, but for any that cannot be right, or refuse it as largely wrong.

    `source` names the file in messages. With `replace`, the file overrules the stored days.
    """
    text, notices = decode_with_notices(content, source)
    found, today = read_history(text, source), today or puzzles.today()
    firsts = [n for n, word in found.days.items() if word == checks.FIRST_ANSWER and n < _SHIFT]
    if firsts and min(firsts) > 0:
        raise FileError(
            f"{source} numbers the puzzles from {min(firsts)}, but {checks.FIRST_ANSWER} was "
            f"puzzle 0, on {puzzles.FIRST_DAY}."
        )
    faults = checks.faults_of(found.days, today)
    days = {n: word for n, word in found.days.items() if all(n not in f for f in faults.values())}
    if not days or checks.is_untrustworthy(found.days, faults, today):
        refusal = f"Nothing was stored, since {source} has {checks.describe(faults)}."
        if checks.FUTURE in faults and len(faults) > 1:
            refusal += " It may be the game's first schedule, which the NYT has changed."
        raise FileError(refusal)
    if not replace:
        _check_against_store(days, source)
    merge = store_days(days, replace=replace)
    left_out = [f"{source}: left out {checks.describe(faults)}."] if faults else []
    notices = (*notices, *found.notices, *left_out)
    return Import(merge.added, merge.already_known, merge.conflicts, notices, max(days))


def _check_against_store(days: History, source: str) -> None:
    """Refuse a file that contradicts so many stored days that one of the two is largely wrong."""
    stored = stored_history()
    shared = days.keys() & stored.keys()
    differing = {day: days[day] for day in shared if days[day] != stored[day]}
    if len(differing) > 1 and checks.is_largely_wrong(len(differing), len(shared)):
        refusal = (
            f"Nothing was stored, since {source} contradicts {len(differing):,} of the "
            f"{len(shared):,} stored days that it covers ({checks.some_days(differing)})."
        )
        remedy = Either(
            "'wordsieve history status' checks the stored days, and --replace overrules them.",
            "If the file is right, use its answers.",
        )
        error = DisputeError(Message("{} {}", refusal, remedy))
        error.conflicts = tuple(Conflict(day, stored[day], days[day]) for day in sorted(differing))
        raise error
