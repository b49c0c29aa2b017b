import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordsieve import RowError
from wordsieve.messages import squares
from wordsieve.rules import sharing
from wordsieve.rules.sharing import Share, find_shares, is_share_text, read_share, read_shares

GRID = ("BYBBY", "BGYBB", "GGGGG")
SQUARES = "\n".join(map(squares, GRID))
WORDLE = f"Wordle 1,234 3/6\n\n{SQUARES}"
GAME = Share(GRID, 1234, 3)
CONNECTIONS = "Connections\nPuzzle #512\n🟩🟩🟩🟩\n🟨🟦🟨🟨\n🟨🟨🟨🟨\n🟦🟦🟦🟦\n🟪🟪🟪🟪"
OTHERS = [
    CONNECTIONS,
    CONNECTIONS.replace("🟪", ":large_purple_square:"),
    "Strands #240\n“Fine print”\n🔵🔵🟡🔵\n🔵🔵",
    "nerdlegame 728 2/6\n\n🟪⬛🟪🟪⬛🟩⬛⬛\n🟩🟩🟩🟩🟩🟩🟩🟩",
    "#Worldle #807 3/6 (100%)\n🟩🟩🟨⬜⬜➡️\n🟩🟩🟩🟩🟨↗️\n🟩🟩🟩🟩🟩🎉",
    "Daily Quordle 900\n4️⃣5️⃣\n⬜🟨⬜⬜⬜ ⬜⬜🟩⬜⬜\n🟩🟩🟩🟩🟩 ⬜🟨🟩⬜⬜",
    "Wordle (ES) #512 3/6\n\n⬜⬜🟨⬜⬜\n🟩⬜🟨⬜⬜\n🟩🟩🟩🟩🟩",
    "Wordle 🇫🇷 512 2/6\n\n⬜⬜🟨⬜⬜\n🟩🟩🟩🟩🟩",
    "Crosswordle 12 2/6\n⬜⬜🟨⬜⬜\n🟩🟩🟩🟩🟩",
    "Framed #900\n🎥 🟥 🟥 🟩 ⬛ ⬛ ⬛",
    "not one 🟨 at first",
    "I dreamt of 🟨🟨🟨🟨🟨 again",
]


@pytest.mark.parametrize("other", OTHERS)
@pytest.mark.parametrize("gap", ["\n", "\r\n\r\n"])
def test_other_games_and_stray_squares_are_left_out(other, gap):
    assert read_share(WORDLE + gap + other) == GAME
    assert read_share(other + gap + WORDLE) == GAME
    assert read_share("Wordle 1,234 3/6" + gap + other) == Share((), 1234, 3)


@pytest.mark.parametrize("other", [CONNECTIONS, OTHERS[3], OTHERS[4], *OTHERS[-2:]])
def test_a_grid_with_no_header_is_told_from_other_games(other):
    assert read_share(f"{SQUARES}\n\n{other}") == Share(GRID)


def test_typed_rows_are_told_from_a_share_text():
    typed = [
        "crane 🟩⬛⬛⬛⬛",
        "crane:⬛⬛⬛⬛⬛/🟩⬛⬛⬛⬛",
        "12/3=4 🟩🟩⬛⬛⬛⬛",
        "salet:01210/1",
    ]
    assert not any(map(is_share_text, typed))
    assert all(
        map(is_share_text, [WORDLE, f"wordsieve #1,887 3/6\n{SQUARES}", "🟩🟩🟩🟩🟩 ||fight||"])
    )


def test_another_game_alone_is_refused():
    with pytest.raises(RowError, match="not a shared game"):
        read_share(CONNECTIONS)


@pytest.mark.parametrize(
    "text",
    [
        f"Wordle 1,234 3/6 🟨 phew\n{SQUARES} 🟩",
        f"Wordle 1,234 3/6\nso many 🟨🟨🟨 today\n{SQUARES}",
        WORDLE.replace("\n", " "),
        WORDLE.replace("\n", "\r"),
        WORDLE.replace("\n", "\r\r\n"),
        WORDLE.replace("\n", "\n> "),
        WORDLE.replace("⬛", "⬜\ufe0f"),
        WORDLE.replace("🟩", "🟧").replace("🟨", "🟦"),
        WORDLE.replace("🟩", ":large_green_square:").replace("⬛", ":black_large_square:"),
        WORDLE.replace("🟩", ":green_square: ").replace("🟨", "🟨 ").replace("⬛", "⬛ "),
        "Wordle 1,234 3/6\n\n⬛🟨⬛⬛🟨 102 left\n⬛🟩🟨⬛⬛ 3 left\n🟩🟩🟩🟩🟩\n\nSkill 90",
        f"{WORDLE}\n\nWordleBot\nSkill 90/99\nLuck 50/99",
        f"{WORDLE}\n{WORDLE}\nyes, Wordle 1,234 3/6",
    ],
)
def test_one_game_however_it_is_pasted(text):
    assert read_share(text) == GAME


@pytest.mark.parametrize(
    "header",
    [
        "Wordle 1,000 :tada: 4/6",
        "Wordle 1,000 🎉 4/6",
        "Wordle ١٬٠٠٠ 4/6",
        "Wordle ١٬٠٠٠ ٤/٦",
        "Wordle ۱٬۰۰۰ ۴/۶",
        "Wordle ۱،۰۰۰ 4/6",
        "\u202bWordle \u061c١٠٠٠\u202c \u20664/6\u2069",
        "Wordle 1.000 4/6",
        "Wordle 1’000 4/6",
        "Wordle 1\u2009000 4/6",
        "wordle #1000 4/6",
        "今日のWordle 1,000 4/6",
    ],
)
def test_headers_of_any_locale(header):
    assert read_share(header) == Share(puzzle=1000, guesses=4)


@pytest.mark.parametrize(
    ("header", "hard"),
    [
        ("Wordle 1,234 3/6*", True),
        ("Wordle 1,234 3/6\\*", True),
        ("*Wordle 1,234 3/6*", False),
        ("**Wordle 1,234 3/6**", False),
        ("*Got it! Wordle 1,234 3/6*", False),
        ("Wordle 1,234 *3/6*", False),
        ("*Wordle 1,234 3/6**", True),
        ("**Wordle 1,234 3/6***", True),
        ("**Wordle 1,234 3/6\\***", True),
        ("*Wordle* 1,234 3/6*", True),
        ("*Ann*: Wordle 1,234 3/6*", True),
        ("* Wordle 1,234 3/6*", True),
        ("*sigh\nWordle 1,234 3/6*", True),
    ],
)
def test_bold_is_not_hard_mode(header, hard):
    assert read_share(header) == Share(puzzle=1234, guesses=3, hard=hard)


def test_a_loss_ends_with_its_sixth_row():
    text = "Wordle 900 X/6\n" + "⬛🟩🟩🟩🟩\n" * 6 + "\n🟩🟩🟩🟩🟩 tomorrow"
    assert read_share(text) == Share(("BGGGG",) * 6, 900, lost=True)


def test_a_clone_may_have_longer_words():
    assert read_share("Wordle 7 2/8\n⬛🟩⬛⬛⬛🟨\n🟩🟩🟩🟩🟩🟩").grid == ("BGBBBY", "GGGGGG")


def test_each_game_has_its_own_header():
    text = f"Wordle 1,233 X/6*\n{WORDLE}\n{CONNECTIONS}\nWordle 1,235 1/6\n🟩🟩🟩🟩🟩"
    games = [Share((), 1233, None, True, True), GAME, Share(("GGGGG",), 1235, 1)]
    assert read_shares(text) == games
    assert find_shares(text) == (games, 1)
    with pytest.raises(RowError, match=r"3 games: Wordle 1,233 X/6\*, Wordle 1,234 3/6, Wordle"):
        read_share(text)


def test_grids_with_no_header_are_cut_at_each_win():
    assert read_shares(f"{SQUARES}\n🟩🟩🟩🟩🟩") == [Share(GRID), Share(("GGGGG",))]


@pytest.mark.parametrize("score", ["2/6", "4/6", "X/6"])
def test_a_header_that_contradicts_its_grid_is_named(score):
    with pytest.raises(RowError, match=f"Wordle 9 {score} says .* wins in 3 rows"):
        read_shares(f"{WORDLE}\nWordle 9 {score}\n{SQUARES}")


@pytest.mark.parametrize("text", ["Wordle 900 0/6", "Wordle 900 7/6", "wordle 5, 1/12/2024"])
def test_what_is_no_score_is_no_header(text):
    assert find_shares(text) == ([], 0)


PIECES = [
    *"🟩🟨⬛🟪 \n*:/X1,",
    "🟩🟩🟩🟩🟩",
    "⬛🟨⬛⬛⬛",
    "Wordle 12 ",
    "2/6",
    "X/0",
    ":tada:",
    "#1",
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_consistent_games_or_our_error(text):
    with contextlib.suppress(RowError):
        assert all(share.is_consistent for share in read_shares(text))


def test_a_pile_of_accents_never_reaches_the_normaliser(monkeypatch):
    seen = []
    monkeypatch.setattr(sharing, "plain", lambda text: seen.append(text) or text)
    assert read_share("a" + "\u0301\u0316" * 500_000 + WORDLE) == GAME
    assert seen == [f"a {WORDLE}"]
