"""Judges a finished game turn by turn. docs/review.md defines skill and luck."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from wordsieve import notebook
from wordsieve.analysis.advice import Group, groups_of, unlisted
from wordsieve.analysis.benchmark import autoplay
from wordsieve.analysis.hosting import share_text
from wordsieve.errors import WordsieveError, counted, quoted
from wordsieve.game import DEFAULT_MAX_GUESSES, Game, knowledge, title
from wordsieve.rules.notation import looks_like_tiles, read_rows, tokens
from wordsieve.rules.sharing import Share
from wordsieve.rules.tiles import Row, is_win, score
from wordsieve.strategies import search
from wordsieve.strategies.protocol import Choice
from wordsieve.words import bundled, puzzles
from wordsieve.words.lexicon import Lexicon
from wordsieve.words.loading import Words

TOP_SCORE = 99
_LONGEST_GAME = 30


@dataclass(frozen=True)
class Turn:
    """One guess, judged."""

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


@dataclass(frozen=True)
class Review:
    """A game, judged."""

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
    game = Game(words, hard=hard, strict=strict, max_guesses=max_guesses)
    return review_game(game, [guesses] if isinstance(guesses, str) else list(guesses), answer)


def review_game(
    start: Game, guesses: Sequence[str], answer: str | None, share: Share | None = None
) -> Review:
    """Judge some guesses from a game's start, checking them against a shared grid if given."""
    share, guesses = share or Share(), tokens(" ".join(guesses))
    if any(looks_like_tiles(word) and word not in start.lexicon for word in guesses):
        guesses, grid = zip(*read_rows(guesses), strict=True)
        share = replace(share, grid=share.grid or grid)
    if not 1 <= len(guesses) <= _LONGEST_GAME:
        raise WordsieveError(f"A review needs from 1 to {_LONGEST_GAME} guesses.")
    if share.lost and answer is None:
        raise WordsieveError("The shared game was lost, so the review needs its answer.")
    lexicon = start.lexicon
    answer = lexicon.read_word(guesses[-1] if answer is None else answer)
    if not lexicon.is_answer(answer):
        wider = " Try --words nyt." * (
            lexicon.name != "nyt" and answer in bundled.answers_of("nyt")
        )
        raise WordsieveError(f"{quoted(answer)} is not among the {lexicon.name} answers.{wider}")
    games = [start]
    for word in map(lexicon.read_word, guesses):
        games.append(games[-1].play(word, score(word, answer)))
    _check_against(share, games[-1].rows)

    turns = tuple(_turn(game) for game in games[1:])
    skill = _mean(turn.skill for turn in turns)
    luck = _mean(turn.luck for turn in turns)
    end = games[-1]
    return Review(
        title=title(start),
        answer=answer,
        won=end.solved and (not end.max_guesses or len(end.rows) <= end.max_guesses),
        skill=skill,
        luck=luck,
        turns=turns,
        solver=autoplay(start, answer).rows,
        share=_summary(end, turns, skill, luck),
        notices=tuple(unlisted(end)),
    )


def shared_date(share: Share, date: str | None) -> str | None:
    """The puzzle's date: the one given, or the one that a shared grid names. They must agree."""
    if share.puzzle is None:
        return date
    if date is not None and puzzles.read_date(date) != puzzles.date_of(share.puzzle):
        raise WordsieveError(
            f"The shared grid is puzzle {share.puzzle}, of {puzzles.date_of(share.puzzle)}, "
            f"but the date given is {puzzles.read_date(date)}."
        )
    return str(share.puzzle)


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


def _turn(played: Game) -> Turn:
    game, (guess, tiles) = played.undo(), played.rows[-1]
    possible = groups_of(game, guess)
    outcome = next(group for group in possible if group.tiles == tiles)
    best, own = next(search.best(game)), search.outlook(game, guess)
    shortfall = _shortfall(own, best)
    luck = luck_of(tiles, possible)
    return Turn(
        guess=guess,
        tiles=tiles,
        before=game.remaining,
        remaining=played.remaining,
        groups=tuple(sorted((len(group.words) for group in possible), reverse=True)),
        bits_expected=max(0.0, -sum(group.p * math.log2(group.p) for group in possible)),
        bits_gained=max(0.0, -math.log2(outcome.p)),
        best=best.word if shortfall > 1e-9 else guess,
        cost=round(max(0.0, (own.expected_guesses or 0) - (best.expected_guesses or 0)), 9),
        risk=round(max(0.0, (own.loss or 0) - (best.loss or 0)), 9),
        skill=round(TOP_SCORE * max(0.0, 1 - shortfall)) if game.rows else None,
        luck=None if luck is None else round(TOP_SCORE * luck),
        ignored=tuple(knowledge(game).unmet(guess)),
    )


def _shortfall(own: Choice, best: Choice) -> float:
    """How far one guess's score is behind another's: extra guesses, and extra risk of losing."""
    return max(0.0, (own.score or 0) - (best.score or 0))


def _mean(scores: Iterable[int | None]) -> int | None:
    counted_scores = [score for score in scores if score is not None]
    return round(fmean(counted_scores)) if counted_scores else None


def _check_against(share: Share, rows: Sequence[Row]) -> None:
    shared = len(share.grid) or share.guesses
    if shared and shared != len(rows):
        raise WordsieveError(
            f"The shared game has {counted(shared, 'row')}, "
            f"but the review was given {counted(len(rows), 'guess', 'guesses')}."
        )
    for number, (tiles, row) in enumerate(zip(share.grid, rows, strict=False), 1):
        if tiles != row.tiles:
            raise WordsieveError(
                f"Row {number} of the grid is {tiles}, but {quoted(row.guess)} gets "
                f"{row.tiles}. Check the guesses and the answer."
            )


def _summary(end: Game, turns: Sequence[Turn], skill: int | None, luck: int | None) -> str:
    day = end.lexicon.date
    name = f"Wordle {puzzles.number_of(day):,}" if day else "wordsieve"
    header, blank, *grid = share_text(end, name).split("\n")
    lines = [
        row if is_win(turn.tiles) else f"{row} {turn.remaining:,} left"
        for row, turn in zip(grid, turns, strict=True)
    ]
    return "\n".join([header, blank, *lines, blank, f"Skill {shown(skill)}, luck {shown(luck)}"])
