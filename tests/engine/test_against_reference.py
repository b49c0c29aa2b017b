"""The exact search on lists that fill several vectors, and on groups that need every counter."""

import math
import random

import naive
import pytest
from hypothesis import given
from reference import Reference

from wordsieve import load_lexicon
from wordsieve.engine.exact import IMPOSSIBLE
from wordsieve.engine.solver import Solver, Tables
from wordsieve.words import bundled

MODES = ["normal", "hard", "strict"]


def made_up(seed, answers, guesses, length):
    """Words full of traps and repeated letters."""
    words = naive.random_words(random.Random(seed), guesses, length)
    return words[:answers], words


def english(seed, answers, guesses, ending):
    """Real words that share an ending, so that most guesses leave large groups."""
    draws, listed = random.Random(seed), bundled.guesses_of("classic")
    alike = draws.sample([word for word in listed if word.endswith(ending)], answers)
    return alike, list(dict.fromkeys(alike + draws.sample(listed, guesses - answers)))


LISTS = {
    "traps": made_up(1, 45, 150, 4),
    "long": made_up(2, 60, 135, 6),
    "-er": english(3, 50, 200, "er"),
    "-s": english(4, 130, 200, "s"),
}


def tables_of(answers, guesses, mode, limit):
    lexicon = load_lexicon(answers, guesses=guesses)
    spelt = lexicon.spell([lexicon.index(word) for word in guesses])
    return Tables(spelt, len(answers), MODES.index(mode), limit)


def check(solver, guess, total):
    """Each ceiling gives a sound bound that reaches it, until one is above the total."""
    if total == math.inf:
        assert solver.cost(guess) >= IMPOSSIBLE
        return
    for ceiling in (total - 9, total - 2, total):
        assert ceiling <= solver.cost(guess, ceiling) <= total
    assert solver.cost(guess, total + 1) == total


@given(naive.small_games())
def test_the_reference_equals_the_naive_solver(game):
    words = list(dict.fromkeys([*game.candidates, *game.legal_guesses]))
    reference = Reference(words, game.remaining, game.mode, game.max_guesses)
    assert reference.total() == (naive.least_total(game) or math.inf)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    ("words", "limit"), [("traps", 4), ("traps", None), ("long", 5), ("-er", 4), ("-s", 6)]
)
def test_one_solver_gives_the_total_of_opener_after_opener(words, limit, mode):
    answers, guesses = LISTS[words]
    reference = Reference(guesses, len(answers), mode, limit)
    solver = Solver(tables_of(answers, guesses, mode, limit), memory=10**6)
    for guess in range(0, len(guesses), 3):
        check(solver, guess, reference.total(guess))
    check(solver, None, reference.total())
