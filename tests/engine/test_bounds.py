"""Single bounds of the exact search, against what they claim. A whole search can hide a fault."""

import random

import naive
import numpy as np
import pytest

from wordsieve import load_lexicon
from wordsieve.engine import dominance
from wordsieve.engine.compile.jit import kernel
from wordsieve.engine.exact.costs import Goal
from wordsieve.engine.exact.gains import weighed_gains
from wordsieve.engine.exact.kin import new_kin, take_waiting, want
from wordsieve.engine.feedback import tile_table
from wordsieve.engine.simd import WIDTH, allocate, store
from wordsieve.engine.stack import HARD, NORMAL
from wordsieve.rules.tiles import groups
from wordsieve.words import bundled


def spelt(words):
    lexicon = load_lexicon(words)
    return np.ascontiguousarray(lexicon.spell([lexicon.index(word) for word in words]))


@kernel
def fill_kin(kin, group, members):
    want(kin, group)
    want(kin, group)
    return take_waiting(kin, members)[1]


@kernel
def fill_gains(gains, goal, rows, scanned, members, count, weight):
    store(gains, (0,), weighed_gains(goal, rows, scanned, members, count, weight))


@pytest.mark.parametrize("dead", ["s", "ea", "salet", "qaj"])
def test_a_dominated_guess_tells_no_more_than_one_that_is_kept(classic, dead, monkeypatch):
    words = random.Random(dead).sample(classic.lexicon.guesses, 900)
    answers = [word for word in words if not set(word) & set(dead)][:40]
    words = [*answers, *(word for word in words if word not in answers)]
    monkeypatch.setattr(dominance, "_ANSWERS_PER_PASS", 0)
    needed = dominance.undominated(spelt(words), len(answers), NORMAL).tolist()
    tiles = [[naive.score(word, answer) for answer in answers] for word in words]
    kept = [tiles[guess] for guess in needed]
    assert needed[: len(answers)] == [*range(len(answers))]
    assert len(needed) < len(words) - 20
    for guess in {*range(len(words))} - {*needed}:
        assert any(len({*zip(row, tiles[guess], strict=True)}) == len({*row}) for row in kept)
    assert len(dominance.undominated(spelt(words), len(answers), HARD)) == len(words)


@pytest.mark.parametrize("weighed", [3, 8, 12])
def test_a_gain_from_the_heaviest_words_is_never_too_low(classic, weighed):
    words = random.Random(1).sample(classic.lexicon.answers, WIDTH)
    weights = dict(zip(words, range(40, 28, -1), strict=False))
    rows, gains = allocate((WIDTH, WIDTH), np.uint8), np.zeros(WIDTH, dtype=np.uint32)
    rows[:] = tile_table(spelt(words), spelt(words))
    goal = Goal(np.array([*weights.values()], dtype=np.uint32), True, False, 6)
    members = np.arange(len(weights), dtype=np.uint32)
    fill_gains(gains, goal, rows, np.zeros_like(gains), members, weighed, sum(weights.values()))
    for word, gain in zip(words, gains, strict=True):
        reach = sum(max(map(weights.get, group)) for group in groups(word, [*weights]).values())
        true = reach + weights.get(word, 0)
        assert gain == true if weighed == len(weights) else gain >= true


@pytest.mark.parametrize("name", ["classic", "primes"])
def test_a_group_lies_within_its_kin_which_is_seldom_much_larger(name):
    words, draws, growth = bundled.guesses_of(name), random.Random(name), []
    answers, members = spelt(words), np.zeros(len(words), dtype=np.uint32)
    kin, numbers = new_kin(answers, memory=1 << 20), {word: at for at, word in enumerate(words)}
    for _ in range(5):
        first = max(groups(draws.choice(words), words).values(), key=len)
        for group in groups(draws.choice(words), first).values():
            if len(group) >= kin.least:
                own = np.array([numbers[word] for word in group], dtype=np.uint32)
                count = fill_kin(kin, own, members)
                assert {*own} <= {*members[:count]}
                growth.append(count / len(own))
    assert len(growth) > 30
    assert np.median(growth) < 2.5
