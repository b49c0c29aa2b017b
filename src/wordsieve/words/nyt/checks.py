"""Finds the days of a history that cannot be right, by the bundled answers and the calendar."""

import datetime
from collections import Counter
from functools import cache

from wordsieve.errors import count_of
from wordsieve.words import bundled
from wordsieve.words.nyt import puzzles
from wordsieve.words.nyt.history import History
from wordsieve.words.nyt.prior import BUNDLED_DAYS, FIRST_REPEAT

FIRST_ANSWER = "cigar"
FUTURE = "in the future"

# The service gives out answers some weeks ahead. A file that runs further is a stale schedule.
_KNOWN_AHEAD = 60
# The bundled answers have no dates, so the checks miss most wrong days. In the first 506 days of
# the schedule that the NYT changed, 265 are wrong and 24 show it. So a small share condemns a file.
_WRONG_SHARE = 0.03
_FEW = 4
_SHOWN = 3

Faults = dict[str, dict[int, str]]
"""Days with their answers, by what is wrong with them."""


@cache
def bundled_answers() -> frozenset[str]:
    """The answers of the puzzles before `BUNDLED_DAYS`."""
    return frozenset(bundled.word_list("used-answers"))


def faults_of(days: History, today: datetime.date) -> Faults:
    """The days that cannot be right, or cannot be known yet."""
    allowed, last = set(bundled.guesses_of(bundled.DAILY.name)), puzzles.number_of(today)
    uses = Counter(answer for day, answer in days.items() if day < FIRST_REPEAT)

    def fault(day: int, answer: str) -> str | None:
        if day > last:
            return FUTURE
        if answer not in allowed:
            return "with an answer that is not an allowed word"
        if day >= FIRST_REPEAT:
            return None
        is_bundled, is_first = answer in bundled_answers(), answer == FIRST_ANSWER
        if is_bundled != (day < BUNDLED_DAYS) or is_first != (day == 0):
            return "at odds with the bundled past answers"
        return "with the same answer as another, before repeats began" if uses[answer] > 1 else None

    faults: Faults = {}
    for day, answer in sorted(days.items()):
        if found := fault(day, answer):
            faults.setdefault(found, {})[day] = answer
    return faults


def is_largely_wrong(wrong: int, total: int) -> bool:
    """Whether so many days are wrong that the rest cannot be trusted."""
    return wrong * 2 > total or (wrong > _FEW and wrong > total * _WRONG_SHARE)


def is_untrustworthy(days: History, faults: Faults, today: datetime.date) -> bool:
    """Whether a history is largely wrong. A few weeks of days to come do not count against it."""
    if days.get(0, FIRST_ANSWER) != FIRST_ANSWER:  # then every day may be shifted
        return True
    horizon = puzzles.number_of(today) + _KNOWN_AHEAD
    wrong = sum(len(found) for what, found in faults.items() if what != FUTURE)
    return is_largely_wrong(wrong + sum(day > horizon for day in days), len(days))


def describe(faults: Faults) -> str:
    """Faults in a clause, which gives away no answer to come."""
    return "; ".join(
        f"{count_of(len(days), 'day')} {what} "
        + (f"(from #{min(days)})" if what == FUTURE else f"({some_days(days)})")
        for what, days in faults.items()
    )


def some_days(days: History) -> str:
    """The first few days with their answers, as in "#3 humph, #4 awake and 7 more"."""
    shown = ", ".join(f"#{day} {days[day]}" for day in sorted(days)[:_SHOWN])
    return f"{shown} and {len(days) - _SHOWN:,} more" if len(days) > _SHOWN else shown


def store_warnings(days: History, today: datetime.date) -> list[str]:
    """What is wrong with the stored days, and how to mend it."""
    if not (faults := faults_of(days, today)):
        return []
    if is_untrustworthy(days, faults, today):
        span, remedy = (min(days), max(days)), "So its other days cannot be trusted either"
    else:
        first = next(iter(faults.values()))
        span = (min(first), max(first) if first is faults.get(FUTURE) else min(first))
        remedy = "Remove each of them"
    removal = "-".join(map(str, dict.fromkeys(span)))
    return [
        f"The stored history has {describe(faults)}.",
        f"{remedy}: run 'wordsieve history remove {removal}', then 'wordsieve history update'.",
    ]
