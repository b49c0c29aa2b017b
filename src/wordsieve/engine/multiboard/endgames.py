"""The exact search of several boards: every deal that is still possible, and every guess.

A cost is a sum over deals of chance * (misses + penalty if the game is lost). These facts keep the
search small:

- A word that is an answer in every deal is played at once. Any plan must play it some time, and
  playing it sooner only tells more.
- A guess costs at least its own chance of missing. That bounds every outcome before any is
  searched, and words that cannot be an answer are tried only where the best so far misses more.
- Of two guesses that are sure to miss, one is dominated if it tells no words apart that the other
  leaves together: the other can be followed by the same plan.
- A guess with one outcome can wait until after the next one, so it is never needed.
"""

import math
from typing import NamedTuple

import numpy as np

from wordsieve.engine.compile.jit import as_int, helper, kernel
from wordsieve.engine.feedback import tile_table
from wordsieve.engine.multiboard.assignments import Numbering
from wordsieve.engine.planner import LOSS_PENALTY
from wordsieve.engine.simd import WIDTH, Array, bitmask, load, lowest_bit

# Slots of `Endgame.progress`. A unit of work is one board of one deal, looked at once.
WORK, WORK_LIMIT, CHOICE = 0, 1, 2
ANY_GUESS, _BOUND_ONLY = as_int(-1), as_int(-2)
END = -1
_ROUNDING = 1e-12
_MIXER, _HALF = np.uint64(0x9E3779B97F4A7C15), np.uint64(32)


class Endgame(NamedTuple):
    """One thread's search of one position. Level k follows k more guesses."""

    table: Array
    """[word, guess]: tiles. The guesses are the words, then others from the most promising down."""
    guess_count: int
    deals: Array
    """[deal, board]: the answers."""
    chances: Array
    """[deal]"""
    starts: Array
    """[board]: its first word."""
    strides: Array
    """[board]: the product of the earlier boards' numbers of words."""
    sequence: bool
    """Whether a board is shown only once those before it are solved."""
    spare: int
    """The misses that a win can afford at level 0."""
    penalty: float
    links: Array
    """[level, deal]: the next deal that has shown the same tiles, or END."""
    heads: Array
    """[level, outcome]: the first deal of each outcome of the guess before."""
    bounds: Array
    """[level, outcome]: at most its cost."""
    hits: Array
    """[level, word]: the stakes of the deals that hold it, until it has been tried."""
    live: Array
    """[level, slot]: the words that some deal holds, and then END."""
    labels: Array
    """[level, word]: a word of its group, which has had the same tiles for every guess."""
    untried: Array
    """[level, guess // 64]: a bit for each guess that no guess tried so far dominates."""
    holders: Array
    """[word]: how many deals hold it."""
    played: Array
    """[word]: how often."""
    by_code: Array
    """[code]: the last label to get these tiles."""
    earlier: Array
    """[label]: the label that got its tiles before it did, or END."""
    by_outcome: Array
    """[sum of label * stride]: END between uses."""
    keys: Array
    """[slot]: the hash of a position that has been searched."""
    memo: Array
    """[slot]: its cost and loss for each unit of chance, or a bound on its cost and -1."""
    progress: Array


def new_endgame(guesses: Array, words: Numbering, played: Array, spare: int, slots: int) -> Endgame:
    """A search whose level 0 links every deal from deal 0, with a memo of some `slots`."""
    deals, chances = words.every_deal()
    # Each guess solves a board or rules out a word, but for one that is fixed at the start.
    levels = len(words) + len(words.spans) + 3
    table = tile_table(guesses, guesses[:, : len(words)])
    end = Endgame(
        table=table,
        guess_count=guesses.shape[1],
        deals=deals,
        chances=chances,
        starts=np.array([start for start, _ in words.spans], dtype=np.int64),
        strides=words.strides(),
        sequence=words.hidden > 0,
        spare=spare,
        penalty=LOSS_PENALTY,
        links=np.empty((levels, len(deals)), dtype=np.int32),
        heads=np.empty((levels, len(deals) + 1), dtype=np.int32),
        bounds=np.empty((levels, len(deals))),
        hits=np.empty((levels, len(words))),
        live=np.empty((levels, len(words) + 1), dtype=np.int32),
        labels=np.empty((levels, len(words)), dtype=np.int32),
        untried=np.empty((levels, table.shape[1] // WIDTH), dtype=np.int64),
        holders=np.empty(len(words), dtype=np.int32),
        played=played.astype(np.int32),
        by_code=np.empty(3 ** len(guesses), dtype=np.int32),
        earlier=np.empty(len(words), dtype=np.int32),
        by_outcome=np.full(words.combinations, END, dtype=np.int32),
        keys=np.zeros(slots, dtype=np.uint64),
        memo=np.empty((slots, 2)),
        progress=np.zeros(3, dtype=np.int64),
    )
    end.links[0] = np.append(np.arange(1, len(deals)), END)
    end.labels[0] = np.repeat(words.bounds[:-1], np.diff(words.bounds))
    return end


@helper
def _spare(end: Endgame, level: int, deal: int) -> int:
    """The misses that a deal can still afford: -1 once it is lost, and no more than can matter."""
    spare = end.spare - level
    for word in end.deals[deal]:
        spare += end.played[word] > 0
    return -1 if spare < 0 else spare if spare < len(end.links) else len(end.links)


@helper
def _tally(end: Endgame, level: int, head: int) -> tuple[float, float, np.uint64, int]:
    """Fill `hits` and `live`. A deal's stake is what a miss would cost it.

    Returns some deals' chance, their stakes, their hash, and a word that all of them hold, or END.
    """
    for word in range(len(end.holders)):
        end.hits[level, word], end.holders[word] = 0.0, 0
    mass, stakes, key, count, deal = 0.0, 0.0, np.uint64(0), 0, head
    while deal != END:
        spare = _spare(end, level, deal)
        stake, own = end.chances[deal] * (1 + end.penalty * (spare == 0)), np.uint64(spare + 2)
        for word in end.deals[deal]:
            fresh = end.played[word] == 0
            end.hits[level, word] += stake * fresh
            end.holders[word] += 1
            # What solved a board no longer matters, unless it is yet to be shown.
            state = (2 * (as_int(word) << 16 | end.labels[level, word]) + fresh) * (
                fresh or end.sequence
            )
            own = (own * _MIXER + np.uint64(state)) * _MIXER
            own ^= own >> _HALF
        mass, stakes, key = mass + end.chances[deal], stakes + stake, key + own
        count, deal = count + 1, end.links[level, deal]
    known, slot = END, 0
    for word in range(len(end.holders)):
        end.live[level, slot] = word
        slot += end.holders[word] > 0
        if known == END and end.holders[word] == count and not end.played[word]:
            known = word
    end.live[level, slot] = END
    end.progress[WORK] += 2 * count * len(end.strides) + len(end.holders)
    return mass, stakes, key, known


@helper
def _take_likeliest(end: Endgame, level: int) -> tuple[int, float]:
    """The untried word with the greatest stakes, or END; and those stakes."""
    hits, best = end.hits[level], 0
    for word in range(len(hits)):
        if hits[word] > hits[best]:
            best = word
    if hits[best] <= 0:
        return END, 0.0
    hit, hits[best] = hits[best], -1.0
    return best, hit


@helper
def _next_miss(end: Endgame, level: int, last: int) -> int:
    """The next guess that is sure to miss and is not dominated, or END. `last` starts as END."""
    untried = end.untried[level]
    for block in range(len(untried) if last == END else 0):
        untried[block] = -1
    for block in range((last + 1) // WIDTH, len(untried)):
        while untried[block]:
            guess = block * WIDTH + lowest_bit(untried[block])
            untried[block] &= untried[block] - 1
            if guess >= len(end.holders) or end.hits[level, guess] == 0:
                return guess if guess < end.guess_count else END
    return END


@helper
def _drop_dominated(end: Endgame, level: int, guess: int) -> None:
    """Clear the later guesses that split none of the groups which this one has just made."""
    untried, live, labels = end.untried[level], end.live[level], end.labels[level + 1]
    for block in range(guess // WIDTH, len(untried)):
        dominated, slot, start = untried[block], 0, block * WIDTH
        while dominated != 0 and live[slot] != END:
            word = live[slot]
            if labels[word] != word:
                own, other = load(end.table, (word, start)), load(end.table, (labels[word], start))
                dominated &= bitmask(own == other)
            slot += 1
        untried[block] ^= dominated
        end.progress[WORK] += slot // 2


@helper
def _label(end: Endgame, level: int, guess: int) -> None:
    """Fill the next level's `labels` for the live words."""
    live, labels, count = end.live[level], end.labels[level], 0
    while live[count] != END:
        end.by_code[end.table[live[count], guess]] = END
        count += 1
    for word in live[:count]:
        code = end.table[word, guess]
        label = end.by_code[code]
        while label != END and labels[label] != labels[word]:
            label = end.earlier[label]
        if label == END:
            label, end.earlier[word], end.by_code[code] = word, end.by_code[code], word
        end.labels[level + 1, word] = label
    end.progress[WORK] += 2 * count


@helper
def _outcome(end: Endgame, level: int, deal: int) -> np.uintp:
    """A number that two deals share only if they have shown the same tiles."""
    outcome = 0
    for board in range(len(end.strides)):
        word = end.deals[deal, board]
        outcome += (end.labels[level, word] - end.starts[board]) * end.strides[board]
        if end.sequence and not end.played[word]:
            break
    return np.uintp(outcome)


@helper
def _split(end: Endgame, level: int, head: int) -> int:
    """Link the deals by their outcome at the next level. Returns how many outcomes there are."""
    heads, outcomes, deal = end.heads[level + 1], 0, head
    while deal != END:
        outcome = _outcome(end, level + 1, deal)
        heads[outcomes] = outcome
        outcomes += end.by_outcome[outcome] == END
        end.links[level + 1, deal], end.by_outcome[outcome] = end.by_outcome[outcome], deal
        end.progress[WORK] += len(end.strides)
        deal = end.links[level, deal]
    for at in range(outcomes):
        outcome = np.uintp(heads[at])
        heads[at], end.by_outcome[outcome] = end.by_outcome[outcome], END
    return outcomes


@helper
def _fatal_misses(end: Endgame, level: int, head: int, guess: int) -> float:
    """The chance that a guess loses the game."""
    lost, deal = 0.0, head
    while deal != END:
        fatal = _spare(end, level, deal) == 0
        for word in end.deals[deal]:
            fatal &= word != guess or end.played[word] > 0
        lost, deal = lost + end.chances[deal] * fatal, end.links[level, deal]
    return lost


@kernel
def settle(end: Endgame, level: int, head: int, ceiling: float, only: int) -> tuple[float, float]:
    """The least cost of the deals linked from `head`, and the chance that they newly lose.

    The cost is infinite if it is not below the ceiling, and not a number at the work limit. The
    guess is left in `progress[CHOICE]`. `only` may fix it, or ask for a lower bound.
    """
    # Step 1. Unless an answer is known, the memo or a bound may be enough.
    mass, stakes, key, known = _tally(end, level, head)
    slot, rough, words = key % np.uint64(len(end.keys)), only == _BOUND_ONLY, len(end.holders)
    kept = known == END and level > 0
    if kept and end.keys[slot] == key:
        cost, lost = mass * end.memo[slot, 0], mass * end.memo[slot, 1]
        if cost >= ceiling:
            return math.inf, 0.0
        if rough or lost >= 0:
            return cost, lost
    if kept and rough:
        return stakes - _take_likeliest(end, level)[1], 0.0
    only = known if only < 0 else only
    best, best_lost, choice, last_miss = math.inf, 0.0, END, END

    while True:
        # Step 2. Take the likeliest untried word, and after the words, the guesses that must miss.
        guess, hit = only, 0.0
        if only != ANY_GUESS:
            hit = stakes if only == known else end.hits[level, only] if only < words else 0.0
        elif last_miss == END:
            guess, hit = _take_likeliest(end, level)
        total, target = stakes - hit, best - _ROUNDING * mass if best < ceiling else ceiling
        if guess == END and stakes < target:
            guess = last_miss = _next_miss(end, level, last_miss)
        if total >= target or guess == END:
            break
        _label(end, level, guess)
        if last_miss != END:
            _drop_dominated(end, level, guess)

        # Step 3. Bound each outcome, and then search each, while the guess can still be the best.
        if guess < words:
            end.played[guess] += 1
        outcomes, lost = _split(end, level, head), 0.0
        if outcomes == 1 and only == ANY_GUESS:
            total = math.inf
        for step in range(outcomes if rough else 2 * outcomes):
            bounding, at = step < outcomes, step if step < outcomes else step - outcomes
            child, bound = as_int(end.heads[level + 1, at]), end.bounds[level + 1, at]
            if not total < target:
                break
            if end.links[level + 1, child] != END and (bounding or bound > 0):
                total -= 0.0 if bounding else bound
                wanted = _BOUND_ONLY if bounding else ANY_GUESS
                cost, child_lost = settle(end, level + 1, child, target - total, wanted)
                end.bounds[level + 1, at] = cost
                total, lost = total + cost, lost + (0.0 if bounding else child_lost)
        if guess < words:
            end.played[guess] -= 1
        if end.progress[WORK] > end.progress[WORK_LIMIT]:
            return math.nan, 0.0
        if total < target:
            best, best_lost, choice = total, lost + _fatal_misses(end, level, head, guess), guess
        if only != ANY_GUESS:
            break

    if kept:
        end.keys[slot], end.memo[slot, 0] = key, (best if best < ceiling else ceiling) / mass
        end.memo[slot, 1] = best_lost / mass if best < ceiling else -1.0
    end.progress[CHOICE] = choice
    return best, best_lost
