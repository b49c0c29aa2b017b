"""A player who slips, at any prompt: nothing typed is lost, and no tiles are made up."""

import random
import re
import shlex

import pytest

from wordsieve import score
from wordsieve.cli import assistant, offers
from wordsieve.words import bundled

TWO, SEQUENCE = "--boards 2", "--boards 2 --sequence"


def assist(run, options, *lines, words="classic"):
    return run(f"--words {words} --no-spoilers {options}", stdin="\n".join(lines) + "\n")


def last_prompt(ran):
    return ran.out.strip().splitlines()[-1].strip()


@pytest.mark.parametrize("line", ["ban crane", "spoilers", "update", "edit 1 1 BYBBB", "hint"])
def test_a_command_keeps_the_row_that_is_being_entered(run, line):
    ran = assist(run, TWO, "salet BYBBY GBBBB", "corni", "BYBYB", line)
    assert last_prompt(ran).startswith("Board 2, tiles for corni")


def test_the_row_that_is_being_entered_can_be_edited(run):
    ran = assist(run, TWO, "salte", "BYBBY", "edit 1 salet", "edit 1 1 BBBBB", "GBBBB")
    assert re.search(r"salet BBBBB +salet GBBBB", ran.out)


def test_undo_takes_back_one_line_while_tiles_are_asked_for(run):
    lines = ["salet BBBBB", "corni BBBBY", "whiff GGGGG", "BBBBB", "undo"]
    assert last_prompt(assist(run, SEQUENCE, *lines)).startswith("Board 2, tiles for salet")
    assert last_prompt(assist(run, SEQUENCE, *lines, "undo")) == "Guess 3:"


@pytest.mark.parametrize("line", ["hint", "list", "why", "try tonic", "ban"])
def test_a_solved_board_gets_no_advice_while_the_next_catches_up(run, line):
    ran = assist(run, SEQUENCE, "salet BBBBB", "whiff GGGGG", line)
    assert "the earlier guesses first" in ran.err
    assert last_prompt(ran).startswith("Board 2, tiles for salet")


def test_tiles_outlast_an_edit_that_hides_their_board(run):
    lines = ["salet BBBBB", "whiff GGGGG", "BBBBY", "BBYBB", "edit 2 1 GGGBB", "edit 2 1 GGGGG"]
    ran = assist(run, SEQUENCE, *lines)
    assert ran.out.count("Board 2, tiles for salet") == 1
    assert last_prompt(ran) == "Guess 3:"


def test_a_win_that_is_edited_away_asks_for_the_later_tiles(run):
    ran = assist(run, TWO, "salet GGGGG BBBBB", "corni BBBBY", "edit 1 GBBBB BBBBB")
    assert last_prompt(ran).startswith("Board 1, tiles for corni")


def test_tiles_that_were_filled_in_do_not_outlast_an_edit(run):
    lines = ["salet BBBBB BBBBY", "corni BBBBY YGBYY", "whiff", "GGGBB", "edit 2 2 BBBBB"]
    ran = assist(run, TWO, *lines)
    assert "Board 2, tiles for whiff: BBYBB" in ran.out
    assert last_prompt(ran).startswith("Board 2, tiles for whiff (")


def test_the_host_of_absurdle_answers_an_edited_word(run):
    edited, direct = (
        assist(run, "--absurdle", *ls) for ls in (["fuzzy", "edit 1 aesir"], ["aesir"])
    )
    assert direct.out.rpartition("1 aesir")[2] == edited.out.rpartition("1 aesir")[2]
    edited = assist(run, "--absurdle", "salet", "round", "edit 1 fuzzy")
    assert edited.out.count("Tiles for round") == 2


def test_a_person_confirms_the_last_win(run, monkeypatch):
    monkeypatch.setattr(assistant, "at_a_terminal", lambda: True)
    lines = ["salet BBBBB BBBBY", "corni BBBBY YGBYY", "whiff GGGGG", "tonic"]
    assert "Solved in 4." in assist(run, TWO, *lines, "").out
    assert "Solved in" not in assist(run, TWO, *lines, "BGGGG").out


def test_a_game_may_end_on_a_word_that_is_not_an_answer(run):
    ran = assist(run, "", "salet BBBBB", "qophs GGGGG", "edit 1 YBBBB", "")
    assert "1 salet YBBBB" in ran.out
    assert "Solved in 2.\nNo listed answer fits these rows" in ran.out


def test_a_game_of_digits_needs_no_slash(run):
    ran = assist(run, "", "ban 10111", "unban 10111", "?", words="primes")
    assert (ran.err, ran.out.count("Banned"), "slash" in ran.out) == ("", 1, False)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("options", ["", "--boards 3", "--boards 3 --sequence"])
def test_slips_that_are_mended_leave_the_true_game(run, monkeypatch, options, seed):
    draws, words = random.Random(seed), bundled.answers_of("nerdle-mini")
    *others, spare = draws.sample(words, 6)
    answers = others[: 3 if options else 1]
    guesses, mends, ends = [*others[3:], *answers], [], []
    asides = ["hint", "list", "why", "spoilers", f"try {spare}", f"ban {spare}", f"unban {spare}"]

    def player(prompt):
        if mends:
            return mends.pop()
        if draws.random() < 0.4:
            return draws.choice(asides)
        if turn := re.search(r"Guess (\d+)", prompt):
            return guesses[int(turn[1]) - 1]
        board, word = re.match(r"(?:Board (\d+), t|T)iles for (\S+)", prompt).groups()
        tiles = score(word, answers[int(board or 1) - 1])
        if word not in answers and draws.random() < 0.4:
            mends.append(f"edit {guesses.index(word) + 1} {board or ''} {tiles}")
            return "BBBBBB"
        return tiles

    monkeypatch.setattr(assistant, "ask", player)
    monkeypatch.setattr(offers, "offer_to_save", lambda _, end: ends.append(end))
    ran = run(f"--words nerdle-mini {options}")
    _, *line = shlex.split(re.search("wordsieve review .*", ran.out)[0])
    review = run("", *line, "--json").json
    assert ([turn["guess"] for turn in review["turns"]], review["answers"]) == (guesses, answers)
    for board, answer in zip(ends[0].boards, answers, strict=True):
        assert all(tiles == score(guess, answer) for guess, tiles in board.rows)
