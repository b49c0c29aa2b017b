"""Screenshots on the command line, where a picture's path may stand for rows."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from wordsieve.errors import WordsieveError
from wordsieve.messages import quote

if TYPE_CHECKING:
    from wordsieve.game.options import GameOptions
    from wordsieve.screenshots.reading import Reading
    from wordsieve.words.lexicon import Lexicon

# The last three cannot be read, but are better refused as pictures than as rows.
_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp", ".heic", ".avif", ".tiff")


def is_picture(argument: str) -> bool:
    """Whether an argument names a picture, which no word or row can be mistaken for."""
    return argument.lower().endswith(_SUFFIXES)


def with_pictures_read(
    arguments: Sequence[str], options: "GameOptions | None" = None, *, sure: bool = False
) -> list[str]:
    """The arguments, with each picture's path replaced by its rows, as in salet:BYBBY.

    Doubtful rows are reported on standard error. With `sure` they are refused.
    """
    texts: list[str] = []
    for argument in arguments:
        texts += _rows_in(argument, options, sure) if is_picture(argument) else [argument]
    return texts


def reading_of(argument: str, lexicon: "Lexicon") -> "Reading":
    """What is read in a file, or in standard input for -."""
    from wordsieve.screenshots.reading import read_screenshot
    from wordsieve.storage import read_capped

    if argument != "-":
        return read_screenshot(argument, lexicon)
    if sys.stdin is None or sys.stdin.isatty():
        raise WordsieveError("Pipe a picture into standard input, or give its path.")
    return read_screenshot(read_capped(sys.stdin.buffer), lexicon)


def _rows_in(path: str, options: "GameOptions | None", sure: bool) -> list[str]:
    from wordsieve.game.options import GameOptions

    reading = reading_of(path, (options or GameOptions()).timeless().lexicon())
    if sure and reading.warnings:
        advice = f"Give the rows in place of the picture, corrected if need be: {reading}"
        raise WordsieveError(" ".join([*reading.warnings, advice]))
    print(
        f"Read {quote(Path(path).name)} as {reading}", *reading.warnings, sep="\n", file=sys.stderr
    )
    return str(reading).split()
