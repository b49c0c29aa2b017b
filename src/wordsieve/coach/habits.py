"""A player's costly habits, summed with no search from the faults that the journal keeps."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from wordsieve.messages import Either, Message, Word
from wordsieve.rules.spelling import Spelling

if TYPE_CHECKING:
    from wordsieve.coach.journal.entries import JournalEntry
    from wordsieve.coach.reviews import Review

FEWEST_GAMES = 5
LEAST_FAULT = 0.05
"""A turn that costs fewer guesses than this is no fault."""
OTHER = "other"
"""The kind of a fault that is none of the `KINDS`."""

_MOST_NAMED = 3
# In guesses a game.
_LEAST_HABIT = 0.01


class Kind(NamedTuple):
    """How to speak of a habit."""

    name: str
    deed: str
    """What the player did, with a {} for their guess and for the better one."""
    advice: str


KINDS = {
    "opener": Kind(
        "A weak opener",
        "opened with {}, which tells less than {}",
        "Open with five different letters, all of them common, and at most three vowels.",
    ),
    "family": Kind(
        "Guessing one by one in a family",
        "tried {} among its look-alikes, when {} would have sorted them out sooner",
        "When the words left are nearly alike, play one that tests the letters where they differ.",
    ),
    "clue": Kind(
        "Ignoring a clue",
        "played {}, which your tiles had ruled out, and {} was better",
        "Before you enter a word, check it against every row, the grey letters too.",
    ),
    "probe": Kind(
        "Probing when a likely win was there",
        "played {}, which could not win, when {} might well have",
        "With only a few words left and guesses to spare, go for one of them.",
    ),
    "rare": Kind(
        "Guessing rare words",
        "tried {}, a rare word, when {} was better",
        "The answer is nearly always a word that everyone knows, so try those first.",
    ),
    "double": Kind(
        "Doubling a letter too soon",
        "spent two tiles of {} on one letter, when {} would have told you more",
        "While many words are left, give each tile a different letter.",
    ),
}


class Fault(NamedTuple):
    """A turn that cost something."""

    turn: int
    """From 0, the opener."""
    kind: str
    cost: float
    """The expected guesses beyond the better word's, with a loss as one more."""
    better: str


class Habit(NamedTuple):
    """A kind of fault that a player makes again and again."""

    kind: str
    cost: float
    """In guesses a game."""
    example: str
    """The costliest time that they made it."""
    name: str
    advice: str


def faults(review: "Review") -> tuple[Fault, ...]:
    """The turns of a game that cost something."""
    return tuple(
        Fault(number, turn.habit or OTHER, round(turn.cost + turn.risk, 3), turn.best)
        for number, turn in enumerate(review.turns)
        if turn.cost + turn.risk >= LEAST_FAULT
    )


def habits(games: Sequence["JournalEntry"]) -> tuple[Habit, ...]:
    """The costliest habits in one player's judged games. A fault made once is no habit."""
    if len(games) < FEWEST_GAMES:
        return ()
    times: dict[str, list[tuple[Fault, JournalEntry]]] = defaultdict(list)
    for game in games:
        for fault in game.faults or ():
            times[fault.kind].append((fault, game))
    found = [_habit(times[kind], len(games)) for kind in KINDS if len(times[kind]) > 1]
    costly = (habit for habit in found if habit.cost >= _LEAST_HABIT)
    return tuple(sorted(costly, key=lambda habit: -habit.cost)[:_MOST_NAMED])


def _habit(times: Sequence[tuple[Fault, "JournalEntry"]], games: int) -> Habit:
    worst, game = max(reversed(times), key=lambda time: time[0].cost)
    name, deed, advice = KINDS[worst.kind]
    did = Message(deed, Word(game.guesses[worst.turn]), Word(worst.better))
    cost = round(sum(fault.cost for fault, _ in times) / games, 3)
    example = Message("In {} you {}.", game.title, Either(did.on_page(Spelling().capital), did))
    return Habit(worst.kind, cost, example, name, advice)
