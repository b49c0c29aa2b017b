"""The review of a finished game: its turns, its scores, the solver's game and a grid to share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import Any

from wordsieve import notebook
from wordsieve.coach.fairness import uses_history, without_history
from wordsieve.coach.notices import unlisted
from wordsieve.coach.par import par
from wordsieve.coach.reports import Played, played_game
from wordsieve.coach.turns import Turn, judged_turn
from wordsieve.errors import counted
from wordsieve.game import hosts
from wordsieve.game.board import DEFAULT_MAX_GUESSES
from wordsieve.game.position import Position
from wordsieve.game.public import Game, board_of
from wordsieve.messages import Either
from wordsieve.nyt import puzzles
from wordsieve.rules.modes import Mode
from wordsieve.rules.tiles import Row, is_win
from wordsieve.variants import WORDLE, Variant
from wordsieve.words.lexicon import Lexicon
from wordsieve.words.reading import Words


@dataclass(frozen=True)
class Review:
    """A game, judged."""

    __json__ = ("*", "answers")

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
    while positions[0].guesses:
        positions.insert(0, positions[0].undo())
    turns = tuple(judged_turn(variant, *pair, with_history) for pair in pairwise(positions))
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
