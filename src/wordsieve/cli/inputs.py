"""Standard input: all of it at once, or a line at a time from a player."""

import contextlib
import os
import stat
import sys

from wordsieve.errors import WordsieveError
from wordsieve.storage import read_capped
from wordsieve.words.text import decode_with_notices, numbered_lines


def given_texts(arguments: list[str] | None, *, or_piped: bool = True) -> list[str]:
    """The arguments, or for - the lines of standard input.

    `or_piped` says that the command has nothing else to go on, so that with no arguments it reads
    a pipe or a file to its end.
    """
    if arguments == ["-"] or (not arguments and or_piped and _is_pipe_or_file()):
        return [line for _, line in numbered_lines(standard_input())]
    return arguments or []


def standard_input() -> str:
    """All of standard input, in any encoding."""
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


def at_a_terminal() -> bool:
    """Whether a person is typing. A question would swallow a line of a script."""
    return sys.stdin is not None and sys.stdin.isatty()


def ask(prompt: str) -> str:
    """One line. Raises EOFError at the end of input."""
    if sys.stdin is None:
        raise EOFError
    if sys.stdin.isatty():
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401  (importing it gives input() arrow keys and history)
    try:
        line = input(prompt)
    except (EOFError, KeyboardInterrupt):
        print()
        raise
    if not sys.stdin.isatty():
        print()  # nothing echoed the player's Enter
    return line.strip()
