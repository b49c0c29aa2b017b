"""Judges a finished game turn by turn. docs/review.md defines skill and luck."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import NormalDist, fmean
from typing import Any

from wordsieve import notebook
from wordsieve.coach.candidates import Group, groups_of, thought_of
from wordsieve.coach.fairness import (
    TOP_SCORE,
    earlier_use,
    judged_move,
    uses_history,
    without_history,
)
from wordsieve.coach.lessons import MOST_NAMED, bare_lesson, lesson
from wordsieve.coach.notices import unlisted
from wordsieve.coach.par import par
from wordsieve.coach.reports import Played, played_game
from wordsieve.errors import counted
from wordsieve.game import hosts
from wordsieve.game.board import DEFAULT_MAX_GUESSES
from wordsieve.game.position import Position
from wordsieve.game.public import Game, board_of
from wordsieve.messages import Either
from wordsieve.nyt import puzzles
from wordsieve.rules.modes import Mode
from wordsieve.rules.tiles import Row, is_win
from wordsieve.trees.opener_table import standing
from wordsieve.variants import WORDLE, Variant
from wordsieve.words.lexicon import Lexicon
from wordsieve.words.reading import Words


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
        "likely",
        "likeliest",
        "reason",
        "habit",
        "used_on",
        "used",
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
    likely: int = 0
    """How many of the `remaining` are familiar."""
    likeliest: tuple[str, ...] = ()
    """The few likeliest candidates before the guess."""
    reason: str = ""
    """Why it scored as it did."""
    habit: str | None = None
    """The kind of fault that it was, if it was one."""
    used_on: int | None = None
    """The last earlier puzzle whose answer was this guess."""
    used: str | None = None
    """A sentence that says so. The bundled answers give one too, though not their puzzles."""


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
        "par",
        "with_history",
        "hinted",
    )

    title: str
    """The words, the puzzle and the mode."""
    answer: str
    """The `answers`, joined by commas."""
    won: bool
    skill: int | None
    luck: int | None
    turns: tuple[Turn, ...]
    solver: tuple[Row | str, ...]
    """How the best strategy would have played: rows in Wordle, and words in the other games."""
    share: str
    """A summary that spoils nothing."""
    notices: tuple[str, ...]
    puzzle: int | None = None
    """Its number, in the real game."""
    hard: bool = False
    finished: bool = True
    """False if it was neither won nor out of guesses."""
    par: float | None = None
    """The guesses that a sensible player takes on this answer, in Wordle."""
    with_history: bool = False
    """Whether the player was expected to know the past answers."""
    hinted: int = 0
    """How many hints the player took. With any, the game as a whole has no skill or luck."""

    @property
    def answers(self) -> tuple[str, ...]:
        """Each board's answer. Absurdle has one only once a single word is left."""
        return tuple(filter(None, self.answer.split(",")))

    @property
    def grid(self) -> str:
        """The summary to share, without its scores."""
        return self.share if self.hinted else self.share.rpartition("\n\n")[0]

    def _repr_html_(self) -> str:
        headings = ["guess", "skill", "luck", "why"]
        rows = [
            (
                notebook.row(Row(t.guess, t.tiles)) if len(self.answers) < 2 else t.guess,
                shown(t.skill),
                shown(t.luck),
                " ".join(filter(None, (t.reason, t.used))),
            )
            for t in self.turns
        ]
        summary = f"Skill {shown(self.skill)}, luck {shown(self.luck)}. The solver plays:"
        solver = "".join(
            notebook.paragraph(move) if isinstance(move, str) else notebook.board([move])
            for move in self.solver
        )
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
    with_history: bool = False,
) -> Review:
    """Judge a game. The last guess is the answer, unless `answer` is given.

    Nobody is expected to remember the past answers, unless `with_history`.
    """
    board = board_of(Game(words, hard=hard, strict=strict, max_guesses=max_guesses))
    words_played = [guesses] if isinstance(guesses, str) else list(guesses)
    return judged(played_game(board, words_played, answer), with_history=with_history)


def judged(played: Played, *, with_history: bool = False, hints: int = 0) -> Review:
    """The review of a game of Wordle that makes sense."""
    end, answers = played.board, (played.answer,)
    return review_of(WORDLE, end, answers, played.notices, with_history=with_history, hints=hints)


def review_of(
    variant: Variant[Any],
    end: Position,
    answers: Sequence[str],
    notices: Sequence[str] = (),
    *,
    with_history: bool = False,
    hints: int = 0,
) -> Review:
    """The review of any game, from its last position."""
    fair = without_history(end)
    end = end if with_history else fair
    start, day = end.start, end.lexicon.date
    host = hosts.Secrets(answers) if variant.has_answers else variant.host(start)
    positions = [end]
    while positions[-1].guesses:
        positions.append(positions[-1].undo())
    turns = tuple(_turn(variant, *pair, with_history) for pair in pairwise(reversed(positions)))
    skill = None if hints else mean_score(turn.skill for turn in turns)
    luck = None if hints else mean_score(turn.luck for turn in turns)
    line = variant.line(start)
    solver = start if line else hosts.played_out(variant.player(), host, start)
    grid = _grid(end, turns) if variant.is_wordle else variant.share_text(end)
    scores = f"Skill {shown(skill)}" + f", luck {shown(luck)}" * variant.has_answers
    return Review(
        title=_title(variant, start),
        answer=",".join(answers),
        won=end.won,
        skill=skill,
        luck=luck,
        turns=turns,
        solver=solver.rows if variant.is_wordle else line or solver.guesses,
        share=with_hints(grid, hints) if hints else f"{grid}\n\n{scores}",
        notices=(*notices, *variant.notices(end), *unlisted(end)),
        puzzle=puzzles.number_of(day) if day else None,
        hard=start.mode is not Mode.NORMAL,
        finished=end.over,
        par=par(fair.boards[0].start, answers[0]) if variant.is_wordle else None,
        with_history=with_history,
        hinted=hints,
    )


def word_notices(lexicon: Lexicon, *, with_history: bool) -> tuple[str, ...]:
    """The lexicon's notices that matter to a review. Those of a day are about its history."""
    return () if uses_history(lexicon) and not with_history else lexicon.notices


def with_hints(share: str, hints: int) -> str:
    """A result to share, which owns up to any hints."""
    return f"With {counted(hints, 'hint')}:\n{share}" if hints else share


def _title(variant: Variant[Any], start: Position) -> str:
    """With the real game's words and no day, it is none of the New York Times's puzzles."""
    lexicon = start.lexicon
    if variant.is_wordle and lexicon.word_set and lexicon.word_set.daily and not lexicon.date:
        mode = f", {start.mode} mode" * (start.mode is not Mode.NORMAL)
        return Either(f"a practice game{mode}", f"Practice game{mode}")
    return variant.title(start)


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


def _turn(variant: Variant[Any], before: Position, after: Position, with_history: bool) -> Turn:
    (guess, tiles), turn = after.rows[-1], len(before.guesses)
    move = judged_move(before, guess, variant, with_history=with_history)
    reason, habit = lesson(move) if variant.is_wordle else bare_lesson(move)
    boards = {at: after.boards[at] for at in before.open}
    splits = [(groups_of(before.boards[at], guess), b.rows[turn].tiles) for at, b in boards.items()]
    possible = [group for groups, _ in splits for group in groups]
    seen = [group for groups, got in splits for group in groups if group.tiles == got]
    luck = _combined([luck_of(got, groups) for groups, got in splits] * variant.has_answers)
    only = before.boards[before.open[0]] if len(boards) == 1 else None
    left = [board for board in boards.values() if variant.is_wordle or not board.solved]
    named = [w for w in only.words_at(thought_of(only)) if w not in only.withheld] if only else []
    used_on, used = earlier_use(before.lexicon, guess)
    return Turn(
        guess=guess,
        tiles=tiles,
        before=sum(group.size for group in possible),
        remaining=sum(board.remaining for board in left),
        groups=tuple(sorted((group.size for group in possible), reverse=True)),
        bits_expected=max(0.0, -sum(group.p * math.log2(group.p) for group in possible)),
        bits_gained=max(0.0, -sum(math.log2(group.p) for group in seen)),
        best=move.best.word,
        cost=move.cost,
        risk=move.risk,
        skill=move.skill if turn else None,
        luck=None if luck is None else round(TOP_SCORE * luck),
        ignored=tuple(only.knowledge.unmet(guess)) if only else (),
        standing=standing(only, guess) if only and variant.is_wordle else None,
        solves=next((at + 1 for at, board in boards.items() if board.solved), None),
        likely=sum(board.likely for board in left),
        likeliest=tuple(named[:MOST_NAMED]),
        reason=reason,
        habit=habit,
        used_on=used_on,
        used=used,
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
    lines = (f"{row} {_left(turn)}".rstrip() for row, turn in zip(grid, turns, strict=True))
    return "\n".join([header, blank, *lines])


def _left(turn: Turn) -> str:
    if is_win(turn.tiles):
        return ""
    rare = turn.remaining - turn.likely
    return f"{turn.likely:,} likely, {rare:,} rare" if rare else f"{turn.remaining:,} left"
