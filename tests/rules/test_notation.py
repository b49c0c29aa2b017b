import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordsieve import Row, RowError, WordsieveError
from wordsieve.rules.notation import read_rows, read_tiles
from wordsieve.rules.sharing import Share, read_share

SAME_TILES = [
    *("BYBBY", "bybby", "-y--y", ".Y..Y", "_y__y", "xyxxy", "01001", "0,1,0,0,1"),
    *("⬛🟨⬛⬛🟨", "⬜🟨⬜⬜🟨", "⬛\ufe0f🟨⬛\ufe0f⬛\ufe0f🟨", "⬜🟦⬜⬜🟦", "B Y B B Y"),
    ":black_large_square::large_yellow_square::black_large_square::black_large_square:"
    ":yellow_square:",
]


@pytest.mark.parametrize("text", SAME_TILES)
def test_every_notation_gives_the_same_tiles(text, run):
    assert read_tiles(text) == "BYBBY"
    for arguments in (["salet", text], [f"salet:{text}"], [f"SALET={text}"], [f"salet {text}"]):
        assert read_rows(arguments)[0].tiles == "BYBBY"
        assert len(run("filter --words classic --json", *arguments).json["words"]) == 21


def test_high_contrast_and_chat_greens():
    assert read_tiles("🟧🟦🟦⬜⬜") == "GYYBB"
    assert read_tiles(":large_green_square::green_square::yellow_square:") == "GGY"
    assert read_tiles("Gybbg") == "GYBBG"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("storm:-xx-x", "two symbols for one colour"),
        ("storm - x x - x", "two symbols for one colour"),
        ("storm:Ggygg", "two symbols for one colour"),
        ("storm:⬛⬜⬛⬛🟩", "two symbols for one colour"),
        ("storm:🟩🟧⬛⬛⬛", "two symbols for one colour"),
        ("storm:1--1-", "two ways"),
        ("storm:G0Y00", "two ways"),
        ("storm:🟧🟨⬛⬛⬛", "two ways"),
        ("storm:-xx-x/xxxxx --boards 2", "two symbols for one colour"),
        ("storm:-----/xxxxx --boards 2", "two symbols for one colour"),
    ],
)
def test_a_row_keeps_to_one_palette(run, row, cause):
    ran = run(f"suggest --words classic {row}")
    assert ran.code == 2
    assert cause in ran.err
    assert "G for green" in ran.err


def test_several_rows_in_one_text():
    rows = [Row("salet", "BYBBY"), Row("tonic", "YBBBB")]
    assert read_rows("salet:BYBBY,tonic:YBBBB") == rows
    assert read_rows("salet 0,1,0,0,1\r\ntonic🟨⬛⬛⬛⬛\n") == rows


@pytest.mark.parametrize("arguments", ["", "-"])
def test_rows_on_standard_input(run, arguments):
    ran = run(f"suggest --words classic --json {arguments}", stdin="# today\nsalet BYBBY\n\n")
    assert ran.json["remaining"] == 21


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("BYBBY:salet", "Expected a word, but 'BYBBY' looks like tiles"),
        ("⬛🟨⬛⬛🟨", "Expected a word"),
        ("salet crane", "Expected tiles, such as BYBBY, but 'crane' looks like a word"),
        ("salet:BYQBY", "Unknown tile 'Q'"),
        ("salet:BYBB", "5 letters but 4 tiles"),
        ("salet", "has no tiles"),
        ("sa1et:BYBBY", "not made of letters"),
        ("\x1b[2J:BYBBY", r"\\x1b"),
    ],
)
def test_bad_rows_name_their_cause(text, message):
    with pytest.raises(RowError, match=message):
        read_rows(text)


def test_tiles_are_not_a_word(classic):
    with pytest.raises(RowError, match="looks like tiles"):
        classic.play("BYBBY", "BYBBY")


@pytest.mark.parametrize("number", ["1,234", "1.234", "1234", "1 234", "1\u00a0234", "1\u202f234"])
def test_share_header(number):
    assert read_share(f"Wordle {number} 4/6*") == Share(puzzle=1234, guesses=4, hard=True)


def test_a_loss_is_not_a_sixth_guess():
    assert read_share("Wordle 900 X/6") == Share(puzzle=900, lost=True)
    assert read_share("Wordle 900 6/6") == Share(puzzle=900, guesses=6)


@pytest.mark.parametrize("gap", ["\n", "\r\n", " "])
def test_share_grid_among_chatter(gap):
    text = f"Phew! Wordle 1,000 🎉 2/6{gap}{gap}⬛\ufe0f🟨⬛⬛🟨{gap}🟩🟩🟩🟩🟩{gap}see you"
    assert read_share(text) == Share(("BYBBY", "GGGGG"), 1000, 2)


def test_a_share_must_agree_with_itself():
    with pytest.raises(RowError, match="a win in 3"):
        read_share("Wordle 900 3/6\n🟩🟩🟩🟩🟩")


PIECES = st.sampled_from([*"GYB01:=, \n-⬛🟩\ufe0f/X*6", "salet", "Wordle ", ":green_square:"])


@given(st.text() | st.lists(PIECES, max_size=30).map("".join))
def test_any_text_gives_a_result_or_our_error(classic, text):
    for reader in (read_rows, read_tiles, read_share, classic.play):
        with contextlib.suppress(WordsieveError):
            assert reader(text) is not None


def test_dashes_at_the_start_of_an_argument_are_not_an_option(run):
    assert run("filter --words classic --exact -g--- --json").json["words"][0] == "again"
    assert run("hint --words classic --boards 2 salet -y--y y---y").code == 0
