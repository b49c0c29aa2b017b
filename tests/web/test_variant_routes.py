"""The routes of several boards and of Absurdle."""

import pytest

from wordsieve import WordsieveError
from wordsieve.web.api import handle

TWO = {"words": "classic", "boards": 2}


def test_missing_tiles_are_the_certain_ones_or_grey():
    sheet = handle("board", {**TWO, "rows": ["salet:GBBBB/BBBBY"], "typed": "SHALE"})["sheet"]
    assert sheet["rows"] == ["salet:GBBBB/BBBBY", "shale:GBBBB/BBBBB"]
    assert [board["certain"]["1"] for board in sheet["boards"]] == ["G?BBB", "B?BBB"]


def test_tiles_after_a_boards_win_are_ignored_and_come_back_without_it():
    won = handle("board", {**TWO, "rows": ["tonic:GGGGG/BBBYB", "salet:BBBBY/BBBBB"]})["sheet"]
    assert won["rows"][1] == "salet:-/BBBBB"
    undone = handle("board", {**TWO, "rows": ["tonic:GGGGB/BBBYB", "salet:-/BBBBB"]})["sheet"]
    assert len(undone["boards"][0]["tiles"]) == 2


def test_a_seed_always_deals_the_same_words():
    guesses = ["salet", "crane", "moist", "pudgy", "vixen", "jumbo", "whelk"]
    assert handle("play", {**TWO, "seed": 7, "guesses": guesses[:6]})["answers"] is None
    answers = handle("play", {**TWO, "seed": 7, "guesses": guesses})["answers"]
    assert answers == ["octet", "dutch"]
    review = handle("review", {**TWO, "rows": answers, "answers": answers})
    assert review["won"]


@pytest.mark.parametrize(
    ("route", "body", "message"),
    [
        ("board", {**TWO, "typed": "salet:BBBBB"}, "tiles for 1 board"),
        ("board", {**TWO, "rows": ["salet:BBBBB/BBBBB/BBBBB"]}, "tiles for 3 boards"),
        ("board", {**TWO, "typed": " "}, "Expected a word"),
        ("suggest", {**TWO, "hard": True}, "hard does not apply"),
        ("play", {**TWO, "seed": 1, "guesses": ["qqqqq"]}, "not in the word list"),
        ("play", {"absurdle": True, "guesses": ["qqqqq"]}, "not in the word list"),
        ("review", {"absurdle": True}, "A review needs"),
    ],
)
def test_bad_requests_are_refused(route, body, message):
    with pytest.raises(WordsieveError, match=message):
        handle(route, body)


def test_absurdle_hints_lead_to_its_win():
    line = handle("suggest", {"absurdle": True, "rows": ["salet"], "top": 1})["line"]
    hints = handle("play", {"absurdle": True, "guesses": ["salet"], "hints": 5})["hints"]
    assert hints[-1].endswith(f"{line[0]!r}.")
    assert handle("play", {"absurdle": True, "guesses": ["salet", *line]})["sheet"]["solved"]


@pytest.mark.parametrize(
    ("request_", "entered"),
    [
        ({"rows": ["salet:GBBBB"], "typed": "STORK"}, ["salet:GBBBB", "stork:?????"]),
        ({"rows": ["salet:?????"], "typed": "corni 01002"}, ["salet:?????", "corni:BYBBG"]),
        ({"rows": ["salep:BY???"], "typed": "salet", "row": 1}, ["salet:BY???"]),
        ({"boards": 2, "rows": ["salet:G????"]}, ["salet:G????/?????"]),
        (
            {"boards": 2, "rows": ["salet:GGGGG/BBBBB", "corni"]},
            ["salet:GGGGG/BBBBB", "corni:-/BBBBB"],
        ),
        (
            {"boards": 2, "sequence": True, "rows": ["salet:BBBBY", "tonic:GGGGG"]},
            ["salet:BBBBY/?????", "tonic:GGGGG/?????"],
        ),
    ],
)
def test_a_sheet_keeps_uncoloured_tiles_apart_from_grey(request_, entered):
    sheet = handle("board", {"words": "classic", **request_})["sheet"]
    assert sheet["entered"] == entered
    assert (
        handle("board", {"words": "classic", **request_, "typed": None, "rows": entered})["sheet"]
        == sheet
    )


def test_an_uncoloured_row_shows_what_is_certain_and_colours_no_key():
    sheet = handle("board", {"words": "classic", "rows": ["salet:GBBBB", "sword:?????"]})["sheet"]
    (board,) = sheet["boards"]
    assert (board["certain"], len(board["left"])) == ({"1": "G????"}, 1)
    assert {key["letter"] for keys in sheet["keyboard"] for key in keys if key["tile"]} == set(
        "salet"
    )
