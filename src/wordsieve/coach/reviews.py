"""Judges a finished game turn by turn. docs/review.md defines skill and luck."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from wordsieve import notebook
from wordsieve.coach.candidates import Group, groups_of
from wordsieve.coach.notices import unlisted
from wordsieve.coach.reports import Played, played_game
from wordsieve.game.board import DEFAULT_MAX_GUESSES, Board
from wordsieve.game.public import Game, board_of
from wordsieve.nyt import puzzles
from wordsieve.rules.modes import Mode
from wordsieve.rules.tiles import Row, is_win
from wordsieve.strategies import lookahead
from wordsieve.strategies.player import Player
from wordsieve.strategies.protocol import Choice
from wordsieve.trees.opener_table import standing
from wordsieve.words.lexicon import Lexicon
from wordsieve.words.reading import Words

TOP_SCORE = 99


@dataclass(frozen=True)
class Turn:
    """One guess, judged."""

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
    )

    title: str
    """The words, the puzzle and the mode."""
    answer: str
    won: bool
    skill: int | None
    luck: int | None
    turns: tuple[Turn, ...]
    solver: tuple[Row, ...]
    """How the best strategy would have played."""
    share: str
    """A summary that spoils nothing."""
    notices: tuple[str, ...]
    puzzle: int | None = None
    """Its number, in the real game."""
    hard: bool = False
    finished: bool = True
    """False if it was neither won nor out of guesses."""

    def _repr_html_(self) -> str:
        headings = ["guess", "words", "bits expected", "gained", "best", "cost", "skill", "luck"]
        rows = [
            (
                notebook.row(Row(t.guess, t.tiles)),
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
        return (
            notebook.table(headings, rows)
            + notebook.paragraph(summary)
            + notebook.board(self.solver)
        )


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
    """The review of a game that makes sense."""
    end, start, lexicon, answer = (
        played.board,
        played.board.start,
        played.board.lexicon,
        played.answer,
    )
    turns = tuple(_turn(board) for board in end.steps)
    skill = mean_score(turn.skill for turn in turns)
    luck = mean_score(turn.luck for turn in turns)
    return Review(
        title=start.title,
        answer=answer,
        won=end.solved and (not end.max_guesses or len(end.rows) <= end.max_guesses),
        skill=skill,
        luck=luck,
        turns=turns,
        solver=Player.of().played_out(start, answer).rows,
        share=_summary(end, turns, skill, luck),
        notices=(*played.notices, *unlisted(end)),
        puzzle=puzzles.number_of(lexicon.date) if lexicon.date else None,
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


def _turn(played: Board) -> Turn:
    board, (guess, tiles) = played.undo(), played.rows[-1]
    possible = groups_of(board, guess)
    outcome = next(group for group in possible if group.tiles == tiles)
    best, own = lookahead.yardstick(board), lookahead.outlook(board, guess)
    behind = shortfall(own, best)
    luck = luck_of(tiles, possible)
    return Turn(
        guess=guess,
        tiles=tiles,
        before=board.remaining,
        remaining=played.remaining,
        groups=tuple(sorted((len(group.words) for group in possible), reverse=True)),
        bits_expected=max(0.0, -sum(group.p * math.log2(group.p) for group in possible)),
        bits_gained=max(0.0, -math.log2(outcome.p)),
        best=best.word if behind > 1e-9 else guess,
        cost=round(max(0.0, (own.expected_guesses or 0) - (best.expected_guesses or 0)), 9),
        risk=round(max(0.0, (own.loss or 0) - (best.loss or 0)), 9),
        skill=round(TOP_SCORE * max(0.0, 1 - behind)) if board.rows else None,
        luck=None if luck is None else round(TOP_SCORE * luck),
        ignored=tuple(board.knowledge.unmet(guess)),
        standing=standing(board, guess),
    )


def shortfall(own: Choice, best: Choice) -> float:
    """How far one guess's score is behind another's: extra guesses, and extra risk of losing."""
    return max(0.0, lookahead.gap(own, best))


def mean_score(scores: Iterable[int | None]) -> int | None:
    """The mean of the turns' scores, where they have one."""
    counted_scores = [score for score in scores if score is not None]
    return round(fmean(counted_scores)) if counted_scores else None


def _summary(end: Board, turns: Sequence[Turn], skill: int | None, luck: int | None) -> str:
    day = end.lexicon.date
    name = f"Wordle {puzzles.number_of(day):,}" if day else "wordsieve"
    header, blank, *grid = end.share_text(name).split("\n")
    header = header if end.over else f"{name}, unfinished"
    lines = [
        row if is_win(turn.tiles) else f"{row} {turn.remaining:,} left"
        for row, turn in zip(grid, turns, strict=True)
    ]
    return "\n".join([header, blank, *lines, blank, f"Skill {shown(skill)}, luck {shown(luck)}"])
