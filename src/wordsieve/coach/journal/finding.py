"""Tells what kind each file of an import is, and finds the games in it."""

import csv
import datetime
import io
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from wordsieve.coach.journal.chats import OTHER_GAME, UNNAMED, Findings, doubled, is_summary
from wordsieve.coach.journal.exports import SENDER_KEYS, TEXT_KEYS, exported_posts, slack_users
from wordsieve.coach.journal.posts import Post, possible_sender, read_posts
from wordsieve.coach.journal.sources import SLACK_USERS, ImportFiles
from wordsieve.errors import FileError, counted
from wordsieve.files.formats import parse_json
from wordsieve.files.storage import named
from wordsieve.files.text import decode
from wordsieve.messages import Either, Message, quoted
from wordsieve.rules.sharing import find_shares

__all__ = ["UNNAMED", "Findings", "find_games"]

_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[{\]]|\[\s*\Z)')
_JSON_LINES = re.compile(r"\s*\{.*\}\r?\n\s*\{")
_JSON_FIELD = re.compile(r'"(?:text|content|games)": ?["\[]')
_HTML = re.compile(r"\s*<(?:!doctype|html)", re.IGNORECASE)
_OWN_FORMAT = re.compile(r'"format"\s*:\s*"wordsieve-')
_HEADER_LINES = 10
_MOST_DOUBLED = 2
_EXPORT = "Export the chat from its app instead."


def find_games(
    files: ImportFiles, today: datetime.date, aliases: Mapping[str, str], *, vouched: bool
) -> Findings:
    """What some files hold, or a `FileError` if one of them cannot be read.

    `aliases` has the journal's name for each former name and account. If the caller has `vouched`
    for it, a text with no senders is one player's although a line of it may name someone.
    """
    found = Findings(today, dict(aliases))
    users: dict[str, str] = {}
    exported: list[Post] = []
    for file, content in sorted(
        files.contents(), key=lambda pair: Path(pair[0].name).name != SLACK_USERS
    ):
        if file.enclosed and not content.strip():
            continue
        text = decode(content, source := named(file.name))
        if Path(file.name).name == SLACK_USERS:
            users |= slack_users(parse_json(text, source))
        elif _JSON.match(text) and _OWN_FORMAT.search(text):
            found.journals.append((text, source))
        elif _JSON.match(text):
            posts = exported_posts(_document(text, source), users)
            if not posts and not file.enclosed:
                raise FileError(f"{source} is JSON, but has no messages as a chat's export does.")
            exported += posts
        elif rows := _table(text, ["player"], ["score"], source):
            found.tables.append((rows, source))
        elif rows := _table(text, SENDER_KEYS, TEXT_KEYS, source):
            exported += exported_posts(rows, {})
        elif _HTML.match(text):
            raise FileError(f"{source} is a web page. Export the chat as JSON or as text.")
        elif (posts := read_posts(text))[1:] or is_summary(posts[0]):
            found.add_chat(posts)
        else:
            _add_bare(found, posts[0].text, source, vouched=vouched)
    found.add_chat(exported)  # together, since Slack has a file for each day
    found.accounts = dict(found.aliases.items() - aliases.items())
    found.notices = [f"Skipped {counted(n, 'grid')} {why}." for why, n in (+found.skipped).items()]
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


def _add_bare(found: Findings, text: str, source: str, *, vouched: bool) -> None:
    """A text with no senders is one player's, unless it shows itself to be a chat after all."""
    if _JSON_FIELD.search(text):
        raise FileError(f"{source} has JSON with other text around it. Give the JSON alone.")
    shares, others = find_shares(text)
    doubles, puzzles = doubled(shares), len({share.puzzle for share in shares})
    if doubles > _MOST_DOUBLED or 2 * doubles >= puzzles > 0:
        raise FileError(
            f"{source} has several people's results, but its senders cannot be told apart. "
            + _EXPORT
        )
    if shares and not vouched and (line := possible_sender(text)):
        vouch = Either("give --player NAME", "paste only the games")
        kind = "Who sent the games in {} is unclear: {} may name a sender. {} If all are yours, {}."
        raise FileError(Message(kind, str(source), str(quoted(line)), _EXPORT, vouch))
    found.skipped[OTHER_GAME] += others
    found.add_shares(shares, UNNAMED)
