"""Stops the calendar and shares the cache, here and in every Python that the tests start."""

import datetime
import os
from pathlib import Path

from wordsieve import storage
from wordsieve.words.nyt import puzzles

TODAY = datetime.date(2026, 12, 31)

puzzles.today = lambda: TODAY
puzzles.now = lambda: datetime.datetime.combine(TODAY, datetime.time(12), datetime.UTC)


def _shared_cache_folder(own_folder=storage.cache_folder):
    """Follows a file that names a folder. Windows lets few users make a symbolic link."""
    path = own_folder()
    return Path(os.fsdecode(path.read_bytes())) if path.is_file() else path


storage.cache_folder = _shared_cache_folder
