"""Tells what kind each file of an import is, and finds the games in it."""

import csv
import datetime
import io
import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from wordsieve.errors import FileError
from wordsieve.journal.chats import add_chats
from wordsieve.journal.entries import JournalEntry
from wordsieve.journal.exports import SENDER_KEYS, TEXT_KEYS, exported_posts, slack_users
from wordsieve.journal.nyt_games import saved_games, saved_states
from wordsieve.journal.posts import MONTH, Post, read_posts
from wordsieve.journal.screening import OTHER_GAME, UNNAMED, Candidates, rival_results, screen
from wordsieve.journal.sources import SLACK_USERS, ImportFiles
from wordsieve.journal.summaries import is_summary
from wordsieve.messages import Either, Message, quote
from wordsieve.rules.sharing import around_headers, find_shares
from wordsieve.storage import parse_json, path_text
from wordsieve.words.text import decode_with_notices

__all__ = ["UNNAMED", "Findings", "find_games"]

_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[{\]]|\[\s*\Z)')
_JSON_LINES = re.compile(r"\s*\{.*\}\r?\n\s*\{")
_JSON_FIELD = re.compile(r'"(?:text|content|games)": ?["\[]')
_HTML = re.compile(r"\s*<(?:!doctype|html)", re.IGNORECASE)
_OWN_FORMAT = re.compile(r'"format"\s*:\s*"wordsieve-')
_HEADER_LINES = 10
_MOST_DOUBLED = 2
_GOOD_CHAT = (
    "In a chat, each message must open with a time and a name, as in "
    "'28/07/2025, 09:05 - Ann: Wordle 1,500 3/6', so export it from its app."
)
_SQUARES = re.compile("[⬛⬜🔵🟠-🟫]")
# A time, a label such as "Ann:", a signature, a name in brackets or bold, or a quoted line.
_SIGN_OF_A_CHAT = re.compile(r"\d:\d\d|:(?:\s|$)|^(?:[<\[@]|[(–—-] ?\w|>(?!!)|\*\*\w.*\*\*)")
_MAY_BE_A_NAME = re.compile(r"[^\W\d]|\+\d|[\U0001f300-\U0001faff]")
_OWN_LINE = re.compile(r"Archive|WordleBot|(?:Skill|Luck):? \d|With \d+ hints?:|https?://")
# A score, a date or a sentence.
_NO_NAME = re.compile(
    r"^\D*[\dX]+/\d+$| .*[.!?]$|^(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day\W*)?"
    rf"(?:{MONTH} \d\w*|\d\w* {MONTH})?[\d, ]*$"
)


@dataclass
class Findings:
    """What the files of an import hold."""

    games: list[JournalEntry] = field(default_factory=list)
    """The games of chats and saved games. One with no sender, or sent by "Me", is `UNNAMED`'s."""
    skipped: Counter[str] = field(default_factory=Counter)
    """How many games were skipped for each reason."""
    notices: list[str] = field(default_factory=list)
    """What to tell the user, which includes the reasons."""
    accounts: dict[str, str] = field(default_factory=dict)
    """New aliases for the journal to keep, which tell apart accounts that share a name."""
    journals: list[tuple[str, str]] = field(default_factory=list)
    """The text of each journal exported as JSON, and what a message calls its file."""
    tables: list[tuple[list[dict[str, str]], str]] = field(default_factory=list)
    """The rows of each table of players and scores, and what a message calls its file."""


def find_games(
    files: ImportFiles, today: datetime.date, aliases: Mapping[str, str], *, vouched: bool
) -> Findings:
    """What some files hold, or a `FileError` if one of them cannot be read.

    `aliases` has the journal's name for each former name and account. If the caller has `vouched`
    for it, a text with no senders is one player's although a line of it may name someone.
    """
    found = Findings()
    candidates, names = Candidates(skipped=found.skipped), dict(aliases)
    users: dict[str, str] = {}
    chats: list[list[Post]] = []
    contents = sorted(files.contents(), key=lambda pair: Path(pair[0].name).name != SLACK_USERS)
    for file, content in contents:
        if file.enclosed and not content.strip():
            continue
        text, notices = decode_with_notices(content, source := path_text(file.name))
        found.notices += notices
        if Path(file.name).name == SLACK_USERS:
            users |= slack_users(parse_json(text, source))
        elif _JSON.match(text) and _OWN_FORMAT.search(text):
            found.journals.append((text, source))
        elif _JSON.match(text):
            document = _document(text, source)
            if '"boardState"' in text and (states := saved_states(document)):
                candidates.shares[UNNAMED] += saved_games(states, found.skipped)
            elif posts := exported_posts(document, users):
                chats.append(posts)
            elif not file.enclosed:
                raise FileError(
                    f"{source} is JSON, but has no messages as a chat's export does, "
                    "and no games as the New York Times saves them."
                )
        elif rows := _table(text, ["player"], ["score"], source):
            found.tables.append((rows, source))
        elif rows := _table(text, SENDER_KEYS, TEXT_KEYS, source):
            chats.append(exported_posts(rows, {}))
        elif _HTML.match(text):
            raise FileError(f"{source} is a web page. Export the chat as JSON or as text.")
        elif posts := read_posts(text):
            chats.append(posts)
        elif is_summary(unstamped := Post(None, text)):
            chats.append([unstamped])
        else:
            _add_share_texts(candidates, text, source, vouched=vouched)
    add_chats(candidates, chats, names)  # together, since Slack has a file for each day
    found.games, reasons = screen(candidates, today)
    found.notices += reasons
    found.accounts = dict(names.items() - aliases.items())
    return found


def _document(text: str, source: str) -> Any:
    """One JSON value, or a list of those that stand each on a line."""
    lines = filter(str.strip, text.split("\n")) if _JSON_LINES.match(text) else None
    return parse_json(f"[{','.join(lines)}]" if lines else text, source)


def _table(
    text: str, who: Collection[str], what: Collection[str], source: str
) -> list[dict[str, str]]:
    """The rows below a header that has a column of each of two kinds, if the text has one."""
    stream = io.StringIO(text, newline="")
    for _ in range(_HEADER_LINES):
        line = stream.readline(1000)
        separator = max(",;\t", key=line.count)
        header = [cell.strip(' "\r\n').lower().replace(" ", "_") for cell in line.split(separator)]
        if set(header) & set(who) and set(header) & set(what):
            try:
                rows = [[c.strip() for c in row] for row in csv.reader(stream, delimiter=separator)]
            except csv.Error as error:
                raise FileError(f"{source} is not valid CSV: {error}.") from error
            return [dict(zip(header, row, strict=False)) for row in rows if any(row)]
    return []


def _add_share_texts(found: Candidates, text: str, source: str, *, vouched: bool) -> None:
    """A text with no senders is one player's, unless it shows itself to be a chat after all."""
    if _JSON_FIELD.search(text):
        raise FileError(f"{source} has JSON with other text around it. Give the JSON alone.")
    shares, others = find_shares(text)
    for first, second, *_ in rival_results(s for s in shares if s.is_daily).values():
        raise FileError(
            f"{source} names no senders, and has two results for one puzzle: {first} and {second}. "
            f"It may hold several people's games. {_GOOD_CHAT} Otherwise delete the wrong result."
        )
    if shares and not vouched and (line := _possible_sender(text)):
        vouch = Either("give --player NAME", "paste only the games")
        kind = "Who sent the games in {} is unclear: {} may name a sender. {} If all are yours, {}."
        raise FileError(Message(kind, str(source), str(quote(line)), _GOOD_CHAT, vouch))
    found.shares[UNNAMED] += shares
    found.skipped[OTHER_GAME] += others


def _possible_sender(text: str) -> str | None:
    """A line that has a sign of a chat, or that stands between two games and may be a name."""
    pieces = around_headers(text)
    for number, piece in enumerate(pieces):
        lines = [line.strip()[:200] for line in piece.split("\n")]
        # Above the last row of squares, a line may be another game's title.
        last_row = max((n for n, line in enumerate(lines) if _SQUARES.search(line)), default=-1)
        for at, line in enumerate(lines):
            is_between = 0 < number < len(pieces) - 1 and (at == 0 or at > last_row)
            if _SQUARES.search(line) or _OWN_LINE.match(line):
                continue
            if _SIGN_OF_A_CHAT.search(line):
                return line
            if is_between and _MAY_BE_A_NAME.search(line) and not _NO_NAME.search(line):
                return line
    return None
