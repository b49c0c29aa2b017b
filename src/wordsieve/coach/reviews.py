"""Judges a finished game turn by turn. docs/review.md defines skill and luck."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import NormalDist, fmean
from typing import Any

from wordsieve import notebook
from wordsieve.coach.candidates import Group, groups_of
from wordsieve.coach.notices import unlisted
from wordsieve.coach.reports import Played, played_game
from wordsieve.game import hosts
from wordsieve.game.board import DEFAULT_MAX_GUESSES
from wordsieve.game.position import Position
from wordsieve.game.public import Game, board_of
from wordsieve.nyt import puzzles
from wordsieve.rules.modes import Mode
from wordsieve.rules.tiles import Row, is_win
from wordsieve.strategies import lookahead
from wordsieve.trees.opener_table import standing
from wordsieve.variants import WORDLE, Variant
from wordsieve.words.lexicon import Lexicon
from wordsieve.words.reading import Words

TOP_SCORE = 99


@dataclass(frozen=True)
class Turn:
    """One guess, judged. On several boards, its counts and bits are sums over the open ones."""

    __json__ = (
        "guess",
        "tiles",
        "before",
        "remaining",
        "groups",
        "bits_expected",
        "bits_gained",
        "best",
        "cost",
        "risk",
        "skill",
        "luck",
        "ignored",
        "standing",
        "solves",
    )

    guess: str
    tiles: str
    before: int
    """The candidates before the guess."""
    remaining: int
    """The candidates after it."""
    groups: tuple[int, ...]
    """The sizes of the groups that it made, largest first."""
    bits_expected: float
    bits_gained: float
    best: str
    cost: float
    """The expected guesses that it took beyond the best guess's."""
    risk: float
    """The chance of losing that it took beyond the best guess's."""
    skill: int | None
    """None for the opener."""
    luck: int | None
    """None where only one outcome was possible."""
    ignored: tuple[str, ...]
    """The clues that ruled the guess out, each a clause that follows "the answer"."""
    standing: str | None = None
    """A sentence on the opener's rank among the classic openers, where that is known."""
    solves: int | None = None
    """The number of the board that it solved, from 1."""


@dataclass(frozen=True)
class Review:
    """A game, judged."""

    __json__ = (
        "title",
        "answer",
        "won",
        "skill",
        "luck",
        "turns",
        "solver",
        "share",
        "notices",
        "puzzle",
        "hard",
        "finished",
        "answers",
    )

    title: str
    """The words, the puzzle and the mode."""
    answer: str
    """The `answers`, joined by commas."""
    won: bool
    skill: int | None
    luck: int | None
    turns: tuple[Turn, ...]
    solver: tuple[Any, ...]
    """How the best strategy would have played: rows in Wordle, and words in the other games."""
    share: str
    """A summary that spoils nothing."""
    notices: tuple[str, ...]
    puzzle: int | None = None
    """Its number, in the real game."""
    hard: bool = False
    finished: bool = True
    """False if it was neither won nor out of guesses."""

    @property
    def answers(self) -> tuple[str, ...]:
        """Each board's answer. Absurdle has one only once a single word is left."""
        return tuple(filter(None, self.answer.split(",")))

    @property
    def grid(self) -> str:
        """The summary to share, without its scores."""
        return self.share.rpartition("\n\n")[0]

    def _repr_html_(self) -> str:
        headings = ["guess", "words", "bits expected", "gained", "best", "cost", "skill", "luck"]
        rows = [
            (
                notebook.row(Row(t.guess, t.tiles)) if len(self.answers) < 2 else t.guess,
                f"{t.before:,} → {t.remaining:,}",
                f"{t.bits_expected:.1f}",
                f"{t.bits_gained:.1f}",
                t.best,
                f"{t.cost:.2f}",
                shown(t.skill),
                shown(t.luck),
            )
            for t in self.turns
        ]
        summary = f"Skill {shown(self.skill)}, luck {shown(self.luck)}. The solver plays:"
        if isinstance(self.solver[0], str):
            solver = notebook.paragraph(" ".join(self.solver))
        else:
            solver = notebook.board(self.solver)
        return notebook.table(headings, rows) + notebook.paragraph(summary) + solver


def shown(score: int | None) -> str:
    """A skill or luck score as text."""
    return "-" if score is None else str(score)


def review(
    guesses: str | Iterable[str],
    words: Words | Lexicon | None = None,
    *,
    answer: str | None = None,
    hard: bool = False,
    strict: bool = False,
    max_guesses: int = DEFAULT_MAX_GUESSES,
) -> Review:
    """Judge a game. The last guess is the answer, unless `answer` is given."""
    board = board_of(Game(words, hard=hard, strict=strict, max_guesses=max_guesses))
    words_played = [guesses] if isinstance(guesses, str) else list(guesses)
    return judged(played_game(board, words_played, answer))


def judged(played: Played) -> Review:
    """The review of a game of Wordle that makes sense."""
    return review_of(WORDLE, played.board, (played.answer,), played.notices)


def review_of(
    variant: Variant[Any], end: Position, answers: Sequence[str], notices: Sequence[str] = ()
) -> Review:
    """The review of any game, from its last position."""
    start, day = end.start, end.lexicon.date
    host = hosts.Secrets(answers) if variant.has_answers else variant.host(start)
    positions = [end]
    while positions[-1].guesses:
        positions.append(positions[-1].undo())
    turns = tuple(_turn(variant, *pair) for pair in pairwise(reversed(positions)))
    skill = mean_score(turn.skill for turn in turns)
    luck = mean_score(turn.luck for turn in turns)
    line = variant.line(start)
    solver = start if line else hosts.played_out(variant.player(), host, start)
    grid = _grid(end, turns) if variant.is_wordle else variant.share_text(end)
    scores = f"Skill {shown(skill)}" + f", luck {shown(luck)}" * variant.has_answers
    return Review(
        title=variant.title(start),
        answer=",".join(answers),
        won=end.won,
        skill=skill,
        luck=luck,
        turns=turns,
        solver=solver.rows if variant.is_wordle else line or solver.guesses,
        share=f"{grid}\n\n{scores}",
        notices=(*notices, *variant.notices(end), *unlisted(end)),
        puzzle=puzzles.number_of(day) if day else None,
        hard=start.mode is not Mode.NORMAL,
        finished=end.over,
    )


def luck_of(tiles: str, possible: Sequence[Group]) -> float | None:
    """The chance of a worse outcome plus half that of an equal one. A win beats all others.

    An outcome is better the less probability it leaves, so fair luck averages a half.
    """
    if len(possible) == 1:
        return None
    left = {group.tiles: 0 if is_win(group.tiles) else round(group.p, 12) for group in possible}
    return sum(
        group.p * (1 if left[group.tiles] > left[tiles] else 0.5)
        for group in possible
        if left[group.tiles] >= left[tiles]
    )


def _turn(variant: Variant[Any], before: Position, after: Position) -> Turn:
    (guess, tiles), turn = after.rows[-1], len(before.guesses)
    best, own = variant.best_and_own(before, guess)
    behind = max(0.0, lookahead.gap(own, best))
    boards = {at: after.boards[at] for at in before.open}
    splits = [(groups_of(before.boards[at], guess), b.rows[turn].tiles) for at, b in boards.items()]
    possible = [group for groups, _ in splits for group in groups]
    seen = [group for groups, got in splits for group in groups if group.tiles == got]
    luck = _combined([luck_of(got, groups) for groups, got in splits] * variant.has_answers)
    only = before.boards[before.open[0]] if len(boards) == 1 else None
    return Turn(
        guess=guess,
        tiles=tiles,
        before=sum(group.size for group in possible),
        remaining=sum(g.size for g in seen if variant.is_wordle or not is_win(g.tiles)),
        groups=tuple(sorted((group.size for group in possible), reverse=True)),
        bits_expected=max(0.0, -sum(group.p * math.log2(group.p) for group in possible)),
        bits_gained=max(0.0, -sum(math.log2(group.p) for group in seen)),
        best=best.word if behind > 1e-9 else guess,
        cost=round(max(0.0, (own.expected_guesses or 0) - (best.expected_guesses or 0)), 9),
        risk=round(max(0.0, (own.loss or 0) - (best.loss or 0)), 9),
        skill=round(TOP_SCORE * max(0.0, 1 - behind)) if turn else None,
        luck=None if luck is None else round(TOP_SCORE * luck),
        ignored=tuple(only.knowledge.unmet(guess)) if only else (),
        standing=standing(only, guess) if only and variant.is_wordle else None,
        solves=next((at + 1 for at, board in boards.items() if board.solved), None),
    )


def _combined(each: Iterable[float | None]) -> float | None:
    """The luck of some boards: how their sum ranks, if each is spread evenly from 0 to 1."""
    lucks = [luck for luck in each if luck is not None]
    if len(lucks) < 2:
        return lucks[0] if lucks else None
    return NormalDist(len(lucks) / 2, (len(lucks) / 12) ** 0.5).cdf(sum(lucks))


def mean_score(scores: Iterable[int | None]) -> int | None:
    """The mean of the turns' scores, where they have one."""
    counted_scores = [score for score in scores if score is not None]
    return round(fmean(counted_scores)) if counted_scores else None


def _grid(end: Position, turns: Sequence[Turn]) -> str:
    """The real game's grid, with the words that each row left."""
    day = end.lexicon.date
    name = f"Wordle {puzzles.number_of(day):,}" if day else "wordsieve"
    header, blank, *grid = end.share_text(name).split("\n")
    header = header if end.over else f"{name}, unfinished"
    lines = [
        row if is_win(turn.tiles) else f"{row} {turn.remaining:,} left"
        for row, turn in zip(grid, turns, strict=True)
    ]
    return "\n".join([header, blank, *lines])
