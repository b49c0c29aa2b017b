"""Reading what a player types in the two interactive commands."""

import contextlib
import sys
from collections.abc import Collection

from wordsieve.game.position import Position
from wordsieve.rules.spelling import is_numeric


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


def command_in(line: str, names: Collection[str], position: Position) -> tuple[str | None, str]:
    """The command that a line starts with, if any, and the rest of the line.

    A command as long as the game's words could be a guess, so it then needs a / before it.
    """
    head, _, rest = line.partition(" ")
    name = head.lower().lstrip("/:")
    is_guess = name == head.lower() and len(name) == position.lexicon.length
    is_guess &= not is_numeric(position.lexicon.answers[0])
    return (name, rest.strip()) if name in names and not is_guess else (None, line)
