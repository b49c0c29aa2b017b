"""Adding the games of some files to a journal: all of them, or none if a file cannot be read."""

import datetime
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from wordsieve.coach.journal import records
from wordsieve.coach.journal.entries import JournalEntry, merged
from wordsieve.coach.journal.finding import UNNAMED, Findings, find_games
from wordsieve.coach.journal.ledger import ME, Ledger
from wordsieve.coach.journal.sources import ImportFiles
from wordsieve.coach.journal.stats import grouped
from wordsieve.coach.journal.store import Journal, changing, read
from wordsieve.errors import FileError, counted
from wordsieve.messages import Either, Message

# Two people get the same score about one day in four, and the same grid hardly ever.
_ALIKE_SCORES, _SCORES_TO_A_GRID = 9, 3


class Alike(NamedTuple):
    """Two names with the same games, which may be one person's."""

    old: str
    new: str
    games: int


@dataclass(frozen=True)
class Imported:
    """What an import did. `players` has the games added for each, and `senders` everyone in it."""

    __json__ = "added", "already_known", "skipped", "players", "senders", "own", "alike", "notices"

    added: int
    already_known: int
    """The games that were stored before, or that came twice."""
    skipped: int
    players: dict[str, int]
    notices: tuple[str, ...]
    alike: tuple[Alike, ...] = ()
    senders: tuple[str, ...] = ()
    own: str = ME


def import_files(
    journal: Journal,
    bundle: ImportFiles,
    player: str | None,
    today: datetime.date,
    own: str | None = None,
) -> Imported:
    """Add the games of some files. `player` vouches for any text that names no sender.

    Without one, such a text is the user's `own`, unless a line of it may name someone.
    """
    before = read(journal)
    found = find_games(bundle, today, before.renames, vouched=bool(player))
    given = _adopted(found, before.current(player or own or before.own))
    notices = found.notices
    if not given.games:
        notices.append("A game starts with a line such as Wordle 1,234 4/6.")
        raise FileError(" ".join([f"There is no Wordle game in {bundle.title}.", *notices]))
    with changing(journal) as ledger:
        for old, new in sorted(given.renames.items()):
            if (
                old not in before.renames
                and old not in ledger.players
                and (now := ledger.renames.get(new, new)) != old
            ):
                ledger.renames[old] = now
        stored = {(game.player, game.id): game for game in ledger.games}
        entries = _under_current_names(given.games, ledger)
        refused = ledger.join(entries)
    if refused:
        notices.append(
            f"Skipped {counted(len(refused), 'game')} whose player has another result for that "
            f"puzzle, such as {refused[0].title} of {refused[0].player}. The first stays."
        )
    added = [game for game in ledger.games if (game.player, game.id) not in stored]
    senders = {entry.player for entry in entries}
    alike = tuple(_alike(ledger, {game.player for game in added}, senders))
    return Imported(
        added=len(added),
        already_known=len(given.games) - len(added) - len(refused),
        skipped=found.skipped.total() + len(refused),
        players=dict(Counter(entry.player for entry in added).most_common()),
        notices=(*notices, *map(_offer_to_merge, alike)),
        alike=alike,
        senders=tuple(sorted(senders, key=str.casefold)),
        own=ledger.own,
    )


def _adopted(found: Findings, own: str) -> Ledger:
    """All the games found, as a journal. Who "me" is in another says nothing of this one's."""
    others = [records.from_json(*journal) for journal in found.journals]
    others += [records.from_csv(*table) for table in found.tables]
    games = [g._replace(player=own) if g.player == ME else g for o in others for g in o.games]
    games += (g._replace(player=own) if g.player == UNNAMED else g for g in found.games)
    renames = {was: now for o in reversed(others) for was, now in o.renames.items() if was != ME}
    return Ledger(games, renames | found.accounts)


def _under_current_names(entries: Sequence[JournalEntry], ledger: Ledger) -> list[JournalEntry]:
    """Two senders whose names differ only in case are two people. A clash stays where it is."""
    senders = {entry.player for entry in entries}
    cases = Counter(map(str.casefold, senders))
    names = {
        name: ledger.renames.get(name, name) if cases[name.casefold()] > 1 else ledger.current(name)
        for name in senders
    }
    clashes = {(g.player, g.id): g for g in ledger.games if g.player in ledger.renames}
    return [
        entry
        if names[entry.player] == entry.player
        or ((kept := clashes.get((entry.player, entry.id))) and merged(kept, entry))
        else entry._replace(player=names[entry.player])
        for entry in entries
    ]


def _alike(ledger: Ledger, gainers: set[str], present: set[str]) -> Iterator[Alike]:
    """Each player who has gained games that match those of one whom the import does not name."""
    real = grouped((g for g in ledger.games if g.puzzle is not None), attrgetter("player"))
    for old in sorted(real.keys() - present):
        theirs = {game.puzzle: game for game in real[old]}
        for new in sorted(gainers & real.keys()):
            pairs = [(g, theirs[g.puzzle]) for g in real[new] if g.puzzle in theirs]
            same = [(one, other) for one, other in pairs if merged(one, other)]
            signs = sum(_SCORES_TO_A_GRID if a.grid[1:] and b.grid else 1 for a, b in same)
            if signs >= _ALIKE_SCORES and len(same) >= 0.9 * len(pairs):
                yield Alike(old, new, len(same))


def _offer_to_merge(alike: Alike) -> str:
    old, new, games = alike
    command = shlex.join(("wordsieve", "journal", "rename", old, new))
    remedy = Either(f"merge them: {command}", "merge them below.")
    kind = "{} has the same {} as {}. If they are one person, {}"
    return Message(kind, new, counted(games, "game"), old, remedy)
