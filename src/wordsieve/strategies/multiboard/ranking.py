"""The strategies for several boards: `best`, which looks ahead, and `one-step`."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from wordsieve.errors import WordsieveError
from wordsieve.game.board import Board
from wordsieve.game.multiboard import Boards
from wordsieve.game.openers import Opener, next_fixed_word, opener_words
from wordsieve.game.twins import known_answers, twins
from wordsieve.messages import quoted
from wordsieve.strategies import lookahead
from wordsieve.strategies.catalogue import DEFAULT, Listing
from wordsieve.strategies.multiboard import openers
from wordsieve.strategies.multiboard.forecasts import Search
from wordsieve.strategies.player import Player
from wordsieve.strategies.protocol import Choice

# What a board's bit is worth, its every word having a group to itself, and its being solved.
# Of the blends tried on the classic words, this took the fewest guesses from 2 boards to 32.
_BITS, _GROUPS, _SOLVING = 1, 6, 8


def best(position: Boards, *, any_word: bool = False) -> Iterator[Choice]:
    """The fewest expected guesses: exactly in an endgame, and by playouts before it.

    On a weighted set, familiar words come first as they do on one board, unless `any_word`.
    """
    if board := _last_board(position):
        yield from lookahead.best(board, any_word=any_word)
        return
    ranking = (choice for choice in _searched(position) if not _withheld(position, choice.word))
    if any_word or position.lexicon.uniform or known_answers(position):
        yield from ranking
    elif found := list(ranking):
        first, *others = lookahead.familiar_first(position.boards[0], found)
        yield from (first, *(choice._replace(exact=False) for choice in others))


def _withheld(position: Boards, word: str) -> bool:
    """Whether a word is offensive, and no open board is close to needing it."""
    index = position.lexicon.index(word)
    offensive = index is not None and position.lexicon.offensive[index]
    return bool(offensive) and all(word in position.boards[at].withheld for at in position.open)


def _searched(position: Boards) -> Iterator[Choice]:
    if not position.guesses:
        yield from openers.ranking(position)
    else:
        search = Search(position)
        if known := known_answers(position):
            # All of them must be played, and all before any other guess, so their order is free.
            (first,) = search.outlooks(known[:1])
            yield from (first._replace(word=word, exact=True) for word in known)
            yield from (_no_better(choice, first) for choice in search.ranking())
        else:
            yield from search.ranking()


def outlooks(position: Boards, words: Sequence[str]) -> list[Choice]:
    """What one or two words lead to if `best` plays on from there, measured alike."""
    if board := _last_board(position):
        return [lookahead.outlook(board, word) for word in words]
    return Search(position, words).outlooks(words)


def _last_board(position: Boards) -> Board | None:
    return position.boards[position.unsolved[0]] if len(position.unsolved) == 1 else None


def _no_better(choice: Choice, best: Choice) -> Choice:
    """A choice whose estimate does not, by chance, beat one that is known to be best."""
    beats = (choice.score or 0) < (best.score or 0)
    return (best._replace(word=choice.word) if beats else choice)._replace(exact=False)


def one_step(position: Boards) -> Iterator[Choice]:
    """A known answer, or else the best blend of bits, groups and the chance of solving a board."""
    lexicon = position.lexicon
    yield from map(Choice, known_answers(position))
    scores = np.zeros(len(lexicon.guesses))
    for same in twins(position):
        scores += len(same.places) * _blend(same.board)
    scores = np.round(scores, 4)
    # A benchmark reads only the first word, so the rest are sorted only on demand.
    for wanted in (scores == scores.max(), (scores < scores.max()) & (scores > scores.min())):
        words = np.flatnonzero(wanted)
        for word in words[np.lexsort((lexicon.familiarity[words], -scores[words]))]:
            if not _withheld(position, lexicon.guesses[word]):
                yield Choice(lexicon.guesses[word], float(scores[word]))


@lru_cache(maxsize=256)
def _blend(board: Board) -> NDArray[np.float32]:
    from wordsieve.engine.measures import measure

    lexicon = board.lexicon
    split = measure(lexicon.codes, lexicon.spell(board.candidate_indices), board.candidate_weights)
    blend = _BITS * split.bits + _GROUPS * split.reach + _SOLVING * split.win
    return np.asarray(blend, dtype=np.float32)


STRATEGIES = {
    DEFAULT: Listing(
        best, "guesses", "Looks ahead by playouts, and plays endgames exactly", plans=True
    ),
    "one-step": Listing(one_step, "score", "A known answer, or else bits, groups and solving"),
}


def player_of(name: str = DEFAULT, opener: Opener = None, any_word: bool = False) -> Player:
    """The player of a strategy for several boards."""
    if name not in STRATEGIES:
        raise WordsieveError(
            f"The strategy {quoted(name)} does not play several boards. "
            f"Choose {' or '.join(STRATEGIES)}."
        )
    return Player(name, STRATEGIES[name], opener_words(opener), any_word=any_word)


def can_choose(position: Boards) -> bool:
    """Whether all the tiles are in, and some word fits an open board."""
    return not position.behind and bool(twins(position))


def choices(player: Player, position: Boards) -> Iterator[Choice]:
    """A player's guesses, best first, without those that are played or ranked already."""
    seen = set(position.guesses)
    if word := _fixed_word(player, position):
        seen.add(word)
        yield Choice(word)
    options = {"any_word": player.any_word} if player.strategy.plans else {}
    for choice in player.strategy.rank(position, **options):
        if choice.word not in seen:
            seen.add(choice.word)
            yield choice


def _fixed_word(player: Player, position: Boards) -> str | None:
    words = {next_fixed_word(position.boards[at], player.opener) for at in position.open}
    return words.pop() if len(words) == 1 else None


def plays_known_first(player: Player) -> bool:
    """Whether a player takes a known answer whenever there is one, so that it need not be asked."""
    return player.strategy in STRATEGIES.values()


def guess(player: Player, position: Boards) -> str:
    """The word to play."""
    if position.guesses and plays_known_first(player):
        for word in known_answers(position):
            return word
    for choice in choices(player, position):
        return choice.word
    raise WordsieveError(f"The strategy offers no new guess after {' '.join(position.guesses)}.")


def turns(player: Player, position: Boards, answers: Sequence[str]) -> Iterator[Boards]:
    """The position, and then each one that a player reaches while some word fits an open board."""
    yield position
    while can_choose(position):
        position = position.with_guess(guess(player, position)).against(answers)
        yield position


def played_out(player: Player, position: Boards, answers: Sequence[str]) -> Boards:
    """The position once every answer is found, the limit is reached, or no word fits."""
    for end in turns(player, position, answers):
        if end.over:
            break
    return end
