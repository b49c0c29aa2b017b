"""The exact search of several boards: every deal that is still possible, and every guess.

A cost is a sum over deals of chance * (misses + penalty if the game is lost). Two facts keep the
search small. A word that is an answer in every deal is played at once: any plan must play it some
time, and playing it sooner only tells more. And a guess costs at least its own chance of missing,
so words that cannot be an answer are tried only where the best so far misses more than once.
"""

import math
from typing import NamedTuple

import numpy as np

from wordsieve.engine.feedback import score_into
from wordsieve.engine.jit import as_int, helper, kernel
from wordsieve.engine.multiboard.assignments import Words
from wordsieve.engine.simd import Array, in_lanes

# Slots of `Endgame.progress`. A unit of work is one board of one deal, looked at once.
WORK, WORK_LIMIT, CHOICE = 0, 1, 2
ANY_GUESS = as_int(-1)
END = -1
_ROUNDING = 1e-12


class Endgame(NamedTuple):
    """One thread's search of one position. Words are numbered share by share."""

    guesses: Array
    """[guess, place]: the words, and then the other guesses from the most promising down."""
    words: Array
    """[place, word]"""
    bounds: Array
    """[share]: where its words start, and at the end the number of words."""
    deals: Array
    """[deal, board]: the answers."""
    chances: Array
    """[deal]"""
    strides: Array
    """[board]: the product of the earlier boards' numbers of candidates."""
    penalty: float
    links: Array
    """[level, deal]: the next deal that has had the same tiles, or END."""
    heads: Array
    """[level, outcome]: the first deal of each outcome of the guess before."""
    hits: Array
    """[level, word]: the chance of the deals that hold it, until it has been tried."""
    holders: Array
    """[word]: how many deals hold it."""
    played: Array
    """[word]"""
    codes: Array
    """[word]"""
    labels: Array
    """[word]: the place in its share of the first word with the same tiles."""
    by_code: Array
    """[code]"""
    by_outcome: Array
    """[sum of label * stride]: END between uses."""
    progress: Array


def new_endgame(guesses: Array, words: Words, penalty: float) -> Endgame:
    """A search whose level 0 links every deal from deal 0. The words are the first guesses."""
    deals, chances = words.every_deal()
    # Each guess solves a board or rules out a word, but for one that is fixed at the start.
    levels = len(words) + len(words.spans) + 3
    spelt = in_lanes(guesses[:, : len(words)])
    end = Endgame(
        guesses=np.array(guesses.T, order="C"),
        words=spelt,
        bounds=words.bounds,
        deals=deals,
        chances=chances,
        strides=words.strides(),
        penalty=penalty,
        links=np.empty((levels, len(deals)), dtype=np.int32),
        heads=np.empty((levels, len(deals) + 1), dtype=np.int32),
        hits=np.empty((levels, len(words))),
        holders=np.empty(len(words), dtype=np.int32),
        played=np.zeros(len(words), dtype=np.int32),
        codes=np.empty(spelt.shape[1], dtype=spelt.dtype),
        labels=np.empty(len(words), dtype=np.int32),
        by_code=np.empty(3 ** len(spelt), dtype=np.int32),
        by_outcome=np.full(words.combinations, END, dtype=np.int32),
        progress=np.zeros(3, dtype=np.int64),
    )
    end.links[0] = np.append(np.arange(1, len(deals)), END)
    return end


@helper
def _tally(end: Endgame, level: int, head: int) -> tuple[float, int]:
    """Fill `hits`. Returns the chance of some deals, and a word that all of them hold, or END."""
    for word in range(len(end.holders)):
        end.hits[level, word], end.holders[word] = 0.0, 0
    mass, count, deal = 0.0, 0, head
    while deal != END:
        for word in end.deals[deal]:
            end.hits[level, word] += end.chances[deal] * (1 - end.played[word])
            end.holders[word] += 1
        mass, count, deal = mass + end.chances[deal], count + 1, end.links[level, deal]
    end.progress[WORK] += count * len(end.strides) + len(end.holders)
    for word in end.deals[head]:
        if end.holders[word] == count and not end.played[word]:
            return mass, as_int(word)
    return mass, END


@helper
def _take_likeliest(end: Endgame, level: int) -> tuple[int, float]:
    """The untried word with the best chance of solving a board, and that chance."""
    hits, best = end.hits[level], 0
    for word in range(len(hits)):
        if hits[word] > hits[best]:
            best = word
    hit, hits[best] = hits[best], -1.0
    return best, hit


@helper
def _label(end: Endgame, guess: int) -> None:
    """Fill `codes` and `labels` for a guess."""
    score_into(end.codes, end.guesses[guess], end.words, len(end.labels))
    for share in range(len(end.bounds) - 1):
        start, stop = end.bounds[share], end.bounds[share + 1]
        for word in range(stop - 1, start - 1, -1):
            end.by_code[end.codes[word]] = word - start
        for word in range(start, stop):
            end.labels[word] = end.by_code[end.codes[word]]


@helper
def _outcome(end: Endgame, deal: int) -> np.uintp:
    """A number that two deals share only if the labelled guess gets the same tiles from both."""
    outcome = 0
    for board in range(len(end.strides)):
        outcome += end.labels[end.deals[deal, board]] * end.strides[board]
    return np.uintp(outcome)


@helper
def _split(end: Endgame, level: int, head: int, guess: int) -> int:
    """Link the deals by a guess's outcome at the next level. Returns how many outcomes it has."""
    _label(end, guess)
    heads, outcomes, deal = end.heads[level + 1], 0, head
    while deal != END:
        outcome = _outcome(end, deal)
        heads[outcomes] = outcome
        outcomes += end.by_outcome[outcome] == END
        end.links[level + 1, deal], end.by_outcome[outcome] = end.by_outcome[outcome], deal
        end.progress[WORK] += len(end.strides)
        deal = end.links[level, deal]
    for at in range(outcomes):
        outcome = np.uintp(heads[at])
        heads[at], end.by_outcome[outcome] = end.by_outcome[outcome], END
    end.progress[WORK] += 2 * len(end.labels)
    return outcomes


@helper
def _holds(end: Endgame, deal: int, guess: int) -> bool:
    """Whether a guess is one of a deal's answers."""
    held = False
    for word in end.deals[deal]:
        held |= word == guess
    return held


@kernel
def settle(
    end: Endgame, level: int, head: int, spare: int, ceiling: float, only: int
) -> tuple[float, float]:
    """The least cost of the deals linked from `head`, and the chance that they newly lose.

    A win can afford `spare` more misses. The cost is infinite if it is not below the ceiling, and
    not a number at the work limit. The guess is left in `progress[CHOICE]`. `only` may fix it.
    """
    mass, known = _tally(end, level, head)
    only = known if only == ANY_GUESS else only
    words, fatal = len(end.labels), spare == 0
    best, best_lost, choice, outsider = math.inf, 0.0, END, -1
    while end.progress[WORK] <= end.progress[WORK_LIMIT]:
        # Step 1. Take the likeliest untried word, and after the words, every other guess.
        guess, hit = only, 0.0
        if only != ANY_GUESS:
            hit = mass if only == known else end.hits[level, only] if only < words else 0.0
        elif outsider < 0:
            guess, hit = _take_likeliest(end, level)
        if only == ANY_GUESS and hit <= 0:
            guess = outsider = outsider + 1
            hit = 0.0
            if guess < words and (end.hits[level, guess] < 0 or end.played[guess]):
                continue
        target = best - _ROUNDING * mass if best < ceiling else ceiling
        lost = (mass - hit) * fatal
        total = mass - hit + end.penalty * lost
        if total >= target or guess == len(end.guesses):
            end.progress[CHOICE] = choice
            return best, best_lost

        # Step 2. Search each outcome, while the guess can still be the best.
        outcomes = _split(end, level, head, guess)
        if outcomes == 1 and only == ANY_GUESS:
            continue  # it tells nothing
        if guess < words:
            end.played[guess] = 1
        for at in range(outcomes):
            child = as_int(end.heads[level + 1, at])
            if end.links[level + 1, child] != END and total < target:
                left = spare - 1 + _holds(end, child, guess)
                cost, child_lost = settle(end, level + 1, child, left, target - total, ANY_GUESS)
                total, lost = total + cost, lost + child_lost
        if guess < words:
            end.played[guess] = 0
        if total < target:
            best, best_lost, choice = total, lost, guess
        if only != ANY_GUESS and not math.isnan(total):
            end.progress[CHOICE] = choice
            return best, best_lost
    return math.nan, 0.0
