"""Ranks openers by the guesses that they take with perfect play after them."""

import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from wordsieve import notebook
from wordsieve.errors import WordsieveError, count_of
from wordsieve.game.candidates import groups_of
from wordsieve.game.opening import Opener, next_fixed_word, opener_words
from wordsieve.game.position import check_game
from wordsieve.game.wordle import Game
from wordsieve.messages import quote
from wordsieve.proofs.book import shipped_rank, shipped_totals
from wordsieve.proofs.search.positions import DEFAULT_MEMORY_MB
from wordsieve.rules.modes import Mode
from wordsieve.rules.tiles import Row, is_win
from wordsieve.storage import StrPath
from wordsieve.strategies import lookahead, plans
from wordsieve.strategies.opener_cards import MOST_EXACT

if TYPE_CHECKING:
    from wordsieve.proofs.search.checkpoints import Checkpoint
    from wordsieve.proofs.search.optimum import Optimum

# With more weighted candidates than this, the figures are estimates.
_MOST_EXACT_WEIGHTED = 1500
# Up to this many leaders, refuting the other openers is quicker than solving them.
_MOST_BY_REFUTING = 1000
_USUAL_TOP, _MOST_ESTIMATED, _MOST_JOBS = 10, 1000, 1024
_SLOW_TO_RANK = 10**7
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
    __json__ = ("*",)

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
    board = game
    own = [_checked(board, o) for o in ([openers] if isinstance(openers, str) else openers)]
    if board.over or not board.remaining:
        raise WordsieveError("The game is over." if board.over else "No word fits these rows.")
    if (top is not None and top < 1) or not 1 <= (1 if jobs is None else jobs) <= _MOST_JOBS:
        raise WordsieveError(f"top must be at least 1, and jobs from 1 to {_MOST_JOBS}.")
    if own and pairs:
        raise WordsieveError("--pairs searches all pairs. Give one of your own as parse,clint.")
    ranker = _Ranker(board, jobs, memory, checkpoint, progress)
    if own:
        ranked = ranker.compared(list(dict.fromkeys(own)))
    else:
        ranked = ranker.pairs(top or _USUAL_TOP) if pairs else ranker.singles(top)
    return OpenerRanking(board.title, board.remaining, ranker.weighted, tuple(ranked[:top]))


def _checked(board: Game, opener: Opener) -> tuple[str, ...]:
    words = tuple(map(board.lexicon.listed_word, opener_words(opener)))
    if not words or len(set(words)) < len(words):
        raise WordsieveError(f"An opener is some different words, not {quote(','.join(words))}.")
    return (board.checked_guess(words[0]), *words[1:])


@dataclass
class _Ranker:
    """The options of one call. The engine is imported only if the shipped table will not do."""

    board: Game
    jobs: int | None
    memory: int
    checkpoint: StrPath | bool | None
    progress: Callable[[float], None] | None

    @property
    def weighted(self) -> bool:
        return not self.board.lexicon.uniform

    @property
    def _is_exact(self) -> bool:
        return self.board.remaining <= (_MOST_EXACT_WEIGHTED if self.weighted else MOST_EXACT)

    def compared(self, openers: list[tuple[str, ...]]) -> list[OpenerCost]:
        """The given openers."""
        totals, costs = shipped_totals(self.board), []
        for done, words in enumerate(openers):
            if self.progress:
                self.progress(done / len(openers))
            if len(words) == 1 and (total := totals.get(words[0])):
                costs.append(self._counted(words, total)._replace(rank=shipped_rank(words[0])))
            elif self._is_exact:
                best = self._optimum(opener=words)
                total = None if self.weighted else best.total
                costs.append(OpenerCost(words, best.mean, total, True))
            else:
                opening = (*(row.guess for row in self.board.rows), *words)
                costs.append(OpenerCost(words, _estimate(self.board, opening), None, False))
        return sorted(costs, key=_merit)

    def singles(self, top: int | None) -> list[OpenerCost]:
        """At least the best few single words, or all."""
        board = self.board
        if totals := shipped_totals(board):
            return _with_ranks(self._counted((word,), total) for word, total in totals.items())
        if not self._is_exact:
            return self._estimated_leaders(top or _USUAL_TOP)
        if top and top <= _MOST_BY_REFUTING:
            best = self._optimum(top=top, checkpoint=self.checkpoint, progress=self.progress)
            if len(best.openers) == top:
                return _with_ranks(self._counted((word,), cost) for word, cost, *_ in best.openers)
        return _with_ranks(self._all_singles())

    def pairs(self, top: int) -> list[OpenerCost]:
        """The best pairs."""
        from wordsieve.proofs.search.rankings import best_pairs

        if self.board.mode is not Mode.NORMAL:
            raise WordsieveError(f"In {self.board.mode} mode a fixed second word is seldom legal.")
        if self.weighted or not self._is_exact:
            raise WordsieveError(
                f"--pairs needs up to {MOST_EXACT:,} equally likely answers, as with --words "
                "classic. On any words you can compare pairs of your own, such as parse,clint."
            )
        with self._saved(ranking="pairs", top=top) as saved:
            totals = best_pairs(self.board, top, saved, memory=self.memory, progress=self.progress)
        return _with_ranks(self._counted(*pair) for pair in totals.items())

    def _all_singles(self) -> Iterator[OpenerCost]:
        from wordsieve.engine.exact.costs import IMPOSSIBLE
        from wordsieve.engine.threads import core_count
        from wordsieve.proofs.search.objectives import Objective
        from wordsieve.proofs.search.rankings import opener_costs

        board, objective = self.board, Objective.of(self.board, weighted=True)
        weights = objective.weighted and objective.fingerprint(board)
        words, jobs = board.words_at(board.legal_indices), self.jobs or core_count()
        if len(words) * board.remaining > _SLOW_TO_RANK:
            logging.getLogger("wordsieve").info(
                "Solving all %s openers may take hours. --top N is far quicker.", f"{len(words):,}"
            )
        with self._saved(ranking="openers", weights=weights) as saved:
            costs = opener_costs(
                board,
                objective,
                words,
                saved,
                jobs=jobs,
                memory=self.memory,
                progress=self.progress,
            )
        weight = objective.weight(board)
        for word, cost in costs.items():
            mean = cost / weight if cost < IMPOSSIBLE else None
            yield OpenerCost((word,), mean, cost if mean and not self.weighted else None, True)

    def _estimated_leaders(self, top: int) -> list[OpenerCost]:
        if top > _MOST_ESTIMATED:
            raise WordsieveError(f"On so many words, top can be at most {_MOST_ESTIMATED:,}.")
        choices = islice(lookahead.best(self.board, any_word=True, wanted=top), top)
        costs = (OpenerCost((c.word,), c.expected_guesses, None, False) for c in choices)
        return sorted(costs, key=_merit)

    def _counted(self, words: tuple[str, ...], cost: float | None) -> OpenerCost:
        """An opener from its exact total, or under weights its mean."""
        if not isinstance(cost, int):
            return OpenerCost(words, cost, None, True)
        return OpenerCost(words, cost / self.board.remaining, None if self.weighted else cost, True)

    def _optimum(self, **options: object) -> "Optimum":
        from wordsieve.proofs.search.optimize import optimize

        game = self.board
        return optimize(game, weighted=self.weighted, jobs=self.jobs, memory=self.memory, **options)  # type: ignore[arg-type]

    def _saved(self, **options: object) -> "Checkpoint":
        from wordsieve.proofs.search.checkpoints import Checkpoint

        return Checkpoint(self.checkpoint, self.board, **options)


def _merit(opener: OpenerCost) -> tuple[float, tuple[str, ...]]:
    """The key that sorts openers from the best."""
    return opener.mean or float("inf"), opener.words


def _with_ranks(costs: Iterable[OpenerCost]) -> list[OpenerCost]:
    """The best of all openers, in order and with their ranks. Equals share one."""
    ranks: dict[float | None, int] = {}
    return [
        cost._replace(rank=ranks.setdefault(cost.mean, place) if cost.mean else None)
        for place, cost in enumerate(sorted(costs, key=_merit), 1)
    ]


def _estimate(board: Game, opening: tuple[str, ...]) -> float:
    """The expected guesses, if the search plays on once the opening's words have run out."""
    if board.remaining == 1 and board.rows:
        return 1.0
    word = next_fixed_word(board, opening)
    if word is None:
        return next(lookahead.best(board, any_word=True)).expected_guesses or 0.0
    if len(board.rows) == len(opening) - 1:
        return plans.planned(board, word).expected_guesses or 0.0
    return 1 + sum(
        group.p * _estimate(board.after(Row(word, group.tiles)), opening)
        for group in groups_of(board, word)
        if not is_win(group.tiles)
    )
