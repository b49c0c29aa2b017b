"""Reads past answers from a CSV or JSON file that someone else made."""

import contextlib
import datetime
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from wordsieve.errors import FileError, counted
from wordsieve.files.formats import parse_json
from wordsieve.files.text import cells, line_list, numbered_lines
from wordsieve.nyt import puzzles
from wordsieve.nyt.history import ANSWER
from wordsieve.words import bundled

_SAMPLE = 100
_FIRST_ANSWER = "cigar"
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\W+")
_TIME = re.compile(r"[t ]\d{1,2}:\d\d.*")
_SPELT_OUT = re.compile(r"(?:\w+,? ){2,3}\d{4}:? [A-Za-z]{5}")
_ANSWER_HEADER = re.compile("word$|answer|solution", re.IGNORECASE)
_DATE_FORMATS = (
    *("%Y %m %d", "%Y%m%d", "%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y"),
    *("%d %b %Y", "%b %d %Y", "%d %b %y", "%b %d %y", "%Y %b %d"),
)

Record = tuple[int, list[str]]
Reader = Callable[[str], int | None]


@dataclass(frozen=True)
class HistoryFile:
    """The days that a file gives, and what was left out."""

    days: dict[int, str]
    notices: tuple[str, ...]


def read_history(text: str, source: str) -> HistoryFile:
    """The answers in a table with a word, and a date or a puzzle number or both, on each line."""
    is_json = text.lstrip()[0] in "[{"
    records = _json_records(parse_json(text, source)) if is_json else _table_records(text)
    unit = "item" if is_json else "line"
    start = next((i for i, (_, row) in enumerate(records) if _is_record(row)), None)
    if start is None:
        raise FileError(f"{source} has no five-letter answer beside a date or a puzzle number.")
    # Lines between a recognisable header and the first good record are faulty records.
    headers = (i for i in range(start) if any(map(_ANSWER_HEADER.match, records[i][1])))
    start = max(headers, default=start - 1) + 1
    header = records[start - 1][1] if start else []
    records = records[start:]
    sample = [row for _, row in records if _is_record(row)]
    answer_at = _answer_column(sample, header)
    columns = _day_columns(sample, header, source)

    days: dict[int, str] = {}
    skipped = []
    for line, row in records:
        numbers = {read(_cell(row, at)) for at, read in columns} - {None}
        answer = _cell(row, answer_at).lower()
        if len(numbers) > 1:
            raise FileError(
                f"{source}, {unit} {line}: the date and the puzzle number disagree. "
                f"Puzzle 0 was on {puzzles.FIRST_DAY}."
            )
        if (number := next(iter(numbers), None)) is None or not ANSWER.fullmatch(answer):
            skipped.append(line)
        elif days.setdefault(number, answer) != answer:
            raise FileError(
                f"{source}, {unit} {line}: puzzle {number} is given as both "
                f"{days[number]} and {answer}."
            )
    if not days:
        raise FileError(f"{source} has no five-letter answer beside a date or a puzzle number.")
    if days.get(1) == _FIRST_ANSWER:
        raise FileError(f"{source} numbers the puzzles from 1, but {_FIRST_ANSWER} was puzzle 0.")
    places = line_list(skipped).replace("line", unit)
    notice = f"{source}: skipped {counted(len(skipped), unit)} with no day or answer ({places})."
    return HistoryFile(days, (*[notice] * bool(skipped), *_oddities(days, source)))


def _oddities(days: dict[int, str], source: str) -> Iterator[str]:
    allowed, today = set(bundled.guesses_of("nyt")), puzzles.number_of(puzzles.today())
    if odd := [day for day, answer in days.items() if answer not in allowed]:
        yield f"{source}: {len(odd)} of its answers are not allowed words, as in #{odd[0]}."
    if future := [day for day in days if day > today]:
        yield f"{source} has {counted(len(future), 'day')} in the future, from #{min(future)}."


def _cell(row: list[str], at: int) -> str:
    return row[at] if at < len(row) else ""


def _has_digit(row: Iterable[str]) -> bool:
    return any(re.search(r"\d", cell) for cell in row)


def _is_record(row: list[str]) -> bool:
    return _has_digit(row) and any(ANSWER.fullmatch(cell.lower()) for cell in row)


def _table_records(text: str) -> list[Record]:
    lines = list(numbered_lines(text))
    sample = lines[:: len(lines) // _SAMPLE + 1]
    # In "Wordle #0 - June 19 2021 - CIGAR" or "March 30 2024 force", the date holds spaces.
    if all(" - " in line for _, line in sample[1:]) and sample[1:]:
        return [(number, line.split(" - ")) for number, line in lines]
    if all(_SPELT_OUT.fullmatch(line) for _, line in sample[1:] or sample):
        return [(number, line.rsplit(maxsplit=1)) for number, line in lines]
    separator = max("\t;|, ", key=lambda s: sum(_is_record(cells(line, s)) for _, line in sample))
    return [(number, cells(line, separator)) for number, line in lines]


def _json_records(value: Any) -> list[Record]:
    """JSON as a table, with a header line if its records are objects."""
    while isinstance(value, dict):
        inner = [item for item in value.values() if isinstance(item, list | dict)]
        if len(inner) == 1 and not _has_digit(value):
            value = inner[0]
        elif any(map(_ANSWER_HEADER.search, value)):
            value = [value]
        else:
            value = [
                {"key": key, **item} if isinstance(item, dict) else [key, item]
                for key, item in value.items()
            ]
    header = list(dict.fromkeys(key for item in value if isinstance(item, dict) for key in item))
    records: list[Record] = [(0, header[:100])]
    for at, item in enumerate(value, 1):
        parts = [item.get(key) for key in header[:100]] if isinstance(item, dict) else item
        cells = parts if isinstance(parts, list) else [parts]
        records.append((at, ["" if part is None else str(part).strip() for part in cells]))
    return records


def _answer_column(rows: list[list[str]], header: list[str]) -> int:
    found = {(at, c) for row in rows for at, c in enumerate(row) if ANSWER.fullmatch(c.lower())}
    variety = Counter(at for at, _ in sorted(found))
    return max(
        variety, key=lambda at: (bool(_ANSWER_HEADER.search(_cell(header, at))), variety[at])
    )


def _from_number(cell: str) -> int | None:
    match = re.fullmatch(r"(?:wordle ?)?#?(\d{1,4}|\d[,.\s]\d{3})(?:\.0)?", cell.lower())
    return int(re.sub(r"\D", "", match[1])) if match else None


def _from_serial(cell: str) -> int | None:
    """A date that a spreadsheet saved as a count of days."""
    if not re.fullmatch(r"[45]\d{4}(?:\.0+)?", cell):
        return None
    number = puzzles.number_of(_SPREADSHEET_EPOCH + datetime.timedelta(days=int(cell[:5])))
    return number if number >= 0 else None


def _from_date(form: str, cell: str) -> int | None:
    text = _TIME.sub("", _WEEKDAY.sub("", cell[:60].lower()))
    parts = re.findall(r"\d+|[a-z]+", re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", text))
    with contextlib.suppress(ValueError):
        spelt = " ".join(part[:3] if part.isalpha() else part for part in parts)
        number = puzzles.number_of(datetime.datetime.strptime(spelt, form).date())
        return number if number >= 0 and len(spelt) >= 6 else None
    return None


def _day_columns(rows: list[list[str]], header: list[str], source: str) -> list[tuple[int, Reader]]:
    """The columns that say which day a line is about, each with its reader."""
    sample = rows[:: len(rows) // _SAMPLE + 1]

    def read_all(at: int, read: Reader) -> list[int | None]:
        return [read(_cell(row, at)) for row in sample]

    def successes(column: tuple[int, Reader]) -> int:
        return sum(number is not None for number in read_all(*column))

    width = range(min(max(map(len, sample)), 30))
    readers: list[Reader] = [*(partial(_from_date, form) for form in _DATE_FORMATS), _from_serial]
    scored = {(at, read): successes((at, read)) for at in width for read in readers}
    most = max(scored.values())
    dates = [column for column, hits in scored.items() if hits == most and hits * 2 > len(sample)]
    # The service's "id" is not the puzzle number.
    numbers: list[tuple[int, Reader]] = [
        (at, _from_number)
        for at in width
        if _cell(header, at).lower() != "id" and successes((at, _from_number)) * 2 > len(sample)
    ]
    if not dates:
        if len(numbers) != 1:
            raise FileError(f"{source} needs one column of dates or of puzzle numbers.")
        return numbers
    for date in dates:
        for number in numbers:
            pairs = zip(read_all(*date), read_all(*number), strict=True)
            if sum(a == b for a, b in pairs) > len(sample) * 0.9:
                return [date, number]
    if len({tuple(read_all(*column)) for column in dates if column[0] == dates[0][0]}) > 1:
        raise FileError(
            f"The dates in {source} could be day first or month first. Write them as 2024-03-31."
        )
    titled = [n for n in numbers if re.search("number|puzzle|launch", _cell(header, n[0]).lower())]
    return [dates[0], *titled[:1]]
