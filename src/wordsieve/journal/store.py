"""`Journal`: all that can be done with a stored journal."""

import contextlib
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import structs

from wordsieve.errors import FileError, WordsieveError
from wordsieve.journal import records
from wordsieve.journal.days import read_span
from wordsieve.journal.entries import JournalEntry, day_of
from wordsieve.journal.judging import Progress, add_scores
from wordsieve.journal.league import Rules, Stats, league
from wordsieve.journal.ledger import (
    ME,
    AnotherResultError,
    Ledger,
    Renamed,
    Saved,
    clean_name,
    first_few,
)
from wordsieve.journal.records import changing
from wordsieve.journal.spreadsheets import as_csv
from wordsieve.journal.stats import PlayerStats
from wordsieve.storage import StrPath, data_folder, write_atomically
from wordsieve.words.nyt import puzzles

if TYPE_CHECKING:
    from wordsieve.coach.reviews import Review
    from wordsieve.game.wordle import Game
    from wordsieve.journal.importing import Imported
    from wordsieve.journal.sources import Source


class Journal:
    """Finished games, one for each player and puzzle. Without a path, it is the command's."""

    def __init__(self, path: StrPath | None = None) -> None:
        self.path = data_folder() / "journal.json" if path is None else Path(path).expanduser()

    def __repr__(self) -> str:
        return f"Journal({str(self.path)!r})"

    def games(self, player: str | None = None) -> list[JournalEntry]:
        """Everyone's games, or one player's, as they are stored and oldest first."""
        return records.read(self.path).games_of(player)

    def stats(self, player: str | None = None, **options: Any) -> list[PlayerStats]:
        """The lines of the league table, or one player's figures. The options are `league`'s."""
        return self.league(*(() if player is None else (player,)), **options).players

    def league(
        self,
        *players: str,
        span: str | None = None,
        since: puzzles.When | None = None,
        until: puzzles.When | None = None,
        min_games: int | None = None,
        missed: int | None = None,
    ) -> Stats:
        """The table with each month's winner, or two players' head to head.

        `span` is "week", "month" or "year", "last-week" and so on, or such as "2025-07" or "2025".
        A rank takes `min_games`, and a day that only others played counts as `missed` guesses.
        """
        today = puzzles.today()
        rules = Rules(read_span(span, since, until, today), today, min_games, missed)
        return league(read_ledger(self), rules, players)

    def add(
        self,
        game: "Review | Game | str",
        player: str | None = None,
        *,
        replace: bool = False,
        archive: bool = False,
        practice: bool = False,
    ) -> JournalEntry:
        """Save a review, a finished game or a share text, over another result if `replace`.

        A puzzle from the `archive` makes no streak, and `practice` is in no league either.
        Neither changes a game that was played on its day.
        """
        return save_game(
            self, game, player, replace=replace, archive=archive, practice=practice
        ).saved

    def import_file(self, *paths: StrPath, player: str | None = None) -> "Imported":
        """Add the games of chats or exported journals, which are `player`'s if they name nobody."""
        return self._import(paths, player)

    def import_text(self, text: str, player: str | None = None) -> "Imported":
        """Add the games of a pasted chat. Bare share texts go to `player`."""
        return self._import([("pasted text", text.encode(errors="replace"))], player)

    def _import(self, sources: "Sequence[Source]", player: str | None) -> "Imported":
        from wordsieve.journal.importing import import_files  # `stats` starts sooner without it

        return import_files(self.path, sources, player, puzzles.today())

    def rename(self, old: str, new: str) -> Renamed:
        """Rename a player, or merge two. Later imports follow, and a clash keeps both games."""
        with changing(self.path, "renaming", f"{clean_name(old)} to {clean_name(new)}") as ledger:
            return ledger.rename(old, new)

    def remove(
        self, *games: puzzles.When, player: str | None = None, everyone: bool = False
    ) -> list[JournalEntry]:
        """Remove a player's games: those of a puzzle, "N-M", a date, a month, an id, or "all"."""
        tests = [_selector(str(game)) for game in games]
        with changing(self.path, "removal") as ledger:
            found = [entry for entry in ledger.games if any(test(entry) for test in tests)]
            name = None if everyone else ledger.stored_name(player) if player else ledger.user
            removed = [entry for entry in found if name in (None, entry.player)]
            if not removed:
                whose = "" if name is None else f" for {name}"
                others = first_few({entry.player for entry in found})
                remedy = f" Name one of its players: {others}." if others else ""
                raise WordsieveError(f"The journal has no such game{whose}.{remedy}")
            gone = set(removed)
            ledger.keep(entry for entry in ledger.games if entry not in gone)
            if everyone and not ledger.games:
                ledger.owner, ledger.renames = ME, {}
        return removed

    def undo(self) -> str:
        """Take back the last change, and return a sentence that says what it was."""
        return records.undo(self.path)

    def export(self, path: StrPath) -> int:
        """Write the journal to a file, as CSV if its name ends so, and return how many games."""
        with contextlib.suppress(OSError, RuntimeError):  # the write names the cause
            if Path(path).expanduser().samefile(self.path):
                raise WordsieveError("That file is the journal itself. Export it to another.")
        text, games = export_text(self, csv=Path(path).suffix.lower() == ".csv")
        write_atomically(path, text)
        return games


def read_ledger(
    journal: Journal, judge: int | None = None, progress: Progress | None = None
) -> Ledger:
    """What a journal holds, with its scores. `judge` limits the games that are judged for it."""
    return add_scores(records.read(journal.path), judge, progress)


def save_game(
    journal: Journal,
    game: "Review | Game | str",
    player: str | None = None,
    *,
    replace: bool = False,
    archive: bool = False,
    practice: bool = False,
) -> Saved:
    """Do what `Journal.add` does, and say whether that changed the journal."""
    from wordsieve.journal.saving import entry_of  # loads the engine

    try:
        entry = entry_of(game, practice=practice)
        return save(journal, entry, player, replace=replace, archive=archive)
    except AnotherResultError as error:
        raise WordsieveError(f"{error} Give the right date, or remove that game.") from error


def save(
    journal: Journal,
    entry: JournalEntry,
    player: str | None,
    *,
    replace: bool,
    archive: bool = False,
) -> Saved:
    """Store an entry, with whatever more the journal knows of the same game."""
    try:  # an entry that could not be read back would spoil the whole file
        records.check(msgspec.json.decode(msgspec.json.encode(entry), type=JournalEntry))
    except ValueError as error:
        raise FileError(f"This game cannot be saved: {error}.") from error
    with changing(journal.path, "save") as ledger:
        late = entry.puzzle is not None and (entry.archive or archive)
        entry = structs.replace(entry, player=ledger.current_name(player), archive=late)
        return ledger.save(entry, replace=replace)


def store_scores(journal: Journal, most: int) -> int:
    """Judge some of the games that wait, store their scores, and return how many still wait."""
    read_ledger(journal, most)  # fills the cache, so that the lock is held only briefly
    with changing(journal.path, "judging") as ledger:
        return len(add_scores(ledger, 0).waiting())


def export_text(journal: Journal, *, csv: bool = False) -> tuple[str, int]:
    """A journal as JSON or as CSV, and how many games it has."""
    ledger = records.read(journal.path)
    if not ledger.games:
        raise WordsieveError("The journal is empty, so there is nothing to export.")
    ledger.undo.clear()
    return as_csv(ledger) if csv else records.as_json(ledger), len(ledger.games)


def _selector(text: str) -> Callable[[JournalEntry], bool]:
    """The test for the games that some text names."""
    text = text.strip().lower()
    if text == "all" or re.fullmatch("g[0-9a-f]{7}", text):
        return lambda entry: text in ("all", entry.id)
    if month := re.fullmatch(r"(2\d{3})[-/.](0?[1-9]|1[0-2])", text):
        return lambda entry: entry.date.startswith(f"{month[1]}-{month[2]:0>2}")
    numbers = puzzles.read_span(text)
    if re.fullmatch(r"[#\d,]+(?:\s*(?:-|–|\.\.)\s*[#\d,]+)?", text):
        return lambda entry: entry.puzzle is not None and entry.puzzle in numbers
    return lambda entry: entry.date == day_of(numbers[0])
