"""The stored journal. Each change reads, alters and replaces the whole file, under a lock."""

import contextlib
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wordsieve.coach.journal import records
from wordsieve.coach.journal.days import read_span
from wordsieve.coach.journal.entries import JournalEntry, day_of
from wordsieve.coach.journal.league import Rules, Stats, league
from wordsieve.coach.journal.ledger import ME, AnotherResultError, Ledger, Renamed, first_few
from wordsieve.coach.journal.stats import PlayerStats
from wordsieve.errors import FileError, WordsieveError
from wordsieve.files import storage
from wordsieve.files.storage import StrPath, write_atomically
from wordsieve.nyt import puzzles

if TYPE_CHECKING:
    from wordsieve.coach.journal.importing import Imported
    from wordsieve.coach.reviews import Review
    from wordsieve.game.board import Board
    from wordsieve.game.public import Game

_JUDGED_BETWEEN_WRITES, _JUDGED_UNSEEN = 50, 10
_Progress = Callable[[str], contextlib.AbstractContextManager[Callable[[float], None]]]


class Journal:
    """Finished games, one for each player and puzzle. Without a path, it is the command's."""

    def __init__(self, path: StrPath | None = None) -> None:
        self.path = (
            storage.data_folder() / "journal.json" if path is None else Path(path).expanduser()
        )

    def __repr__(self) -> str:
        return f"Journal({str(self.path)!r})"

    def games(self, player: str | None = None) -> list[JournalEntry]:
        """Everyone's games, or one player's, oldest first."""
        ledger = read(self)
        name = None if player is None else ledger.known(player)
        return [entry for entry in ledger.games if name in (None, entry.player)]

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
        return league(judged_ledger(self), rules, players)

    def add(
        self,
        game: "Review | Game | Board | str",
        player: str | None = None,
        *,
        replace: bool = False,
        archive: bool = False,
        practice: bool = False,
    ) -> JournalEntry:
        """Save a review, a finished game or a share text, over another result if `replace`.

        A puzzle from the `archive` makes no streak, and `practice` is in no league either.
        """
        from wordsieve.coach.journal.saving import entry_of

        try:
            entry = entry_of(game, practice=practice)
            return save(self, entry, player, replace=replace, archive=archive)
        except AnotherResultError as error:
            raise WordsieveError(f"{error} Give the right date, or remove that game.") from error

    def import_file(self, *paths: StrPath, player: str | None = None) -> "Imported":
        """Add the games of chats or exported journals. Bare share texts go to `player`."""
        from wordsieve.coach.journal.importing import import_files
        from wordsieve.coach.journal.sources import ImportFiles

        return import_files(self, ImportFiles.at(paths), player, puzzles.today())

    def import_text(self, text: str, player: str | None = None) -> "Imported":
        """Add the games of a pasted chat. Bare share texts go to `player`."""
        from wordsieve.coach.journal.importing import import_files
        from wordsieve.coach.journal.sources import ImportFiles

        return import_files(self, ImportFiles.pasted(text), player, puzzles.today())

    def rename(self, old: str, new: str) -> Renamed:
        """Rename a player, or merge two. Later imports follow, and a clash keeps both games."""
        with changing(self) as ledger:
            return ledger.rename(old, new)

    def remove(
        self, *games: puzzles.When, player: str | None = None, everyone: bool = False
    ) -> list[JournalEntry]:
        """Remove a player's games, each named by puzzle, date or id, as "N-M", or as "all"."""
        tests = [_selector(str(game)) for game in games]
        with changing(self) as ledger:
            found = [entry for entry in ledger.games if any(test(entry) for test in tests)]
            name = None if everyone else ledger.stored(player) if player else ledger.own
            removed = [entry for entry in found if name in (None, entry.player)]
            if not removed:
                whose = "" if name is None else f" for {name}"
                others = f" Name one of its players: {first_few({g.player for g in found})}."
                raise WordsieveError(f"The journal has no such game{whose}.{others * bool(found)}")
            gone = set(removed)
            ledger.keep(entry for entry in ledger.games if entry not in gone)
            if not ledger.games:  # whoever starts it afresh may be someone else
                ledger.renames.pop(ME, None)
        return removed

    def export(self, path: StrPath) -> int:
        """Write every game to a file, as CSV if its name ends so, and return how many."""
        ledger = read(self)
        as_text = records.as_csv if Path(path).suffix.lower() == ".csv" else records.as_json
        write_atomically(path, as_text(ledger))
        return len(ledger.games)


def read(journal: Journal) -> Ledger:
    """What a journal holds."""
    if not journal.path.exists():
        return Ledger()
    ledger = records.from_json(storage.read_bytes(journal.path), storage.named(journal.path))
    if ME in ledger.players and ME not in ledger.renames and ledger.own != ME:
        ledger.rename(ME, ledger.own)  # the user has given their name since
    return ledger


@contextlib.contextmanager
def changing(journal: Journal) -> Iterator[Ledger]:
    """What a journal holds, to be written back if it has changed and nothing has gone wrong."""
    with storage.locked(journal.path):
        ledger = read(journal)
        before = list(ledger.games), dict(ledger.renames)
        yield ledger
        if (ledger.games, ledger.renames) != before:
            write_atomically(journal.path, records.as_json(ledger))


def save(
    journal: Journal,
    entry: JournalEntry,
    player: str | None,
    *,
    replace: bool,
    archive: bool = False,
) -> JournalEntry:
    """Store an entry, with whatever more the journal knows of the same game."""
    records.check(entry)
    with changing(journal) as ledger:
        name = ledger.own if player is None else ledger.current(player)
        late = entry.archive or (archive and entry.puzzle is not None)
        return ledger.save(entry._replace(player=name, archive=late), replace=replace)


def judged_ledger(
    journal: Journal, most: int | None = None, progress: _Progress | None = None
) -> Ledger:
    """What a journal holds, once the games that wait, or the latest `most`, have been judged."""
    ledger = read(journal)
    if not (waiting := ledger.waiting()[:most]):
        return ledger
    from wordsieve.coach.journal.judging import judged_again

    label, done = f"Judging {len(waiting):,} games, once", {}
    bar = progress(label) if progress and waiting[_JUDGED_UNSEEN:] else None
    with bar or contextlib.nullcontext(lambda _: None) as report:
        for game in waiting:
            done[game] = judged_again(game)
            report(len(done) / len(waiting))
            if len(done) % _JUDGED_BETWEEN_WRITES == 0 or game is waiting[-1]:
                # A journal that is read-only is still judged.
                with contextlib.suppress(FileError), changing(journal) as stored:
                    stored.keep(done.get(game, game) for game in stored.games)
    ledger.keep(done.get(game, game) for game in ledger.games)
    return ledger


def _selector(text: str) -> Callable[[JournalEntry], bool]:
    """The test for the games that some text names."""
    text = text.strip().lower()
    if text == "all" or re.fullmatch("g[0-9a-f]{7}", text):
        return lambda entry: text in ("all", entry.id)
    numbers = puzzles.read_span(text)
    if re.fullmatch(r"[#\d,]+(?:-[#\d,]+)?", text):
        return lambda entry: entry.puzzle is not None and entry.puzzle in numbers
    return lambda entry: entry.date == day_of(numbers[0])
