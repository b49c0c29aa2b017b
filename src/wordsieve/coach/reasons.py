"""Why a guess is good or bad: the groups that it makes, and what they come to in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wordsieve import notebook
from wordsieve.coach.advice import Suggestion, appraise, explained
from wordsieve.coach.candidates import Group, groups_of
from wordsieve.coach.notices import not_listed, unlisted
from wordsieve.game.board import Board
from wordsieve.game.public import Game, board_of
from wordsieve.messages import quoted
from wordsieve.rules.tiles import Row, is_win
from wordsieve.strategies import lookahead
from wordsieve.strategies.protocol import Choice
from wordsieve.trees.opener_table import standing

# How far a guess's score may be behind the best to earn each grade.
_GRADES = ((0.03, "an excellent"), (0.12, "a good"), (0.3, "a fair"), (float("inf"), "a poor"))
_NOTICEABLE = 0.005
_EXAMPLES = 5


@dataclass(frozen=True)
class Explanation:
    """What a guess would do."""

    __json__ = ("suggestion", "groups", "reason", "best", "notices")

    suggestion: Suggestion
    groups: tuple[Group, ...]
    """Likeliest first."""
    reason: str
    best: Suggestion
    """The advised guess, with which the reason compares it."""
    notices: tuple[str, ...]

    def _repr_html_(self) -> str:
        word = self.suggestion.word
        rows = [
            (notebook.row(Row(word, g.tiles)), f"{g.p:.1%}", g.size, " ".join(g.words[:_EXAMPLES]))
            for g in self.groups
        ]
        headings = ["tiles", "chance", "words", "likeliest"]
        return notebook.paragraph(self.reason) + notebook.table(headings, rows)


def why(game: Game, word: str, *, any_word: bool = False) -> Explanation:
    """The groups that a guess makes, and a sentence on how good it is."""
    return explain(board_of(game), word, any_word=any_word)


def explain(board: Board, word: str, *, any_word: bool = False) -> Explanation:
    """What a typed word would do. See `why`."""
    own = appraise(board, word, any_word=any_word)
    (best,) = explained(board, [next(lookahead.best(board, any_word=any_word))])
    hidden = board.withheld - {own.word}
    groups = tuple(
        replace(group, words=tuple(word for word in group.words if word not in hidden))
        for group in groups_of(board, own.word)
    )
    parts = (_effect(board, own, groups), _beside(board, own, best), standing(board, own.word))
    reason = " ".join(filter(None, parts))
    strange = () if own.word in board.lexicon else (not_listed(board, own.word),)
    return Explanation(own, groups, reason, best, (*unlisted(board), *strange))


def grade(own: Choice, best: Choice) -> str:
    """A guess in three words, such as "a good choice"."""
    return next(f"{name} choice" for most, name in _GRADES if lookahead.gap(own, best) < most)


def _effect(board: Board, own: Suggestion, groups: Sequence[Group]) -> str:
    word = quoted(own.word)
    if board.remaining == 1 and own.p:
        return f"{word} is the only word that fits."
    if len(groups) == 1:
        return f"{word} tells you nothing: every word that fits would give it the same tiles."
    wins = f"wins now {_share(own.p)}" if own.p else "cannot be the answer"
    if own.worst_group == 1:
        return f"{word} {wins}, and its tiles tell all {board.remaining:,} words apart."
    chances = dict(zip(board.candidates, board.candidate_weights.tolist(), strict=True))
    by_next = own.p + sum(chances[g.words[0]] for g in groups if g.words and not is_win(g.tiles))
    split = f"sorts the {board.remaining:,} words into {len(groups):,} groups by its tiles"
    effect = f"{word} {wins}, and {split}; the largest has {own.worst_group:,}."
    if board.guesses_left in (0, 1):
        return effect
    return f"{effect} Going for the likeliest word next, you would be done {_share(by_next)}."


def _beside(board: Board, own: Suggestion, best: Suggestion) -> str | None:
    if own.word == best.word:
        return "It is the word to play." if board.remaining > 1 else None
    extra = (own.expected_guesses or 0) - (best.expected_guesses or 0)
    risk, rival = (own.p_loss or 0) - (best.p_loss or 0), quoted(best.word)
    if risk >= lookahead.CLEAR_RISK:
        return f"It risks losing {_share(own.p_loss or 0)}, and {rival} is safer."
    if abs(extra) < _NOTICEABLE:
        return f"It is as good as {rival}."
    cost = f"about one guess in {round(1 / abs(extra))} games" if abs(extra) < 0.4 else ""
    cost = cost or f"{abs(extra):.1f} guesses a game"
    if extra > 0:
        return f"Compared with {rival}, it costs {cost}."
    return f"Compared with {rival}, it saves {cost}{'' if own.familiar else ', but it is obscure'}."


def _share(chance: float) -> str:
    if chance > 1 - 1e-9:
        return "every time"
    percent = "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"{chance:.0%}"
    return f"{percent} of the time"
