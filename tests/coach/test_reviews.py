import random

import pytest

from wordsieve import Game, WordsieveError, autoplay, load_lexicon, review, score
from wordsieve.coach.played_games import played_game
from wordsieve.messages import squares
from wordsieve.rules.sharing import Share
from wordsieve.strategies import plans
from wordsieve.words.nyt.history import store_days

LOST = "crane moist fluid build lingo logic"


def grid(header, *rows):
    return "\n".join([header, "", *map(squares, rows)])


@pytest.fixture
def quick(monkeypatch):
    """Reviews without the search, where only the reading of the game is in question."""
    monkeypatch.setattr(plans, "_work", lambda *_: 1000)
    monkeypatch.setattr(plans, "_WORTH_CACHING", 10**9)
    yield
    for function in vars(plans).values():
        getattr(function, "cache_clear", lambda: None)()


def test_the_stored_answer_decides_a_dated_game(run, quick):
    store_days({1887: "grill"})
    for options in (["--date", "1887"], ["--share", "Wordle 1,887 X/6"]):
        found = run(f"review {LOST} --json", *options).json
        assert (found["answer"], found["won"], found["finished"]) == ("grill", False, True)
    assert review("crane grill", load_lexicon(date=1887)).won
    assert "Row 6 won" in run(f"review {LOST} --share", "Wordle 1,887 6/6").err
    assert "stored for this puzzle is 'grill'" in run("review logic --date 1887 --answer logic").err


def test_a_game_with_guesses_left_is_unfinished_not_lost(run):
    ran = run("review salet courd --answer whiff --words classic")
    assert "Unfinished" in ran.out
    assert "X/6" not in ran.out
    assert not review("salet courd", "classic", answer="whiff").finished


def test_a_shared_puzzle_number_is_no_date_for_other_words(run, write):
    words = write("planet\nmaster\nfaster\n")
    ran = run("review planet master --length 6 --words", words, "--share", "Wordle 1,234 2/6")
    assert "Solved in 2" in ran.out


def test_of_several_shared_games_the_one_that_fits_is_taken(run):
    one, other = grid("Wordle 900 2/6*", "BYBBY", "GGGGG"), grid("Wordle 901 2/6", "BBBBB", "GGGGG")
    line = "review salet train --words classic --json --share"
    assert run(line, f"{other}\n{one}").json["hard"]
    assert "None of them fits" in run(line, f"{other}\nWordle 902 4/6").err
    assert "fit 2 games: Wordle 900 2/6*, Wordle 903" in run(line, f"{one}\nWordle 903 2/6").err


def test_a_date_chooses_between_shared_games(run, quick):
    ran = run("review salet tonga --date 1700 --json --share", "Wordle 900 2/6\nWordle 1,700 2/6")
    assert ran.json["puzzle"] == 1700


@pytest.mark.parametrize(
    ("guesses", "message"),
    [
        ("audio angel awash amply", "Row 2 of the grid does not fit 'angel'. Did you play"),
        ("audio anger awash ample", "Row 4 of the grid does not fit 'ample'. Did you play 'amply'"),
        ("audio mummy awash amply", "Row 2 of the grid does not fit 'mummy'. Check"),
    ],
)
def test_the_likeliest_slip_is_named(run, guesses, message):
    shared = grid("Wordle 1,733 4/6*", *["GBBBB"] * 3, "GGGGG")
    assert message in run(f"review {guesses} --share", shared).err


def test_one_letter_slips_in_hard_mode_are_traced_to_their_row():
    start, draws, hits = Game("classic", hard=True), random.Random(1), []
    while len(hits) < 60:
        rows = autoplay(start, draws.choice(start.candidates), "blend").rows
        guesses, at, place = (
            [row.guess for row in rows],
            draws.randrange(len(rows)),
            draws.randrange(5),
        )
        typed = {guesses[at][:place] + c + guesses[at][place + 1 :] for c in "aeioulnrst"}
        typed = sorted(word for word in typed - set(guesses) if word in start.lexicon)
        if not typed or not rows[-1].won:
            continue
        guesses[at] = draws.choice(typed)
        tiles = tuple(row.tiles for row in rows)
        if tuple(score(guess, guesses[-1]) for guess in guesses) != tiles:
            with pytest.raises(WordsieveError, match=r"^Row \d") as caught:
                played_game(start, guesses, share=Share(tiles))
            hits.append(str(caught.value).startswith(f"Row {at + 1}"))
    assert sum(hits) >= 54


def test_one_board_takes_one_answer():
    assert review("salet whiff", "classic", answer=["whiff"]).answers == ("whiff",)
    with pytest.raises(WordsieveError, match="Expected 1 answer"):
        review("salet whiff", "classic", answer="whiff,tonic")


def test_an_unsolved_game_is_checked_against_the_stored_answer(quick):
    store_days({1887: "grill"})
    game = Game(load_lexicon(date=1887))
    assert review(game.play("crane", score("crane", "grill"))).answers == ("grill",)
    with pytest.raises(WordsieveError, match="Row 1 of the grid does not fit 'crane'"):
        review(game.play("crane:GGGBB"))
