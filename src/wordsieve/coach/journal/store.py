"""The stored journal. Each change reads, alters and replaces the whole file, under a lock."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from wordsieve.coach.journal import records
from wordsieve.coach.journal.entries import JournalEntry, merged
from wordsieve.coach.journal.players import known_name, listed, own_name, spelling
from wordsieve.coach.journal.stats import PlayerStats, league
from wordsieve.errors import FileError, WordsieveError, counted
from wordsieve.files.storage import (
    StrPath,
    data_folder,
    locked,
    named,
    read_bytes,
    write_atomically,
)
from wordsieve.nyt import puzzles

if TYPE_CHECKING:
    from wordsieve.coach.journal.sources import File
    from wordsieve.coach.reviews import Review
    from wordsieve.game.board import Board
    from wordsieve.game.public import Game

_FILES_NAMED = 5

Index = dict[tuple[str, str], JournalEntry]


class AnotherResultError(WordsieveError):
    """The journal has a different game of the same player and puzzle."""


@dataclass(frozen=True)
class Imported:
    """What an import did."""

    __json__ = ("added", "already_known", "skipped", "players", "notices")

    added: int
    already_known: int
    """The games that were stored before, or that came twice."""
    skipped: int
    players: dict[str, int]
    """The games added for each."""
    notices: tuple[str, ...]
    """Why grids were skipped, and anything else that is worth a look."""


class Journal:
    """Finished games, one for each player and puzzle. Without a path, it is the command's."""

    def __init__(self, path: StrPath | None = None) -> None:
        self.path = data_folder() / "journal.json" if path is None else Path(path).expanduser()

    def __repr__(self) -> str:
        return f"Journal({str(self.path)!r})"

    def games(self, player: str | None = None) -> list[JournalEntry]:
        """Everyone's games, or one player's, oldest first."""
        entries = self._read()
        name = None if player is None else known_name(player, entries)
        return [entry for entry in entries if name in (None, entry.player)]

    def stats(self, player: str | None = None) -> list[PlayerStats]:
        """The league table, best first, or one player's line of it."""
        entries = self._read()
        return league(entries, None if player is None else known_name(player, entries))

    def add(
        self,
        game: "Review | Game | Board | str",
        player: str | None = None,
        *,
        replace: bool = False,
    ) -> JournalEntry:
        """Save a review, a finished game or a share text, over another result if `replace`."""
        from wordsieve.coach.journal.saving import entry_of

        try:
            return save(self, entry_of(game), player, replace=replace)
        except AnotherResultError as error:
            raise WordsieveError(f"{error} Give the right date, or remove that game.") from error

    def import_file(self, *paths: StrPath, player: str | None = None) -> Imported:
        """Add the games of chats or exported journals. Bare share texts go to `player`."""
        from wordsieve.coach.journal.sources import files_at

        files = [file for path in paths for file in files_at(path)]
        return import_files(self, files, ", ".join(map(named, paths[:_FILES_NAMED])), player)

    def import_text(self, text: str, player: str | None = None) -> Imported:
        """Add the games of a pasted chat. Bare share texts go to `player`."""
        from wordsieve.coach.journal.sources import File

        file = File("pasted text", text.encode(errors="replace"))
        return import_files(self, [file], "the text", player)

    def remove(
        self, *games: puzzles.When, player: str | None = None, everyone: bool = False
    ) -> list[JournalEntry]:
        """Remove a player's games, each named by puzzle, date or id, as "N-M", or as "all"."""
        tests = [_selector(str(game)) for game in games]
        with locked(self.path):
            entries = self._read()
            named_games = [entry for entry in entries if any(test(entry) for test in tests)]
            name = None if everyone else spelling(player or own_name(), entries)
            removed = [entry for entry in named_games if name in (None, entry.player)]
            if not removed:
                whose = "" if name is None else f" for {name}"
                others = f" Name one of its players: {listed(named_games)}." * bool(named_games)
                raise WordsieveError(f"The journal has no such game{whose}.{others}")
            gone = set(removed)
            self._write(entry for entry in entries if entry not in gone)
        return removed

    def export(self, path: StrPath) -> int:
        """Write every game to a file, as CSV if its name ends so, and return how many."""
        entries = self._read()
        as_text = records.as_csv if Path(path).suffix.lower() == ".csv" else records.as_json
        write_atomically(path, as_text(entries))
        return len(entries)

    def _read(self) -> list[JournalEntry]:
        if not self.path.exists():
            return []
        return sorted(records.from_json(read_bytes(self.path), named(self.path)), key=_order)

    def _write(self, entries: Iterable[JournalEntry]) -> None:
        write_atomically(self.path, records.as_json(sorted(entries, key=_order)))


def save(
    journal: Journal, entry: JournalEntry, player: str | None, *, replace: bool
) -> JournalEntry:
    """Store an entry, with whatever more the journal knows of the same game."""
    records.check(entry)
    with locked(journal.path):
        index = _indexed(journal._read())
        name = spelling(entry.player if player is None else player, index.values())
        entry = entry._replace(player=name)
        saved = entry if replace else merged(index.get(_key(entry), entry), entry)
        if saved is None:
            raise AnotherResultError(
                f"The journal already has another game for {name} in {entry.title}."
            )
        journal._write((index | {_key(saved): saved}).values())
    return saved


def import_files(
    journal: Journal, files: "Sequence[File]", source: str, player: str | None
) -> Imported:
    """Add the games of some files: all of them, or none if a file cannot be read."""
    from wordsieve.coach.journal.sources import games_of

    found = games_of(files, player and spelling(player, journal._read()))
    skips = [f"Skipped {counted(n, 'grid')} {why}." for why, n in (+found.skipped).items()]
    if not found.entries:
        advice = "A game starts with a line such as Wordle 1,234 4/6."
        raise FileError(" ".join([f"There is no Wordle game in {source}.", *skips, advice]))
    with locked(journal.path):
        stored = _indexed(journal._read())
        index, refused = _joined(stored, found.entries)
        if index != stored:
            journal._write(index.values())
    added = [entry for key, entry in index.items() if key not in stored]
    return Imported(
        added=len(added),
        already_known=len(found.entries) - len(added) - len(refused),
        skipped=found.skipped.total() + len(refused),
        players=dict(Counter(entry.player for entry in added).most_common()),
        notices=(*skips, *_doubts(added, refused)),
    )


def _joined(stored: Index, entries: Iterable[JournalEntry]) -> tuple[Index, list[JournalEntry]]:
    """The stored games with some more, and those that an earlier result contradicts."""
    index, refused = dict(stored), []
    for entry in entries:
        if both := merged(index.get(key := _key(entry), entry), entry):
            index[key] = both
        else:
            refused.append(entry)
    return index, refused


def _doubts(added: Sequence[JournalEntry], refused: Sequence[JournalEntry]) -> Iterable[str]:
    if refused:
        yield (
            f"Skipped {counted(len(refused), 'game')} whose player has another result for that "
            f"puzzle, such as {refused[0].title} of {refused[0].player}. The first stays."
        )
    latest = puzzles.number_of(puzzles.today()) + 1  # it is tomorrow somewhere
    if early := [entry for entry in added if (entry.puzzle or 0) > latest]:
        yield (
            f"Added {counted(len(early), 'game')} of puzzles that are not out yet, "
            f"such as {early[0].title} of {early[0].player}."
        )


def _key(entry: JournalEntry) -> tuple[str, str]:
    return entry.player, entry.id


def _order(entry: JournalEntry) -> tuple[str, str]:
    return entry.date, entry.player


def _indexed(entries: Iterable[JournalEntry]) -> Index:
    return {_key(entry): entry for entry in entries}


def _selector(text: str) -> Callable[[JournalEntry], bool]:
    """The test for the games that some text names."""
    text = text.strip().lower()
    if text == "all" or re.fullmatch("g[0-9a-f]{7}", text):
        return lambda entry: text in ("all", entry.id)
    if span := re.fullmatch(r"#?(\d{1,5})(?:-#?(\d{1,5}))?", text.replace(",", "")):
        numbers = range(int(span[1]), int(span[2] or span[1]) + 1)
        return lambda entry: entry.puzzle is not None and entry.puzzle in numbers
    day = puzzles.read_date(text).isoformat()
    return lambda entry: entry.date == day
