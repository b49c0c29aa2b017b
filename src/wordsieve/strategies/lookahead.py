"""The strategies that search ahead: `optimal` for equally likely words, and `best` for any."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from wordsieve.errors import WordsieveError
from wordsieve.game.wordle import Game
from wordsieve.messages import Either, Message
from wordsieve.proofs.book import book_guess, book_leaders
from wordsieve.strategies import plans
from wordsieve.strategies.protocol import Choice

# `best` tries an exact search on up to so many words.
_EXACT_WORDS = 700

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
    if choice := _proven_choice(board, quick=False):
        yield choice
    yield from _ranking(board, wanted, skipped=(), familiar=False)


def best(board: Game, *, any_word: bool = False, wanted: int = 1) -> Iterator[Choice]:
    """The least expected guesses, with a heavy penalty on losing, within a fixed budget.

    Offensive words are skipped. On a weighted set, familiar words come first, unless `any_word`.
    """
    uniform = board.lexicon.uniform
    choice = _proven_choice(board, quick=True) if uniform else None
    if choice and choice.word not in board.withheld:
        yield choice
    yield from _ranking(board, wanted, board.withheld, familiar=not (uniform or any_word))


def outlook(board: Game, word: str, *, any_word: bool = False) -> Choice:
    """What any word leads to, if the search plays on from there."""
    ranked = (choice for choice in best(board, any_word=any_word) if choice.word == word)
    return next(ranked, None) or plans.outlook(board, word)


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


@lru_cache(maxsize=64)
def _proven_choice(board: Game, *, quick: bool) -> Choice | None:
    """The optimal guess, from a shipped tree or else an exact search."""
    found = book_guess(board)
    if not found and board.guesses_left != 0 and (board.remaining <= _EXACT_WORDS or not quick):
        from wordsieve.proofs.search.positions import optimal_guess

        found = optimal_guess(board, plans.worth_searching(board), quick=quick)
    if not found:
        return None
    word, total = found
    return Choice(word, total / board.remaining, total / board.remaining, loss=0.0, exact=True)
