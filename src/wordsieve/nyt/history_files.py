"""Reads past answers from a table that someone else made: which day, and which answer."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from wordsieve.errors import FileError, counted
from wordsieve.files.cells import dates_in, months_and_days, read_date
from wordsieve.files.tables import Column, Role, Table, most, sample_of
from wordsieve.files.tables_json import json_table
from wordsieve.files.tables_text import text_table
from wordsieve.nyt import puzzles
from wordsieve.nyt.checks import bundled_answers, is_largely_wrong, some_days
from wordsieve.nyt.history import ANSWER

MAX_DAYS = 20_000

# A letter after the number marks one of a day's two answers, as in 325a.
_PUZZLE = re.compile(r"(?:wordle|day|puzzle)? ?#?(\d{1,4}|\d[,.\s]\d{3})(?:\.0?|([ab]))?", re.I)
# The service's "id" is not the puzzle's number.
_NOT_PUZZLES = r"\bid\b|guess|tries|attempt|score|count|freq|rank|length|year|month|streak|time"


def _answer_in(cell: str) -> str | None:
    word = cell.strip("*").lower()
    return word if ANSWER.fullmatch(word) else None


def _puzzle_in(cell: str) -> int | None:
    match = _PUZZLE.fullmatch(cell)
    return int(re.sub(r"\D", "", match[1])) if match else None


_ANSWER = Role(
    "answer",
    (
        "(?:wordle |correct |daily |the )?(?:answer|solution)s?",
        "(?:wordle |secret |target )?words?|wordle|secret|target",
        r"(?!.*(?:start|first|open|guess)).*(?:answer|solution|word)s?\b.*",
    ),
    _answer_in,
)
_NUMBER = Role(
    "number",
    (
        f"(?!.*(?:{_NOT_PUZZLES})).*(?:number|puzzle|launch).*",
        "(?:(?:wordle|game|day) ?)?(?:no|nr|num|#|index|offset)?(?<=.)",
    ),
    _PUZZLE.fullmatch,
)
_DATE = Role(
    "date",
    ("(?:print |puzzle |wordle |game )?date", "day|datum|fecha|.*date.*"),
    dates_in,
)
_ROLES = (_ANSWER, _NUMBER, _DATE)


class _Days(NamedTuple):
    """A column that says which puzzle each record is about, and how to read it."""

    column: Column
    read: Callable[[str], int | None]


class HistoryFile(NamedTuple):
    """The days that a file gives, and what was left out."""

    days: dict[int, str]
    notices: tuple[str, ...]


def read_history(text: str, source: str) -> HistoryFile:
    """The answers in a table with a word, and a date or a puzzle number or both, in each record."""
    table = json_table(text, source, _ROLES) or text_table(text, source, _ROLES)
    answers = table.choose(
        _ANSWER, lambda c: most(cell.lower() in bundled_answers() for cell in c.sample)
    )
    dates, numbers = _day_columns(table) if answers else (None, None)
    offered = _offered_answers(table, answers, dates, numbers) if answers else {}
    if not offered:
        raise FileError(f"{source} has no five-letter answer beside a date or a puzzle number.")
    days = _one_answer_a_day(table, offered, numbers)
    table.note_choice(
        answers=answers, dates=dates and dates.column, numbers=numbers and numbers.column
    )
    return HistoryFile(days, tuple(f"{source}: {remark}." for remark in table.remarks))


def _offered_answers(
    table: Table, answers: Column, dates: _Days | None, numbers: _Days | None
) -> dict[int, list[str]]:
    """Each day's different answers. A record whose date and number disagree gives none."""
    columns = [days for days in (dates, numbers) if days]
    if any(sum(map(bool, days.column.cells)) > MAX_DAYS for days in columns):
        raise FileError(f"{table.source} is over the limit of {MAX_DAYS:,} days.")
    offered: dict[int, list[str]] = {}
    skipped, torn = list(table.scraps), []
    for at, place in enumerate(table.places if columns else ()):
        said = (read(cell) for column, read in columns if (cell := column.cells[at]))
        days = {day for day in said if day is not None}
        if len(days) > 1:
            torn.append(place)
        elif not days or (answer := _answer_in(answers.cells[at])) is None:
            skipped.append(place)
        elif answer not in (known := offered.setdefault(days.pop(), [])):
            known.append(answer)
    disagreement = f"the date and the puzzle number disagree on {table.where(torn)}"
    if is_largely_wrong(len(torn), len(torn) + len(offered)):
        raise FileError(f"{table.source}: {disagreement}. Puzzle 0 was on {puzzles.FIRST_DAY}.")
    if torn:
        table.remarks.append(f"left out {counted(len(torn), table.unit)}, since {disagreement}")
    if skipped:
        what = counted(len(skipped), table.unit)
        table.remarks.append(f"skipped {what} with no day or answer ({table.where(skipped)})")
    return offered


def _one_answer_a_day(
    table: Table, offered: dict[int, list[str]], numbers: _Days | None
) -> dict[int, str]:
    """Of two answers, the one that the bundled list has, or else the later."""
    doubled = [day for day, answers in offered.items() if len(answers) > 1]
    matches = map(_PUZZLE.fullmatch, numbers.column.cells if numbers else ())
    marked = {_puzzle_in(match[0]) for match in matches if match and match[2]}
    unmarked = [day for day in doubled if day not in marked]
    if is_largely_wrong(len(unmarked), len(offered)):
        first, second, *_ = offered[unmarked[0]]
        raise FileError(f"{table.source} gives puzzle {unmarked[0]} as both {first} and {second}.")
    known = bundled_answers()
    days = {day: max(reversed(words), key=known.__contains__) for day, words in offered.items()}
    if doubled:
        kept = some_days({day: days[day] for day in doubled})
        table.remarks.append(f"{counted(len(doubled), 'day')} had two answers; kept {kept}")
    return days


def _day_columns(table: Table) -> tuple[_Days | None, _Days | None]:
    """The dates and the puzzle numbers. Numbers that bear out no dates are left alone."""
    numbers = [c for c in table.fitting(_NUMBER) if not c.is_named(_NOT_PUZZLES)]
    dated = table.choose(_DATE, lambda column: column.holds(lambda cell: ":" not in cell))
    readings = _readings(dated) if dated else []
    if not readings:
        column = _numbers_alone(table, numbers)
        return None, _Days(column, _puzzle_in) if column else None
    for too_high in (0, 1):
        for dates in readings:
            for column in numbers:
                if _commonest_lead(column, dates) == too_high:
                    return dates, _numbers_beside(table, column, too_high)
    if len({tuple(map(dates.read, dates.column.sample)) for dates in readings}) > 1:
        raise FileError(
            f"The dates in {table.source} could be day first or month first. "
            "Write them as 2024-03-31."
        )
    named = [column for column in numbers if _NUMBER.sureness(column.name) == len(_NUMBER.names)]
    return readings[0], _Days(named[0], _puzzle_in) if named else None


def _readings(column: Column) -> list[_Days]:
    """The ways of reading a column that make the most of its cells days of the game."""

    def puzzle_on(day_first: bool, cell: str) -> int | None:
        date = read_date(cell, day_first=day_first)
        return puzzles.number_of(date) if date and date >= puzzles.FIRST_DAY else None

    readers = [cache(partial(puzzle_on, day_first)) for day_first in (True, False)]
    hits = {read: sum(read(cell) is not None for cell in column.sample) for read in readers}
    return [_Days(column, read) for read in hits if hits[read] == max(*hits.values(), 1)]


def _commonest_lead(numbers: Column, dates: _Days) -> int | None:
    """By how much most numbers run ahead of their dates."""
    pairs = [pair for pair in zip(numbers.cells, dates.column.cells, strict=True) if all(pair)]
    days = ((_puzzle_in(number), dates.read(date)) for number, date in sample_of(pairs))
    leads = Counter(a - b for a, b in days if a is not None and b is not None)
    return next((lead for lead, count in leads.items() if count * 2 > leads.total()), None)


def _numbers_beside(table: Table, column: Column, too_high: int) -> _Days:
    if too_high and column.name:
        table.remarks.append("its numbers are all one too high, so its dates were trusted")
    elif too_high:
        table.remarks.append(f"trusted its dates, since column {column} numbers the days from 1")
    return _Days(column, lambda cell: None if (n := _puzzle_in(cell)) is None else n - too_high)


def _numbers_alone(table: Table, numbers: list[Column]) -> Column | None:
    """The puzzle numbers of a table that has no whole dates."""
    yearless = [c for c in table.columns if c.holds(months_and_days) or c.is_named("^month$")]
    if yearless:
        numbers = [column for column in numbers if _falls_on(column, yearless[0])]
        if not numbers:
            raise FileError(
                f"The dates in {table.source} have no year. Write them as 2024-03-31, "
                "or give each puzzle's number."
            )
    named = [column for column in numbers if _NUMBER.sureness(column.name)]
    best = max(named, key=lambda column: _NUMBER.sureness(column.name), default=None)
    table.chose |= sum(column.varies for column in numbers) > 1
    different = [c for c in numbers if len(set(c.sample)) * 2 > len(c.sample)]
    return best or table.only(different or numbers, _NUMBER)


def _falls_on(numbers: Column, yearless: Column) -> bool:
    """Whether numbers are those of the puzzles on some days of the year."""
    pairs = sample_of(list(zip(numbers.cells, yearless.cells, strict=True)))
    dates = (
        (puzzles.date_of(n), cell) for text, cell in pairs if (n := _puzzle_in(text)) is not None
    )
    return most((date.month, date.day) in months_and_days(cell) for date, cell in dates)
