"""Values that can be computed again. A damaged or unwritable cache only costs time."""

import contextlib
import hashlib
import os
from pathlib import Path

from wordsieve.errors import FileError
from wordsieve.files.storage import data_folder, write_atomically


def cache_folder() -> Path:
    """The folder for what can be computed again."""
    if os.environ.get("WORDSIEVE_HOME"):
        return data_folder() / "cache"
    import platformdirs

    return platformdirs.user_cache_path("wordsieve")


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
