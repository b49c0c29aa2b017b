import random
from statistics import fmean

import pytest

from wordsieve import Game, WordsieveError, assess, autoplay, benchmark, review, score, suggest
from wordsieve.coach.turns import luck_of
from wordsieve.game.candidates import groups_of
from wordsieve.game.options import load_lexicon
from wordsieve.rules.tiles import groups


@pytest.fixture(scope="module")
def nyt():
    return Game(load_lexicon(date="2026-06-01"))


def test_a_suggestion_explains_itself(classic):
    game = classic.play("salet:BYBBY")
    tonic, sizes = (
        assess(game, "tonic"),
        [len(g) for g in groups("tonic", game.candidates).values()],
    )
    assert tonic.words_left == pytest.approx(sum(n * n for n in sizes) / 21)
    assert (tonic.worst_group, tonic.p) == (max(sizes), 0)
    assert tonic.expected_guesses == pytest.approx(46 / 21)
    assert assess(game, "train").p == pytest.approx(1 / 21)


def test_rare_words_are_possible_by_default(nyt, classic):
    assert "guano" in nyt.play("crane:BBGGB").candidates
    stuck = classic.play("crane:BBGGB").play("guano:GGGGG")
    assert "other words do, such as guano" in suggest(stuck).notices[0]


@pytest.mark.parametrize("answer", ["guano", "snafu", "kazoo"])
def test_auto_wins_unusual_answers(run, answer):
    played = run(f"auto {answer} --json").json
    assert played["won"]
    assert played["guesses"][-1] == answer


def test_a_row_that_no_answer_can_give(run):
    ran = run("suggest crane:GGGGY --json")
    assert ran.code == 1
    assert "No answer can give row 1" in ran.err
    assert {"GGGGB", "GGGGG"} <= {fix["tiles"] for fix in ran.json["corrections"]}


def test_a_yellow_on_the_wrong_copy(run):
    ran = run("suggest speed:BBBYB --json")
    assert "impossible as typed" in ran.err
    assert (ran.json["corrections"][0]["row"], ran.json["corrections"][0]["tiles"]) == (1, "BBYBB")


def test_an_unlisted_guess_gets_advice_and_a_notice(classic):
    advice = suggest(classic.play("qwért:BBBYY"))
    assert advice.suggestions
    assert "not in the classic word list" in advice.notices[0]
    assert "did you mean train?" in suggest(classic.play("tarin:BBBBB")).notices[0]
    assert "did you mean whiff?" in suggest(classic.play("fhiwf:BBBBB")).notices[0]


def test_only_unlikely_words_hint_at_a_slip(nyt):
    advice = suggest(nyt.play("salet:BYBBY").play("tonic:YYBYB"))
    assert advice.remaining
    assert advice.corrections
    assert not suggest(nyt.play("salet:BYBBY")).corrections


def mistyped_game(start, draws):
    """A game with one wrong tile, played until nothing fits, and the correction that it needs."""
    answer = draws.choices(start.candidates, start.probabilities)[0]
    wrong_row, game, truth = draws.choice([1, 2, 3]), start, None
    while game.remaining and not game.solved:
        guess = suggest(game, "entropy", top=1).suggestions[0].word if game.rows else "salet"
        tiles = score(guess, answer)
        if len(game.rows) + 1 == wrong_row and guess != answer:
            at, truth = draws.randrange(5), (wrong_row, tiles)
            tiles = tiles[:at] + draws.choice("GYB".replace(tiles[at], "")) + tiles[at + 1 :]
        game = game.play(guess, tiles)
    return None if game.remaining else (game, truth)


@pytest.mark.parametrize("words", ["nyt", "classic"])
@pytest.mark.long
def test_the_true_correction_is_among_the_first_three(words, nyt, classic):
    draws, hits = random.Random(5), []
    while len(hits) < 200:
        if case := mistyped_game(nyt if words == "nyt" else classic, draws):
            fixes = suggest(case[0]).corrections
            hits.append(case[1] in [(fix.row, fix.tiles) for fix in fixes[:3] if not fix.also])
            assert all(fix.apply(case[0]).remaining == fix.remaining > 0 for fix in fixes)
    print(words, fmean(hits))
    assert fmean(hits) >= 0.9


def test_hard_mode_warns_of_traps():
    advice = suggest(Game("classic", hard=True).play("salet:BGBBY").play("tacky:YGYBB"))
    assert any("Trap" in notice and ".atch" in notice for notice in advice.notices)
    assert not suggest(Game("classic").play("salet:BGBBY").play("tacky:YGYBB")).notices


def test_best_reports_the_chance_of_losing():
    game = Game("classic", hard=True, max_guesses=3).play("latch:BGGGG")
    assert suggest(game).suggestions[0].p_loss == pytest.approx(4 / 6)


def test_skill_tells_good_play_from_bad():
    good, bad = (
        review(g, "classic") for g in ("salet courd nymph whiff", "salet sales mamma whiff")
    )
    assert good.skill >= 95
    assert bad.skill < 50
    assert good.turns[0].skill is None
    assert [(turn.before, turn.remaining) for turn in good.turns[:2]] == [(2315, 221), (221, 14)]
    assert bad.turns[1].cost == pytest.approx(1, abs=0.05)
    assert "cannot have s" in bad.turns[1].ignored
    assert [row.guess for row in bad.solver] == ["salet", "courd", "nymph", "whiff"]
    assert "salet" not in good.share.lower()
    assert "whiff" not in good.share.lower()


def test_skill_does_not_depend_on_the_answer():
    one, other = (review(["salet", "round", word], "classic") for word in ("whiff", "crimp"))
    assert one.turns[1].skill == other.turns[1].skill
    assert one.turns[1].luck != other.turns[1].luck


@pytest.mark.long
def test_luck_averages_a_half(classic):
    possible = groups_of(classic, "crane")
    assert sum(g.p * luck_of(g.tiles, possible) for g in possible) == pytest.approx(0.5)
    small = load_lexicon(classic.candidates[::8])
    games = benchmark("blend", small, targets=random.Random(1).sample(small.answers, 100)).outcomes
    assert fmean(review(game.guesses, small).luck for game in games) == pytest.approx(50, abs=5)


def test_review_of_a_lost_game(run):
    ran = run("review batch catch hatch latch match patch --answer watch --words classic --json")
    assert (ran.json["won"], ran.json["turns"][-1]["remaining"]) == (False, 1)
    assert "X/6" in ran.json["share"]


def test_a_shared_grid_supplies_the_puzzle_and_the_mode(run):
    grid = "Wordle 1,700 2/6*\n\n⬛🟨⬛⬛🟨\n🟩🟩🟩🟩🟩"
    assert "Wordle 1,700 2/6*" in run("review salet tonga --share -", stdin=grid).out
    for arguments, message in [
        ("crane tonga", "Row 1 of the grid"),
        ("salet aunty tonga", "has 2 rows"),
        ("salet tonga --date 1701", "puzzle 1700"),
    ]:
        assert message in run(f"review {arguments} --share", grid).err
    assert "needs its answer" in run("review salet --share", "Wordle 1,700 X/6").err


def test_review_takes_whole_rows_and_notes_unlisted_words():
    assert review("salet:BYBBY train:GGGGG", "classic") == review("salet train", "classic")
    assert "'moiat' is not in" in review("moiat train", "classic").notices[0]


def test_review_needs_a_possible_answer():
    with pytest.raises(WordsieveError, match="not among the classic answers"):
        review("salet guano", "classic")


def test_results_display_in_jupyter(classic):
    game = autoplay(classic, "whiff")
    assert game._repr_html_().count('title="green"') == 5
    assert "skill" in review("salet whiff", "classic")._repr_html_()
    assert "courd" in suggest(classic.play("salet:BBBBB"))._repr_html_()

    def strategy(game):
        return game.candidates[0]

    strategy.__name__ = "<script>"
    assert "&lt;script&gt;" in benchmark(strategy, ["crane", "slate"])._repr_html_()
