"""Rows and text that come from the command line or from standard input."""

import os
import stat
import sys
from typing import TYPE_CHECKING

from wordsieve.cli.pictures import with_pictures_read
from wordsieve.errors import WordsieveError
from wordsieve.rules.notation import read_rows
from wordsieve.rules.tiles import Row

if TYPE_CHECKING:
    from wordsieve.game.options import GameOptions


def given_rows(
    arguments: list[str] | None, options: "GameOptions | None" = None, *, or_piped: bool = False
) -> list[Row]:
    """The rows that were given, with those of any pictures."""
    return read_rows(with_pictures_read(given_texts(arguments, or_piped=or_piped), options))


def given_texts(arguments: list[str] | None, *, or_piped: bool = True) -> list[str]:
    """The arguments, or for - the lines of standard input.

    `or_piped` says that the command has nothing else to go on, so that with no arguments it reads
    a pipe or a file to its end.
    """
    if arguments == ["-"] or (not arguments and or_piped and _is_pipe_or_file()):
        from wordsieve.words.text import numbered_lines

        return [line for _, line in numbered_lines(standard_input())]
    return arguments or []


def standard_input() -> str:
    """All of standard input, in any encoding."""
    from wordsieve.storage import read_capped
    from wordsieve.words.text import decode_with_notices

    if sys.stdin is None:
        raise WordsieveError("Standard input is closed.")
    content = read_capped(sys.stdin.buffer)
    text, notices = decode_with_notices(content, "Standard input") if content.strip() else ("", ())
    for notice in notices:
        print(notice, file=sys.stderr)
    return text


def _is_pipe_or_file() -> bool:
    if sys.stdin is None or sys.stdin.isatty():
        return False
    try:
        return sys.stdin.seekable() or stat.S_ISFIFO(os.fstat(sys.stdin.fileno()).st_mode)
    except OSError:
        return False
