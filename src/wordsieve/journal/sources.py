"""What can be imported: files, folders, zip archives and pasted text, within one budget."""

import contextlib
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from wordsieve.errors import FileError
from wordsieve.storage import StrPath, path_text, read_bytes
from wordsieve.words.text import MAX_LINES

SLACK_USERS = "users.json"

_MOST_BYTES = 100_000_000
_CHAT_SUFFIXES = (".txt", ".md", ".json", ".jsonl", ".csv")

Source = StrPath | tuple[str, bytes]
"""The path of a file or a folder, or a file's name and content."""


class File(NamedTuple):
    """A file that has yet to be read. One that came inside another may be no chat at all."""

    name: str
    size: int
    read: Callable[[], bytes]
    enclosed: bool = False


def contents(sources: Iterable[Source], title: str) -> list[tuple[File, bytes]]:
    """Each file with its content. Nothing is unpacked until all of it is known to fit."""
    too_much = FileError(
        f"There is too much in {title}: the limit for one import is "
        f"{_MOST_BYTES // 10**6} MB of text and {MAX_LINES:,} lines. Import it in parts."
    )
    files, pairs, lines, size = [], [], 0, 0
    for source in sources:
        files += (more := _files_in(*source) if isinstance(source, tuple) else _files_at(source))
        if (size := size + sum(file.size for file in more)) > _MOST_BYTES:
            raise too_much
    for file in files:
        pairs.append((file, content := file.read()))
        if (lines := lines + max(content.count(b"\n"), content.count(b"\r"))) > MAX_LINES:
            raise too_much
    return pairs


def _files_at(path: StrPath) -> list[File]:
    try:
        place = Path(path).expanduser()
        if path and place.is_dir():
            inside = sorted(p for p in place.rglob("*") if _may_be_chat(p.name) and p.is_file())
            return [*map(_inner_file, inside), *_users_beside(place, inside)]
        if place.suffix.lower() == ".zip" and place.is_file() and zipfile.is_zipfile(place):
            return _members(place, str(path))  # without reading its photographs
    except (OSError, RuntimeError) as error:
        raise FileError(f"Cannot read {path_text(path)}: {error}") from error
    return [*_files_in(str(path), read_bytes(path)), *_users_beside(place.parent, [place])]


def _files_in(name: str, content: bytes) -> list[File]:
    if content.startswith(b"PK\x03\x04"):
        return _members(io.BytesIO(content), name)
    return [File(name, len(content), lambda: content)]


def _inner_file(path: Path) -> File:
    return File(str(path), path.stat().st_size, partial(read_bytes, path), True)


def _may_be_chat(name: str) -> bool:
    path = PurePosixPath(name)
    return path.suffix.lower() in _CHAT_SUFFIXES and not path.name.startswith(".")


def _users_beside(folder: Path, chats: Iterable[Path]) -> list[File]:
    """Slack's list of names, which lies one folder above a channel's files of each day."""
    users = folder.resolve().parent / SLACK_USERS
    daily = any(re.fullmatch(r"\d{4}-\d\d-\d\d\.json", chat.name) for chat in chats)
    return [_inner_file(users)] if daily and users.is_file() else []


def _members(source: Path | io.BytesIO, name: str) -> list[File]:
    """The files of a zip archive, which stays open for as long as one of them may be read."""
    with _unzipping(name):
        archive = zipfile.ZipFile(source)

    def read(member: zipfile.ZipInfo) -> bytes:
        with _unzipping(name), archive.open(member) as stream:
            return stream.read(member.file_size)

    return [
        File(f"{name}/{member.filename}", member.file_size, partial(read, member), True)
        for member in sorted(archive.infolist(), key=lambda member: member.filename)
        if _may_be_chat(member.filename)
    ]


@contextlib.contextmanager
def _unzipping(name: str) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError) as error:
        archive = path_text(name)
        raise FileError(f"{archive} is a zip archive that cannot be read: {error}.") from error
