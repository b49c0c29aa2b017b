"""What one cell may hold: a number or a date, as people and spreadsheets write them."""

import contextlib
import datetime
import math
import re
from collections.abc import Callable, Sequence
from functools import partial

_LONGEST = 100
_GROUPED = re.compile(r"\d{1,3}(?:[,\s'’]\d{3})+(?:\.\d+)?|\d{1,3}(?:\.\d{3}){2,}")
_DOTTED_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+|\d{1,3}")
_DECIMAL = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?%?")

_WEEKDAY = r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DAY_OF_YEAR = (
    rf"(?:{_WEEKDAY}\.?,?[ -])?(?:{_MONTH}\.?[ -]{_DAY}|{_DAY}\.?[ -](?:of )?{_MONTH}\.?)"
)
_SPELT_OUT = (
    re.compile(rf"(?<![\w#]){_DAY_OF_YEAR},? (?:19|20)\d\d\b", re.IGNORECASE),
    re.compile(rf"(?<![\w#]){_DAY_OF_YEAR}(?![\w/-])", re.IGNORECASE),
)
_IN_FIGURES = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}(?!\d)")
_DATE_FORMATS = (
    *("%Y %m %d", "%Y%m%d", "%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y"),
    *("%d %b %Y", "%b %d %Y", "%d %b %y", "%b %d %y", "%Y %b %d"),
)
_YEARLESS_FORMATS = ("%b %d", "%d %b", "%m %d", "%d %m")
_LEAP_YEAR = 2000
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)

DateReader = Callable[[str], datetime.date | None]


def number(cell: str) -> float | None:
    """The value of a number such as 1234, 1,234, 0.5, 0,5 or 3e-4."""
    if len(cell) > _LONGEST:
        return None
    if cell.isdecimal():
        return float(cell)
    if _GROUPED.fullmatch(cell) and not cell.startswith("0"):
        value = float(re.sub(r"\D" if cell.count(".") > 1 else r"[^\d.]", "", cell))
    elif _DECIMAL.fullmatch(cell):
        value = float(cell.rstrip("%").replace(",", "."))
    else:
        return None
    return value if math.isfinite(value) else None


def numbers(cells: Sequence[str]) -> list[float | None]:
    """A column's values. Only the whole column shows whether the dot in 1.234 marks thousands."""
    filled = [cell for cell in cells if cell]
    dotted = all(map(_DOTTED_THOUSANDS.fullmatch, filled)) and not all("." in c for c in filled)
    return [number(cell.replace(".", "") if dotted else cell) for cell in cells]


def looks_like_date(cell: str) -> bool:
    """Whether a cell starts as a date does, with a year or without."""
    return bool(_IN_FIGURES.match(cell) or re.match(_DAY_OF_YEAR, cell, re.IGNORECASE))


def with_date_joined(line: str) -> str:
    """A line whose date, such as March 30, 2024, holds nothing that could separate cells."""
    for pattern in _SPELT_OUT:
        if found := pattern.search(line):
            return line[: found.start()] + re.sub("[ ,.]+", "-", found[0]) + line[found.end() :]
    return line


def _date_parts(cell: str) -> str:
    """The day, month and year in their own order, with one space between them."""
    text = re.sub(rf"^{_WEEKDAY}\W+|[t ]\d{{1,2}}:\d\d.*", "", cell[:_LONGEST].lower())
    parts = re.findall(r"\d+|[a-z]+", re.sub(r"(?<=\d)(?:st|nd|rd|th)\b|\bof\b", "", text))
    return " ".join(part[:3] if part.isalpha() else part for part in parts)


def _parsed(text: str, form: str) -> datetime.date | None:
    with contextlib.suppress(ValueError):
        return datetime.datetime.strptime(text, form).date()
    return None


def _written_date(form: str, cell: str) -> datetime.date | None:
    parts = _date_parts(cell)
    return _parsed(parts, form) if len(parts) >= 6 else None


def _serial_date(cell: str) -> datetime.date | None:
    """A date that a spreadsheet saved as a count of days."""
    if not re.fullmatch(r"[45]\d{4}(?:\.0+)?", cell):
        return None
    return _SPREADSHEET_EPOCH + datetime.timedelta(days=int(cell[:5]))


DATE_READERS: tuple[DateReader, ...] = (
    *(partial(_written_date, form) for form in _DATE_FORMATS),
    _serial_date,
)
"""Each way to read a date. Several may read 01/02/2024, so a whole column has to choose."""


def months_and_days(cell: str) -> set[tuple[int, int]]:
    """Each month and day that a date with no year, such as Oct 1 or 10/1, may mean."""
    text = "" if number(cell) is not None else f"{_date_parts(cell)} {_LEAP_YEAR}"
    dates = (_parsed(text, f"{form} %Y") for form in _YEARLESS_FORMATS)
    return {(date.month, date.day) for date in dates if date}
