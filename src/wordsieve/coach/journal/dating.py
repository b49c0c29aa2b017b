"""The dates of a chat or a table. Only all of them together show whether 7/8 is in July."""

import datetime
from collections.abc import Collection, Iterable

from wordsieve.files.cells import read_date

_Reading = dict[str, datetime.date | None]


def settled_dates(
    texts: Iterable[str], known: Collection[tuple[str, str]], *, daily: bool = False
) -> dict[str, datetime.date]:
    """The date of each text that leaves no doubt.

    `known` pairs some of the texts with their likely ISO dates. A `daily` chat has days in a row.
    """

    def evidence(reading: _Reading, day_first: bool) -> tuple[int, ...]:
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
