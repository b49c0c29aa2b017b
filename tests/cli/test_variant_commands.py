"""The commands with --boards, --sequence and --absurdle."""

import pytest

TWO = "--boards 2 --words classic"


def test_suggest_reports_each_board(run):
    found = run(f"suggest {TWO} salet:BYBBY/GBBBB tonic:GGGGG/BBBBB --json").json
    assert [board["solved"] for board in found["boards"]] == [True, False]
    assert found["suggestions"][0]["exact"]
    piped = run(f"suggest {TWO} - --json", stdin="salet BYBBY GBBBB\ntonic GGGGG BBBBB\n")
    assert piped.json == found
    assert "board 2" in run("suggest salet:BYBBY/GBBBB --words classic").out


def test_the_history_does_not_apply(run):
    rows = "salet:BYBBY/GBBBB --top 1 --json"
    assert run(f"suggest {rows}").json == run(f"suggest {rows} --no-history").json


def test_a_dead_board_is_named_with_its_corrections(run):
    ran = run(f"suggest {TWO} salet:BBBBB/BBBBY corni:BBBBY/YGBGY")
    assert ran.code == 1
    assert "board 2, row 2, tile 4 was probably yellow" in ran.out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("suggest --boards 2 --hard", "--hard does not apply to several boards"),
        ("suggest --boards 2 --date 2024-01-01", "--date does not apply"),
        ("bench --boards 2 --puzzles 1-5", "--puzzles does not apply"),
        ("review salet --boards 2 --share x", "--share does not apply"),
        ("suggest --boards 2 --strategy entropy", "'entropy' does not play several boards"),
        ("suggest --boards 33", "from 1 to 32 boards"),
        ("suggest --sequence", "--sequence goes with --boards"),
        ("suggest --boards 2 --absurdle", "--boards does not apply to Absurdle"),
        ("suggest --boards 3 salet:BYBBY/GBBBB", "tiles for 2 boards"),
        ("auto whiff --absurdle", "An answer does not apply to Absurdle"),
        ("play --absurdle --answer whiff", "--answer does not apply to Absurdle"),
        ("bench --absurdle", "--absurdle does not apply to bench"),
        ("auto whiff tonic --boards 3", "Expected 3 answers"),
        ("auto whiff whiff", "'whiff' repeats"),
        ("review salet whiff tonic --boards 2", "needs every board's answer"),
        ("--boards 2 suggest", "Options go after the command"),
    ],
)
def test_what_makes_no_sense_is_refused_by_name(run, line, message):
    ran = run(line)
    assert (ran.code, ran.out) == (2, "")
    assert message in ran.err


@pytest.mark.parametrize("more", ["", "--sequence", "--strategy one-step --opener salet"])
def test_auto_plays_a_board_for_each_answer(run, more, write):
    words = write("whiff tonic brave mummy salet crane")
    game = run(f"auto whiff tonic brave {more} --json --words", words).json
    assert game["won"]
    assert {"whiff", "tonic", "brave"} <= set(game["guesses"])


def test_bench_reads_a_game_a_line(run, write):
    targets = write(
        "\ufeff# two games\r\nBoard 1;Board 2\r\n1. WHIFF, tonic\r\n\r\nbrave\tmummy\r\n"
    )
    line = f"bench {TWO} --strategy best,one-step --detail --json --targets"
    results = run(line, targets).json["results"]
    assert [(r["games"], r["wins"]) for r in results] == [(2, 2), (2, 2)]
    assert [game["answer"] for game in results[1]["outcomes"]] == ["whiff,tonic", "brave,mummy"]
    assert "Line 1" in run(f"bench {TWO} --targets", write("whiff\n")).err


def test_the_assistant_asks_only_for_tiles_that_are_not_certain(run):
    lines = ["salet", "BBBBB", "BBQ", "BBBBY", "corni BBBBY YGBGY", "1", "undo", "corni", "BBBBY"]
    lines += ["YGBYY", "edit 2 2 YGBYB", "edit 2 2 YGBYY", "list", "try whiff", "tonic"]
    ran = run(TWO, stdin="\n".join([*lines, "BBBYB", "whiff GGGGG"]))
    assert "Unknown tile 'Q'" in ran.err
    assert "Board 2, tiles for tonic: GGGGG" in ran.out
    assert "Board 2, tiles for whiff" not in ran.out
    assert (
        "review salet corni tonic whiff --words classic --boards 2 --answer whiff,tonic" in ran.out
    )


def test_the_assistant_catches_up_with_the_next_board_of_a_sequence(run, write):
    words = write("whiff tonic brave mummy salet crane")
    lines = "salet BBBBB\nwhiff GGGGG\nBBBBY\n\n"
    ran = run("--boards 2 --sequence --words", words, stdin=lines)
    assert "Board 2, tiles for salet (G, Y, B)" in ran.out
    assert "Solved in 3." in ran.out


def test_a_person_plays_several_boards(run):
    guesses = "salet\nqqqqq\n?\ncrane\nmoist\npudgy\nvixen\nwhiff\ntonic\n"
    ran = run(f"play {TWO} --answer whiff,tonic", stdin=guesses)
    assert "not in the word list. That costs no turn." in ran.err
    assert "Hint 1 of 5: Board 2: " in ran.out
    assert "You won in 7." in ran.out
    assert run(f"play {TWO} --seed 3", stdin="q").out == run(f"play {TWO} --seed 3", stdin="q").out


def test_absurdle_is_played_advised_and_reviewed(run):
    game = run("auto --absurdle --json").json
    guesses = " ".join(game["guesses"])
    assert (len(game["guesses"]), game["won"]) == (4, True)
    assert "You won in 4." in run("play --absurdle", stdin="\n".join(["?", *game["guesses"]])).out
    assert "Solved in 4." in run("--absurdle", stdin=f"{game['guesses'][0]}\n\n\n\n").out
    assert run(f"review {guesses} --absurdle --json").json["skill"] == 99
    assert len(run("suggest --absurdle salet:BBBBB --top 1 --json").json["line"]) == 3
