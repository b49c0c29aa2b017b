"""Stops the calendar, here and in every Python that the tests start, which imports this file."""

import datetime

from wordsieve.nyt import puzzles

TODAY = datetime.date(2026, 12, 31)

puzzles.today = lambda: TODAY
puzzles.now = lambda: datetime.datetime.combine(TODAY, datetime.time(12), datetime.UTC)
