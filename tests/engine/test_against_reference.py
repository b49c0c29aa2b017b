"""The exact search on lists that fill several vectors, and on groups that need every counter."""

import math
import random

import naive
import numpy as np
import pytest
from hypothesis import given, settings
from reference import Reference

from wordsieve import load_lexicon
from wordsieve.engine.exact.costs import IMPOSSIBLE
from wordsieve.engine.exact.solver import Solver, Tables
from wordsieve.engine.feedback import WIN, tile_table
from wordsieve.words import bundled

MODES = ["normal", "hard", "strict"]


def made_up(seed, answers, guesses, length):
    """Words full of traps and repeated letters."""
    return naive.random_words(random.Random(seed), guesses, length), answers


def english(seed, answers, guesses, ending):
    """Real words, of which the answers share an ending, so that most guesses leave large groups."""
    draws, listed = random.Random(seed), bundled.guesses_of("classic")
    alike = draws.sample([word for word in listed if word.endswith(ending)], answers)
    return list(dict.fromkeys(alike + draws.sample(listed, guesses - answers))), answers


LISTS = {
    "traps": made_up(1, 45, 150, 4),
    "long": made_up(2, 60, 135, 6),
    "-er": english(3, 40, 140, "er"),
    "-ills": english(7, 11, 130, "ills"),
    "-s": english(4, 130, 200, "s"),
    "-y": english(5, 230, 330, "y"),
}


def weights_of(count, spread):
    """Equal weights, or whole weights that fall by several powers of ten."""
    draws = random.Random(count)
    return sorted((round(10 ** draws.uniform(0, spread)) for _ in range(count)), reverse=True)


def solver_of(words, weights, mode, limit, within=False, *, pruned=True):
    lexicon = load_lexicon(words)
    spelt = lexicon.spell([lexicon.index(word) for word in words])
    tables = Tables(spelt, len(weights), MODES.index(mode), limit, weights, within=within)
    return Solver(tables, memory=2 * 10**7, pruned=pruned)


def check(solver, guess, cost):
    """Each ceiling gives a sound bound that reaches it, until one is above the cost."""
    if cost == math.inf:
        assert solver.cost(guess) >= IMPOSSIBLE
        return
    for ceiling in (cost * 19 // 20, cost - 2, cost):
        assert ceiling <= solver.cost(guess, ceiling) <= cost
    assert solver.cost(guess, cost + 1) == cost


def check_openers(name, spread, *rules, step):
    """One solver meets opener after opener, so its memo is put to the test as well."""
    words, count = LISTS[name]
    game = (words, weights_of(count, spread), *rules)
    reference, solver = Reference(*game), solver_of(*game)
    for guess in range(0, len(words), step):
        check(solver, guess, reference.cost(guess))
    return reference, solver


@settings(max_examples=25)
@given(naive.small_games(weighted=True))
def test_the_reference_equals_the_naive_solver(game):
    words = list(dict.fromkeys([*game.candidates, *game.legal_guesses]))
    weights = weights_of(game.remaining, spread=2)
    weight = dict(zip(words, weights, strict=False))
    rules = (words, weights, game.mode, game.max_guesses)
    assert Reference(*rules).cost() == naive.least_cost(game, weight, math.inf)
    if game.max_guesses:
        assert Reference(*rules, within=True).cost() == naive.least_unfound(game, weight)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    ("name", "spread", "limit", "step"),
    [
        ("traps", 0, 4, 2),
        ("traps", 0, None, 2),
        ("traps", 3, 4, 2),
        ("-ills", 0, 4, 9),
        ("-ills", 0, 5, 30),
        ("-er", 0, 4, 12),
        pytest.param("long", 0, 5, 3, marks=pytest.mark.long),
        pytest.param("-s", 0, 6, 45, marks=pytest.mark.long),
        pytest.param("-s", 5, 6, 45, marks=pytest.mark.long),
    ],
)
def test_totals(name, spread, limit, step, mode):
    reference, solver = check_openers(name, spread, mode, limit, step=step)
    check(solver, None, reference.cost())


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    ("name", "spread", "limit", "step"),
    [("-y", 0, 2, 7), ("-y", 4, 2, 7), ("-er", 0, 3, 9), ("-er", 4, 3, 9), ("-er", 0, 4, 20)],
)
def test_the_weight_that_is_not_found_in_time(name, spread, limit, step, mode):
    reference, solver = check_openers(name, spread, mode, limit, True, step=step)
    if limit < 4:
        check(solver, None, reference.cost())


@pytest.mark.long
@pytest.mark.parametrize(
    ("length", "spread", "limit", "mode"),
    [
        (5, 0.3, 5, "normal"),
        (5, 2, 4, "hard"),
        (6, 0, 4, "normal"),
        (6, 0.3, 5, "hard"),
        (6, 2, 4, "normal"),
    ],
)
def test_with_and_without_pruning_under_weights_and_on_six_letters(length, spread, limit, mode):
    """Groups of many sizes are each asked for just the cost that they have.

    A bound that is too high then loses the best guess. Nearly equal weights make the light words
    count, and both searches answer to the reference, since they share most bounds.
    """
    draws = random.Random(length)
    words = draws.sample(bundled.guesses_of("classic"), 400)
    words = [word + draws.choice("sdyr") * (length - 5) for word in words]
    game = (words, weights_of(100, spread), mode, limit)
    reference, solvers = Reference(*game), [solver_of(*game, pruned=p) for p in (False, True)]
    for size in [*range(9, 29)] * 4 + [70, 100]:
        group = sorted(draws.sample(range(100), size))
        cost = min(reference.cost(group=group), IMPOSSIBLE)
        for solver in solvers:
            found = solver._solve(0, np.array(group), min(cost + 1, IMPOSSIBLE))
            assert min(found, IMPOSSIBLE) == cost


@pytest.mark.long
@pytest.mark.parametrize(
    ("answers", "guesses", "ending", "mode", "limit", "within"),
    [
        (260, 700, "", "normal", 3, False),
        (400, 2000, "", "normal", 4, False),
        (250, 2500, "s", "normal", 4, False),
        (500, 900, "s", "normal", 6, False),
        (260, 700, "", "normal", 3, True),
        (350, 1500, "s", "normal", 4, True),
        (520, 700, "", "hard", 4, False),
        (520, 600, "s", "hard", 6, False),
        (520, 600, "s", "strict", 6, False),
    ],
)
def test_pruning_changes_no_cost(answers, guesses, ending, mode, limit, within):
    """The plain search, which the reference vouches for, judges sizes beyond the reference."""
    words, count = english(6, answers, guesses, ending)
    game = (words, [1] * count, mode, limit, within)
    plain, pruned = solver_of(*game, pruned=False), solver_of(*game, pruned=True)
    for guess in [*range(0, len(words), 9 if limit < 6 and not within else 29), None]:
        cost = plain.cost(guess)
        check(pruned, guess, math.inf if cost >= IMPOSSIBLE else cost)


@pytest.mark.parametrize(
    ("answers", "guesses", "ending", "limit", "within"),
    [
        (700, 1200, "s", 6, False),
        pytest.param(1800, 2200, "", 6, False, marks=pytest.mark.long),
        pytest.param(1000, 1300, "s", 4, True, marks=pytest.mark.long),
    ],
)
def test_kin_change_no_cost(monkeypatch, answers, guesses, ending, limit, within):
    """Each kin is counted as soon as it may be, and the search without any is the judge."""
    words, count = english(8, answers, guesses, ending)
    game = (words, [1] * count, "normal", limit, within)
    monkeypatch.setattr("wordsieve.engine.exact.kin._LEAST_GROUP", count + 1)
    without = solver_of(*game)
    monkeypatch.setattr("wordsieve.engine.exact.kin._LEAST_GROUP", 3)
    monkeypatch.setattr("wordsieve.engine.exact.kin._WORTH_COUNTING", 300)
    solver = solver_of(*game)
    for guess in [*range(0, len(words), 97), None]:
        cost = without.cost(guess)
        solver.restart(nodes=1 << 60)  # the kin stay, and must now do the memo's work
        check(solver, guess, math.inf if cost >= IMPOSSIBLE else cost)

    kin, lexicon = solver._search.kin, load_lexicon(words)
    counted = kin.entries[(kin.entries["gain"] > 0) & (kin.entries["gain"] <= count + 1)]
    assert len(counted) > 300
    assert not without._search.kin.entries["wanted"].any()
    table = tile_table(*(lexicon.spell([*map(lexicon.index, w)]) for w in (words, words[:count])))
    for entry in counted[:: len(counted) // 20]:
        others = kin.traits[0] & ~entry["low"] | kin.traits[1] & ~np.uint64(entry["high"])
        columns = table[np.flatnonzero(others == 0), : len(words)].T.tolist()
        gains = [len({*codes}) + (WIN in codes and not within) for codes in columns]
        assert entry["gain"] == max(gains)


@pytest.mark.parametrize("limit", [3, 4])
def test_an_opener_that_the_families_rule_out_has_no_tree(limit):
    words, count = LISTS["-ills"]
    lexicon = load_lexicon(words)
    tables = Tables(lexicon.spell([lexicon.index(word) for word in words]), count, 0, limit)
    left_out = {*tables.openers()[0]} - {*tables.openers(pruned=True)[0]}
    reference = Reference(words, [1] * count, "normal", limit)
    assert {reference.cost(guess) for guess in left_out} == {math.inf}


@pytest.mark.long
def test_a_table_by_letters_changes_no_cost(monkeypatch):
    words = random.Random(0).sample(bundled.guesses_of("nerdle"), 500)
    game = (words, [1] * 400, "normal", 4)
    whole = solver_of(*game, pruned=False)
    monkeypatch.setattr("wordsieve.engine.exact.solver._LARGE_TABLE", 0)
    by_letters = solver_of(*game)
    assert by_letters._search.table.terms.shape == (400, 8)
    for guess in [*range(0, 500, 50), None]:
        check(by_letters, guess, whole.cost(guess))


def test_a_family_needs_what_its_words_alone_do_at_most():
    words, count = LISTS["-ills"]
    lexicon = load_lexicon(words)
    spelt = lexicon.spell([lexicon.index(word) for word in words])
    needs = Tables(spelt, count, mode=0, limit=None).families.needs[1:]
    for subset in random.Random(0).sample(range(1, 1 << count), 12):
        members = [word for at, word in enumerate(words[:count]) if subset >> at & 1]
        game = (list(dict.fromkeys(members + words)), [1] * len(members), "normal")
        assert Reference(*game, int(needs[subset]) - 1).cost() == math.inf
