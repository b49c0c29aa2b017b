import csv
import io
import itertools
import json

import naive
import pytest
from hypothesis import given, settings

from wordsieve import Game, WordsieveError, load_lexicon, optimize, records
from wordsieve.proofs.book import shipped_totals, standing
from wordsieve.rules.tiles import groups
from wordsieve.strategies import opener_ranking
from wordsieve.strategies.opener_ranking import rank_openers


@pytest.fixture(scope="module")
def small(classic):
    answers = [word for word in classic.lexicon.answers if word.endswith("er")][::3]
    return Game(load_lexicon(answers, guesses=[*answers, *classic.lexicon.answers[::60]]))


@pytest.fixture
def flags(small, write):
    lists = {"words": small.lexicon.answers, "guesses": small.lexicon.guesses}
    return [x for name, ws in lists.items() for x in (f"--{name}", write("\n".join(ws), name))]


class Interrupted(KeyboardInterrupt):
    pass


def stop_at_half(share):
    if share > 0.5:
        raise Interrupted


@given(naive.small_games())
@settings(max_examples=30)
def test_every_opener_has_the_naive_total(game):
    ranked = rank_openers(game, jobs=2).openers
    totals = {word: naive.least_total(game, word) for word in game.lexicon.guesses}
    assert {opener.words[0]: opener.total for opener in ranked} == totals
    known = sorted(filter(None, totals.values()))
    assert [o.rank for o in ranked if o.total] == [known.index(total) + 1 for total in known]
    leaders = rank_openers(game, top=3, jobs=1).openers
    assert [(o.rank, o.total) for o in leaders] == [(o.rank, o.total) for o in ranked[:3]]


@given(naive.small_games(weighted=True))
@settings(max_examples=15)
def test_weighted_means_are_the_naive_ones(game):
    weights = dict(zip(game.lexicon.answers, game.lexicon.weights, strict=True))
    for options in ({}, {"top": 2}, {"openers": game.lexicon.guesses[-1]}):
        for opener in rank_openers(game, jobs=1, **options).openers:
            least = naive.least_cost(game, weights, float("inf"), opener.words[0])
            assert (opener.mean or float("inf")) == pytest.approx(least, abs=1e-6)
            assert opener.exact


def pair_total(game, first, second):
    total = len(game.candidates)
    for tiles in {naive.score(first, answer) for answer in game.candidates if answer != first}:
        after = game.play(first, tiles)
        cost = naive.least_total(after, second if after.remaining > 1 else None)
        total += cost or float("inf")
    return total


@given(naive.small_games())
@settings(max_examples=20)
def test_the_best_pairs_are_the_naive_ones(game):
    lexicon = load_lexicon(game.lexicon.answers[:9], guesses=game.lexicon.guesses[-2:])
    game = Game(lexicon, max_guesses=game.max_guesses)
    totals = {pair: pair_total(game, *pair) for pair in itertools.permutations(lexicon.guesses, 2)}
    found = rank_openers(game, pairs=True, top=4).openers
    least = sorted(total for total in totals.values() if total < float("inf"))[:4]
    assert [o.total for o in found] == [totals[o.words] for o in found] == least


def test_a_pair_costs_what_optimize_says(small):
    (best,) = rank_openers(small, pairs=True, top=1).openers
    assert best.total == optimize(small, opener=best.words, jobs=1).total
    assert rank_openers(small, [best.words], jobs=1).openers[0].total == best.total


@pytest.mark.parametrize("options", [{}, {"pairs": True, "top": 3}], ids=str)
def test_a_ranking_resumes(small, tmp_path, options):
    file, shares = tmp_path / "saved.json", []
    with pytest.raises(Interrupted):
        rank_openers(small, checkpoint=file, progress=stop_at_half, **options)
    resumed = rank_openers(small, checkpoint=file, progress=shares.append, **options)
    assert min(shares) > 0.5
    assert resumed == rank_openers(small, **options)
    with pytest.raises(WordsieveError, match="differs in its max guesses"):
        rank_openers(Game(small.lexicon, max_guesses=5), checkpoint=file, **options)


def test_the_three_forms_agree(run, flags, small):
    listed = run("openers --json", *flags).json["openers"]
    lines = list(csv.DictReader(io.StringIO(run("openers --format csv", *flags).out)))
    assert len(listed) == len(small.lexicon.guesses)
    assert [(o["words"], o["total"]) for o in listed] == [
        ([line["words"]], int(line["total"])) for line in lines
    ]
    best, shown = listed[0], run("openers", *flags).out.splitlines()[3]
    assert shown.split() == ["1", *best["words"], f"{best['mean']:.4f}", str(best["total"])]
    assert json.loads(json.dumps(records(rank_openers(small)))) == listed


def test_estimates_are_marked_and_on_a_small_list_are_true(run, flags, small, monkeypatch):
    own = [small.lexicon.answers[0], ",".join(small.lexicon.guesses[-2:])]
    exact = rank_openers(small, own, jobs=1).openers
    monkeypatch.setattr(opener_ranking, "MOST_EXACT", 5)
    estimates = rank_openers(small, own).openers
    assert [o.mean for o in estimates] == pytest.approx([o.mean for o in exact])
    assert {(o.exact, o.total, o.rank) for o in estimates} == {(False, None, None)}
    assert run("openers --top 3", *flags).out.count("~") == 4


def test_an_opener_that_can_lose_says_so(run, flags, small):
    word = small.lexicon.answers[0]
    assert "can lose" in run(f"openers {word} --max-guesses 2", *flags).out
    assert run("openers --pairs --max-guesses 2", *flags).code == 1


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("salet --pairs", "Give one of your own"),
        ("--pairs --hard", "hard mode"),
        ("zzzzz", "zzzzz"),
        ("salet,salet", "different words"),
        (",", "different words"),
        ("--pairs --words nyt", "equally likely"),
    ],
)
def test_bad_requests_are_named(run, line, message):
    ran = run(f"openers --words classic {line}")
    assert (ran.code, message in ran.err) == (2, True)


@pytest.mark.long
@pytest.mark.parametrize("hard", [False, True])
def test_samples_agree_with_selbys_tables(corpora, hard):
    lines = (corpora / f"wordlebot-openers{'-hard' * hard}.txt").read_text().splitlines()
    his = {word: int(total) for word, _, total in map(str.split, lines[3:3000:600])}
    ours = rank_openers(Game("wordlebot", hard=hard), list(his)).openers
    assert {opener.words[0]: opener.total for opener in ours} == his


@pytest.mark.long
def test_the_shipped_table_agrees_with_the_live_search(classic):
    totals = shipped_totals(classic)
    assert list(totals.items())[:3] == [("salet", 7920), ("reast", 7923), ("crate", 7926)]
    assert list(totals.values()) == sorted(totals.values())
    assert sorted(totals) == sorted(classic.lexicon.guesses)
    for word in [*totals][30:9000:2200]:
        assert optimize(classic, opener=word, jobs=1).total == totals[word]


def test_the_whole_classic_ranking_needs_no_search(run, monkeypatch):
    monkeypatch.delattr(opener_ranking, "_is_exact")
    assert len(run("openers --words classic --format csv").out.splitlines()) == 1 + 12972
    assert run("openers qajaq --words classic --json").json["openers"][0]["total"] == 9496


def test_the_shipped_table_is_for_one_game_only(classic):
    others = [Game("classic", hard=True), Game("classic", max_guesses=5), Game("wordlebot")]
    others += [classic.play("salet", "BBBBB"), Game(classic.lexicon.without("crane"))]
    assert not any(shipped_totals(game) for game in others)


def test_a_word_is_told_its_rank(run, classic, small):
    ran = run("openers reast salet --words classic")
    assert "reast is number 2 of the 12,972 classic openers" in ran.out
    assert ran.out.splitlines()[3].split() == ["1", "salet", "3.4212", "7,920"]
    assert "is number 12,972 of" in standing(classic, "qajaq")
    assert "crate is number 3 of" in run("why crate --words classic --json").json["reason"]
    assert standing(Game("wordlebot"), "tarse") is None
    assert standing(Game(), "salet") is None
    assert standing(small, "salet") is None


def test_a_review_gives_the_openers_rank(run):
    assert run("review crate crane --words classic").out.count("crate is number 3 of") == 1


@pytest.mark.long
def test_the_best_known_pair_has_selbys_total(classic):
    game = Game(classic.lexicon.without("agora,fibre,lynch,pupal,slave,wench"))
    (pair,) = rank_openers(game, "parse,clint").openers
    # He plays clint even when parse has left one candidate.
    isolated = [g for g in groups("parse", game.candidates).values() if len(g) == 1]
    assert pair.total + sum(group not in (["parse"], ["clint"]) for group in isolated) == 8302
