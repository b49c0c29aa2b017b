"""Nerdle's equations, against a plain reading of its rules."""

import random
import re
from fractions import Fraction
from itertools import product

import pytest

from wordsieve import Game, WordsieveError, load_lexicon, optimize, score
from wordsieve.words import bundled

LEFT_SIDE = re.compile(r"[1-9]\d*([-+*/][1-9]\d*)+")


def completed(left):
    """The true equation with some left side, if the rules allow one."""
    if LEFT_SIDE.fullmatch(left):
        value = eval(re.sub(r"\d+", r"Fraction(\g<0>)", left), {"Fraction": Fraction})
        return f"{left}={value}" if value.denominator == 1 and value >= 0 else ""
    return ""


def test_mini_nerdle_has_every_equation_that_the_rules_allow():
    lefts = ("".join(left) for size in (3, 4) for left in product("0123456789+-*/", repeat=size))
    allowed = sorted(equation for equation in map(completed, lefts) if len(equation) == 6)
    assert list(load_lexicon("nerdle-mini").answers) == allowed
    assert len(allowed) == 206


def test_nerdle_has_the_published_number_of_true_equations():
    answers = load_lexicon("nerdle").answers
    assert len(set(answers)) == 17_723
    for equation in random.Random(0).sample(answers, 500):
        assert completed(equation.partition("=")[0]) == equation
    assert {"3/2*10=15", "0+12=012", "1-3+1=-1"}.isdisjoint(answers)
    assert {"3/2*8=12", "10-5-5=0", "1-9+10=2"} <= {*answers}


def test_a_rearranged_answer_is_no_win():
    game = Game("nerdle").play("20+10=30", score("20+10=30", "10+20=30"))
    assert not game.solved
    assert "10+20=30" in game.candidates


@pytest.mark.long
def test_the_optimum_of_mini_nerdle():
    best = optimize(Game("nerdle-mini"))
    assert (best.total, best.proven) == (544, True)


@pytest.mark.parametrize("name", bundled.WORD_SETS)
def test_a_word_set_takes_its_own_length_and_no_other(name):
    lexicon = load_lexicon(name)
    assert load_lexicon(name, length=lexicon.length) == lexicon
    with pytest.raises(WordsieveError, match=f"have {lexicon.length} letters, not 7"):
        load_lexicon(name, length=7)
