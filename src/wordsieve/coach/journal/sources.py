"""What can be imported: a chat or a journal, as a file, a folder or a zip archive."""

import csv
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from wordsieve.coach.journal import records
from wordsieve.coach.journal.chats import Harvest, games_in
from wordsieve.coach.journal.exports import exported_posts, slack_users
from wordsieve.coach.journal.posts import Post, read_posts
from wordsieve.errors import FileError
from wordsieve.files.formats import parse_json
from wordsieve.files.storage import MAX_FILE_BYTES, StrPath, named, read_bytes
from wordsieve.files.text import decode

_CHAT_SUFFIXES = (".txt", ".json", ".csv")
_SLACK_USERS = "users.json"
_ZIP_MARK = b"PK\x03\x04"
_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*[{\]]|\[\s*\Z)')
_JSON_FIELD = re.compile(r'"(?:text|content|games)": ?["\[]')
_HTML = re.compile(r"\s*<(?:!doctype|html)", re.IGNORECASE)
_OWN_FORMAT = re.compile(r'"format"\s*:\s*"wordsieve-')
_JOURNAL_COLUMNS, _DISCORD_COLUMNS = {"player", "score"}, {"author", "content"}
_HEADER_LINES = 10
_MOST_DOUBLE_RESULTS = 2


class File(NamedTuple):
    """A file's name and content. One that came inside another may be no chat at all."""

    name: str
    content: bytes
    enclosed: bool = False


def files_at(path: StrPath) -> list[File]:
    """A file, or the files in an archive or a folder that may be chats."""
    try:
        place = Path(path).expanduser()
        if path and place.is_dir():
            return _in_folder(place)
        if place.suffix.lower() == ".zip" and place.is_file() and zipfile.is_zipfile(place):
            return _unzipped(place, str(path))  # without reading its photographs
    except (OSError, RuntimeError) as error:
        raise FileError(f"Cannot read {named(path)}: {error}") from error
    return unpacked(File(str(path), read_bytes(path))) + _users_beside(place.parent, [place])


def unpacked(file: File) -> list[File]:
    """The files in an archive, or else the file itself."""
    if file.content.startswith(_ZIP_MARK):
        return _unzipped(io.BytesIO(file.content), file.name)
    return [file]


def games_of(files: Sequence[File], player: str | None) -> Harvest:
    """The games in some files. Those of texts that name no sender are `player`'s."""
    users: dict[str, str] = {}
    for file in filter(_is_users, files):
        users |= slack_users(parse_json(_text(file), named(file.name)))
    found, exported = Harvest(), list[Post]()
    for file in files:
        if _is_users(file) or (file.enclosed and not file.content.strip()):
            continue
        text, source = _text(file), named(file.name)
        if _JSON.match(text) and _OWN_FORMAT.search(text):
            found.entries += records.from_json(text, source)
        elif _JSON.match(text):
            exported += _json_messages(text, file, users)
        elif rows := _table(text, _JOURNAL_COLUMNS, source):
            found.entries += records.from_csv(rows, source)
        elif rows := _table(text, _DISCORD_COLUMNS, source):
            exported += exported_posts(rows, {})
        elif _HTML.match(text):
            raise FileError(f"{source} is a web page. Export the chat as JSON or as text.")
        else:
            found.extend(_text_games(text, source, player))
    found.extend(games_in(exported, player))  # together, since Slack has a file for each day
    return found


def _text(file: File) -> str:
    """Chatter may hold any character, such as those that would give a binary file away."""
    try:
        text = file.content.decode("utf-8-sig")
    except UnicodeError:
        text = ""
    return text if text.strip() and "\0" not in text else decode(file.content, named(file.name))


def _text_games(text: str, source: str, player: str | None) -> Harvest:
    """A text with no senders is one player's, unless it shows itself to be a chat after all."""
    messages = read_posts(text)
    found = games_in(messages, player)
    if any(message.sender for message in messages):
        return found
    if _JSON_FIELD.search(text):
        raise FileError(f"{source} has JSON with other text around it. Give the JSON alone.")
    results = Counter(puzzle for puzzle, _ in {(e.puzzle, e.score) for e in found.entries})
    if sum(count > 1 for count in results.values()) > _MOST_DOUBLE_RESULTS:
        raise FileError(
            f"{source} has several people's results, but its senders cannot be told apart. "
            "Export the chat from WhatsApp, Telegram, Slack or Discord."
        )
    return found


def _json_messages(text: str, file: File, users: dict[str, str]) -> list[Post]:
    messages = exported_posts(parse_json(text, named(file.name)), users)
    if not messages and not file.enclosed:
        raise FileError(
            f"{named(file.name)} is JSON, but has no messages as Telegram, Slack "
            "or Discord export them."
        )
    return messages


def _table(text: str, columns: set[str], source: str) -> list[dict[str, str]]:
    """The rows below a header that has some columns, if the text is such a table."""
    stream = io.StringIO(text, newline="")
    for _ in range(_HEADER_LINES):
        line = stream.readline(1000)
        separator = max(",;\t", key=line.count)
        header = [cell.strip(' "\r\n').lower() for cell in line.split(separator)]
        if columns <= set(header):
            try:
                rows = [[c.strip() for c in row] for row in csv.reader(stream, delimiter=separator)]
            except csv.Error as error:
                raise FileError(f"{source} is not valid CSV: {error}.") from error
            return [dict(zip(header, row, strict=False)) for row in rows if any(row)]
    return []


def _in_folder(folder: Path) -> list[File]:
    inside = sorted(p for p in folder.rglob("*") if _may_be_chat(p.name) and p.is_file())
    _check_size(sum(p.stat().st_size for p in inside), str(folder))
    return [File(str(p), read_bytes(p), True) for p in inside] + _users_beside(folder, inside)


def _may_be_chat(name: str) -> bool:
    path = PurePosixPath(name)
    return path.suffix.lower() in _CHAT_SUFFIXES and not path.name.startswith(".")


def _is_users(file: File) -> bool:
    return Path(file.name).name == _SLACK_USERS


def _users_beside(folder: Path, chats: Sequence[Path]) -> list[File]:
    """Slack's list of names, which lies one folder above a channel's files of each day."""
    users = folder.resolve().parent / _SLACK_USERS
    daily = any(re.fullmatch(r"\d{4}-\d\d-\d\d\.json", chat.name) for chat in chats)
    return [File(str(users), read_bytes(users), True)] if daily and users.is_file() else []


def _unzipped(archive: Path | io.BytesIO, name: str) -> list[File]:
    try:
        with zipfile.ZipFile(archive) as opened:
            return list(_members(opened, name))
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError) as error:
        if isinstance(error, FileError):
            raise
        raise FileError(f"{named(name)} is a zip archive that cannot be read: {error}.") from error


def _members(archive: zipfile.ZipFile, name: str) -> Iterator[File]:
    members = [member for member in archive.infolist() if _may_be_chat(member.filename)]
    _check_size(sum(member.file_size for member in members), name)
    for member in sorted(members, key=lambda member: member.filename):
        with archive.open(member) as stream:
            yield File(f"{name}/{member.filename}", stream.read(member.file_size), True)


def _check_size(size: int, name: str) -> None:
    if size > MAX_FILE_BYTES:
        raise FileError(f"{named(name)} holds over {MAX_FILE_BYTES // 10**6} MB of text.")
