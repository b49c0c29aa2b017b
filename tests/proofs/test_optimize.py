import functools
import itertools
import math
import os
import random
import sys
import threading
from types import SimpleNamespace

import naive
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordsieve import (
    Game,
    WordsieveError,
    load_lexicon,
    optimize,
    score,
    suggest,
    verify,
)
from wordsieve.engine import threads
from wordsieve.engine.exact.solver import Stopped
from wordsieve.proofs.search import optimize as driver
from wordsieve.proofs.search import workers
from wordsieve.proofs.search.objectives import Objective
from wordsieve.proofs.search.units import UnitRunner

long = pytest.mark.long


@pytest.mark.parametrize(
    ("words", "rules", "opener", "total"),
    [
        ("classic", {}, "salet", 7920),
        ("classic", {}, "reast", 7923),
        ("classic", {}, "crate", 7926),
        ("classic", {}, "raise", 8014),
        ("classic", {"hard": True}, "salet", 8122),
        ("classic", {"hard": True}, "least", 8127),
        ("classic", {"hard": True, "max_guesses": 5}, "palet", 8206),
        pytest.param("wordlebot", {}, "tarse", 11_219, marks=long),
        pytest.param("wordlebot", {}, "salet", 11_235, marks=long),
        pytest.param("wordlebot", {}, "adieu", 11_815, marks=long),
        pytest.param("wordlebot", {"hard": True}, "tarse", 11_627, marks=long),
        pytest.param("wordlebot", {"hard": True}, "plast", 11_653, marks=long),
        pytest.param("wordlebot", {"hard": True}, "crane", None, marks=long),
    ],
)
def test_known_optima(words, rules, opener, total):
    optimum = optimize(Game(words, **rules), opener=opener)
    assert (optimum.total, optimum.proven) == (total, True)


@long
@pytest.mark.parametrize("tiles", ["BYBBY", "GBBBB", "BBYGB", "BBBBG", "YBBYB"])
def test_two_guesses_left_need_a_guess_that_tells_all_apart(tiles):
    game = Game("classic", max_guesses=3).play("salet", tiles)
    for count in (5, 9, 13, 17):
        words = game.candidates[:count]
        small = Game(load_lexicon(words, guesses=game.legal_guesses[:3000]), max_guesses=2)
        apart = [g for g in small.legal_guesses if len({score(g, w) for w in words}) == len(words)]
        assert optimize(small).total == min(
            (2 * len(words) - (g in words) for g in apart), default=None
        )


def test_from_a_position(classic):
    game = classic.play("salet:BYBBY")
    assert optimize(game).total == optimize(game, opener="tonic").total == 46


@long
@pytest.mark.parametrize(
    ("rules", "openers"),
    [
        ({}, [("salet", 7920), ("reast", 7923)]),
        ({"hard": True}, [("salet", 8122)]),
        ({"hard": True, "max_guesses": 5}, [("palet", 8206)]),
    ],
)
def test_the_best_of_all_openers(rules, openers):
    optimum = optimize(Game("classic", **rules), top=len(openers))
    assert (list(optimum.openers), optimum.proven) == (openers, True)


@long
@pytest.mark.parametrize(
    ("words", "best"), [("primes", ("25693", 28_858)), ("nerdle", ("54-36=18", 53_512))]
)
def test_the_best_openers_of_the_games_of_digits(words, best):
    optimum = optimize(Game(words))
    assert (optimum.openers, optimum.proven) == ((best,), True)


@long
def test_the_best_published_total_with_every_word_as_an_answer():
    optimum = optimize(Game("classic-all"), opener="lants")
    assert (optimum.total, optimum.proven, optimum.max_depth) == (52_896, True, 6)


@pytest.mark.parametrize("time_limit", [None, 60])
@pytest.mark.parametrize(
    ("rules", "rows"),
    [
        ({}, "fills:BGGGG"),
        ({}, "quick:BBBBB peeks:BGYBG"),
        ({"hard": True}, "pours:BBBYB grein:BYBBB"),
        ({"hard": True, "words": "classic-all"}, "sanko:BGBYB"),
    ],
)
def test_alike_words_with_no_tree_take_little_work(rules, rows, time_limit):
    game = functools.reduce(Game.play, rows.split(), Game(**rules))
    optimum = optimize(game, jobs=1, time_limit=time_limit)
    assert (optimum.proven, optimum.tree) == (True, None)
    assert optimum.nodes < 100_000


@pytest.mark.parametrize("row", ["salet:BBBBB", "crane:BBBBY", "mould:BBBBB"])
def test_advice_that_leaves_out_dominated_guesses_is_optimal(classic, row):
    game = classic.play(row)
    assert suggest(game, "optimal", top=1).suggestions[0].expected_guesses == optimize(game).mean


@long
def test_the_optimal_strategy_prunes_once_a_search_proves_long():
    game = Game("classic-all", max_guesses=7).play("fills", "BGGGG")
    assert suggest(game, "optimal").suggestions[0].expected_guesses == optimize(game).mean


@long
def test_the_least_worst_case_of_all_openers(classic):
    optimum = optimize(classic, worst_case=True)
    assert (optimum.max_depth, optimum.total, optimum.proven) == (5, 7920, True)


@settings(max_examples=150)
@given(naive.small_games())
def test_equals_the_naive_solver(game):
    optimum = optimize(game, jobs=1)
    assert (optimum.total, optimum.proven) == (naive.least_total(game), True)


@given(naive.small_games(), st.data())
def test_equals_the_naive_solver_after_a_row_or_with_an_opener(game, data):
    guess, answer = (
        data.draw(st.sampled_from(words)) for words in (game.legal_guesses, game.candidates)
    )
    assert optimize(game, opener=guess).total == naive.least_total(game, guess)
    if guess != answer:
        later = game.play(guess, score(guess, answer))
        assert optimize(later).total == naive.least_total(later)


@long
@given(naive.small_games())
def test_top_openers_and_the_least_worst_case(game):
    useful = [
        g
        for g in game.legal_guesses
        if g in game.candidates or len({score(g, a) for a in game.candidates}) > 1
    ]
    totals = {guess: naive.least_total(game, guess) for guess in useful}
    ranked = optimize(game, top=4).openers
    assert [total for _, total in ranked] == sorted(filter(None, totals.values()))[:4]
    assert all(totals[word] == total for word, total in ranked)

    limits = range(1, (game.max_guesses or 13) + 1)
    rules = {"hard": game.mode == "hard", "strict": game.mode == "strict"}
    within = ((n, naive.least_total(Game(game.lexicon, max_guesses=n, **rules))) for n in limits)
    shallow = optimize(game, worst_case=True)
    assert (shallow.max_depth, shallow.total) == next((p for p in within if p[1]), (None, None))


@pytest.mark.parametrize("rules", [{}, {"hard": True}, {"strict": True}, {"max_guesses": 4}])
@pytest.mark.parametrize("length", [4, 6])
def test_symmetries_jobs_and_memory_leave_the_optimum_unchanged(rules, length):
    draws = random.Random(length)
    words = naive.random_words(draws, 200, length)
    renamed = str.maketrans("acdefhij", "".join(draws.sample("αβγδεζηθ", 8)))
    places = draws.sample(range(length), length)
    mirrored = ["".join(word[at] for at in places).translate(renamed) for word in words]
    game, twin = (Game(load_lexicon(w[:70], guesses=w), **rules) for w in (words, mirrored))
    optimum = optimize(game, jobs=1, top=3)
    assert optimize(twin).total == optimum.total
    assert optimize(game, jobs=4, memory=1, top=3) == optimum


def test_no_tree_within_the_limit(run):
    ran = run("optimize salet:BBBBB --words classic --max-guesses 3 --json")
    assert (ran.code, ran.json["total"], ran.json["proven"]) == (1, None, True)
    assert "No tree always wins within 3" in ran.err


@long
@pytest.mark.parametrize("opener", [None, "salet"])
def test_a_time_limit_gives_a_tree_and_a_bound_but_no_proof(classic, opener):
    optimum = optimize(classic, opener=opener, time_limit=0)
    assert not optimum.proven
    assert optimum.lower_bound <= 7920 <= optimum.total == verify(optimum.tree).total


@long
def test_a_time_limit_finds_a_tree_where_the_likeliest_openers_have_none():
    optimum = optimize(Game("wordlebot", hard=True), time_limit=0)
    assert optimum.total >= 11_627
    assert not optimum.proven


def test_the_node_count_of_a_fixed_search(classic):
    """Not a result: it shows that the search itself changed. Update it when that was meant."""
    assert optimize(classic, opener="salet", jobs=1).nodes == 2613


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"opener": "qqqqq"}, "not in the classic word list"),
        ({"opener": "salet", "top": 2}, "not both"),
        ({"memory": 10}, "needs at least 31 MB"),
        ({"jobs": 0}, "jobs from 1"),
    ],
)
def test_bad_options(classic, options, message):
    with pytest.raises(WordsieveError, match=message):
        optimize(classic, **options)


def test_a_list_that_is_too_large_is_refused_before_the_compile(classic, monkeypatch):
    monkeypatch.setattr(driver, "warm_up", lambda *_, **__: pytest.fail("It compiled."))
    for opener in (None, "fuzzy"):
        with pytest.raises(WordsieveError, match="needs at least"):
            optimize(classic, opener=opener, memory=5)


def test_a_stop_reaches_a_solver_that_is_made_afterwards(classic):
    board = classic.play("salet:BYBBY")
    runner = UnitRunner(board, Objective.of(board), 0)
    runner.stop()
    with pytest.raises(Stopped):
        runner.cost("tonic")


def threads_used(game, **options):
    before, counts = threading.active_count(), []
    optimize(game, progress=lambda _: counts.append(threading.active_count()), **options)
    return max(counts) - before


def test_more_jobs_than_cores_or_memory_allow_use_fewer_threads(classic, monkeypatch):
    monkeypatch.setattr(threads, "core_count", lambda: 3)
    assert threads_used(classic, opener="salet", jobs=64) == 3
    assert threads_used(classic, opener="salet", jobs=64, memory=4) == 1


@long
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_many_jobs_under_a_cap_on_the_address_space(spawn):
    def cap():
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (1_500_000_000,) * 2)
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])

    process = spawn("optimize --words classic --opener salet --jobs 64", preexec_fn=cap)
    printed, errors = process.communicate()
    assert (process.returncode, "Proven" in printed) == (0, True), errors


def test_the_bound_of_a_worst_case_holds_wherever_the_time_runs_out(monkeypatch):
    game = Game(
        ["awake", "brake", "chant", "drake", "erect", "quake", "shake", "snake", "stake", "syrup"]
    )
    deepest, depths = optimize(game), set()
    for polls in itertools.count():
        clock = itertools.chain([0] * polls, itertools.repeat(math.inf))
        monkeypatch.setattr(workers, "time", SimpleNamespace(monotonic=clock.__next__))
        found = optimize(game, worst_case=True, time_limit=1e6, jobs=1)
        if found.proven:
            break
        depths.add(found.max_depth)
        assert found.lower_bound <= deepest.total
        assert found.mean_lower_bound <= deepest.mean
    assert (deepest.total, found.total, found.lower_bound, depths) == (23, 25, 25, {None, 4, 3})


def test_a_long_proof_takes_the_openers_with_the_best_greedy_trees_first(monkeypatch, classic):
    game, tried, run = classic.play("fuzzy", "BBBBB"), [], UnitRunner.__call__
    game = Game(load_lexicon(random.Random(0).sample(game.candidates, 150)))
    expected = optimize(game, jobs=1)

    def record(runner, unit):
        tried.append((unit, result := run(runner, unit)))
        return result

    monkeypatch.setattr("wordsieve.proofs.search.units._LONG_GROUP", 1)
    monkeypatch.setattr(UnitRunner, "__call__", record)
    found = optimize(game, jobs=1)
    assert (found, found.tree.root) == (expected, expected.tree.root)
    greedy = {
        word: finding.cost
        for unit, result in tried
        for word, finding in zip(unit.guesses, result.findings, strict=True)
        if unit.is_scout
    }
    (first,) = next(unit.guesses for unit, _ in tried if not unit.is_scout)
    assert greedy[first] == min(greedy.values()) >= found.total
