"""Changing a journal's file, and taking a change back.

A change takes a lock and replaces the whole file. The step that reverses it is in the same file, so
a writer that is killed leaves both or neither.
"""

import contextlib
import zlib
from collections.abc import Iterator
from pathlib import Path

import msgspec

from wordsieve import storage
from wordsieve.errors import FileError, WordsieveError, count_of
from wordsieve.journal import records
from wordsieve.journal.entries import JournalEntry
from wordsieve.journal.ledger import Ledger
from wordsieve.journal.records import Contents, Step

MOST_STEPS = 50

_Games = dict[int, JournalEntry]
"""Some games, by their places in a ledger."""


class _Difference(msgspec.Struct):
    """What turns a journal back into the one before. A game that was altered is in both parts."""

    added: list[tuple[str, str]]
    """The slot of each game to take out."""
    before: Contents
    """The names as they were, and the games to put back."""
    places: list[int]
    """Where each of those games stood."""


@contextlib.contextmanager
def changing(path: Path, action: str, subject: str | None = None) -> Iterator[Ledger]:
    """A journal's ledger, which is written back if it has changed and nothing has gone wrong.

    The step is called "the `action` of `subject`". The subject is by default what changed.
    Scores follow from the games, so a change to them alone is written but is no step.
    """
    with storage.lock(path):
        before, steps = records.read(path)
        after = Ledger(before.games, *_names(before))
        yield after
        if (after.games, _names(after)) == (before.games, _names(before)):
            return
        added, gone = _differences(after, before)
        if added or gone or _names(after) != _names(before):
            change = f"the {action} of {subject or _summary([*(added or gone).values()])}"
            earlier = Contents.of(Ledger(gone.values(), *_names(before)))
            difference = _Difference([game.slot for game in added.values()], earlier, list(gone))
            steps.append(Step(change, zlib.compress(msgspec.json.encode(difference))))
        storage.write_atomically(path, records.as_json(after, steps[-MOST_STEPS:]))


def undo(path: Path) -> str:
    """Take back a journal's last change, and return a sentence that says what it was."""
    with storage.lock(path):
        ledger, steps = records.read(path)
        if not steps:
            raise WordsieveError("The journal has no change to take back.")
        try:
            difference = msgspec.json.decode(zlib.decompress(steps[-1].reverse), type=_Difference)
            before = difference.before.ledger()
        except (zlib.error, ValueError) as error:
            raise FileError(f"The last step of {storage.path_text(path)} is damaged.") from error
        added = set(difference.added)
        games = [game for game in ledger.games if game.slot not in added]
        for place, game in zip(difference.places, before.games, strict=True):
            games.insert(place, game)
        storage.write_atomically(path, records.as_json(Ledger(games, *_names(before)), steps[:-1]))
    return f"Took back {steps[-1].change}."


def _names(ledger: Ledger) -> tuple[str, dict[str, str], str]:
    return ledger.owner, ledger.renames, ledger.identity


def _differences(one: Ledger, other: Ledger) -> tuple[_Games, _Games]:
    """The games that each of two ledgers has, and that the other lacks or tells differently."""
    untouched = set(map(id, one.games)) & set(map(id, other.games))
    ours, theirs = (
        {place: game for place, game in enumerate(ledger.games) if id(game) not in untouched}
        for ledger in (one, other)
    )
    same = {game.facts for game in theirs.values()} & {game.facts for game in ours.values()}
    return (
        {place: game for place, game in ours.items() if game.facts not in same},
        {place: game for place, game in theirs.items() if game.facts not in same},
    )


def _summary(games: list[JournalEntry]) -> str:
    if len(games) == 1:
        return f"{games[0].title} for {games[0].player}"
    return count_of(len(games), "game")
