"""The lexicon of one day's puzzle."""

import datetime

from wordsieve.errors import FileError, counted
from wordsieve.nyt import prior, puzzles
from wordsieve.nyt.history import History, missing_days, stored_history
from wordsieve.words import bundled
from wordsieve.words.lexicon import Lexicon

_STALE_DAYS = 7


def nyt_lexicon(day: datetime.date, history: History | bool) -> Lexicon:
    """All allowed words, weighted for one day. A `history` of True means the stored one."""
    number, notices = puzzles.number_of(day), []
    if history is True:
        try:
            history = stored_history()
        except FileError as error:
            history = {}
            notices.append(f"{error} Going on without it.")
        notices += _staleness(number, history)
    return Lexicon(
        bundled.DAILY.name,
        bundled.word_list(bundled.DAILY.answers),
        weights=prior.timeless_prior() if history is False else prior.prior(number, history),
        counts=bundled.web_counts(),
        date=None if history is False else day,
        notices=notices,
        word_set=bundled.DAILY,
    )


def unknown_days(number: int, history: History) -> list[int]:
    """The puzzles before this one, and before today's, whose answers are not known."""
    played = min(number, puzzles.number_of(puzzles.today()))
    return [day for day in missing_days(history, played) if day >= prior.days_bundled(number)]


def _staleness(number: int, history: History) -> list[str]:
    unknown = len(unknown_days(number, history))
    if unknown <= _STALE_DAYS:
        return []
    return [
        f"The history lacks {counted(unknown, 'day')}; 'wordsieve history update' fetches them."
    ]
