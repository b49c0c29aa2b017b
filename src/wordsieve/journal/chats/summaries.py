"""The results that Discord's Wordle app posts each day, and which puzzle they are for.

A summary has no puzzle's number, and comes at any hour, so its date alone may be a day out. Its
streak rises by one for each puzzle, however. Of the summaries of one streak, the one that was sent
nearest to noon is for the day before, and the streak numbers the others.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from wordsieve.journal.chats.posts import DATE, Post, hour_of
from wordsieve.journal.days import settled_dates
from wordsieve.journal.entries import day_of
from wordsieve.rules.sharing import Share, find_shares
from wordsieve.words.nyt import puzzles

APP = re.compile(r"wordle ?(?:app|bot)?(?:#\d{4})?", re.IGNORECASE)
"""The name under which the app posts."""

_NO_DAY = (
    'from a Discord summary whose date is unclear, as "Today at" and 7/8/2025 are. '
    "Export the chat as JSON, or copy more of it once its messages show their dates"
)
_SUMMARY = re.compile(r"Here are yesterday['’]?s results")
_STREAK = re.compile(r"(\d{1,5}) day streak")
_HOUR = re.compile(r"(\d\d?):(\d\d)(?::\d\d)?(?: ?([AP])\.?M)?", re.IGNORECASE)
_RESULT = re.compile(r"\b([1-6Xx])/6\**:[* ]*(.*?)(?=\b[1-6Xx]/6|$)", re.MULTILINE)
_MENTION = re.compile(r"<@!?(\d+)>|@((?:[^@<]|<(?!@))+)")


class _Summary(NamedTuple):
    text: str
    day: int
    """The puzzle of the date on which it was sent."""
    hour: float
    streak: int

    @property
    def start(self) -> float:
        """When its streak began, in days. The summaries of one streak agree to within one."""
        return self.day + self.hour / 24 - self.streak


def is_summary(post: Post) -> bool:
    """Whether a message is the app's summary. One that a person passes on may be of any day."""
    return bool(_SUMMARY.search(post.text) and (not post.sender or APP.fullmatch(post.sender)))


def summary_results(posts: Sequence[Post], skipped: Counter[str]) -> Iterator[tuple[Post, Share]]:
    """Each game in a chat's summaries, after an empty message from its player."""
    if not (summaries := list(filter(is_summary, posts))):
        return
    shared = [(_date(p), day_of(s.puzzle or 0)) for p in posts for s in find_shares(p.text)[0]]
    dates = settled_dates(filter(None, map(_date, posts)), shared, daily=True)
    dated = []
    for post in summaries:
        date, streak = dates.get(_date(post)), _STREAK.search(post.text)
        # A copy of several summaries under one stamp cannot say which day each was.
        if not date or len(_SUMMARY.findall(post.text)) > 1:
            skipped[_NO_DAY] += len(list(_results(post.text, 0)))
        elif streak:
            dated.append(_Summary(post.text, puzzles.number_of(date), _hour(post), int(streak[1])))
        else:
            yield from _results(post.text, puzzles.number_of(date) - 1)
    for run in _streaks(dated):
        surest = min(run, key=lambda summary: abs(summary.hour - 12))
        for summary in run:
            yield from _results(summary.text, surest.day - 1 + summary.streak - surest.streak)


def _streaks(summaries: list[_Summary]) -> list[list[_Summary]]:
    """The summaries of each streak. A broken streak puts the next one's start two days later."""
    runs: list[list[_Summary]] = []
    for summary in sorted(summaries, key=attrgetter("start")):
        if not runs or summary.start - runs[-1][-1].start >= 1:
            runs.append([])
        runs[-1].append(summary)
    return runs


def _date(post: Post) -> str:
    return found[0] if (found := re.search(DATE, post.stamp)) else ""


def _hour(post: Post) -> float:
    return hour_of(*time.groups()) if (time := _HOUR.search(post.stamp)) else 0


def _results(text: str, puzzle: int) -> Iterator[tuple[Post, Share]]:
    """A mention is a name, or else only the number of an account."""
    for score, players in _RESULT.findall(text):
        guesses = int(score) if score.isdigit() else None
        share = Share(puzzle=puzzle, guesses=guesses, lost=guesses is None)
        for account, mention in _MENTION.findall(players) or [("", "")]:
            name = re.sub(r"\\(?=\W|_)", "", mention).strip(" ,")
            yield Post(None if name == "Unknown" else name, "", account), share
