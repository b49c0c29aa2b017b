"""Rows and text that come from the command line or from standard input."""

import contextlib
import sys
import threading
from typing import TYPE_CHECKING

from wordsieve.cli.pictures import with_pictures_read
from wordsieve.errors import WordsieveError
from wordsieve.rules.notation import read_rows
from wordsieve.rules.tiles import Row

if TYPE_CHECKING:
    from wordsieve.game.options import GameOptions

_WAIT_SECONDS = 0.5


def given_rows(arguments: list[str] | None, options: "GameOptions | None" = None) -> list[Row]:
    """The rows that were given, with those of any pictures."""
    return read_rows(with_pictures_read(given_texts(arguments), options))


def given_texts(arguments: list[str] | None) -> list[str]:
    """The arguments, or else the lines that are piped in."""
    if arguments and arguments != ["-"]:
        return arguments
    start = b"" if arguments else _first_byte()
    if not (arguments or start):
        return []
    from wordsieve.files.text import numbered_lines

    return [line for _, line in numbered_lines(standard_input(start))]


def standard_input(start: bytes = b"") -> str:
    """All of standard input, in any encoding, after the `start` that was already read."""
    from wordsieve.files.storage import read_capped
    from wordsieve.files.text import decode

    if sys.stdin is None:
        raise WordsieveError("Standard input is closed.")
    content = start + read_capped(sys.stdin.buffer)
    return decode(content, "Standard input") if content.strip() else ""


def _first_byte() -> bytes:
    """The start of what is piped in. A pipe that stays silent is a caller's leftover, not input."""
    if sys.stdin is None or sys.stdin.isatty():
        return b""
    # A thread that waits in the buffered stream would hold its lock as Python exits.
    stream, start = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer), bytearray()

    def read() -> None:
        with contextlib.suppress(OSError):
            start.extend(stream.read(1) or b"")

    reader = threading.Thread(target=read, daemon=True)
    reader.start()
    reader.join(_WAIT_SECONDS)
    if reader.is_alive():
        print(
            "No rows came on standard input. To wait for them, give - as the row.", file=sys.stderr
        )
        return b""
    return bytes(start)
