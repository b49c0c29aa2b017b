"""The strategies that search ahead: `optimal` for equally likely words, and `best` for any."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from wordsieve.errors import WordsieveError
from wordsieve.game.wordle import Game
from wordsieve.messages import Either, Message
from wordsieve.proofs.book import book_guess, book_leaders
from wordsieve.proofs.search import positions
from wordsieve.strategies import plans
from wordsieve.strategies.protocol import Choice

# `best` gives the exact search about a second, and skips it where that cannot be enough.
_EXACT_NODES = 400_000
_EXACT_WORDS = 700
_EXACT_TABLE_BYTES = 30 * positions.MEGABYTE
_MEMO_BYTES = 64 * positions.MEGABYTE

CLEAR_GAIN = 0.06
"""The guesses that an obscure word must save to be advised ahead of a familiar one."""
CLEAR_RISK = 0.001
"""Or else the chance of losing that it must avoid."""
_ROUNDING = 1e-9


def optimal(board: Game, *, any_word: bool = True, wanted: int = 1) -> Iterator[Choice]:
    """The first guess of a tree with the least total, however long that takes to prove.

    The other guesses, and all of them where no tree always wins, are ranked by the weighted
    search. It takes any word, whatever `any_word` says.
    """
    if not board.lexicon.uniform:
        raise WordsieveError(
            Message(
                "The optimal strategy needs equally likely words, and {} is weighted. "
                "Use the best strategy, or {}.",
                board.lexicon.label,
                Either("--words classic", "choose the Classic words in Settings"),
            )
        )
    if choice := _book_choice(board) or _exact_choice(board, nodes=None):
        yield choice
    yield from _ranking(board, wanted, skipped=(), familiar=False)


def best(board: Game, *, any_word: bool = False, wanted: int = 1) -> Iterator[Choice]:
    """The least expected guesses, with a heavy penalty on losing, within a fixed budget.

    Offensive words are skipped. On a weighted set, familiar words come first, unless `any_word`.
    """
    uniform = board.lexicon.uniform
    choice = (_book_choice(board) or _affordable_choice(board)) if uniform else None
    if choice and choice.word not in board.withheld:
        yield choice
    yield from _ranking(board, wanted, board.withheld, familiar=not (uniform or any_word))


def outlook(board: Game, word: str, *, any_word: bool = False) -> Choice:
    """What any word leads to, if the search plays on from there."""
    ranked = (choice for choice in best(board, any_word=any_word) if choice.word == word)
    return next(ranked, None) or plans.planned(board, word)


def outlooks(board: Game, words: Sequence[str], any_word: bool = False) -> list[Choice]:
    """The `outlook` of each of some words."""
    return [outlook(board, word, any_word=any_word) for word in words]


def best_and_own(board: Game, guess: str) -> tuple[Choice, Choice]:
    """The guess to judge a person's by, and that person's."""
    return yardstick(board), outlook(board, guess)


def yardstick(board: Game) -> Choice:
    """The guess to judge a person's by: the best, but no obscure word that `best` could spare."""
    choices = best(board)
    first = next(choices)
    if board.lexicon.uniform or board.is_familiar(first.word):
        return first
    if board.chance_of(first.word) >= 0.5:
        return first
    return next((choice for choice in choices if board.is_familiar(choice.word)), first)


def gap(choice: Choice, other: Choice) -> float:
    """How far one choice's score is behind another's: extra guesses, and extra risk of losing."""
    return (choice.score or 0) - (other.score or 0)


def _ranking(board: Game, wanted: int, skipped: Collection[str], familiar: bool) -> list[Choice]:
    """The leaders, and followers if too few. The first does not depend on how many are wanted."""
    searched = [Choice(*fields) for fields in book_leaders(board)] or plans.leaders(board, familiar)
    ranking = [choice for choice in searched if choice.word not in skipped]
    seen = {*skipped, *(choice.word for choice in searched)}
    if not any(board.is_familiar(choice.word) or not familiar for choice in ranking):
        ranking += plans.followers(board, 1, seen, familiar)
    arranged = familiar_first if familiar else _by_score
    first, *others = ranking = arranged(board, ranking)
    if len(ranking) < wanted and board.remaining > 2:
        seen |= {choice.word for choice in ranking}
        more = plans.followers(board, wanted - len(ranking), seen, familiar)
        others = [choice for choice in arranged(board, ranking + more) if choice is not first]
    proven = searched[0].exact and gap(first, searched[0]) < _ROUNDING
    return [first._replace(exact=proven), *(choice._replace(exact=False) for choice in others)]


def _by_score(_: Game, choices: list[Choice]) -> list[Choice]:
    return sorted(choices, key=lambda choice: round(choice.score or 0, 9))


def familiar_first(board: Game, choices: list[Choice]) -> list[Choice]:
    """Familiar words, then obscure ones. One that clearly gains leads, beside the best familiar."""
    ranked = _by_score(board, choices)
    known = [choice for choice in ranked if board.is_familiar(choice.word)]
    obscure = [choice for choice in ranked if not board.is_familiar(choice.word)]
    gaining = [choice for choice in obscure if not known or _clearly_beats(choice, known[0])]
    spare = [choice for choice in obscure if choice not in gaining]
    return [*gaining[:1], *known[:1], *gaining[1:], *known[1:], *spare]


def _clearly_beats(choice: Choice, rival: Choice) -> bool:
    safer = (rival.loss or 0) - (choice.loss or 0) >= CLEAR_RISK
    return gap(rival, choice) >= (_ROUNDING if safer else CLEAR_GAIN)


def _book_choice(board: Game) -> Choice | None:
    found = book_guess(board)
    return found and _proven(*found, board)


def _proven(word: str, total: int, board: Game) -> Choice:
    mean = total / board.remaining
    return Choice(word, mean, mean, loss=0.0, exact=True)


def _affordable_choice(board: Game) -> Choice | None:
    if board.remaining > _EXACT_WORDS or positions.table_bytes(board) > _EXACT_TABLE_BYTES:
        return None
    return _exact_choice(board, _EXACT_NODES)


@lru_cache(maxsize=64)
def _exact_choice(board: Game, nodes: int | None) -> Choice | None:
    from wordsieve.engine.exact.costs import IMPOSSIBLE
    from wordsieve.engine.exact.solver import Solver, Stopped, warm_up
    from wordsieve.engine.threads import interruptibly

    if board.guesses_left == 0:
        return None
    positions.check_memory(board, positions.DEFAULT_MEMORY_MB)
    order = plans.worth_searching(board)
    warm_up(board.lexicon.codes.dtype)
    solver = Solver(positions.exact_tables(board, order), _MEMO_BYTES, nodes=nodes)
    try:
        total = interruptibly(solver.cost, solver.stop)
    except Stopped:
        return None
    if total >= IMPOSSIBLE:
        return None
    return _proven(board.lexicon.guesses[order[solver.choice]], total, board)
