"""The errors that bad input raises, and helpers for wording them."""

import difflib
import importlib
from collections.abc import Iterable
from types import ModuleType

NO_RESULT, BAD_INPUT, INTERRUPTED = 1, 2, 130
"""The command's exit statuses."""


class WordsieveError(ValueError):
    """Bad input. The message names the cause and is fit to show to a player."""

    @property
    def message(self) -> str:
        """The message with its parts, to build into another."""
        return self.args[0] if self.args else ""


class RowError(WordsieveError):
    """A guess or its tiles cannot be read."""


class IllegalGuessError(RowError):
    """A well-formed guess that the rules of this game refuse."""


class FileError(WordsieveError):
    """A file is missing, unwritable, or not what it should be."""


def count_of(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun, as in "1 word" and "2,315 words"."""
    return f"{number:,} {noun_for(number, noun, plural)}"


def noun_for(number: int, noun: str, plural: str = "") -> str:
    """A noun in the form that follows a number."""
    return noun if number == 1 else plural or f"{noun}s"


def nearest(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the known names closest to a mistyped one, or else all of them."""
    names = list(known)
    close = difflib.get_close_matches(name[:100].lower(), names, n=3, cutoff=0.5)
    return f"Did you mean {' or '.join(close)}?" if close else f"Choose from {', '.join(names)}."


def optional_module(name: str, extra: str) -> ModuleType:
    """A module that one of the extras provides."""
    try:
        return importlib.import_module(name)
    except ImportError as error:
        raise WordsieveError(
            f"This needs the {extra} extra ({error}). In the wordsieve folder, with its virtual "
            f'environment active, run: python -m pip install ".[{extra}]"'
        ) from error
