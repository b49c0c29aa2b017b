"""The weighted search's short cuts, each against the search without it."""

import math

import numpy as np
import pytest

from wordsieve import Game
from wordsieve.engine import dominance, planner
from wordsieve.engine.feedback import tile_table
from wordsieve.engine.planner import Planner
from wordsieve.engine.tile_tables import table_by_letters


def planner_of(words, row):
    game = Game(words).play(row)
    order = game.by_preference(game.legal_indices)
    weights = game.lexicon.weights[order[: game.remaining]]
    spelt = game.lexicon.spell(order)
    return Planner(spelt, weights / weights.sum(), game.mode.code, game.guesses_left)


@pytest.mark.parametrize("length", [2, 5, 6, 11])
def test_a_table_by_letters_sums_to_the_tiles(length):
    kind = np.min_scalar_type(3**length)
    guesses, answers = np.random.default_rng(length).integers(4, size=(2, length, 70), dtype=kind)
    table = table_by_letters(guesses, answers)
    summed = table.rows[table.terms].sum(axis=1, dtype=kind)
    assert np.array_equal(summed[:, :70], tile_table(guesses, answers)[:, :70])
    assert len(table_by_letters(guesses, answers, room=100).rows) == 0


@pytest.mark.parametrize("position", [("nyt", "crane:BYBBY"), ("nerdle-mini", "4*7=28:BBBYBB")])
def test_the_table_changes_no_ranking(monkeypatch, position):
    tabled = planner_of(*position).ranking(10**6)
    monkeypatch.setattr(planner, "_TABLE_BYTES", 0)
    assert planner_of(*position).ranking(10**6) == tabled


@pytest.mark.parametrize("position", [("nyt", "slate:BYBYB"), ("classic", "salet:BYBBY")])
def test_leaving_out_dominated_guesses_changes_no_proven_cost(monkeypatch, position):
    def least_cost():
        ranking, is_proven = planner_of(*position).ranking(10**9)
        assert is_proven
        return next(iter(ranking.values())).cost

    monkeypatch.setattr(dominance, "_ANSWERS_PER_PASS", 0)
    sifted = least_cost()
    monkeypatch.setattr(dominance, "_ANSWERS_PER_PASS", math.inf)
    assert least_cost() == pytest.approx(sifted, abs=1e-8)


@pytest.mark.parametrize(
    "position", [("nyt", "audio:YBBBB"), ("classic", "fuzzy:BBBBB"), ("primes", "10007:BBBBY")]
)
def test_a_sample_finds_the_guesses_that_all_the_answers_would(monkeypatch, position):
    sampled = planner_of(*position).useful_guesses()
    monkeypatch.setattr(planner, "_MOST_PAIRS", math.inf)
    whole = planner_of(*position).useful_guesses()
    assert sampled[:32] == whole[:32]
    assert sampled != whole
