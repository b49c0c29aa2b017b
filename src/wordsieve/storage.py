"""Where data and caches live, and how files are read and written safely."""

import contextlib
import hashlib
import json
import os
import threading
from pathlib import Path
from typing import Any

from wordsieve.errors import FileError, quoted

StrPath = str | os.PathLike[str]

MAX_FILE_BYTES = 200_000_000


def data_folder() -> Path:
    """The folder for what a user would miss: history and checkpoints."""
    if home := os.environ.get("WORDSIEVE_HOME"):
        return Path(home).expanduser()
    import platformdirs

    return platformdirs.user_data_path("wordsieve")


def cache_folder() -> Path:
    """The folder for what can be computed again."""
    if os.environ.get("WORDSIEVE_HOME"):
        return data_folder() / "cache"
    import platformdirs

    return platformdirs.user_cache_path("wordsieve")


def named(path: StrPath) -> str:
    """A path as messages show it."""
    return quoted(os.fspath(path), limit=300)


def read_bytes(path: StrPath) -> bytes:
    """The content of a file of reasonable size."""
    try:
        with Path(path).expanduser().open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError, RuntimeError) as error:
        raise FileError(f"Cannot read {named(path)}: {_reason(error)}.") from error
    if len(content) > MAX_FILE_BYTES:
        raise FileError(f"{named(path)} is over the limit of {MAX_FILE_BYTES // 10**6} MB.")
    return content


def write_atomically(path: StrPath, content: str | bytes) -> None:
    """Write a file so that a crash leaves either the old content or the new."""
    data = content.encode() if isinstance(content, str) else content
    try:
        target = Path(path).expanduser()
        if target.exists() and not target.is_file():  # a device or a pipe cannot be replaced
            target.write_bytes(data)
            return
        target = target.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{target.name}.{os.getpid()}-{threading.get_ident()}")
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError, RuntimeError) as error:
        raise FileError(f"Cannot write {named(path)}: {_reason(error)}.") from error


def _reason(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()


def parse_json(text: str | bytes, source: str) -> Any:
    """The value of a JSON document that came from `source`."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise FileError(f"{source} is not valid JSON: {error}.") from error


def versioned(kind: str, version: int, **fields: Any) -> str:
    """A document in one of the stored formats."""
    document = {"format": f"wordsieve-{kind}", "version": version, **fields}
    return json.dumps(document, ensure_ascii=False, separators=(",", ":")) + "\n"


def parse_versioned(text: str | bytes, source: str, kind: str, version: int) -> dict[str, Any]:
    """The fields of a document that `versioned` wrote."""
    document = parse_json(text, source)
    if not isinstance(document, dict) or document.get("format") != f"wordsieve-{kind}":
        raise FileError(f"{source} is not a wordsieve {kind} file.")
    if not isinstance(document.get("version"), int):
        raise FileError(f"{source} is a damaged {kind} file: its version is not a number.")
    if document["version"] != version:
        raise FileError(
            f"{source} is a {kind} file of version {document['version']}, "
            f"and this wordsieve reads version {version}. A newer release may open it."
        )
    return document


def read_cache(name: str) -> bytes | None:
    """A cached value, unless it is missing or fails its checksum."""
    try:
        stored = (cache_folder() / name).read_bytes()
    except OSError:
        return None
    checksum, content = stored[:32], stored[32:]
    return content if _checksum(name, content) == checksum else None


def write_cache(name: str, content: bytes) -> None:
    """Cache a value if the cache can be written, since nothing depends on it."""
    with contextlib.suppress(FileError):
        write_atomically(cache_folder() / name, _checksum(name, content) + content)


def _checksum(name: str, content: bytes) -> bytes:
    return hashlib.sha256(name.encode() + content).digest()
