"""What a journal holds, in memory: a game for each player and puzzle, and the changed names."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from operator import attrgetter

from wordsieve.coach.journal.entries import OTHER_WORDS, JournalEntry, merged
from wordsieve.coach.journal.players import ME, clean_name, listed, own_name, spelling
from wordsieve.errors import WordsieveError, counted

_CLASHES_NAMED = 3


class AnotherResultError(WordsieveError):
    """The journal has a different game of the same player and puzzle."""


@dataclass(frozen=True)
class Renamed:
    """What a change of name did."""

    __json__ = ("renamed", "player", "clashes", "message", "notices")

    renamed: int
    """The games that moved."""
    old: str
    player: str
    """The new name, as the journal spells it."""
    clashes: tuple[JournalEntry, ...]
    """The games that keep the old name, since the new one has another result for the puzzle."""

    @property
    def message(self) -> str:
        """What to tell the user."""
        moved = counted(self.renamed, "game")
        return f"{self.old} is now {self.player}, in {moved} and in later imports."

    @property
    def notices(self) -> tuple[str, ...]:
        """The clashes, in words."""
        return (clash_notice(self.clashes, self.player),) if self.clashes else ()


def clash_notice(kept: tuple[JournalEntry, ...], player: str) -> str:
    """Why some games still have a name that was changed to `player`, and what to do."""
    more = f" and {len(kept) - _CLASHES_NAMED:,} more" * (len(kept) > _CLASHES_NAMED)
    games, old = ", ".join(game.title for game in kept[:_CLASHES_NAMED]) + more, kept[0].player
    return (
        f"{old} and {player} have different games for {games}, so both are kept. "
        f"Remove the wrong one. If that is {player}'s, rename {old} again."
    )


@dataclass
class Ledger:
    """The games, oldest first, and each former name with the name that it has become."""

    games: list[JournalEntry] = field(default_factory=list)
    renames: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.games = sorted(self.games, key=attrgetter("date"))
        self.players = set(map(attrgetter("player"), self.games))

    def keep(self, games: Iterable[JournalEntry]) -> None:
        """Hold these games in place of the present ones."""
        self.games = sorted(games, key=attrgetter("player"))
        self.__post_init__()

    @property
    def own(self) -> str:
        """The player whose games are saved when no other is named."""
        return self.current(own_name())

    def current(self, player: str) -> str:
        """The name under which someone's new games go."""
        name = spelling(player, self.players | {*self.renames, *self.renames.values()})
        return self.renames.get(name, name)

    def stored(self, player: str) -> str:
        """The same, but a former name that has kept some games stands for itself."""
        name = spelling(player, self.players)
        return name if name in self.players else self.current(name)

    def known(self, player: str) -> str:
        """The same, for a player who must have a game."""
        if (name := self.stored(player)) not in self.players:
            players = f"Its players are {listed(self.players)}." if self.games else "It is empty."
            raise WordsieveError(f"The journal has no game for {name}. {players}")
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

    def swap(self, changes: Mapping[JournalEntry, JournalEntry]) -> None:
        """Put new accounts in place of those games that are still as they were."""
        self.keep(changes.get(game, game) for game in self.games)

    def rename(self, old: str, new: str) -> Renamed:
        """Give one player's games, past and future, to another name, which may be in use."""
        old = spelling(old.lower(), self.players) if old.lower() == ME else self.known(old)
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
        return Renamed(len(moving) - len(clashes), old, name, clashes)

    def join_me(self) -> None:
        """Once the user has given their name, the games of "me" are theirs."""
        if ME in self.players and ME not in self.renames and self.own != ME:
            self.rename(ME, self.own)
