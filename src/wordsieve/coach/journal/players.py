"""Players' names: how they are cleaned, and how a typed one is found in the journal."""

import os
import re
import unicodedata
from collections.abc import Iterable, Sequence

from wordsieve.coach.journal.entries import JournalEntry
from wordsieve.errors import WordsieveError
from wordsieve.rules.sharing import without_direction_marks

_LISTED = 10
_LONGEST_NAME = 100
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\ufeff\ud800-\udfff]")


def own_name() -> str:
    """The player whose games are saved when no other is named."""
    return clean_name(os.environ.get("WORDSIEVE_PLAYER", "")) or "me"


def clean_name(name: str) -> str:
    """A name on one line, of modest length, without invisible or control characters."""
    visible = _UNPRINTABLE.sub(" ", without_direction_marks(name[: 10 * _LONGEST_NAME]))
    return " ".join(unicodedata.normalize("NFC", visible).split())[:_LONGEST_NAME].rstrip()


def spelling(player: str, entries: Iterable[JournalEntry]) -> str:
    """A typed name as the journal spells it, if only the case differs."""
    name, names = clean_name(player), {entry.player for entry in entries}
    if not name:
        raise WordsieveError("A player's name cannot be blank.")
    alike = [known for known in names if known.casefold() == name.casefold()]
    return alike[0] if len(alike) == 1 else name


def known_name(player: str, entries: Sequence[JournalEntry]) -> str:
    """The same, for a player who must have a game."""
    name = spelling(player, entries)
    if all(entry.player != name for entry in entries):
        players = f"Its players are {listed(entries)}." if entries else "It is empty."
        raise WordsieveError(f"The journal has no game for {name}. {players}")
    return name


def listed(entries: Iterable[JournalEntry]) -> str:
    """The players of some games, as a message names them."""
    names = sorted({entry.player for entry in entries})
    more = f" and {len(names) - _LISTED:,} more" * (len(names) > _LISTED)
    return ", ".join(names[:_LISTED]) + more
