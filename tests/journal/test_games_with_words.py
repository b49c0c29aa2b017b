"""The two formats that hold a player's guesses: spoiler tags, and the NYT's saved games."""

import json
from pathlib import Path

import pytest

from wordsieve import FileError, Journal, RowError, parse_share
from wordsieve.web.api import handle
from wordsieve.words.nyt import puzzles

FIXTURES = Path(__file__).parent.parent / "fixtures"
SPOILERS, SCOREDLE = (
    (FIXTURES / n).read_text("utf-8") for n in ("spoiler-share.txt", "scoredle.txt")
)
PLAIN = "Wordle 1,015 3/6\n\n⬛⬛⬛⬛⬛\n⬛⬛🟨⬛🟩\n🟩🟩🟩🟩🟩\n"
WORDS, TILES = ("crane", "moist", "fight"), ("BBBBB", "BBYBG", "GGGGG")
LOSS = ["crane", "fight", "light", "might", "night", "right"]


@pytest.fixture(autouse=True)
def _today(monkeypatch):
    monkeypatch.setattr(puzzles, "today", lambda: puzzles.date_of(2000))


@pytest.fixture
def journal():
    return Journal()


@pytest.mark.parametrize(
    "row", ["{} ||`{}`||", "{}||{}||", "{} >!{}!< (18)", "{} \\>!{}!<", "||{} {}||", "||{1}|| {0}"]
)
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_parse_share_gives_the_words_in_spoiler_tags(row, case):
    rows = map(row.format, PLAIN.split()[3:], map(case, WORDS))
    (game,) = parse_share("phew!\nWordle 1,015 3/6*\n\n" + "\r\n".join(rows))
    assert (game.puzzle, game.score, game.hard) == (1015, 3, True)
    assert (game.tiles, game.guesses) == (TILES, WORDS)


def test_parse_share_gives_each_real_game_once():
    others = "Not Wordle 12 3/6\nLa palabra del día #900 1/6\n🟩🟩🟩🟩🟩\nWordle 9 4/6\n🟩🟩🟩🟩🟩"
    text = f"Wordle 900 X/6\n{PLAIN}{SCOREDLE}{others}"
    assert parse_share(text) == [(900, None, False, (), ()), (1015, 3, False, TILES, WORDS)]
    assert parse_share(SCOREDLE) == [(None, 3, False, TILES, WORDS)]
    assert parse_share("hello") == []


@pytest.mark.parametrize(
    "text",
    [
        SPOILERS.replace("MOIST", "FIRST"),
        SPOILERS.replace("||`MOIST`||", ""),
        "Wordle 900 1/6\n🟩🟩🟩🟩🟩 YESSS",
        "Wordle 900 X/6\n" + "🟩⬛⬛⬛⬛ ||crane||\n🟩⬛⬛⬛⬛ ||moist||\n" * 3,
    ],
)
def test_words_that_are_not_the_guesses_are_left_out(text):
    assert [game.guesses for game in parse_share(text)] == [()]


def test_a_loss_in_one_spoiler_has_its_words():
    rows = ["⬛⬛⬛⬛⬛ CRANE (9)", *(f"⬛🟩🟩🟩🟩 {word.upper()} (2)" for word in LOSS[1:])]
    (game,) = parse_share("Scoredle X/6*\n\n14,855\n||" + "\n".join(rows) + "||")
    assert (game.score, game.hard, game.guesses) == (None, True, tuple(LOSS))


@pytest.mark.parametrize("text", [SPOILERS, SCOREDLE, SPOILERS.partition("\n")[2]])
def test_a_review_needs_no_further_words(run, text):
    replies = [
        json.loads(run("review - --json", stdin=text).out),
        json.loads(run("review --json --share", text).out),
        json.loads(run("review --json --share -", stdin=text).out),
        handle("review", {"share": text}),
    ]
    assert {tuple(turn["guess"] for turn in reply["turns"]) for reply in replies} == {WORDS}


def test_a_review_says_what_is_wrong_with_the_words(run):
    assert "no words beside its rows" in run("review -", stdin=PLAIN).err
    assert "first" in run("review -", stdin=SPOILERS.replace("MOIST", "FIRST")).err


def test_a_review_of_another_game_is_of_no_puzzle():
    for title in ("La palabra del día #900", "Not Wordle 900"):
        assert (
            handle("review", {"share": SPOILERS.replace("Wordle 1,015", title)})["puzzle"] is None
        )


@pytest.mark.parametrize(
    "text", [SPOILERS, f"{PLAIN}\n{SCOREDLE}", f"[9:05] Me: {PLAIN}[9:06] Me: {SCOREDLE}"]
)
def test_an_import_stores_the_guesses(journal, text):
    assert journal.import_text(text).notices == ()
    (game,) = journal.games()
    assert (game.puzzle, game.guesses, game.answer) == (1015, WORDS, "fight")


def test_scoredle_alone_is_imported_as_practice(journal):
    assert "as practice" in journal.import_text(SCOREDLE).notices[0]
    assert [(game.puzzle, game.guesses) for game in journal.games()] == [(None, WORDS)]


def test_scoredle_is_added_as_it_is_imported_unless_it_is_given_a_date(journal, run):
    assert journal.add(SCOREDLE).puzzle is None
    assert journal.import_text(SCOREDLE).already_known == 1
    assert run("journal add - --date 1015 --json", stdin=SCOREDLE).json["saved"]["puzzle"] == 1015


def test_scoredle_is_not_stored_again_on_a_later_day(journal, monkeypatch):
    journal.import_text(SCOREDLE)
    journal.import_text(SPOILERS, "Ann")
    monkeypatch.setattr(puzzles, "today", lambda: puzzles.date_of(2001))
    for player in (None, "Ann"):
        again = journal.import_text(SCOREDLE, player)
        assert (again.added, again.already_known, again.notices) == (0, 1, ())
    assert journal.import_text(SCOREDLE, "Bob").added == 1


def test_words_that_do_not_fit_are_not_stored(journal):
    text = SPOILERS.replace("MOIST", "FIRST")
    with pytest.raises(RowError, match="Check the words"):
        journal.add(text)
    assert "do not fit the tiles" in journal.import_text(text).notices[0]
    assert [(game.grid, game.guesses) for game in journal.games()] == [(TILES, ())]


def test_the_nyts_saved_games(journal):
    assert journal.import_file(FIXTURES / "nyt-state.json").added == 1
    imported = journal.import_file(FIXTURES / "nyt-latests.json")
    assert (imported.added, imported.already_known) == (1, 1)
    assert [(g.puzzle, g.result, g.guesses, g.grid[0]) for g in journal.games()] == [
        (1956, "3", ("crane", "minty", "bingo"), "BBBYB"),
        (1957, "2*", ("wrist", "grist"), "BGGGG"),
    ]


def state(status, words, date="2024-03-30", **more):
    board = {"boardState": words, "status": status, **more}
    return {"puzzleId": "7", "printDate": date, "data": board}


def test_saved_games_that_are_unfinished_or_damaged_are_skipped(journal):
    states = [
        state("WIN", ["fight", ""], isPlayingArchive=True),
        state("IN_PROGRESS", ["crane", ""]),
        *(state("WIN", words) for words in ([], "fight", [7], ["cranes"], LOSS * 2)),
        *(state("WIN", ["fight"], date) for date in ("", None, "2020-01-01", "9999-12-31")),
    ]
    imported = journal.import_text(json.dumps(states), "Ann")
    assert (imported.players, imported.skipped) == ({"Ann": 1}, 10)
    assert imported.notices[0] == "Skipped 1 grid left unfinished."
    assert journal.games()[0].archive
    with pytest.raises(FileError, match="as the New York Times saves them"):
        journal.import_text('{"states": []}')


def test_a_saved_loss_gains_its_guesses_once_its_answer_is_known(journal, monkeypatch):
    text = json.dumps({"states": [state("FAIL", LOSS)]})
    assert "Update the history" in journal.import_text(text).notices[0]
    assert [(game.result, game.guesses) for game in journal.games()] == [("X", ())]
    monkeypatch.setattr("wordsieve.journal.chats.nyt_games.stored_history", lambda: {1015: "tight"})
    journal.import_text(text)
    (game,) = journal.games()
    assert (game.guesses, game.answer, game.grid[-1]) == (tuple(LOSS), "tight", "BGGGG")
