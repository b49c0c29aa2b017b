"""Settles which words the rows hold, from the letters' shapes, the word list and each other."""

import unicodedata
from collections.abc import Collection
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from wordsieve.rules.knowledge import knowledge_of
from wordsieve.rules.tiles import Row, is_win, score
from wordsieve.screenshots.pixels import Values
from wordsieve.words.lexicon import Indices, Lexicon, Mask, first_bits, indices_of

# A reading's cost is the sum of the logarithms of its letters' misfits, with these added.
# So a tile that fits no letter well, such as a covered one, has little say.
_UNLISTED = 1.6
_AT_ODDS = 1.6
_RAREST = 0.15
# A letter is clear if it fits this well, and the list may then put only a close second in its
# place. In real screenshots, even blurred, the true letter fitted at most 1.1 times worse.
SHARP, _CLOSE_SECOND = 0.11, 1.5
# A word is in doubt if another would cost less than this much more.
_SURE_MARGIN = 0.3
_MOST_WORDS = 60


class WordChoice(NamedTuple):
    """The likeliest word of a row."""

    guess: str
    rival: str | None
    """Another word that is nearly as likely."""
    agrees: bool
    """Whether one answer would give this row and the others their tiles."""


def choose_words(misfits: Values, tiles: list[str], lexicon: Lexicon) -> list[WordChoice]:
    """The words that cost least together, over every word that could be the answer."""
    spelt = np.array([_shape(letter) for letter in lexicon.alphabet])[lexicon.codes]
    choices = [_choices(np.log(row), spelt, lexicon) for row in misfits]
    fits = [_answers_that_fit(lexicon, *row) for row in zip(choices, tiles, strict=True)]
    # By row, then by word and answer.
    costs = [
        np.array(list(words.values()))[:, None] + _AT_ODDS * ~fit
        for words, fit in zip(choices, fits, strict=True)
    ]
    totals = np.sum([cost.min(axis=0) for cost in costs], axis=0)
    likeliest = totals < totals.min() + 1e-6
    rows = []
    for words, fit, cost in zip(map(list, choices), fits, costs, strict=True):
        overall = (cost + (totals - cost.min(axis=0))).min(axis=1)
        best, *others = np.argsort(overall, kind="stable")
        close = [words[other] for other in others if overall[other] < overall[best] + _SURE_MARGIN]
        agrees = bool(fit[best, likeliest].all())
        rows.append(WordChoice(words[best], close[0] if close else None, agrees))
    if is_win(tiles[-1]) and (answer := rows[-1].guess) not in lexicon:
        return [
            row._replace(agrees=score(row.guess, answer) == shown)
            for row, shown in zip(rows, tiles, strict=True)
        ]
    return rows


def _shape(letter: str) -> int:
    """Which template a letter looks like, accents aside, or 26 if none."""
    return ascii_lowercase.find(unicodedata.normalize("NFD", letter)[0]) % 27


def _choices(costs: Values, spelt: Indices, lexicon: Lexicon) -> dict[str, float]:
    """The words that one row could hold, with their costs. The plainest reading is always one."""
    least = costs.min(axis=1, keepdims=True)
    barred = (least < np.log(SHARP)) & (costs > least + np.log(_CLOSE_SECOND))
    extra = np.full((len(costs), 27), np.inf)  # the last is for a letter with no template
    extra[:, :26] = np.where(barred, np.inf, costs - least)
    rarity = _RAREST * lexicon.familiarity / len(lexicon.guesses)
    listed = np.take_along_axis(extra, spelt, axis=1).sum(axis=0) + rarity
    near = np.flatnonzero(listed < min(listed.min(), _UNLISTED) + _AT_ODDS + _SURE_MARGIN)
    near = near[np.argsort(listed[near], kind="stable")[:_MOST_WORDS]]
    plainest = "".join(ascii_lowercase[letter] for letter in costs.argmin(axis=1))
    return {plainest: _UNLISTED} | {lexicon.guesses[word]: float(listed[word]) for word in near}


def _answers_that_fit(lexicon: Lexicon, words: Collection[str], tiles: str) -> Mask:
    """For each word, which answers would give it these tiles."""
    fits = np.zeros((len(words), len(lexicon.guesses)), dtype=np.bool_)
    everything = first_bits(len(lexicon.guesses))
    for fit, word in zip(fits, words, strict=True):
        fit[indices_of(lexicon.narrow(everything, knowledge_of(Row(word, tiles))))] = True
    return fits
