"""What can be imported: files, folders, zip archives and pasted text, within one budget."""

import contextlib
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, starmap
from pathlib import Path, PurePosixPath
from typing import NamedTuple, Self

from wordsieve.errors import FileError
from wordsieve.storage import StrPath, path_text, read_bytes
from wordsieve.words.text import MAX_LINES

SLACK_USERS = "users.json"

_MOST_BYTES = 100_000_000
_CHAT_SUFFIXES = (".txt", ".md", ".json", ".jsonl", ".csv")
_FILES_NAMED = 5


class File(NamedTuple):
    """A file that has yet to be read. One that came inside another may be no chat at all."""

    name: str
    size: int
    read: Callable[[], bytes]
    enclosed: bool = False


class ImportFiles(NamedTuple):
    """The files of one import, and what a message calls them."""

    title: str
    files: Iterable[File]

    @classmethod
    def at(cls, paths: Sequence[StrPath]) -> Self:
        """Some files, and the files in archives and folders that may be chats."""
        title = ", ".join(map(path_text, paths[:_FILES_NAMED]))
        return cls(title, chain.from_iterable(map(_files_at, paths)))

    @classmethod
    def from_uploads(cls, files: Sequence[tuple[str, bytes]]) -> Self:
        """Some names, each with its content, which may be an archive."""
        title = "these files" if files[1:] else path_text(files[0][0])
        return cls(title, chain.from_iterable(starmap(_unpacked, files)))

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Some text."""
        return cls("the text", _unpacked("pasted text", text.encode(errors="replace")))

    def contents(self) -> list[tuple[File, bytes]]:
        """Each file with its content. Nothing is unpacked until all of it is known to fit."""
        too_much = FileError(
            f"There is too much in {self.title}: the limit for one import is "
            f"{_MOST_BYTES // 10**6} MB of text and {MAX_LINES:,} lines. Import it in parts."
        )
        files, contents, size, lines = [], [], 0, 0
        for file in self.files:
            files.append(file)
            if (size := size + file.size) > _MOST_BYTES:
                raise too_much
        for file in files:
            contents.append((file, content := file.read()))
            if (lines := lines + max(content.count(b"\n"), content.count(b"\r"))) > MAX_LINES:
                raise too_much
        return contents


def _files_at(path: StrPath) -> Iterable[File]:
    try:
        place = Path(path).expanduser()
        if path and place.is_dir():
            inside = sorted(p for p in place.rglob("*") if _may_be_chat(p.name) and p.is_file())
            return [*map(_enclosed, inside), *_users_beside(place, inside)]
        if place.suffix.lower() == ".zip" and place.is_file() and zipfile.is_zipfile(place):
            return _unzipped(place, str(path))  # without reading its photographs
    except (OSError, RuntimeError) as error:
        raise FileError(f"Cannot read {path_text(path)}: {error}") from error
    return [*_unpacked(str(path), read_bytes(path)), *_users_beside(place.parent, [place])]


def _unpacked(name: str, content: bytes) -> list[File]:
    if content.startswith(b"PK\x03\x04"):
        return _unzipped(io.BytesIO(content), name)
    return [File(name, len(content), lambda: content)]


def _enclosed(path: Path) -> File:
    return File(str(path), path.stat().st_size, partial(read_bytes, path), True)


def _may_be_chat(name: str) -> bool:
    path = PurePosixPath(name)
    return path.suffix.lower() in _CHAT_SUFFIXES and not path.name.startswith(".")


def _users_beside(folder: Path, chats: Sequence[Path]) -> list[File]:
    """Slack's list of names, which lies one folder above a channel's files of each day."""
    users = folder.resolve().parent / SLACK_USERS
    daily = any(re.fullmatch(r"\d{4}-\d\d-\d\d\.json", chat.name) for chat in chats)
    return [_enclosed(users)] if daily and users.is_file() else []


def _unzipped(source: Path | io.BytesIO, name: str) -> list[File]:
    """The archive stays open for as long as one of its files may be read."""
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
        raise FileError(
            f"{path_text(name)} is a zip archive that cannot be read: {error}."
        ) from error
