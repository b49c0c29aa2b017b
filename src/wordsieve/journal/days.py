"""The days that a table covers, and the dates of a chat, where 7/8 may be in July or August."""

import contextlib
import datetime
import re
from calendar import monthrange
from collections.abc import Collection, Iterable
from typing import NamedTuple

from wordsieve.errors import WordsieveError
from wordsieve.messages import quote
from wordsieve.words.cells import read_date
from wordsieve.words.nyt import puzzles

_DAY = datetime.timedelta(days=1)


class Span(NamedTuple):
    """The first day and the last. None leaves that end open."""

    since: datetime.date | None = None
    until: datetime.date | None = None

    def __str__(self) -> str:
        since, until = self
        if since and until:
            names = {_whole("year", since): str(since.year)}
            names[_whole("month", since)] = month_name(since.isoformat()[:7])
            start = _in_words(since).removesuffix(f" {until.year}")
            return names.get(self, f"{start} to {_in_words(until)}")
        if since:
            return f"since {_in_words(since)}"
        return f"until {_in_words(until)}" if until else "all time"


def read_span(
    name: str | None, since: puzzles.When | None, until: puzzles.When | None, today: datetime.date
) -> Span:
    """The days of a named span that are also from `since` to `until`."""
    named = _span_called(name, today) if name else Span()
    first = max(filter(None, (named.since, _day(since, today))), default=None)
    last = min(filter(None, (named.until, _day(until, today))), default=None)
    if first and last and first > last:
        raise WordsieveError(f"The span runs backwards, from {first} to {last}.")
    return Span(first, last)


def settled_dates(
    texts: Iterable[str], known: Collection[tuple[str, str]], *, daily: bool = False
) -> dict[str, datetime.date]:
    """The date of each text that leaves no doubt.

    `known` pairs some of the texts with their likely ISO dates. A `daily` chat has days in a row.
    """

    def evidence(reading: dict[str, datetime.date | None], day_first: bool) -> tuple[int, ...]:
        days = {date.toordinal() for date in reading.values() if date}
        return (
            sum(map(bool, reading.values())),
            sum(str(reading.get(text)) == day for text, day in known),
            day_first and all("." in text for text in reading),
            daily and sum(day + 1 in days for day in days),
        )

    distinct = set(texts)
    readings = {o: {text: read_date(text, day_first=o) for text in distinct} for o in (True, False)}
    weights = {order: evidence(reading, order) for order, reading in readings.items()}
    best = [readings[order] for order, weight in weights.items() if weight == max(weights.values())]
    return {text: date for text, date in best[0].items() if date and date == best[-1][text]}


def month_name(month: str) -> str:
    """A month such as 2025-07, in words."""
    return f"{datetime.date.fromisoformat(f'{month}-01'):%B %Y}"


def _span_called(name: str, today: datetime.date) -> Span:
    text = re.sub(r"^this[ -]", "", name.strip().lower())
    if text == "all":
        return Span()
    if (unit := re.sub(r"^last[ -]", "", text)) in ("week", "month", "year"):
        this = _whole(unit, today)
        return this if unit == text else _whole(unit, (this.since or today) - _DAY)
    if date := re.fullmatch(r"(2\d{3})(?:[-/.](0?[1-9]|1[0-2]))?", text):
        day = datetime.date(int(date[1]), int(date[2] or 1), 1)
        return _whole("month" if date[2] else "year", day)
    raise WordsieveError(
        f"{quote(name)!s} is no span. Give week, month or year, any of them after last-, "
        "or a month or a year such as 2025-07 or 2025."
    )


def _whole(unit: str, day: datetime.date) -> Span:
    """The week, month or year that a day is in. A week starts on Monday."""
    if unit == "week":
        return Span(monday := day - day.weekday() * _DAY, monday + 6 * _DAY)
    if unit == "month":
        return Span(day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1]))
    return Span(day.replace(month=1, day=1), day.replace(month=12, day=31))


def _day(when: puzzles.When | None, today: datetime.date) -> datetime.date | None:
    if when is None:
        return None
    with contextlib.suppress(ValueError):  # a span may begin before the first puzzle
        return datetime.date.fromisoformat(str(when))
    days_ago = {"today": 0, "yesterday": 1}.get(str(when).strip().lower())
    return puzzles.read_date(when) if days_ago is None else today - days_ago * _DAY


def _in_words(day: datetime.date) -> str:
    return f"{day.day} {day:%b %Y}"
