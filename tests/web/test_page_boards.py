"""The Boards and Absurdle views, in a real browser."""

from playwright.sync_api import expect
from web.browsing import PHONES, box, button, enter, heading, press, settle, violations, visit

from wordsieve import score

ANSWERS = ["whiff", "tonic", "brave", "mummy", "sleet", "ocean", "plaza", "yield"]
TAPS = {"B": 0, "Y": 1, "G": 2}


def tile(page, row, board, place):
    return page.get_by_label(f"Row {row} of board {board}, tile {place}:")


def colour(page, row, guess, answers):
    """Tap each tile that is not coloured yet, as a player would. Returns the number of taps."""
    expect(heading(page, f"Colour {guess.upper()}")).to_be_visible()
    taps = 0
    for board, answer in answers.items():
        for place, wanted in enumerate(score(guess, answer), 1):
            if "not coloured" in tile(page, row, board, place).get_attribute("aria-label"):
                for _ in range(TAPS[wanted]):
                    tile(page, row, board, place).dispatch_event("click")
                    taps += 1
    press(page, "Rest grey")
    settle(page)
    return taps


def test_eight_boards_fit_a_phone_and_ask_only_for_what_is_open_and_unsure(page):
    visit(page, "boards?boards=8&words=classic", PHONES["short"])
    answers = dict(enumerate(ANSWERS, 1))
    enter(page, "salet")
    expect(page.locator(".several-board")).to_have_count(8)
    for control in (tile(page, 1, 8, 5), button(page, "Rest grey"), box(page)):
        expect(control).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    colour(page, 1, "salet", answers)
    assert violations(page) == []

    # Board 5 can only be SLEET, so it fills itself in, as does every letter that salet settled.
    press(page, "Try SLEET")
    expect(button(page, "Board 5 is solved")).to_have_attribute("aria-pressed", "true")
    expect(tile(page, 2, 1, 1)).to_have_accessible_name("Row 2 of board 1, tile 1: s, grey")
    assert colour(page, 2, "sleet", answers) < 10
    enter(page, "corni")
    expect(page.locator(".several-board")).to_have_count(7)
    press(page, "Undo")
    press(page, "Undo")
    expect(heading(page, "8 boards to solve")).to_be_visible()


def test_rest_grey_is_taken_while_the_last_taps_reply_is_on_its_way(page, network):
    visit(page, "boards?boards=2&words=classic")
    enter(page, "salet")
    expect(heading(page, "Colour SALET")).to_be_visible()
    settle(page)
    network.hold("boards")
    tile(page, 1, 2, 5).dispatch_event("click")
    network.wait_until_held()
    press(page, "Rest grey")
    network.release()
    expect(heading(page, "2 boards to solve")).to_be_visible()


def test_a_game_is_mended_won_and_reviewed(page):
    visit(page, "boards?boards=2&words=classic&rows=salet:BBBBB/BBBBY")
    enter(page, "corni:BBBBY")
    expect(page.get_by_role("alert")).to_contain_text("tiles for 1 board")
    enter(page, "corni BBBBY YGBGY")
    expect(heading(page, "Was a tile mistyped?")).to_be_visible()
    settle(page)
    page.get_by_role("button", name="Board 2, row 2, tile 4 was probably yellow").press("Enter")
    press(page, "Try TONIC")
    colour(page, 3, "tonic", {1: "whiff"})
    enter(page, "whiff")
    expect(heading(page, "Colour WHIFF")).to_be_visible()
    press(page, "Board 1 is solved")
    expect(heading(page, "Solved in 4 guesses")).to_be_visible()
    press(page, "Review this game")
    expect(page.get_by_role("table", name="Turn by turn")).to_be_visible()
    page.reload()
    expect(heading(page, "Solved in 4 guesses")).to_be_visible()


def test_a_sequence_shows_the_next_board_with_all_its_rows(page):
    visit(page, "boards?boards=3&sequence=1&words=classic&rows=salet:BBBBY,tonic:BBBBB")
    expect(page.locator(".several-board")).to_have_count(1)
    press(page, "Board 1 is solved")
    expect(tile(page, 1, 2, 1)).to_have_accessible_name("Row 1 of board 2, tile 1: s, not coloured")
    expect(tile(page, 1, 3, 1)).to_have_count(0)


def test_a_hosted_game_ends_with_its_review(page):
    visit(page, "boards?boards=2&words=classic&play=1&seed=7")
    enter(page, "qqqqq")
    expect(page.get_by_role("alert")).to_contain_text("not in the word list")
    for guess in ("salet", "octet", "dutch"):
        enter(page, guess)
    expect(heading(page, "You won in 3")).to_be_visible()
    expect(page.get_by_role("table", name="Turn by turn")).to_be_visible()
    assert violations(page) == []


def test_absurdle_is_beaten_by_its_advice(page):
    visit(page, "absurdle?guesses=salet", PHONES["short"])
    expect(heading(page, "221 words left")).to_be_visible()
    page.get_by_label("Show advice").check()
    expect(page.get_by_text("A win:")).to_be_visible()
    assert violations(page) == []
    for turn in (2, 3, 4):
        settle(page)
        page.get_by_role("button", name="Try ").press("Enter")
        expect(page.locator(".board [role=img]")).to_have_count(turn)
    expect(heading(page, "You won in 4")).to_be_visible()
