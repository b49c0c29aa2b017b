"""What one cell may hold: a number or a date, as people and spreadsheets write them."""

import contextlib
import datetime
import math
import re
from collections.abc import Sequence

_LONGEST = 100
_GROUPED = re.compile(r"\d{1,3}(?:[,\s'’]\d{3})+(?:\.\d+)?|\d{1,3}(?:\.\d{3}){2,}")
_DOTTED_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+|\d{1,3}")
_DECIMAL_COMMA = re.compile(r"0,\d+|[\d.]+,(?:\d\d?|\d{4,})")
_DECIMAL = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?%?")

_WEEKDAY = r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_SPACED_DATE = re.compile(
    rf"(?<![\w#])(?:{_WEEKDAY}\.?,? )?(?:{_MONTH} {_DAY}|{_DAY}\.? (?:of )?{_MONTH})"
    r"(?:,? (?:19|20)\d\d)?(?![\w/-])|\d \d\d?:\d\d",
    re.IGNORECASE,
)
_UNLIKE_DAYS = datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 3)
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)


def number(cell: str) -> float | None:
    """The value of a number such as 1234, 1,234, 0.5, 0,5 or 3e-4."""
    if len(cell) > _LONGEST:
        return None
    if cell.isdecimal():
        return float(cell)
    if _GROUPED.fullmatch(cell) and not cell.startswith("0"):
        return float(re.sub(r"\D" if cell.count(".") > 1 else r"[^\d.]", "", cell))
    value = float(cell.rstrip("%").replace(",", ".")) if _DECIMAL.fullmatch(cell) else math.nan
    return value if math.isfinite(value) else None


def numbers(cells: Sequence[str]) -> list[float | None]:
    """A column's values. Only the whole column shows whether 1.234 or 1,234 is over a thousand."""
    filled = [cell for cell in cells if cell]
    if any("," in cell and _DECIMAL_COMMA.fullmatch(cell) for cell in filled):
        return [number(cell.replace(".", "").replace(",", ".")) for cell in cells]
    dotted = all(map(_DOTTED_THOUSANDS.fullmatch, filled)) and not all("." in c for c in filled)
    return [number(cell.replace(".", "") if dotted else cell) for cell in cells]


def with_dates_joined(line: str) -> str:
    """A line whose dates, such as March 30, 2024, hold nothing that could separate cells."""
    return _SPACED_DATE.sub(lambda date: re.sub("[ ,.]+", "-", date[0]), line)


def read_date(cell: str, *, day_first: bool) -> datetime.date | None:
    """The date in a cell, however it is spelt. `day_first` settles 01/02/2024, and bars 12/31."""
    from dateutil.parser import parse

    with contextlib.suppress(ValueError):
        return datetime.date.fromisoformat(cell)
    if re.fullmatch(r"[45]\d{4}(?:\.0+)?", cell):  # a spreadsheet's count of days
        return _SPREADSHEET_EPOCH + datetime.timedelta(days=int(cell[:5]))
    text = re.sub(rf"^{_WEEKDAY}\W+|[t -]\d\d?:\d\d.*", "", cell[:_LONGEST].lower())
    if not re.search(r"\d", text) or (number(text) is not None and len(text) != len("20240331")):
        return None
    text = re.sub(r"[\W_]+", " ", text).strip()
    figures = re.match(r"(\d\d?) \d\d?\b", text)
    try:  # Whatever the text lacks comes from the default, so two defaults show a gap.
        (date,) = {
            parse(text, default=day, dayfirst=day_first and bool(figures), ignoretz=True).date()
            for day in _UNLIKE_DAYS
        }
    except (ValueError, ArithmeticError):
        return None
    # dateutil tries the other order when the one asked for fails.
    return None if figures and int(figures[1]) != (date.day if day_first else date.month) else date


def dates_in(cell: str) -> set[datetime.date]:
    """Each date that a cell may mean: two for 01/02/2024, which only its column can settle."""
    return {date for order in (True, False) if (date := read_date(cell, day_first=order))}
