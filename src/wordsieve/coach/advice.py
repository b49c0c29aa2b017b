"""Advice for a position: ranked guesses with their reasons, and what may have gone wrong."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from wordsieve import notebook
from wordsieve.coach.candidates import Candidate, nameable
from wordsieve.coach.corrections import Correction, corrections
from wordsieve.coach.notices import notices
from wordsieve.errors import WordsieveError, counted
from wordsieve.game.board import Board
from wordsieve.game.openers import Opener, next_fixed_word
from wordsieve.game.public import Game, board_of
from wordsieve.messages import quoted
from wordsieve.strategies import lookahead
from wordsieve.strategies.catalogue import DEFAULT
from wordsieve.strategies.player import Player
from wordsieve.strategies.protocol import Choice, Strategy


@dataclass(frozen=True)
class Suggestion:
    """A guess, and why it ranks where it does."""

    __json__ = (
        "word",
        "score",
        "words_left",
        "bits",
        "worst_group",
        "p",
        "expected_guesses",
        "p_loss",
        "exact",
        "familiar",
    )

    word: str
    score: float | None
    """The strategy's own score, if it gives one."""
    words_left: float
    """The expected size of the answer's group."""
    bits: float
    worst_group: int
    p: float
    """The chance of winning with this guess."""
    expected_guesses: float | None = None
    """From here, counting this guess. Only strategies that search ahead know it."""
    p_loss: float | None = None
    exact: bool = False
    """Whether a complete search has shown that no guess is better."""
    familiar: bool = True
    """Whether most people know the word."""


@dataclass(frozen=True)
class Advice:
    """What to play next."""

    __json__ = (
        "strategy",
        "remaining",
        "suggestions",
        "candidates",
        "corrections",
        "notices",
        "remark",
    )

    strategy: str
    remaining: int
    suggestions: tuple[Suggestion, ...]
    """Best first. Empty if the game is solved or no word fits."""
    candidates: tuple[Candidate, ...]
    """Likeliest first, without slurs and obscenities unless little else is left."""
    corrections: tuple[Correction, ...]
    """Likely typing slips, if no word fits or only unlikely ones do."""
    notices: tuple[str, ...]
    remark: str | None = None
    """Why an obscure word leads, and which is the best familiar one."""

    def __repr__(self) -> str:
        words = ", ".join(suggestion.word for suggestion in self.suggestions) or "nothing"
        return f"<Advice for {counted(self.remaining, 'candidate')}: {words}>"

    def _repr_html_(self) -> str:
        rows = [
            (
                s.word + " (obscure)" * (not s.familiar),
                f"{s.words_left:.1f}",
                f"{s.bits:.2f}",
                s.worst_group,
                f"{s.p:.1%}",
            )
            for s in self.suggestions
        ]
        slips = (correction.message for correction in self.corrections)
        remarks = filter(None, (self.remark, *self.notices, *slips))
        return "".join(
            map(notebook.paragraph, (counted(self.remaining, "candidate"), *remarks))
        ) + notebook.table(["guess", "words left", "bits", "worst group", "wins now"], rows)


def suggest(
    game: Game,
    strategy: str | Strategy = DEFAULT,
    *,
    top: int = 10,
    opener: Opener = None,
    seed: int = 0,
    any_word: bool = False,
) -> Advice:
    """The best next guesses, each with its reasons. `any_word` lets obscure words rank freely."""
    return advise(board_of(game), Player.of(strategy, opener, seed, any_word), top)


def assess(game: Game, word: str) -> Suggestion:
    """How any legal word compares, in the terms of the `best` strategy."""
    return appraise(board_of(game), word)


def advise(board: Board, player: Player, top: int) -> Advice:
    """A player's best few guesses. See `suggest`."""
    if top < 1:
        raise WordsieveError("Ask for at least one suggestion.")
    playing = board.remaining and not board.solved
    top = min(top, len(board.lexicon.guesses) + len(player.opener))
    # The second is needed to explain an obscure first.
    count = max(top, 2) if player.prefers_familiar(board) else top
    ranking = islice(player.choices(board, top), count) if playing else ()
    suggestions = explained(board, [player.scored(board, choice) for choice in ranking])
    chosen = player.prefers_familiar(board) and not next_fixed_word(board, player.opener)
    return Advice(
        strategy=player.name,
        remaining=board.remaining,
        suggestions=suggestions[:top],
        candidates=nameable(board),
        corrections=() if board.solved and board.remaining else corrections(board),
        notices=notices(board),
        remark=_why_obscure(suggestions) if chosen else None,
    )


def _why_obscure(suggestions: Sequence[Suggestion]) -> str | None:
    if len(suggestions) < 2 or suggestions[0].familiar or not suggestions[1].familiar:
        return None
    first, second = suggestions[:2]
    saved = (second.expected_guesses or 0) - (first.expected_guesses or 0)
    risk = (second.p_loss or 0) - (first.p_loss or 0)
    gain = f"saves {saved:.2f} guesses"
    if risk >= lookahead.CLEAR_RISK or saved < lookahead.CLEAR_GAIN / 2:
        gain = f"cuts the chance of losing from {second.p_loss:.1%} to {first.p_loss:.1%}"
    return (
        f"{quoted(first.word)} is obscure, but it {gain}. "
        f"The best familiar word is {quoted(second.word)}."
    )


def appraise(board: Board, word: str, *, any_word: bool = False) -> Suggestion:
    """How a typed word compares. See `assess`."""
    word = board.checked_guess(word)
    if not board.remaining:
        raise WordsieveError("No word fits these rows, so there is nothing to compare.")
    return explained(board, [lookahead.outlook(board, word, any_word=any_word)])[0]


def explained(board: Board, ranking: Sequence[Choice]) -> tuple[Suggestion, ...]:
    """Ranked guesses with the measures of how they split the candidates."""
    if not ranking:
        return ()
    from wordsieve.engine.measures import measure

    guesses = np.column_stack([board.lexicon.encode(choice.word) for choice in ranking])
    split = measure(guesses, board.lexicon.spell(board.candidate_indices), board.candidate_weights)
    return tuple(
        Suggestion(
            word=choice.word,
            score=choice.score,
            words_left=float(split.words_left[at]),
            bits=max(0.0, float(split.bits[at])),
            worst_group=int(split.worst_group[at]),
            p=float(split.win[at]),
            expected_guesses=choice.expected_guesses,
            p_loss=choice.loss,
            exact=choice.exact,
            familiar=board.is_familiar(choice.word),
        )
        for at, choice in enumerate(ranking)
    )
