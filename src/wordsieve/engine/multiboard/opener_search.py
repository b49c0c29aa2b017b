"""The search for an opener of several boards.

It is a race like any other, but for two things. Many boards reward an opener that leaves some
very small groups, so those enter too. And the second guess is seldom a candidate, so the quick
player is given words that go well with each opener.
"""

from functools import cache

import numpy as np

from wordsieve.engine.multiboard.assignments import CandidateSet
from wordsieve.engine.multiboard.search import MultiSearch, highest, reaches
from wordsieve.engine.multiboard.successive_halving import Forecast, Round
from wordsieve.engine.simd import Array, in_lanes

# For each unit of effort.
_ENTRANTS = 16
_DEALS = (150, 600, 2400)
_WORK = 300_000_000

_CONSIDERED = 600
_FOLLOWERS = 4000
_ALL_ROUND_PROBES, _SPECIAL_PROBES = 16, 32


def openers(search: MultiSearch, boards: int, effort: int = 1) -> list[Forecast]:
    """The best openers for this many shown boards. The time grows with the effort squared."""
    (candidates,), race = search.likely, search.race
    promising = highest(search.promise, _FOLLOWERS)
    considered = promising[:_CONSIDERED]
    rows = race.rows(considered)[:, : len(candidates.words)]
    next_hits = np.array([_next_hit(codes, candidates.weights, boards) for codes in rows])
    sharp = highest(search.hits[considered] + next_hits, len(considered))
    mixed = [
        guess for at, own in zip(sharp, considered, strict=True) for guess in (own, considered[at])
    ]
    entrants = list(dict.fromkeys(mixed))[: _ENTRANTS * effort]
    # The words come first, so that a group's places in the set are its places here too.
    followers = in_lanes(search.guesses.take(np.append(candidates.words, promising), axis=1))
    names = np.append(candidates.words, promising)

    @cache
    def probes(opener: int) -> list[int]:
        codes = rows[considered.index(opener)]
        return list(map(int, names[_going_with(codes, candidates.weights, followers, len(names))]))

    counts = (len(entrants), len(entrants) // 3 + 2, effort + 2)
    rounds = [Round(count, deals * effort) for count, deals in zip(counts, _DEALS, strict=True)]
    return race.run(entrants, probes, rounds, _WORK * effort**2)


def _next_hit(codes: Array, weights: Array, boards: int) -> float:
    """The expected chance of the likeliest word on any board, after a guess with these tiles."""
    _, firsts, group_of = np.unique(codes, return_index=True, return_inverse=True)
    masses = np.bincount(group_of, weights)
    leads = weights[firsts] / masses
    order = np.argsort(leads)
    none_better = (np.cumsum(masses[order]) / masses.sum()) ** boards
    return float(leads[order] @ np.diff(none_better, prepend=0.0))


def _going_with(codes: Array, weights: Array, followers: Array, count: int) -> list[int]:
    """The followers that split a guess's groups best in all, and each heavy group's own best."""
    total, special = np.zeros(count), []
    masses = np.bincount(codes, weights)
    for code in highest(masses, min(_SPECIAL_PROBES, int(np.count_nonzero(masses)))):
        group = np.flatnonzero(codes == code)
        reach = reaches(followers, CandidateSet(group, weights[group], 1))[:count]
        total += masses[code] * reach
        special += highest(reach, 1)
    return list(dict.fromkeys(highest(total, _ALL_ROUND_PROBES) + special))
