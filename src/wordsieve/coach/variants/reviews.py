"""Judges a game of several boards, or of Absurdle, as `reviews` does one of Wordle."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple, TypedDict

from wordsieve.coach.candidates import groups_of
from wordsieve.coach.notices import unlisted
from wordsieve.coach.reviews import TOP_SCORE, luck_of, mean_score, shortfall, shown
from wordsieve.coach.variants.several import unlisted_guesses
from wordsieve.errors import WordsieveError
from wordsieve.game import absurdle
from wordsieve.game.board import Board
from wordsieve.game.multiboard import Boards
from wordsieve.game.twins import known_answers
from wordsieve.game.variants.hosts import read_answers
from wordsieve.messages import quoted
from wordsieve.rules.tiles import Row
from wordsieve.strategies import absurdle as shortest
from wordsieve.strategies.multiboard import ranking as several
from wordsieve.strategies.protocol import Choice

LONGEST_GAME = 64


class JudgedGuess(NamedTuple):
    """One guess, judged. `before` and `remaining` count the candidates of all open boards."""

    guess: str
    tiles: str
    before: int
    remaining: int
    solves: int | None
    """The number of the board that it solved, from 1."""
    best: str
    cost: float
    """The expected guesses that it took beyond the best guess's."""
    skill: int | None
    luck: int | None


@dataclass(frozen=True)
class VariantReview:
    """A game, judged."""

    __json__ = ("title", "answers", "won", "skill", "luck", "turns", "solver", "share", "notices")

    title: str
    answers: tuple[str, ...]
    won: bool
    turns: tuple[JudgedGuess, ...]
    solver: tuple[str, ...]
    """The guesses of the best strategy."""
    grid: str
    notices: tuple[str, ...]

    @property
    def skill(self) -> int | None:
        """The mean of the turns' skill."""
        return mean_score(turn.skill for turn in self.turns)

    @property
    def luck(self) -> int | None:
        """The mean of the turns' luck."""
        return mean_score(turn.luck for turn in self.turns)

    @property
    def share(self) -> str:
        """A summary that spoils nothing."""
        luck = f", luck {self.luck}" * (self.luck is not None)
        return f"{self.grid}\n\nSkill {shown(self.skill)}{luck}"


def review_boards(start: Boards, rows: Sequence[Row], given: Iterable[str] = ()) -> VariantReview:
    """Judge some rows. The answers may be left out if every board's tiles show its own."""
    _check_length(rows)
    typed = start.replayed(rows) if all(row.tiles for row in rows) else None
    answers = read_answers(start, list(given) or _answers_shown(typed))
    for answer in answers:
        if not start.lexicon.is_answer(answer):
            raise WordsieveError(f"{quoted(answer)} is not among the {start.lexicon.name} answers.")
    positions = [start]
    for row in rows:
        positions.append(positions[-1].with_guess(row.guess).against(answers))
    end = positions[-1]
    for at, (told, true) in enumerate(zip((typed or end).boards, end.boards, strict=True)):
        if told.rows != true.rows[: len(told.rows)]:
            raise WordsieveError(f"The tiles of board {at + 1} are not those of {answers[at]}.")
    return VariantReview(
        title=start.title,
        answers=answers,
        won=end.won,
        turns=tuple(map(_turn, positions[:-1], positions[1:])),
        solver=several.played_out(several.player_of(), start, answers).guesses,
        grid=end.share_text(),
        notices=tuple(unlisted_guesses(end)),
    )


def review_absurdle(start: Board, rows: Sequence[Row]) -> VariantReview:
    """Judge some guesses against the host. Nothing is left to luck."""
    _check_length(rows)
    end = absurdle.replayed(start, rows)
    if surprises := absurdle.surprises(end):
        raise WordsieveError(f"{surprises[0]} So this game cannot be judged.")
    return VariantReview(
        title=absurdle.title(start),
        answers=end.candidates if end.remaining == 1 else (),
        won=end.solved and not 0 < end.max_guesses < len(end.rows),
        turns=tuple(map(_absurdle_turn, end.steps)),
        solver=shortest.shortest_win(start).words,
        grid=absurdle.share_text(end),
        notices=tuple(unlisted(end)),
    )


def _check_length(rows: Sequence[Row]) -> None:
    if not 1 <= len(rows) <= LONGEST_GAME:
        raise WordsieveError(f"A review needs from 1 to {LONGEST_GAME} guesses.")


def _answers_shown(typed: Boards | None) -> list[str]:
    if typed is None or not typed.solved:
        raise WordsieveError(
            "The review needs every board's answer, in order. Give them, as in --answer "
            "whiff,tonic, or give each guess its tiles, up to the win."
        )
    return [board.rows[-1].guess for board in typed.boards]


def _turn(before: Boards, after: Boards) -> JudgedGuess:
    guess, turn = after.guesses[-1], len(before.guesses)
    best, own = _best_and_own(before, guess)
    boards = {at: after.boards[at] for at in before.open}
    lucks = [
        luck_of(board.rows[turn].tiles, groups_of(before.boards[at], guess))
        for at, board in boards.items()
    ]
    luck = _combined([luck for luck in lucks if luck is not None])
    return JudgedGuess(
        guess=guess,
        tiles=after.rows[-1].tiles,
        before=sum(before.boards[at].remaining for at in boards),
        remaining=sum(board.remaining for board in boards.values() if not board.solved),
        solves=next((at + 1 for at, board in boards.items() if board.solved), None),
        luck=None if luck is None else round(TOP_SCORE * luck),
        **_verdict(best, own, is_opener=turn == 0),
    )


def _best_and_own(position: Boards, guess: str) -> Sequence[Choice]:
    known = known_answers(position)
    best = known[0] if known else next(several.best(position)).word
    if guess in (best, *known):
        return Choice(guess), Choice(guess)
    return several.outlooks(position, [best, guess])


def _combined(lucks: Sequence[float]) -> float | None:
    """The luck of several boards: how their sum ranks, if each is spread evenly from 0 to 1."""
    if len(lucks) < 2:
        return lucks[0] if lucks else None
    return NormalDist(len(lucks) / 2, (len(lucks) / 12) ** 0.5).cdf(sum(lucks))


def _absurdle_turn(played: Board) -> JudgedGuess:
    board, (guess, tiles) = played.undo(), played.rows[-1]
    best, own = next(shortest.shortest(board)), shortest.outlook(board, guess)
    return JudgedGuess(
        guess=guess,
        tiles=tiles,
        before=board.remaining,
        remaining=0 if played.solved else played.remaining,
        solves=1 if played.solved else None,
        luck=None,
        **_verdict(best, own, is_opener=not board.rows),
    )


class _Verdict(TypedDict):
    best: str
    cost: float
    skill: int | None


def _verdict(best: Choice, own: Choice, *, is_opener: bool) -> _Verdict:
    behind = shortfall(own, best)
    return _Verdict(
        best=best.word if behind > 1e-9 else own.word,
        cost=round(max(0.0, (own.expected_guesses or 0) - (best.expected_guesses or 0)), 9),
        skill=None if is_opener else round(TOP_SCORE * max(0.0, 1 - behind)),
    )
