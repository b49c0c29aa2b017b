"""Advice for several boards, put together from the advice's parts for each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from wordsieve import notebook
from wordsieve.coach.advice import Suggestion, explained
from wordsieve.coach.candidates import Candidate, likeliest
from wordsieve.coach.corrections import Correction, corrections
from wordsieve.coach.notices import notices, unlisted
from wordsieve.errors import WordsieveError, counted
from wordsieve.game.multiboard import Boards
from wordsieve.game.public import board_of, game_of
from wordsieve.game.twins import twins
from wordsieve.strategies.multiboard import ranking as several
from wordsieve.strategies.player import Player
from wordsieve.strategies.protocol import Choice

_MOST_CORRECTIONS = 3


@dataclass(frozen=True)
class BoardAdvice:
    """How one of several boards stands."""

    __json__ = ("remaining", "solved", "shown", "candidates", "corrections")

    remaining: int
    solved: bool
    shown: bool
    """False for a board that a sequence has not yet reached."""
    candidates: tuple[Candidate, ...]
    """Likeliest first. Empty for a board that is not shown."""
    corrections: tuple[Correction, ...]


@dataclass(frozen=True)
class MultiAdvice:
    """What to play next on several boards."""

    __json__ = ("strategy", "boards", "suggestions", "notices")

    strategy: str
    boards: tuple[BoardAdvice, ...]
    suggestions: tuple[Suggestion, ...]
    """Best first. `words_left` and `bits` are summed over the open boards, `worst_group` is the
    largest on any, and `p` is the chance of solving one."""
    notices: tuple[str, ...]

    def __repr__(self) -> str:
        words = ", ".join(suggestion.word for suggestion in self.suggestions) or "nothing"
        return f"<Advice for {counted(len(self.boards), 'board')}: {words}>"

    def _repr_html_(self) -> str:
        rows = [(s.word, f"{s.bits:.2f}", f"{s.p:.1%}") for s in self.suggestions]
        table = notebook.table(["guess", "bits", "solves a board"], rows)
        return "".join(map(notebook.paragraph, self.notices)) + table


def advise(position: Boards, player: Player, top: int, listed: int | None = None) -> MultiAdvice:
    """A player's best few guesses. `listed` may limit each board's candidates."""
    if top < 1:
        raise WordsieveError("Ask for at least one suggestion.")
    playing = several.can_choose(position)
    ranking = list(islice(several.choices(player, position), min(top, 1000))) if playing else []
    candidates, hidden = _candidates(position, listed), position.hidden
    boards = tuple(
        BoardAdvice(
            remaining=board.remaining,
            solved=board.solved,
            shown=at not in hidden,
            candidates=candidates.get(at, likeliest(board) if board.solved else ()),
            corrections=() if board.solved else corrections(board)[:_MOST_CORRECTIONS],
        )
        for at, board in enumerate(position.boards)
    )
    return MultiAdvice(player.name, boards, _explained(position, ranking), (*_notices(position),))


def appraise(position: Boards, words: Sequence[str]) -> tuple[Suggestion, ...]:
    """How one or two typed words compare, in the terms of the `best` strategy."""
    if not several.can_choose(position):
        raise WordsieveError("No word fits an open board, so there is nothing to compare.")
    read = list(dict.fromkeys(map(position.lexicon.read_word, words)))
    return _explained(position, several.outlooks(position, read))


def corrected(position: Boards, at: int, correction: Correction) -> Boards:
    """The position with a correction made to one board."""
    return position.with_board(
        at, board_of(correction.apply(game_of(position.boards[at])))
    ).tidied()


def _candidates(position: Boards, listed: int | None) -> dict[int, tuple[Candidate, ...]]:
    """Each open board's candidates, with their chances given the other boards."""
    found: dict[int, tuple[Candidate, ...]] = {}
    for same in twins(position):
        board = same.board
        words = board.by_preference(board.candidate_indices)[:listed]
        chances = same.hits[np.searchsorted(board.candidate_indices, words)] / same.count
        candidates = tuple(map(Candidate, board.words_at(words), chances.tolist()))
        named = tuple(one for one in candidates if one.word not in board.withheld)
        found |= dict.fromkeys(same.places, named)
    return found


def _explained(position: Boards, ranking: Sequence[Choice]) -> tuple[Suggestion, ...]:
    if not ranking:
        return ()
    sets, hits = twins(position), np.zeros(len(position.lexicon.guesses))
    for same in sets:
        hits[same.board.candidate_indices] = same.hits
    counts = [len(same.places) for same in sets]
    found = []
    for parts in zip(*(explained(same.board, ranking) for same in sets), strict=True):
        index = position.lexicon.index(parts[0].word)
        whole = replace(
            parts[0],
            words_left=float(np.dot(counts, [part.words_left for part in parts])),
            bits=float(np.dot(counts, [part.bits for part in parts])),
            worst_group=max(part.worst_group for part in parts),
            p=0.0 if index is None else min(float(hits[index]), 1.0),
        )
        found.append(whole)
    return tuple(found)


def unlisted_guesses(position: Boards) -> list[str]:
    """A notice for each guess that is not in the list."""
    return unlisted(max(position.boards, key=lambda board: len(board.rows)))


def _notices(position: Boards) -> Iterator[str]:
    yield from (said := unlisted_guesses(position))
    yield from map(position.lack, position.behind)
    left, unsolved = position.guesses_left, len(position.unsolved)
    if left is not None and left < unsolved:
        yield (
            f"With {counted(left, 'guess', 'guesses')} left for {counted(unsolved, 'board')}, "
            "the game is lost. The advice goes on, to find the answers."
        )
    for at, board in enumerate(position.boards):
        if not board.remaining and not board.solved:
            reasons = [notice for notice in notices(board) if notice not in said]
            yield f"Board {at + 1}: {' '.join(reasons)}"
    for same in twins(position):
        if same.count < len(same.places):
            yield (
                f"Boards {_listed(same.places)} need different answers, but only "
                f"{' or '.join(same.board.candidates)} fits. Check their tiles."
            )
    solved: dict[str, list[int]] = {}
    for at, board in enumerate(position.boards):
        if board.solved:
            solved.setdefault(board.rows[-1].guess, []).append(at)
    for word, places in solved.items():
        if len(places) > 1:
            yield f"Boards {_listed(places)} cannot share the answer {word}. Check their tiles."


def _listed(places: Sequence[int]) -> str:
    *first, last = (str(at + 1) for at in places)
    return f"{', '.join(first)} and {last}"
