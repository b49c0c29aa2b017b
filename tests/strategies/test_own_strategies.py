import sys
from collections import Counter

import naive
import pytest
from hypothesis import given

from wordsieve import (
    Game,
    WordsieveError,
    benchmark,
    build_tree,
    optimize,
    plot,
    records,
    review,
    score,
    suggest,
    verify,
)

WORDS = ["batch", "catch", "hatch", "match", "chomp"]


@given(naive.small_games())
def test_the_arrays_equal_the_plain_scorer(game):
    guess = game.legal_guesses[-1]
    game = game.play(guess, score(guess, game.candidates[0]))
    tiles = [[naive.to_code(score(g, c)) for c in game.candidates] for g in game.legal_guesses]
    assert game.tile_codes().tolist() == tiles
    for codes, (wins, *sizes) in zip(tiles, game.group_sizes().tolist(), strict=True):
        assert wins == codes.count(0)
        assert sorted(filter(None, sizes)) == sorted(Counter(filter(None, codes)).values())


def test_a_tree_is_a_strategy_and_a_strategy_is_a_tree():
    game = Game(WORDS)
    optimum = optimize(game)
    assert benchmark(optimum.tree, WORDS).total_guesses == optimum.total
    assert build_tree(game, optimum.tree) == optimum.tree
    tree = build_tree(game, "first-fit", opener="match")
    assert verify(tree).total == benchmark("first-fit", WORDS, opener="match").total_guesses == 12
    with pytest.raises(WordsieveError, match="no guess after batch:BGGGG"):
        suggest(game.play("batch:BGGGG"), tree)


@pytest.mark.long
@pytest.mark.parametrize("name", ["my tree.json", "tree.txt"])
def test_bench_saves_a_tree_and_plays_one(run, tmp_path, name):
    def total(*arguments):
        return run("bench --json", *arguments).json["results"][0]["total_guesses"]

    path = tmp_path / name
    saved = total("--words", "classic", "--strategy", "blend", "--output", path)
    assert saved == total("--strategy", path) == run("verify --json", path).json["total"] == 8380
    assert "no guess after" in run("bench --words wordlebot --strategy", path).err


def test_bench_takes_a_function_from_a_module(run, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", list(sys.path))
    write("def last(game):\n    return game.candidates[-1]\ndef bad(game):\n    1 / 0\n", "mine.py")
    line = f"bench --words {write(' '.join(WORDS)).name} --strategy"
    results = run(f"{line} mine:last,mine.py:last --json").json["results"]
    assert [(r["strategy"], r["total_guesses"]) for r in results] == [
        ("mine:last", 10),
        ("mine.py:last", 10),
    ]
    for name, message in [
        ("mine:bad", "mine.py, line 4"),
        ("mine:none", "has no function 'none'"),
        ("absent:last", "No module named 'absent'"),
        ("absent.json", "no such file"),
    ]:
        assert message in run(line, name).err


def test_results_become_records_and_charts(tmp_path):
    results = [benchmark(name, WORDS) for name in ("first-fit", "blend")]
    assert len(records(results)) == 10
    assert records(results)[1] == {
        "strategy": "first-fit",
        "answer": "catch",
        "solved": True,
        "won": True,
        "turns": 2,
        "guesses": ("batch", "catch"),
    }
    judged = review("chomp batch", WORDS)
    assert [turn["guess"] for turn in records(judged)] == ["chomp", "batch"]
    assert (
        records(suggest(Game(WORDS), top=1))[0]["word"] == records(optimize(Game(WORDS)))[0]["word"]
    )
    assert len(plot(results, tmp_path / "chart.svg").axes[0].containers) == 2
    assert "<svg" in (tmp_path / "chart.svg").read_text()
    assert [bar.get_height() for bar in plot(judged).axes[0].containers[0]] == [0, judged.skill]
    for convert in (records, plot):
        with pytest.raises(WordsieveError, match=r"no records|no chart"):
            convert(7)
