"""Where data lives, and how files are read and written safely."""

import contextlib
import os
import stat
import sys
import time
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO

from wordsieve.errors import FileError
from wordsieve.messages import quoted

StrPath = str | os.PathLike[str]

MAX_FILE_BYTES = 200_000_000
_PIECE_BYTES = 1 << 20
_REPLACE_PAUSES = (0.01, 0.04, 0.15, 0.3, 0.5, 0.5, 0.5)


def data_folder() -> Path:
    """The folder for what a user would miss: history and checkpoints."""
    if home := os.environ.get("WORDSIEVE_HOME"):
        return Path(home).expanduser()
    import platformdirs

    return platformdirs.user_data_path("wordsieve")


def named(path: StrPath) -> str:
    """A path as messages show it, with the backslashes of Windows single."""
    return str(quoted(os.fspath(path), limit=300)).replace("\\\\", "\\")


def read_bytes(path: StrPath) -> bytes:
    """The content of a file of reasonable size."""
    try:
        source = Path(path).expanduser()
        if source.is_dir():  # Windows would only say that permission is denied
            raise IsADirectoryError("it is a directory")
        with source.open("rb") as file:
            content = read_capped(file)
    except (OSError, ValueError, RuntimeError) as error:
        raise FileError(f"Cannot read {named(path)}: {_reason(error)}.") from error
    if len(content) > MAX_FILE_BYTES:
        raise FileError(f"{named(path)} is over the limit of {MAX_FILE_BYTES // 10**6} MB.")
    return content


def read_capped(stream: IO[bytes]) -> bytes:
    """A stream's content, cut just past the limit. One large read would claim all that memory."""
    pieces = iter(partial(stream.read, _PIECE_BYTES), b"")
    return b"".join(islice(pieces, MAX_FILE_BYTES // _PIECE_BYTES + 1))


def write_atomically(path: StrPath, content: str | bytes) -> None:
    """Write a file so that a crash leaves either the old content or the new. It keeps its mode."""
    data = content.encode() if isinstance(content, str) else content
    try:
        target = Path(path).expanduser()
        if target.exists() and not target.is_file():  # a device or a pipe cannot be replaced
            target.write_bytes(data)
        else:
            _write_through_draft(target.resolve(), data)
    except (OSError, ValueError, RuntimeError) as error:
        raise FileError(f"Cannot write {named(path)}: {_reason(error)}.") from error


def _write_through_draft(target: Path, data: bytes) -> None:
    """Write a draft beside a file, never more readable than the file, and move it into place."""
    target.parent.mkdir(parents=True, exist_ok=True)
    existed = target.exists()
    mode = stat.S_IMODE(target.stat().st_mode) if existed else 0o666
    draft = target.with_name(f".wordsieve-draft-{os.urandom(8).hex()}")
    try:
        # Its owner may write to it, since Windows cannot remove a read-only draft.
        with open(draft, "xb", opener=partial(os.open, mode=mode | stat.S_IWUSR)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)
    if existed:  # the umask may have narrowed the mode
        with contextlib.suppress(OSError):  # some disks have no modes
            target.chmod(mode)


def _replace(draft: Path, target: Path) -> Path:
    """Replace a file. Windows refuses while any program has it open, so try for two seconds."""
    for pause in _REPLACE_PAUSES:
        with contextlib.suppress(PermissionError):
            return draft.replace(target)
        time.sleep(pause)
    return draft.replace(target)


def check_writable(path: StrPath) -> None:
    """Refuse, before some long work, a file that plainly cannot be written."""
    target = Path(os.path.expanduser(path)).absolute()  # noqa: PTH111 (this one never raises)
    folder = next(parent for parent in target.parents if os.path.exists(parent))  # noqa: PTH110
    if os.path.isdir(target) or not (folder.is_dir() and os.access(folder, os.W_OK)):  # noqa: PTH112
        raise FileError(f"Cannot write {named(path)}: name a file in a writable folder.")


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other processes from changing a file between reading it and writing it."""
    if sys.platform == "emscripten":  # a browser has no file locks, and one request at a time
        yield
        return
    from filelock import FileLock

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock"), timeout=60):
            yield
    except OSError as error:
        raise FileError(f"Cannot write {named(path)}: {_reason(error)}.") from error


def _reason(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()
