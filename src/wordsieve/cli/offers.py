"""What the assistant offers around a game: to fetch the history, to save, and to review."""

import contextlib
import itertools
import shlex
import subprocess
import sys
from dataclasses import fields

from wordsieve.cli.flags import GameFlags
from wordsieve.cli.prompts import ask
from wordsieve.cli.render.screen import Screen
from wordsieve.errors import FileError, WordsieveError, counted
from wordsieve.files.formats import Format
from wordsieve.files.storage import data_folder, write_atomically
from wordsieve.game.board import Board
from wordsieve.nyt import puzzles
from wordsieve.nyt.daily import unknown_days
from wordsieve.nyt.history import stored_history

# That this file exists is all that it says.
_OFFERED, _OFFERED_FORMAT = "history-offered.json", Format("history-offered")
_WORTH_ASKING = 8
_YES = ("y", "yes")

quoted_line = subprocess.list2cmdline if sys.platform == "win32" else shlex.join


def wants_history(board: Board) -> bool:
    """Whether a player at a terminal takes the one offer to fetch a stale history."""
    marker = data_folder() / _OFFERED
    try:
        days = _unknown_days(board)
        if len(days) < _WORTH_ASKING or not at_a_terminal() or marker.exists():
            return False
        write_atomically(marker, _OFFERED_FORMAT.text())
    except (FileError, OSError):  # with nowhere to store them, fetching would be futile
        return False
    lack = counted(len(days), "past answer")
    print(f"The history lacks {lack}, which costs up to 0.2 guesses a game.")
    with contextlib.suppress(EOFError):
        if ask("Fetch them from nytimes.com, with a request for each? [y/N] ").lower() in _YES:
            return True
        print("This is asked only once. Type update whenever you want them.")
    return False


def at_a_terminal() -> bool:
    """Whether a person is typing. A question would swallow a line of a script."""
    return sys.stdin is not None and sys.stdin.isatty()


def fetch_history(screen: Screen, board: Board) -> None:
    """Fetch the unknown answers before a board's day. Ctrl-C keeps those that have come."""
    from wordsieve.nyt import fetching

    if board.lexicon.date is None:
        raise WordsieveError("This game does not use the past answers.")
    unknown, done = set(_unknown_days(board)), itertools.count(1)
    days = [day for day in fetching.days_to_fetch() if day in unknown]
    try:
        with screen.progress(f"Fetching {counted(len(days), 'day')}") as progress:
            result = fetching.update(days, on_day=lambda: progress(next(done) / len(days)))
    except KeyboardInterrupt:
        screen.notice("Stopped. Type update to go on from here.")
        return
    screen.say(f"Added {counted(result.added, 'day')}." if days else "No day is missing.")
    if problem := result.stopped or next(iter(result.failed.values()), None):
        screen.notice(f"Some are still missing, since {problem}. Type update to try again.")


def _unknown_days(board: Board) -> list[int]:
    day = board.lexicon.date
    return unknown_days(puzzles.number_of(day), stored_history()) if day else []


def offer_to_save(screen: Screen, board: Board) -> None:
    """Ask whether to keep a finished game. The end of input keeps nothing."""
    try:
        if ask("Save it to the journal? [Y/n] ").lower() in ("", "save", *_YES):
            save(screen, board)
    except EOFError:
        return
    except WordsieveError as error:
        screen.notice(str(error))


def save(screen: Screen, board: Board) -> None:
    """Keep a finished game in the journal."""
    from wordsieve.coach.journal.entries import saved_message
    from wordsieve.coach.journal.store import Journal

    screen.say(saved_message(Journal().add(board)), " See: wordsieve stats")


def review_command(board: Board, flags: GameFlags) -> str:
    """The command line that judges this very game, on any later day."""
    day, banned = board.lexicon.date, board.lexicon.banned
    values = {field.name: getattr(flags, field.name) for field in fields(flags)}
    values |= {"date": day and day.isoformat(), "ban": ",".join(banned) or None}
    words = ["wordsieve", "review", *(row.guess for row in board.rows)]
    for name, value in values.items():
        if value != getattr(GameFlags, name, None):
            words += ["--" + name.replace("_", "-"), *([] if value is True else [str(value)])]
    return quoted_line(words)
