"""One player's result in one game, and how two accounts of it become one."""

import datetime
import functools
import hashlib
from typing import NamedTuple

from wordsieve.coach.habits import Fault
from wordsieve.rules.sharing import WORDLE_LIMIT, Share
from wordsieve.words.nyt import puzzles

LOSS = WORDLE_LIMIT + 1
"""The guesses that a loss counts as."""

OTHER_WORDS = "other"
"""The `words` of a game that is never judged later: its lists are not bundled, or it had hints."""


class Scores(NamedTuple):
    """What the journal keeps of a review."""

    skill: int | None
    luck: int | None
    solver: int | None
    faults: tuple[Fault, ...] | None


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
    faults: tuple[Fault, ...] | None = None
    """The turns that cost something. None until it is judged with no knowledge of past answers."""
    earlier: tuple[int | None, ...] = ()
    """The skill, luck and solver that it had before it was judged again."""
    words: str | None = None
    """The word set, where that is known."""
    archive: bool = False
    """Whether the puzzle was played after its day."""
    key: str | None = None
    """What the page knows the game by, so that it can ask whether the game is saved."""


class JournalEntry(_Fields):
    """A finished game. A shared grid gives no more than the fields up to `grid`."""

    __slots__ = ()
    __json__ = (
        *("id", "title", "player", "puzzle", "date", "score", "result", "hard", "grid"),
        *("guesses", "answer", "skill", "luck", "solver", "archive"),
    )

    @property
    def id(self) -> str:
        """What tells the game from its player's others: the puzzle's number, if it has one."""
        if self.puzzle is not None:
            return str(self.puzzle)
        game = " ".join((self.date, *self.guesses, *self.grid))
        return "g" + hashlib.sha256(game.encode()).hexdigest()[:7]

    @property
    def slot(self) -> tuple[str, str]:
        """The player and the id. A journal has one game in each slot."""
        return self.player, self.id

    @property
    def facts(self) -> tuple[object, ...]:
        """What was played: the fields up to `answer`, and `archive`."""
        return self[:8], self.archive

    @property
    def is_fair(self) -> bool:
        """Whether its scores owe nothing to past answers, as a puzzle's did in version 1."""
        return self.faults is not None or self.puzzle is None

    @property
    def result(self) -> str:
        """The score as it is shared, such as "4", "X" or, in hard mode, "4*"."""
        return f"{self.score or 'X'}{'*' if self.hard else ''}"

    @property
    def title(self) -> str:
        """The game, in a few words."""
        name = f"game {self.id}" if self.puzzle is None else f"Wordle {self.puzzle:,}"
        return f"{name} ({self.date})"

    def with_scores(self, new: Scores) -> "JournalEntry":
        """The entry with other scores. The first that it had are kept as `earlier`."""
        old = self.skill, self.luck, self.solver
        earlier = self.earlier or (() if old in (new[:3], (None, None, None)) else old)
        return self._replace(**new._asdict(), earlier=earlier)


def saved_message(entry: JournalEntry) -> str:
    """What to tell a player who has saved a game."""
    outcome = f"won in {entry.score}" if entry.score else "lost"
    return f"Saved {entry.title} for {entry.player}: {outcome}."


@functools.lru_cache(maxsize=10_000)
def day_of(puzzle: int) -> str:
    """A puzzle's day, as an entry has it."""
    return puzzles.date_of(puzzle).isoformat()


def is_out(puzzle: int, today: datetime.date) -> bool:
    """Whether anyone can have played a puzzle yet. It is tomorrow somewhere."""
    return puzzle <= puzzles.number_of(today) + 1


def shared_entry(player: str, puzzle: int, share: Share) -> JournalEntry:
    """The entry for a shared game, with the words beside its rows if they fit the tiles."""
    score = None if share.lost else share.guesses or len(share.grid)
    guesses = share.words if share.words and share.words_fit else ()
    answer = None if not guesses else share.answer if share.lost else guesses[-1]
    facts = score, share.hard, share.grid, guesses, answer
    return JournalEntry(player, puzzle, day_of(puzzle), *facts, archive=share.archive)


def combine(known: JournalEntry, new: JournalEntry) -> JournalEntry | None:
    """Two accounts of a game as one, with all that either says, or None if they disagree.

    A replay from the archive adds nothing to the game that was played on the day.
    """
    if known == new:
        return known
    details = (known.grid, new.grid), (known.guesses, new.guesses), (known.answer, new.answer)
    if known.score != new.score or any(one and other and one != other for one, other in details):
        return None
    if new.archive and not known.archive:
        return known
    # Scores are taken together, since two accounts may have them on different scales.
    better = max(known, new, key=lambda entry: (entry.faults is not None, entry.solver is not None))
    both = JournalEntry._make(ours or theirs for ours, theirs in zip(known, new, strict=True))
    scores = {name: getattr(better, name) for name in Scores._fields}
    return both._replace(archive=new.archive, **scores)
