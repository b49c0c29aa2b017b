"""One player's result in one game, and how two accounts of it become one."""

import functools
import hashlib
from typing import NamedTuple

from wordsieve.nyt import puzzles
from wordsieve.rules.sharing import WORDLE_LIMIT, Share


class _Fields(NamedTuple):
    player: str
    puzzle: int | None
    """None for any game but the New York Times's daily one."""
    date: str
    """The puzzle's day, or else the day on which the game was saved."""
    score: int | None
    """The guesses that a win took, or None for a loss."""
    hard: bool = False
    grid: tuple[str, ...] = ()
    guesses: tuple[str, ...] = ()
    answer: str | None = None
    skill: int | None = None
    luck: int | None = None
    solver: int | None = None
    """The guesses that the solver takes for the same answer."""


class JournalEntry(_Fields):
    """A finished game. A shared grid gives no more than the fields up to `grid`."""

    __slots__ = ()
    __json__ = (
        *("id", "title", "player", "puzzle", "date", "score", "result", "hard", "grid"),
        *("guesses", "answer", "skill", "luck", "solver"),
    )

    @property
    def id(self) -> str:
        """What tells the game from its player's others: the puzzle's number, if it has one."""
        if self.puzzle is not None:
            return str(self.puzzle)
        game = " ".join((self.date, *self.guesses, *self.grid))
        return "g" + hashlib.sha256(game.encode()).hexdigest()[:7]

    @property
    def result(self) -> str:
        """The score as it is shared, such as "4", "X" or, in hard mode, "4*"."""
        return f"{self.score or 'X'}{'*' * self.hard}"

    @property
    def title(self) -> str:
        """The game, in a few words."""
        name = f"game {self.id}" if self.puzzle is None else f"Wordle {self.puzzle:,}"
        return f"{name} ({self.date})"


def saved_message(entry: JournalEntry) -> str:
    """What to tell a player who has saved a game."""
    outcome = f"won in {entry.score}" if entry.score else "lost"
    return f"Saved {entry.title} for {entry.player}: {outcome}."


@functools.lru_cache(maxsize=10_000)
def day_of(puzzle: int) -> str:
    """A puzzle's day, as an entry has it."""
    return puzzles.date_of(puzzle).isoformat()


def shared_entry(player: str, puzzle: int, share: Share) -> JournalEntry:
    """The entry for a shared game."""
    score = None if share.lost else share.guesses or len(share.grid)
    return JournalEntry(player, puzzle, day_of(puzzle), score, share.hard, share.grid)


def points(score: int | None) -> int:
    """A score by which losses can be compared too: a loss counts as a seventh guess."""
    return score or WORDLE_LIMIT + 1


def merged(known: JournalEntry, new: JournalEntry) -> JournalEntry | None:
    """Two accounts of a game as one, with all that either says, or None if they disagree."""
    if known == new:
        return known
    details = (known.grid, new.grid), (known.guesses, new.guesses), (known.answer, new.answer)
    if known.score != new.score or any(one and other and one != other for one, other in details):
        return None
    both = JournalEntry._make(
        theirs if ours in (None, ()) else ours for ours, theirs in zip(known, new, strict=True)
    )
    return both._replace(hard=known.hard or new.hard)
