"""The stored journal. Each change reads, alters and replaces the whole file, under a lock."""

import contextlib
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wordsieve.coach.journal import records
from wordsieve.coach.journal.entries import JournalEntry, day_of
from wordsieve.coach.journal.league import Rules, Stats, league
from wordsieve.coach.journal.ledger import AnotherResultError, Ledger, Renamed
from wordsieve.coach.journal.players import ME, listed
from wordsieve.coach.journal.spans import read_span
from wordsieve.coach.journal.stats import PlayerStats
from wordsieve.errors import FileError, WordsieveError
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
    from wordsieve.coach.journal.importing import Imported
    from wordsieve.coach.reviews import Review
    from wordsieve.game.board import Board
    from wordsieve.game.public import Game

_JUDGED_BETWEEN_WRITES = 50


class Journal:
    """Finished games, one for each player and puzzle. Without a path, it is the command's."""

    def __init__(self, path: StrPath | None = None) -> None:
        self.path = data_folder() / "journal.json" if path is None else Path(path).expanduser()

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
        from wordsieve.coach.journal.sources import Bundle

        return import_files(self, Bundle.at(paths), player, puzzles.today())

    def import_text(self, text: str, player: str | None = None) -> "Imported":
        """Add the games of a pasted chat. Bare share texts go to `player`."""
        from wordsieve.coach.journal.importing import import_files
        from wordsieve.coach.journal.sources import Bundle

        return import_files(self, Bundle.pasted(text), player, puzzles.today())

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
            named_games = [entry for entry in ledger.games if any(test(entry) for test in tests)]
            name = None if everyone else ledger.stored(player) if player else ledger.own
            removed = [entry for entry in named_games if name in (None, entry.player)]
            if not removed:
                whose = "" if name is None else f" for {name}"
                others = f" Name one of its players: {listed(g.player for g in named_games)}."
                raise WordsieveError(
                    f"The journal has no such game{whose}.{others * bool(named_games)}"
                )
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
    ledger = records.from_json(read_bytes(journal.path), named(journal.path))
    ledger.join_me()
    return ledger


@contextlib.contextmanager
def changing(journal: Journal) -> Iterator[Ledger]:
    """What a journal holds, to be written back if it has changed and nothing has gone wrong."""
    with locked(journal.path):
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


def judged_ledger(journal: Journal) -> Ledger:
    """What a journal holds, once every game that can be has been judged."""
    ledger = read(journal)
    judge_waiting(journal, ledger, ledger.waiting())
    return ledger


def judge_waiting(
    journal: Journal,
    ledger: Ledger,
    waiting: Sequence[JournalEntry],
    report: Callable[[float], None] | None = None,
) -> None:
    """Judge some of a ledger's games, and store their scores. `report` is told the share done."""
    for start in range(0, len(waiting), _JUDGED_BETWEEN_WRITES):
        from wordsieve.coach.journal.judging import judged_again

        done = {}
        for number, game in enumerate(waiting[start : start + _JUDGED_BETWEEN_WRITES], start):
            if report:
                report(number / len(waiting))
            done[game] = judged_again(game)
        ledger.swap(done)
        with contextlib.suppress(FileError), changing(journal) as stored:  # it may be read-only
            stored.swap(done)


def _selector(text: str) -> Callable[[JournalEntry], bool]:
    """The test for the games that some text names."""
    text = text.strip().lower()
    if text == "all" or re.fullmatch("g[0-9a-f]{7}", text):
        return lambda entry: text in ("all", entry.id)
    numbers = puzzles.read_span(text)
    if re.fullmatch(r"[#\d,]+(?:-[#\d,]+)?", text):
        return lambda entry: entry.puzzle is not None and entry.puzzle in numbers
    return lambda entry: entry.date == day_of(numbers[0])
