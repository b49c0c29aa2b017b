"""Adam Filion's letter-frequency solver (2022), and the variations that his post leaves open."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from wordsieve.game.wordle import Game
from wordsieve.rules.knowledge import Knowledge
from wordsieve.rules.spelling import letters
from wordsieve.strategies.protocol import Choice
from wordsieve.strategies.published.counts import first_copies, letter_counts, list_counts
from wordsieve.words.lexicon import Indices, Lexicon, indices_of

EARLY_GUESSES = 3
# From here up it costs no guesses on the classic words: see benchmarks/open_questions.py.
WORTH_ELIMINATING = 16


def letter_frequency(board: Game) -> Iterator[Choice]:
    """A letter scores its count in the whole list, and a word the sum over its letters."""
    candidates = board.candidate_indices
    return _rank(board, candidates, _letter_scores(board.lexicon)[candidates])


def adaptive(board: Game) -> Iterator[Choice]:
    """The same sum, with letters counted over the candidates and solved positions ignored."""
    lexicon, candidates = board.lexicon, board.candidate_indices
    solved = {place for place, _ in board.knowledge.at}
    spelt = lexicon.spell(candidates)[[at for at in range(lexicon.length) if at not in solved]]
    return _rank(board, candidates, letter_counts(lexicon, spelt)[spelt].sum(axis=0))


def ngram(board: Game) -> Iterator[Choice]:
    """The same sum, plus the counts in the whole list of the word's letter pairs and triples."""
    candidates = board.candidate_indices
    return _rank(board, candidates, _ngram_scores(board.lexicon)[candidates])


def elimination(board: Game, threshold: int = WORTH_ELIMINATING) -> Iterator[Choice]:
    """Early guesses share no letter with earlier ones, while `threshold` candidates are left."""
    if 0 < len(board.rows) < EARLY_GUESSES and board.remaining >= threshold:
        tried = frozenset((letter, 0) for row in board.rows for letter in letters(row.guess))
        fresh = indices_of(board.lexicon.narrow(board.legal_bits, Knowledge(at_most=tried)))
        yield from _rank(board, fresh, _letter_scores(board.lexicon)[fresh])
    yield from letter_frequency(board)


def _rank(board: Game, words: Indices, scores: Indices) -> Iterator[Choice]:
    """Words by score, but for the early guesses by their number of distinct letters first."""
    early = len(board.rows) < EARLY_GUESSES
    distinct = first_copies(board.lexicon)[:, words].sum(axis=0) * early
    for at in np.lexsort((-scores, -distinct)):
        yield Choice(board.lexicon.guesses[words[at]], float(scores[at]))


@lru_cache(maxsize=4)
def _letter_scores(lexicon: Lexicon) -> Indices:
    scores: Indices = list_counts(lexicon)[lexicon.codes].sum(axis=0)
    return scores


@lru_cache(maxsize=4)
def _ngram_scores(lexicon: Lexicon) -> Indices:
    spelt = lexicon.codes[:, : len(lexicon.answers)].astype(np.intp)
    pairs = spelt[:-1] * len(lexicon.alphabet) + spelt[1:]
    triples = pairs[:-1] * len(lexicon.alphabet) + spelt[2:]
    scores = _letter_scores(lexicon)[: len(lexicon.answers)]
    for grams in (pairs, triples):
        _, which, counts = np.unique(grams, return_inverse=True, return_counts=True)
        scores = scores + counts[which].reshape(grams.shape).sum(axis=0)
    return scores
