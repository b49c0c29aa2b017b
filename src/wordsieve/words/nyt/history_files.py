"""The one reader of past answers: finds each day and its answer in a table."""

import re
from itertools import product
from typing import NamedTuple

from wordsieve.errors import FileError, count_of
from wordsieve.words.cells import dates_in, read_date
from wordsieve.words.nyt import puzzles
from wordsieve.words.nyt.checks import bundled_answers, is_largely_wrong, some_days
from wordsieve.words.nyt.history import ANSWER
from wordsieve.words.tables import Table, has_digit, read_table

MAX_DAYS = 20_000

_ANSWER_NAMES = ("(?:.* )?(?:answer|solution)s?", "(?:wordle |secret |target )?words?")
_DATE_NAMES = ("(?:print |puzzle |wordle |game )?date",)
# The service's "id" is not the puzzle's number.
_NUMBER_NAMES = (
    "(?:(?:wordle|puzzle|game|day) ?)?(?:number|no|nr|num|#)|puzzle|days since launch",
    "wordle|game|day|index|offset",
)
# A letter after the number marks one of a day's two answers, as in 325a.
_PUZZLE = re.compile(r"(?:wordle|day|puzzle)? ?#?(\d{1,4}|\d[,.\s]\d{3})(?:\.0?|[ab])?", re.I)
# A time other than midnight may be midnight elsewhere, unless it gives its own offset from UTC.
_TIME = re.compile(r"[T -](?!0?0:00(?!:0*[1-9])|12:00(?::00)? ?AM)\d\d?:\d\d")
_OFFSET = re.compile(r":\d\d(?:\.\d+)? ?(?:GMT|UTC)?[-+](?!00:?00)\d\d")
_EXAMPLE = "A file of past answers has rows such as 2024-03-31,crane under the header date,answer."

Days = list[int | None]
"""The puzzle that each row is about, where it says."""


class HistoryFile(NamedTuple):
    """The days that a file gives, and what was left out."""

    days: dict[int, str]
    notices: tuple[str, ...]


def read_history(text: str, source: str) -> HistoryFile:
    """The answers in a table with a word, and a date or a puzzle number or both, in each record."""
    table = read_table(text, source, _ANSWER_NAMES + _DATE_NAMES + _NUMBER_NAMES)
    words = table.holding(lambda cell: ANSWER.fullmatch(cell.strip("*").lower()))
    if (column := table.named(_ANSWER_NAMES)) not in words:
        column = table.only(words, "answer")
    days, remarks = _days(table) if column is not None else ([], [])
    offered: dict[int, dict[str, None]] = {}
    skipped = []
    for place, day, cell in zip(table.places, days, table.column(column or 0), strict=False):
        if day is not None and ANSWER.fullmatch(answer := cell.strip("*").lower()):
            offered.setdefault(day, {})[answer] = None
        else:
            skipped.append(place)
    if not offered:
        lack = "no five-letter answer beside a puzzle number or a date with its year"
        raise FileError(f"{source} has {lack}. {_EXAMPLE}")
    if skipped:
        remarks.append(f"skipped {table.where(skipped)}, with no sure day or no answer")
    # Of two answers for a day, the one that stood is in the bundled list, or else is the later.
    found = {n: max(reversed(w), key=bundled_answers().__contains__) for n, w in offered.items()}
    if doubled := {day: found[day] for day, answers in offered.items() if len(answers) > 1}:
        if is_largely_wrong(len(doubled), len(found)):
            first, second, *_ = offered[min(doubled)]
            raise FileError(f"{source} gives puzzle {min(doubled)} as both {first} and {second}.")
        remarks.append(
            f"{count_of(len(doubled), 'day')} had two answers; kept {some_days(doubled)}"
        )
    return HistoryFile(found, tuple(f"{source}: {remark}." for remark in remarks))


def _days(table: Table) -> tuple[Days, list[str]]:
    """Each row's puzzle, by its date and its number, which must agree. Also any remarks."""
    dated, numbered = table.holding(dates_in), table.holding(_PUZZLE.fullmatch)
    if (dates := table.named(_DATE_NAMES)) not in dated:
        dates = table.only(dated, "date")
    named = table.named(_NUMBER_NAMES if table.named(["month"]) is None else _NUMBER_NAMES[:1])
    numbered = [at for at in numbered if at == named or not table.header]
    if dates is None:
        # Without a header, a number beside part of a date could as well be a score.
        is_sure = table.header or table.holding(has_digit) == numbered
        column = table.only(numbered, "number") if is_sure else None
        return ([] if column is None else _numbers(table, column)), []
    cells = table.column(dates)
    if sum(map(bool, cells)) > MAX_DAYS:
        raise FileError(f"{table.source} is over the limit of {MAX_DAYS:,} days.")
    readings = [[_puzzle_on(cell, order) for cell in cells] for order in (True, False)]
    fewest = min(days.count(None) for days in readings)
    readings = [days for days in readings if days.count(None) == fewest]
    timed = next((cell for cell in cells if _TIME.search(cell) and not _OFFSET.search(cell)), None)
    for lead, days, at in product((0, 1), readings, numbered):
        numbers = [None if n is None else n - lead for n in _numbers(table, at)]
        pairs = list(zip(numbers, days, strict=True))
        torn = [n is not None and d is not None and abs(n - d) > bool(timed) for n, d in pairs]
        if not is_largely_wrong(sum(torn), sum(None not in pair for pair in pairs)):
            days = numbers if timed else [day if n is None else n for n, day in pairs]
            remarks = ["its numbers are all one too high, so its dates were trusted"]
            sure = [None if is_torn else day for day, is_torn in zip(days, torn, strict=True)]
            return sure, remarks if lead else []
    if named in numbered:
        cause = f"dates and puzzle numbers that disagree. Puzzle 0 was on {puzzles.FIRST_DAY}"
    elif timed:
        cause = f"times such as {timed[:30]!r}, which could be either of two days. Give dates alone"
    elif readings[0] != readings[-1]:
        cause = "dates that could be day first or month first. Write them as 2024-03-31"
    else:
        return readings[0], []
    raise FileError(f"{table.source} has {cause}.")


def _numbers(table: Table, at: int) -> Days:
    matches = map(_PUZZLE.fullmatch, table.column(at))
    return [int(re.sub(r"\D", "", match[1])) if match else None for match in matches]


def _puzzle_on(cell: str, day_first: bool) -> int | None:
    date = cell and read_date(cell, day_first=day_first)
    return puzzles.number_of(date) if date and date >= puzzles.FIRST_DAY else None
