"""What a journal's games add up to. docs/journal.md defines each figure."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from wordsieve.coach.journal.entries import JournalEntry, points
from wordsieve.rules.sharing import WORDLE_LIMIT

SolverScores = Mapping[tuple[int | None, bool], int]
"""The solver's guesses, by puzzle and hard mode."""


@dataclass(frozen=True)
class Tally:
    """Some of a player's games: those of a period, or of an opener."""

    __json__: ClassVar[tuple[str, ...]] = ("name", "games", "wins", "mean", "skill", "luck")

    name: str
    games: int
    wins: int
    mean: float | None
    """The guesses of a win."""
    skill: float | None
    luck: float | None


class Duel(NamedTuple):
    """A player against the solver on the same answers, with a loss as seven guesses."""

    games: int
    mean: float
    """The solver's."""
    player_mean: float
    ahead: int
    """The games in which the player took fewer guesses."""
    level: int
    behind: int


@dataclass(frozen=True)
class PlayerStats(Tally):
    """All of a player's games."""

    __json__ = (
        *Tally.__json__,
        *("average", "histogram", "streak", "best_streak", "period", "periods", "openers"),
        "solver",
    )

    average: float
    """The guesses of a game, with a loss as seven. It orders the league."""
    histogram: dict[int, int]
    """The wins, by their guesses."""
    streak: int
    """The consecutive puzzles won, up to the player's latest."""
    best_streak: int
    period: str
    """What each of `periods` spans: a day, a week, a month or a year."""
    periods: tuple[Tally, ...]
    openers: tuple[Tally, ...]
    """Most played first."""
    solver: Duel | None


def league(entries: Sequence[JournalEntry], only: str | None = None) -> list[PlayerStats]:
    """Every player's figures, best first, or only one's. The entries are in order of date."""
    solver: SolverScores = {
        (e.puzzle, e.hard): e.solver for e in entries if e.solver and e.puzzle is not None
    }
    players = _grouped(entries, lambda entry: entry.player)
    table = [_player(name, own, solver) for name, own in players.items() if only in (None, name)]
    return sorted(table, key=lambda player: (player.average, -player.games, player.name))


def _player(name: str, entries: Sequence[JournalEntry], solver: SolverScores) -> PlayerStats:
    scores = Counter(entry.score for entry in entries if entry.score)
    streaks = _streaks(entries)
    period, period_of = _period(entries[0].date, entries[-1].date)
    periods = _grouped(entries, lambda entry: period_of(entry.date))
    openers = _grouped((e for e in entries if e.guesses), lambda entry: entry.guesses[0])
    by_use = sorted(openers.items(), key=lambda opener: (-len(opener[1]), opener[0]))
    return PlayerStats(
        **vars(_tally(name, entries)),
        average=sum(points(entry.score) for entry in entries) / len(entries),
        histogram={n: scores[n] for n in range(1, max([WORDLE_LIMIT, *scores]) + 1)},
        streak=streaks[-1],
        best_streak=max(streaks),
        period=period,
        periods=tuple(_tally(*group) for group in periods.items()),
        openers=tuple(_tally(*group) for group in by_use),
        solver=_duel(entries, solver),
    )


def _tally(name: str, entries: Sequence[JournalEntry]) -> Tally:
    scores = [entry.score for entry in entries if entry.score]
    skill = _mean([entry.skill for entry in entries if entry.skill is not None])
    luck = _mean([entry.luck for entry in entries if entry.luck is not None])
    return Tally(name, len(entries), len(scores), _mean(scores), skill, luck)


def _streaks(entries: Iterable[JournalEntry]) -> list[int]:
    """The streak before any puzzle, and after each. A loss or a missed day ends one."""
    streaks, previous = [0], -1
    for entry in entries:
        if entry.puzzle is not None:
            before = streaks[-1] if entry.puzzle == previous + 1 else 0
            streaks.append(before + 1 if entry.score else 0)
            previous = entry.puzzle
    return streaks


def _duel(entries: Iterable[JournalEntry], solver: SolverScores) -> Duel | None:
    """The solver's score on a puzzle is known once anyone has saved it with its guesses."""
    pairs = [
        (points(entry.score), guesses)
        for entry in entries
        if (guesses := entry.solver or solver.get((entry.puzzle, entry.hard)))
    ]
    if not pairs:
        return None
    return Duel(
        games=len(pairs),
        mean=sum(its for _, its in pairs) / len(pairs),
        player_mean=sum(own for own, _ in pairs) / len(pairs),
        ahead=sum(own < its for own, its in pairs),
        level=sum(own == its for own, its in pairs),
        behind=sum(own > its for own, its in pairs),
    )


def _period(first: str, last: str) -> tuple[str, Callable[[str], str]]:
    """The period that cuts a span into a chart's worth, and the period that a day is in."""
    days = (datetime.date.fromisoformat(last) - datetime.date.fromisoformat(first)).days
    if days < 21:
        return "day", lambda day: day
    if days < 21 * 7:
        return "week", _monday
    if days < 3 * 365:
        return "month", lambda day: day[:7]
    return "year", lambda day: day[:4]


def _monday(day: str) -> str:
    date = datetime.date.fromisoformat(day)
    return (date - datetime.timedelta(days=date.weekday())).isoformat()


def _grouped(
    entries: Iterable[JournalEntry], key: Callable[[JournalEntry], str]
) -> dict[str, list[JournalEntry]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[key(entry)].append(entry)
    return groups


def _mean(numbers: Sequence[int]) -> float | None:
    return sum(numbers) / len(numbers) if numbers else None
