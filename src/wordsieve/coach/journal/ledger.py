"""What a journal holds, in memory: a game for each player and puzzle, and the players' names."""

import os
import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from wordsieve.coach.journal.entries import OTHER_WORDS, JournalEntry, merged
from wordsieve.errors import WordsieveError, counted
from wordsieve.rules.sharing import without_direction_marks

ME = "me"

_LONGEST_NAME = 100
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\ufeff\ud800-\udfff]")


class AnotherResultError(WordsieveError):
    """The journal has a different game of the same player and puzzle."""


class Renamed(NamedTuple):
    """How many games moved to a `player`. The `clashes` keep the old name."""

    renamed: int
    player: str
    clashes: tuple[JournalEntry, ...]
    message: str
    notices: tuple[str, ...]


class Ledger:
    """The games, oldest first, and each former name with the name that it has become."""

    def __init__(
        self, games: Iterable[JournalEntry] = (), renames: Mapping[str, str] | None = None
    ) -> None:
        self.games, self.renames = sorted(games, key=attrgetter("date")), dict(renames or {})
        self.players = set(map(attrgetter("player"), self.games))

    def keep(self, games: Iterable[JournalEntry]) -> None:
        """Hold these games in place of the present ones."""
        self.games = sorted(games, key=attrgetter("date", "player"))
        self.players = set(map(attrgetter("player"), self.games))

    @property
    def own(self) -> str:
        """The player whose games are saved when no other is named."""
        return self.current(clean_name(os.environ.get("WORDSIEVE_PLAYER", "")) or ME)

    def current(self, player: str) -> str:
        """The name under which someone's new games go."""
        name = _spelling(player, self.players | {*self.renames, *self.renames.values()})
        return self.renames.get(name, name)

    def stored(self, player: str) -> str:
        """The same, but a former name that has kept some games stands for itself."""
        name = _spelling(player, self.players)
        return name if name in self.players else self.current(name)

    def known(self, player: str) -> str:
        """The same, for a player who must have a game."""
        if (name := self.stored(player)) not in self.players:
            who = f"Its players are {first_few(self.players)}." if self.games else "It is empty."
            raise WordsieveError(f"The journal has no game for {name}. {who}")
        return name

    def waiting(self) -> list[JournalEntry]:
        """The games that have all that a review needs, and no fair one yet. The latest is first."""
        answered = [game for game in reversed(self.games) if game.answer and game.guesses]
        return [game for game in answered if game.faults is None and game.words != OTHER_WORDS]

    def join(self, entries: Iterable[JournalEntry]) -> list[JournalEntry]:
        """Add some games or complete the stored ones, and return those that another contradicts."""
        index, refused = {(game.player, game.id): game for game in self.games}, []
        for entry in entries:
            if both := merged(index.get(slot := (entry.player, entry.id), entry), entry):
                index[slot] = both
            else:
                refused.append(entry)
        self.keep(index.values())
        return refused

    def save(self, entry: JournalEntry, *, replace: bool) -> JournalEntry:
        """Add one game, in place of any that has its key or, if `replace`, its puzzle."""
        if entry.key and (before := next((g for g in self.games if g.key == entry.key), None)):
            if before.puzzle is None and entry.puzzle is None:
                entry = entry._replace(date=before.date)
            if (before.player, before.id) == (entry.player, entry.id):
                entry = merged(before, entry) or entry
            self.keep(game for game in self.games if game is not before)
        rival = next((g for g in self.games if g.player == entry.player and g.id == entry.id), None)
        saved = merged(rival, entry) if rival and not replace else entry
        if saved is None:
            raise AnotherResultError(
                f"The journal already has another game for {entry.player} in {entry.title}."
            )
        self.keep([*(game for game in self.games if game is not rival), saved])
        return saved

    def rename(self, old: str, new: str) -> Renamed:
        """Give one player's games, past and future, to another name, which may be in use."""
        old = _spelling(old.lower(), self.players) if old.lower() == ME else self.known(old)
        name = self.current(new)
        if old in (name, clean_name(new)):  # another letter case, or a name that they had before
            name = clean_name(new)
        if name == old and old not in self.renames:
            raise WordsieveError(f"That player is already called {name}.")
        moving = [game._replace(player=name) for game in self.games if game.player == old]
        self.keep(game for game in self.games if game.player != old)
        clashes = tuple(game._replace(player=old) for game in self.join(moving))
        self.keep([*self.games, *clashes])
        renames = {was: name if now == old else now for was, now in self.renames.items()}
        self.renames = {was: now for was, now in (renames | {old: name}).items() if was != name}
        moved = len(moving) - len(clashes)
        message = f"{old} is now {name}, in {counted(moved, 'game')} and in later imports."
        notices = (clash_notice(clashes, name),) if clashes else ()
        return Renamed(moved, name, clashes, message, notices)


def clash_notice(kept: Sequence[JournalEntry], player: str) -> str:
    """Why some games still have a name that was changed to `player`, and what to do."""
    games, old = first_few([game.title for game in kept], 3), kept[0].player
    return (
        f"{old} and {player} have different games for {games}, so both are kept. "
        f"Remove the wrong one. If that is {player}'s, rename {old} again."
    )


def clean_name(name: str) -> str:
    """A name on one line, of modest length, without invisible or control characters."""
    visible = _UNPRINTABLE.sub(" ", without_direction_marks(name[: 10 * _LONGEST_NAME]))
    return " ".join(unicodedata.normalize("NFC", visible).split())[:_LONGEST_NAME].rstrip()


def _spelling(player: str, names: Collection[str]) -> str:
    """A typed name as one of some names spells it, if only the case differs."""
    if not (name := clean_name(player)):
        raise WordsieveError("A player's name cannot be blank.")
    if name in names:
        return name
    alike = [known for known in names if known.casefold() == name.casefold()]
    return alike[0] if len(alike) == 1 else name


def first_few(items: list[str] | set[str], most: int = 10) -> str:
    """Some things as a message names them, such as "Ann, Bob and 7 more". A set is sorted."""
    shown = (sorted(items) if isinstance(items, set) else items)[:most]
    return ", ".join(shown) + f" and {len(items) - most:,} more" * (len(items) > most)
