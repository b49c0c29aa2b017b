"""The daily summary of Discord's Wordle app, which gives the scores of the day before."""

import datetime
import re
from collections.abc import Iterator, Sequence

from wordsieve.coach.journal.dating import settled_dates
from wordsieve.coach.journal.entries import day_of
from wordsieve.coach.journal.posts import DATE, Post
from wordsieve.nyt import puzzles
from wordsieve.rules.sharing import find_shares

_SUMMARY = re.compile(r"Here are yesterday['’]?s results")
_RESULT = re.compile(r"\b([1-6Xx])/6\**:[* ]*(.*?)(?=\b[1-6Xx]/6|$)", re.MULTILINE)
_MENTION = re.compile(r"<@!?(\d+)>|@((?:[^@<]|<(?!@))+)")
_APP = re.compile(r"wordle ?(?:app|bot)?(?:#\d{4})?", re.IGNORECASE)
_DATE = re.compile(DATE)
_DAYS_AGO = re.compile(r" — (?:(Yesterday) at |Today at )?\d\d?:\d\d")


def is_the_app(sender: str | None) -> bool:
    """Whether a sender is the Wordle app, whose messages hold other people's games."""
    return bool(sender and _APP.fullmatch(sender))


def spelt_out(posts: Sequence[Post], today: datetime.date) -> tuple[list[Post], int]:
    """A chat with a message from each player of each summary, and how many results have no day."""
    if not any(map(is_summary, posts)):
        return list(posts), 0
    stamps = [found[0] if (found := _DATE.search(post.stamp)) else "" for post in posts]
    shared = [
        (stamp, day_of(share.puzzle or 0))
        for stamp, post in zip(stamps, posts, strict=True)
        for share in find_shares(post.text)[0]
    ]
    dates, chat, undated = settled_dates(filter(None, stamps), shared, daily=True), [], 0
    for stamp, post in zip(stamps, posts, strict=True):
        chat.append(post)
        if is_summary(post):
            results, day = list(_results(post.text)), dates.get(stamp) or _lately(post.stamp, today)
            # A copy of several summaries under one stamp cannot say which day each was.
            if day and day > puzzles.FIRST_DAY and len(_SUMMARY.findall(post.text)) == 1:
                title = f"Wordle {puzzles.number_of(day) - 1}"
                chat += (result._replace(text=f"{title} {result.text}/6") for result in results)
            else:
                undated += len(results)
    return chat, undated


def is_summary(post: Post) -> bool:
    """Whether a message is the app's summary. One that a person passes on may be of any day."""
    return (not post.sender or is_the_app(post.sender)) and bool(_SUMMARY.search(post.text))


def _lately(stamp: str, today: datetime.date) -> datetime.date | None:
    """The day of a message that was copied so soon that Discord gave it no date."""
    found = _DAYS_AGO.search(stamp)
    return found and today - datetime.timedelta(days=bool(found[1]))


def _results(text: str) -> Iterator[Post]:
    """Each player and their score. A mention is a name, or else only the number of an account."""
    for score, players in _RESULT.findall(text):
        mentions = _MENTION.findall(players) or [("", "")]
        names = [re.sub(r"\\(?=\W|_)", "", name).strip(" ,") for _, name in mentions]
        for (account, _), name in zip(mentions, names, strict=True):
            yield Post(None if name == "Unknown" else name, score, account)
