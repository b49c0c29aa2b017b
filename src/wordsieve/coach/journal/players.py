"""Players' names: how they are cleaned, and how one is found whatever its letter case."""

import os
import re
import unicodedata
from collections.abc import Collection, Iterable

from wordsieve.errors import WordsieveError
from wordsieve.rules.sharing import without_direction_marks

ME = "me"

_LISTED = 10
_LONGEST_NAME = 100
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\ufeff\ud800-\udfff]")


def own_name() -> str:
    """The name that the user has given, or else "me"."""
    return clean_name(os.environ.get("WORDSIEVE_PLAYER", "")) or ME


def clean_name(name: str) -> str:
    """A name on one line, of modest length, without invisible or control characters."""
    visible = _UNPRINTABLE.sub(" ", without_direction_marks(name[: 10 * _LONGEST_NAME]))
    return " ".join(unicodedata.normalize("NFC", visible).split())[:_LONGEST_NAME].rstrip()


def spelling(player: str, names: Collection[str]) -> str:
    """A typed name as one of some names spells it, if only the case differs."""
    if not (name := clean_name(player)):
        raise WordsieveError("A player's name cannot be blank.")
    if name in names:
        return name
    alike = [known for known in names if known.casefold() == name.casefold()]
    return alike[0] if len(alike) == 1 else name


def listed(players: Iterable[str]) -> str:
    """Some players, as a message names them."""
    names = sorted(set(players))
    more = f" and {len(names) - _LISTED:,} more" * (len(names) > _LISTED)
    return ", ".join(names[:_LISTED]) + more
