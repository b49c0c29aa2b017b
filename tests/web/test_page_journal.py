"""The journal's view, and saving to it from the others."""

import pytest
from playwright.sync_api import expect
from web.browsing import PHONES, button, heading, press, settle, violations, visit

MARKUP = "<img src=x onerror=alert(1)>"
CHAT = "".join(
    f"4/11/24, 09:05 - {name}: Wordle {puzzle} {score}/6\n4/11/24, 09:06 - {name}: a secret\n"
    for name, scores in {"Ann": "343434343434", MARKUP: "5X"}.items()
    for puzzle, score in enumerate(scores, 900)
)


@pytest.fixture(autouse=True)
def _empty_journal(page):
    """The server outlasts a test, and with it whatever an earlier one saved."""
    page.on("dialog", lambda dialog: dialog.accept())
    visit(page, "journal")
    while button(page, "Remove all").count():
        remove_all(page)


def remove_all(page):
    name = page.locator("h2.player").inner_text()
    press(page, "Remove all")
    expect(heading(page, name)).to_have_count(0)
    settle(page)


def paste(page, text):
    page.get_by_label("Or paste a chat").fill(text)
    press(page, "Import")


def test_a_chat_becomes_a_league_with_charts(page):
    visit(page, "journal", PHONES["small"])
    expect(heading(page, "No games yet")).to_be_visible()
    paste(page, "hello")
    expect(page.get_by_role("alert")).to_contain_text("no Wordle game")
    expect(page.get_by_label("Or paste a chat")).to_have_value("hello")

    paste(page, CHAT)
    expect(page.get_by_text("Added 14 games; 0 already known")).to_be_visible()
    expect(page.get_by_role("row", name="Ann 12 100% 3.50 12")).to_be_visible()
    expect(page.get_by_role("img", name="2023-12-06: 3.0, 2023-12-07: 4.0")).to_be_visible()
    press(page, "Show more")
    expect(page.get_by_label("Remove Wordle")).to_have_count(12)
    assert violations(page) == []

    press(page, MARKUP)
    expect(heading(page, MARKUP)).to_be_visible()
    page.reload()
    press(page, "Remove Wordle 901 (2023-12-07)")
    expect(page.get_by_role("row", name=f"{MARKUP} 1 100% 5.00 1")).to_be_visible()
    assert page.locator("main img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONES["small"][0]


@pytest.mark.parametrize("form", ["JSON", "CSV"])
def test_an_export_is_imported_again(page, form, tmp_path):
    visit(page, "journal")
    page.get_by_label("Your name").fill("Zoë")
    paste(page, "Wordle 900 4/6*\nWordle 901 X/6")
    expect(heading(page, "Zoë")).to_be_visible()
    with page.expect_download() as download:
        press(page, f"Export {form}")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    remove_all(page)
    page.get_by_label("An exported chat or journal").set_input_files(file)
    expect(heading(page, "Zoë")).to_be_visible()
    expect(page.get_by_role("cell", name="4*", exact=True)).to_be_visible()


def test_a_solved_game_is_saved_in_one_step_and_may_replace_another(page):
    visit(page, "journal")
    paste(page, "Wordle 1,000 X/6")
    expect(heading(page, "me")).to_be_visible()
    visit(page, "solve?date=1000&rows=crane:BBBBB,moist:BBYBG,fight:GGGGG")
    press(page, "Save to journal")
    press(page, "Replace it")
    expect(page.locator("main")).to_contain_text("Saved Wordle 1,000 (2024-03-15) for me: won in 3")
    page.get_by_role("link", name="See your stats").press("Enter")
    expect(page.get_by_role("row", name="CRANE 1 100% 3.00")).to_be_visible()
    expect(heading(page, "Against the solver")).to_be_visible()


def test_a_reviewed_game_is_saved(page):
    visit(page, "review?words=classic&guesses=crane,moist,fight")
    press(page, "Save to journal")
    expect(page.locator("main")).to_contain_text("for me: won in 3")
