"""The lexicon of one day's puzzle."""

import datetime

from wordsieve.errors import FileError, count_of
from wordsieve.messages import Either, Message
from wordsieve.words import bundled
from wordsieve.words.lexicon import Lexicon
from wordsieve.words.nyt import prior, puzzles
from wordsieve.words.nyt.history import History, missing_days, stored_history

_STALE_DAYS = 7


def nyt_lexicon(day: datetime.date, history: History | bool) -> Lexicon:
    """All allowed words, weighted for one day. A `history` of True means the stored one."""
    number = puzzles.number_of(day)
    notices: list[str] = []
    if history is True:
        try:
            history = stored_history()
        except FileError as error:
            history = {}
            notices.append(Message("{} Going on without it.", error.message))
        notices += _staleness(number, history)
    return Lexicon(
        bundled.DAILY.name,
        bundled.word_list(bundled.DAILY.answers),
        weights=prior.timeless_prior() if history is False else prior.prior(number, history),
        counts=bundled.web_counts(),
        date=None if history is False else day,
        uses_history=history is not False,
        notices=notices,
        word_set=bundled.DAILY,
    )


def unknown_days(number: int, history: History) -> list[int]:
    """The puzzles before this one, and before today's, whose answers are not known."""
    played = min(number, puzzles.number_of(puzzles.today()))
    return [day for day in missing_days(history, played) if day >= prior.days_bundled(number)]


def _staleness(number: int, history: History) -> list[str]:
    """A notice, if enough days are unknown to blunt the advice."""
    unknown = unknown_days(number, history)
    if len(unknown) <= _STALE_DAYS:
        return []
    lack = count_of(len(unknown), "day")
    latest = max([prior.days_bundled(number) - 1, *(day for day in history if day < number)])
    if 0 <= latest < min(unknown):
        last = puzzles.date_of(latest)
        age = f"Past answers are known up to {last.day} {last:%B %Y}."
    else:
        age = f"The answers of {lack} are not known."
    return [
        Either(
            f"The history lacks {lack}; 'wordsieve history update' fetches them.",
            f"{age} For sharper advice, import a newer list in Settings.",
        )
    ]
