"""Rows and text that come from the command line or from standard input."""

import selectors
import sys
import time
from typing import TYPE_CHECKING

from wordsieve.cli.pictures import with_pictures_read
from wordsieve.errors import WordsieveError
from wordsieve.rules.notation import read_rows
from wordsieve.rules.tiles import Row

if TYPE_CHECKING:
    from wordsieve.game.options import GameOptions

_WAIT_SECONDS = 0.5
_POLL_SECONDS = 0.02


def given_rows(arguments: list[str] | None, options: "GameOptions | None" = None) -> list[Row]:
    """The rows that were given, with those of any pictures."""
    return read_rows(with_pictures_read(given_texts(arguments), options))


def given_texts(arguments: list[str] | None) -> list[str]:
    """The arguments, or else the lines that are piped in."""
    if arguments and arguments != ["-"]:
        return arguments
    if not arguments and not _input_is_waiting():
        return []
    from wordsieve.files.text import numbered_lines

    return [line for _, line in numbered_lines(standard_input())]


def standard_input() -> str:
    """All of standard input, in any encoding."""
    from wordsieve.files.storage import read_capped
    from wordsieve.files.text import decode

    if sys.stdin is None:
        raise WordsieveError("Standard input is closed.")
    content = read_capped(sys.stdin.buffer)
    return decode(content, "Standard input") if content.strip() else ""


def _input_is_waiting() -> bool:
    """Whether input is piped in. A pipe that stays silent is a caller's leftover, not input."""
    if sys.stdin is None or sys.stdin.isatty():
        return False
    deadline = time.monotonic() + _WAIT_SECONDS
    while time.monotonic() < deadline:
        try:
            if _has_input(sys.stdin.fileno()):
                return True
        except (OSError, ValueError):  # a file or a closed pipe, where reading cannot hang
            return True
        time.sleep(_POLL_SECONDS)
    print("No rows came on standard input. To wait for them, give - as the row.", file=sys.stderr)
    return False


def _has_input(descriptor: int) -> bool:
    if sys.platform == "win32":  # its selectors take only sockets
        import _winapi
        import msvcrt

        return bool(_winapi.PeekNamedPipe(msvcrt.get_osfhandle(descriptor))[0])
    with selectors.DefaultSelector() as selector:
        selector.register(descriptor, selectors.EVENT_READ)
        return bool(selector.select(0))
