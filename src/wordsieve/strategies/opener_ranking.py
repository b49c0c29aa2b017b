"""Ranks openers by the guesses that they take with perfect play after them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from math import inf
from typing import NamedTuple

from wordsieve import notebook
from wordsieve.errors import WordsieveError, count_of
from wordsieve.game.candidates import groups_of
from wordsieve.game.hosts import Opener, next_fixed_word
from wordsieve.game.position import check_game
from wordsieve.game.wordle import Game
from wordsieve.messages import quote
from wordsieve.proofs.book import shipped_rank, shipped_totals
from wordsieve.proofs.search.options import DEFAULT_MEMORY_MB, check_counts, legal_opener
from wordsieve.rules.modes import Mode
from wordsieve.rules.tiles import Row, is_win
from wordsieve.storage import StrPath
from wordsieve.strategies import lookahead, plans
from wordsieve.strategies.opener_cards import MOST_EXACT

# With more weighted candidates than this, the figures are estimates.
_MOST_EXACT_WEIGHTED = 1500
_USUAL_TOP, _MOST_ESTIMATED = 10, 1000
_SHOWN_IN_A_NOTEBOOK = 20


class OpenerCost(NamedTuple):
    """What an opener takes. If it is exact and has no mean, it cannot always win."""

    words: tuple[str, ...]
    mean: float | None
    """By weight, on a weighted set."""
    total: int | None
    """Known only where it is exact and the answers are equally likely."""
    exact: bool
    rank: int | None = None
    """One more than the number of better openers, where that is known."""

    @property
    def shown_mean(self) -> str:
        """The mean as text, with a tilde if it is an estimate."""
        if self.mean is None:
            return "can lose"
        return f"{self.mean:.4f}" if self.exact else f"~{self.mean:.3f}"


@dataclass(frozen=True)
class OpenerRanking:
    """Some openers, best first."""

    __records__ = "openers"

    title: str
    answers: int
    weighted: bool
    openers: tuple[OpenerCost, ...]

    def __repr__(self) -> str:
        return f"<OpenerRanking of {count_of(len(self.openers), 'opener')} for {self.title}>"

    def _repr_html_(self) -> str:
        rows = [
            (o.rank or "", " ".join(o.words), o.shown_mean, o.total or "")
            for o in self.openers[:_SHOWN_IN_A_NOTEBOOK]
        ]
        return notebook.table(["rank", "opener", "mean", "total"], rows)


def rank_openers(
    game: Game,
    openers: str | Iterable[Opener] = (),
    *,
    top: int | None = None,
    pairs: bool = False,
    jobs: int | None = None,
    memory: int = DEFAULT_MEMORY_MB,
    checkpoint: StrPath | bool | None = None,
    progress: Callable[[float], None] | None = None,
) -> OpenerRanking:
    """Every opener, the `top` few, the best fixed `pairs`, or just the given `openers`.

    A given opener may have several words. Weights count, if the words have them. On too many
    words for an exact search the means are estimates, and only the leaders are ranked. The other
    options are those of `optimize`.
    """
    check_game(game, one_answer=True)
    own = [_own_opener(game, o) for o in ([openers] if isinstance(openers, str) else openers)]
    if game.over or not game.remaining:
        raise WordsieveError("The game is over." if game.over else "No word fits these rows.")
    check_counts(top, jobs)
    if own and pairs:
        raise WordsieveError("--pairs searches all pairs. Give one of your own as parse,clint.")
    if own:
        ranking, own = [], list(dict.fromkeys(own))
        for done, words in enumerate(own):
            if progress:
                progress(done / len(own))
            ranking.append(_cost_of(game, words, jobs, memory))
        ranking.sort(key=_merit)
    elif pairs:
        ranking = _best_pairs(game, top or _USUAL_TOP, memory, checkpoint, progress)
    elif totals := shipped_totals(game):
        ranking = _with_ranks(game, list(totals.items())[:top])
    elif _is_exact(game):
        from wordsieve.proofs.search.rankings import opener_costs

        costs = opener_costs(game, top, jobs, memory, checkpoint, progress)
        ranking = _with_ranks(game, costs.items())
    else:
        ranking = _estimated_leaders(game, top or _USUAL_TOP)
    return OpenerRanking(game.title, game.remaining, not game.lexicon.uniform, tuple(ranking[:top]))


def _own_opener(board: Game, opener: Opener) -> tuple[str, ...]:
    words = legal_opener(board, opener)
    if not words or len(set(words)) < len(words):
        raise WordsieveError(f"An opener is some different words, not {quote(','.join(words))}.")
    return words


def _is_exact(board: Game) -> bool:
    return board.remaining <= (MOST_EXACT if board.lexicon.uniform else _MOST_EXACT_WEIGHTED)


def _cost_of(board: Game, words: tuple[str, ...], jobs: int | None, memory: int) -> OpenerCost:
    """What one opener takes: from the shipped table, an exact search, or else an estimate."""
    if len(words) == 1 and (total := shipped_totals(board).get(words[0])):
        return OpenerCost(words, total / board.remaining, total, True, shipped_rank(words[0]))
    if not _is_exact(board):
        return OpenerCost(words, _estimate(board, (*board.guesses, *words)), None, False)
    from wordsieve.proofs.search.optimize import optimize

    best = optimize(board, opener=words, weighted=True, jobs=jobs, memory=memory)
    return OpenerCost(words, best.mean, best.total if board.lexicon.uniform else None, True)


def _best_pairs(
    board: Game,
    top: int,
    memory: int,
    checkpoint: StrPath | bool | None,
    progress: Callable[[float], None] | None,
) -> list[OpenerCost]:
    from wordsieve.proofs.search.rankings import best_pairs

    if board.mode is not Mode.NORMAL:
        raise WordsieveError(f"In {board.mode} mode a fixed second word is seldom legal.")
    if not (board.lexicon.uniform and _is_exact(board)):
        raise WordsieveError(
            f"--pairs needs up to {MOST_EXACT:,} equally likely answers, as with --words "
            "classic. On any words you can compare pairs of your own, such as parse,clint."
        )
    return _with_ranks(board, best_pairs(board, top, memory, checkpoint, progress).items())


def _estimated_leaders(board: Game, top: int) -> list[OpenerCost]:
    if top > _MOST_ESTIMATED:
        raise WordsieveError(f"On so many words, top can be at most {_MOST_ESTIMATED:,}.")
    choices = islice(lookahead.best(board, any_word=True, wanted=top), top)
    costs = (OpenerCost((c.word,), c.expected_guesses, None, False) for c in choices)
    return sorted(costs, key=_merit)


def _merit(opener: OpenerCost) -> tuple[float, tuple[str, ...]]:
    """The key that sorts openers from the best."""
    return opener.mean or inf, opener.words


def _with_ranks(board: Game, costs: Iterable[tuple[str, float | None]]) -> list[OpenerCost]:
    """The best of all openers, in order, from their exact totals or means. Equals share a rank."""
    ranks: dict[float, int] = {}
    ranking = []
    for place, (opener, cost) in enumerate(sorted(costs, key=lambda c: (c[1] or inf, c[0])), 1):
        mean = cost / board.remaining if isinstance(cost, int) else cost
        total = cost if isinstance(cost, int) and board.lexicon.uniform else None
        rank = ranks.setdefault(cost, place) if cost else None
        ranking.append(OpenerCost(tuple(opener.split()), mean, total, True, rank))
    return ranking


def _estimate(board: Game, opening: tuple[str, ...]) -> float:
    """The expected guesses, if the search plays on once the opening's words have run out."""
    if board.remaining == 1 and board.rows:
        return 1.0
    word = next_fixed_word(board, opening)
    if word is None:
        return next(lookahead.best(board, any_word=True)).expected_guesses or 0.0
    if len(board.rows) == len(opening) - 1:
        return plans.outlook(board, word).expected_guesses or 0.0
    return 1 + sum(
        group.p * _estimate(board.after(Row(word, group.tiles)), opening)
        for group in groups_of(board, word)
        if not is_win(group.tiles)
    )
