"""Weights, wins within a limit, the choice among equal trees, and what the command says of them."""

import math
import random

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordsieve import FileError, Game, WordsieveError, load_lexicon, optimize, score, verify


def chances(game):
    weight = dict(zip(game.lexicon.answers, game.lexicon.weights, strict=True))
    return {w: weight[w] / sum(map(weight.get, game.candidates)) for w in game.candidates}


def limited(game, limit):
    rules = {"hard": game.mode == "hard", "strict": game.mode == "strict"}
    return Game(game.lexicon, max_guesses=limit, **rules)


def zipf(count, **rules):
    words = naive.random_words(random.Random(count), 2 * count, 5)
    weights = {word: 1 / rank for rank, word in enumerate(words[:count], 1)}
    return Game(load_lexicon(weights, guesses=words), **rules)


@given(naive.small_games(weighted=True), st.data())
def test_the_least_expected_guesses_equal_the_naive_solver_s(game, data):
    guess, answer = (data.draw(st.sampled_from(w)) for w in (game.legal_guesses, game.candidates))
    later = [(game.play(guess, score(guess, answer)), None)] * (guess != answer)
    for position, opener in [(game, None), (game, guess), *later]:
        least = naive.least_cost(position, chances(position), math.inf, opener)
        found = optimize(position, opener=opener, weighted=True, jobs=1)
        assert found.proven
        assert found.mean == found.mean_lower_bound
        assert (found.mean or math.inf) == pytest.approx(least, abs=1e-7)


@given(naive.small_games(weighted=True), st.integers(1, 4), st.booleans(), st.data())
def test_the_most_wins_equal_the_naive_solver_s(game, within, weighted, data):
    weights = {w: round(p * 10**12) if weighted else 1 for w, p in chances(game).items()}
    for opener in (None, data.draw(st.sampled_from(game.legal_guesses))):
        unfound = naive.least_unfound(limited(game, within), weights, opener)
        found = optimize(game, opener=opener, within=within, weighted=weighted, jobs=1)
        assert found.proven
        assert found.win_rate == found.win_rate_upper_bound
        assert found.win_rate == pytest.approx(1 - unfound / sum(weights.values()), abs=1e-7)
        depths = verify(found.tree).histogram
        assert found.wins == sum(depths.get(depth, 0) for depth in range(within + 1))
        assert weighted or found.wins == game.remaining - unfound


@pytest.mark.parametrize("rules", [{}, {"hard": True}, {"strict": True}])
@pytest.mark.parametrize("goal", [{"weighted": True}, {"within": 3}])
def test_ranked_openers_agree_with_single_ones_for_any_jobs_and_memory(rules, goal):
    game = zipf(70, max_guesses=0, **rules)
    ranked = optimize(game, top=4, jobs=1, **goal)
    assert optimize(game, top=4, jobs=3, memory=1, **goal) == ranked
    assert len(ranked.openers) == 4
    for opener in ranked.openers:
        assert optimize(game, opener=opener.word, **goal).openers == (opener,)


def test_a_checkpoint_knows_its_weights_and_its_objective(tmp_path):
    game, path = zipf(70), tmp_path / "checkpoint.json"
    whole = optimize(game, weighted=True, top=3, checkpoint=path)
    resumed = optimize(game, weighted=True, top=3, checkpoint=path)
    assert (resumed, resumed.nodes) == (whole, 0)
    reweighed = {word: rank for rank, word in enumerate(game.candidates, 1)}
    other = Game(load_lexicon(reweighed, guesses=game.legal_guesses))
    with pytest.raises(FileError, match="differs in its weights"):
        optimize(other, weighted=True, top=3, checkpoint=path)
    with pytest.raises(FileError, match="differs in its weights"):
        optimize(game, top=3, checkpoint=path)
    with pytest.raises(FileError, match="differs in its within"):
        optimize(game, weighted=True, within=6, top=3, checkpoint=path)


@pytest.mark.long
@pytest.mark.parametrize("opener", [None, "fuzzy"])
def test_a_time_limit_brackets_the_weighted_optimum(opener):
    game = Game(max_guesses=0).play("salet:BBBBB")
    rough = optimize(game, weighted=True, opener=opener, time_limit=0)
    least = optimize(game, weighted=True, opener=opener).mean
    assert not rough.proven
    assert 2 < rough.mean_lower_bound < least <= rough.mean


def test_known_wins(classic):
    groups = {score("rance", answer) for answer in classic.candidates}
    assert optimize(classic, opener="rance", within=2).wins == len(groups)
    assert optimize(classic, opener="trace", within=3).wins == 1388


@pytest.mark.long
@pytest.mark.parametrize(("opener", "wins"), [("rance", 2297), ("tenor", 2298)])
def test_the_most_that_an_opener_finds_within_four(classic, opener, wins):
    assert optimize(classic, opener=opener, within=4).wins == wins


@pytest.mark.slow
def test_no_opener_finds_more_within_four_than_tenor(classic):
    best = optimize(classic, within=4)
    assert (best.opener, best.wins, best.proven) == ("tenor", 2298, True)


def test_within_counts_the_rows_played(classic):
    game = classic.play("salet:BYBBY")
    assert optimize(game, within=2).wins == 1
    with pytest.raises(WordsieveError, match="from 2 to 200, since it counts the rows"):
        optimize(game, within=1)
    with pytest.raises(WordsieveError, match="not both"):
        optimize(game, within=3, worst_case=True)


def test_among_equal_totals_the_shallower_tree_is_given(classic):
    game = Game(load_lexicon(["bumpy", "dumpy", "jumpy"], guesses=classic.legal_guesses))
    found = optimize(game)
    assert (found.total, found.max_depth, found.openers) == (6, 2, ((found.opener, 6),))
    assert optimize(game, opener="crane").max_depth == 3
    assert optimize(game, opener="bumpy").opener == "bumpy"


def test_the_command_names_every_word_of_an_opener(run):
    line = "optimize salet:BBBBB --words classic --opener crony,humid"
    assert run(line).out.startswith("crony, then humid: ")
    found = run(f"{line} --json").json
    assert (found["opener"], found["opening"]) == ("crony", ["crony", "humid"])


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--weighted --top 2", ["expected guesses", "no tree expects fewer", "mean"]),
        ("--within 3 --top 2", ["within 3 guesses.", "no tree finds more", "wins"]),
        ("--within 3 --weighted --top 2", ["% by weight", "win rate"]),
        ("--weighted --worst-case", ["a shorter worst case"]),
        ("--weighted --time-limit 0", ["Not proven", "expects fewer than"]),
        ("--within 4 --time-limit 0", ["Not proven", "finds more than"]),
    ],
)
def test_the_command_says_what_is_proven(run, options, words):
    ran = run(f"optimize salet:BYBBY {options}")
    assert ran.code == 0
    assert [word for word in words if word not in " ".join(ran.out.split())] == []
