import itertools

import naive
import pytest
from hypothesis import given, settings

from wordsieve import Game, WordsieveError, load_lexicon
from wordsieve.rules.tiles import groups
from wordsieve.strategies.opener_cards import opener_card
from wordsieve.strategies.opener_ranking import rank_openers


@pytest.fixture(scope="module")
def small(classic):
    answers = [word for word in classic.lexicon.answers if word.endswith("er")][::3]
    return Game(load_lexicon(answers, guesses=[*answers, *classic.lexicon.answers[::120]]))


def naive_total(game, card):
    """The guesses that following a card takes, by the plain search."""
    then = {line.tiles: line.guess for line in card.card + card.singles}
    parts = groups(card.opener, game.candidates).items()
    return game.remaining + sum(
        naive.least_total(game.play(card.opener, tiles), then[tiles])
        for tiles, words in parts
        if words != [card.opener]
    )


@given(naive.small_games())
@settings(max_examples=12)
def test_a_card_costs_what_it_says(game):
    opener = game.lexicon.guesses[0]
    for words in (1, 2, 0):
        try:
            card = opener_card(game, opener, words)
        except WordsieveError:
            assert words or not naive.least_total(game, opener) or game.max_guesses == 1
            continue
        assert len(card.by_word) <= (words or len(card.card))
        assert card.total == naive_total(game, card)
        assert card.optimum == naive.least_total(game, opener)
        assert words or card.total == card.optimum


def test_one_word_is_the_best_pair_and_more_words_cost_less(small):
    opener, *others = small.lexicon.guesses
    pairs = rank_openers(small, [(opener, word) for word in others], jobs=1).openers
    totals = [opener_card(small, opener, words).total for words in (1, 2, 3, 0)]
    assert totals[0] == pairs[0].total > totals[-1]
    assert all(more <= fewer for fewer, more in itertools.pairwise(totals))


@pytest.mark.long
def test_salets_cards(run, classic):
    one, five, whole = (run(f"openers salet --words classic --json --card {n}").json for n in "150")
    assert {line["guess"] for line in one["card"]} == {"corni"}
    assert one["total"] == rank_openers(classic, "salet,corni").openers[0].total == 8389
    assert (len({line["guess"] for line in five["card"]}), five["total"]) == (5, 8177)
    assert (whole["total"], five["optimum"], whole["mean"]) == (7920, 7920, 7920 / 2315)
    for words in "50":
        assert len(run(f"openers salet --words classic --card {words}").out.splitlines()) < 45


def test_a_card_for_the_real_game_has_familiar_words_and_no_day(run):
    ran = run("openers crane --card 2")
    assert (ran.err, ran.out.splitlines()[0]) == ("", "nyt: 2,315 everyday answers")
    words = [line.split()[1] for line in ran.out.splitlines() if "after" in line.split()[2:3]]
    words += [line.split()[1] for line in ran.out.splitlines() if line.endswith(" after:")][:1]
    lexicon = load_lexicon(history=False)
    assert [lexicon.familiar[lexicon.index(word)] for word in words] == [True, True]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--card 3", "one opener"),
        ("salet crane --card 3", "one opener"),
        ("salet,crane --card 3", "one opener"),
        ("zzzzz --card 3", "not in the"),
        ("salet --card 3 --max-guesses 1", "a second guess"),
        ("salet --card 3 --max-guesses 2", "no play always wins within 2"),
    ],
)
def test_a_card_that_cannot_be_made_says_why(run, write, line, cause):
    words = write("salet crane batch catch hatch latch match patch".replace(" ", "\n"))
    ran = run(f"openers {line} --words", words)
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.err
