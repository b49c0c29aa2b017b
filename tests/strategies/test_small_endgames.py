"""Advice for a few words on several boards, against a search of everything by the plain rules."""

import itertools
import math
import random
from collections import defaultdict
from functools import cache

import pytest

from wordsieve import MultiGame, load_lexicon, score
from wordsieve.engine.planner import LOSS_PENALTY
from wordsieve.game.hosts import Secrets
from wordsieve.strategies.multiboard.forecasts import Forecaster

score = cache(score)
ARED = ["dared", "eared", "hared", "oared", "pared", "rared", "sared", "wared"]
FAMILIES = "fight light might night sight batch catch hatch match"
OTHERS = "flint nymph clomp shelf blimp about"


def seen(guesses, answers, sequence):
    """The tiles on the screen."""
    boards = []
    for answer in answers:
        rows = guesses[: guesses.index(answer) + 1] if answer in guesses else guesses
        boards.append(tuple(score(guess, answer) for guess in rows))
        if sequence and answer not in guesses:
            break
    return tuple(boards)


def plain_outlooks(position, answers):
    """For each guess: the least expected guesses plus penalty, from here on."""
    lexicon, sequence, start = position.lexicon, position.sequence, position.guesses
    weights = dict(zip(lexicon.answers, lexicon.weights, strict=True))
    odds = {
        deal: math.prod(map(weights.get, deal))
        for deal in itertools.permutations(lexicon.answers, len(answers))
        if seen(start, deal, sequence) == seen(start, answers, sequence)
    }

    @cache
    def cost(deals, played):
        if set(deals[0]) <= played:
            lost = 0 < position.max_guesses < len(played)
            return odds[deals[0]] * (len(played) - len(start) + LOSS_PENALTY * lost)
        return min(after(deals, played, guess) for guess in set(lexicon.guesses) - played)

    def after(deals, played, guess):
        outcomes = defaultdict(list)
        for deal in deals:
            outcomes[seen((*sorted(played), guess), deal, sequence)].append(deal)
        return sum(cost(tuple(part), played | {guess}) for part in outcomes.values())

    return {
        guess: after(tuple(odds), frozenset(start), guess) / sum(odds.values())
        for guess in set(lexicon.guesses) - set(start)
    }


@pytest.mark.parametrize("sequence", [False, True])
@pytest.mark.parametrize("seed", range(16))
def test_every_outlook_is_that_of_a_search_of_everything(seed, sequence):
    draws = random.Random(seed)
    words = {word: draws.choice([1, 1, 4]) for word in draws.sample(FAMILIES.split(), 5)}
    lexicon = load_lexicon(words).with_guesses(draws.sample(OTHERS.split(), 2))
    answers = draws.sample(lexicon.answers, draws.choice([2, 3]))
    limit = draws.choice([0, *range(len(answers), len(answers) + 3)])
    position = MultiGame(len(answers), lexicon, sequence=sequence, max_guesses=limit)
    for guess in draws.sample(sorted(set(lexicon.guesses) - {answers[0]}), draws.choice([0, 1, 2])):
        position = position.with_guess(guess).catch_up(Secrets(answers))
    plain, ranking = plain_outlooks(position, answers), list(Forecaster(position).ranking())

    def cost(choice):
        return choice.expected_guesses + LOSS_PENALTY * choice.loss

    assert ranking[0].exact
    assert cost(ranking[0]) == pytest.approx(min(plain.values()))
    for choice in ranking:
        assert cost(choice) == pytest.approx(plain[choice.word])


@pytest.mark.parametrize("sequence", [False, True])
def test_the_figures_for_words_that_no_guess_tells_apart_are_those_of_play(sequence):
    game = MultiGame(2, ARED, sequence=sequence)
    best = game.suggest().suggestions[0]
    played = game.benchmark(games=list(itertools.permutations(ARED, 2)))
    assert best.exact
    assert best.expected_guesses == pytest.approx(played.mean) == pytest.approx(6)
    assert best.p_loss == pytest.approx(len(played.failures) / played.games) == pytest.approx(0.25)


def test_playouts_on_a_short_list_do_not_count_on_a_guess_that_it_lacks():
    words = [f"{letter}ared" for letter in "bcfghijklmnopqstuvwxyz"]
    best = MultiGame(2, words, max_guesses=0).suggest().suggestions[0]
    # The later of two words among 22 comes, on average, two thirds of the way to the 23rd.
    assert (best.exact, best.expected_guesses) == (False, pytest.approx(23 * 2 / 3, abs=0.5))


@pytest.mark.parametrize("words", ["classic", "nyt"])
def test_positions_of_up_to_90_combinations_are_searched_exactly(words):
    draws, answers = random.Random(0), load_lexicon("classic").answers
    start, tried = MultiGame(2, words), 0
    while tried < 20:
        position = start.with_guess(draws.choice(answers)).with_guess(draws.choice(answers))
        position = position.catch_up(Secrets(draws.sample(answers, 2)))
        if 30 <= math.prod(board.remaining for board in position.boards) <= 90:
            assert next(Forecaster(position).ranking()).exact
            tried += 1
