"""The journal's view, and saving to it from the others."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from web.browsing import PHONES, button, heading, press, set_day, settle, violations, visit

FIXTURES = Path(__file__).parent.parent / "fixtures"
MARKUP = "<img src=x onerror=alert(1)>"
CHAT = "".join(
    f"4/11/24, 09:05 - {name}: Wordle {puzzle} {score}/6\n4/11/24, 09:06 - {name}: a secret\n"
    for name, scores in {"Ann": "343434343434", MARKUP: "5X"}.items()
    for puzzle, score in enumerate(scores, 900)
)


EMPTY = """async () => {
  const { call } = await import("./static/core/api.js");
  for (const player of (await call("stats", { judge: 0 })).names) {
    await call("journal-remove", { player, games: ["all"] });
  }
}"""


@pytest.fixture(autouse=True)
def _empty_journal(page):
    """The server outlasts a test, and with it whatever an earlier one saved."""
    page.on("dialog", lambda dialog: dialog.accept())
    page.clock.set_fixed_time("2023-12-17T12:00:00")  # the day of puzzle 911
    visit(page, "solve")
    page.evaluate(EMPTY)
    yield
    page.evaluate(EMPTY)


def remove_all(page):
    name = page.locator("h2.player").inner_text()
    press(page, "Remove all")
    expect(heading(page, name)).to_have_count(0)
    settle(page)


def line(page, text):
    return page.get_by_role("row", name=text)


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
    expect(line(page, "1 Ann 12 3.50 -2.50")).to_be_visible()
    expect(page.get_by_role("img", name="2023-12-06: 3.0, 2023-12-07: 4.0")).to_be_visible()
    press(page, "Show more")
    expect(page.get_by_label("Remove Wordle")).to_have_count(12)
    assert violations(page) == []

    press(page, MARKUP)
    expect(heading(page, MARKUP)).to_be_visible()
    page.reload()
    press(page, "Remove Wordle 901 (2023-12-07)")
    expect(line(page, f"– {MARKUP} 1 5.00 +2.00")).to_be_visible()
    assert page.locator("main img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONES["small"][0]


def posts(**scores):
    games = [(who, n, score) for who in scores for n, score in enumerate(scores[who], 900)]
    return "".join(f"1/1/24, 09:05 - {who}: Wordle {n} {score}/6\n" for who, n, score in games)


def test_a_familys_week(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visit(page, "journal", PHONES["short"])
    paste(page, "Wordle 900 3/6\nWordle 899 3/6")
    expect(heading(page, "me")).to_be_visible()
    paste(page, posts(Sarah="333334444444", Tommy="45X453333333", Lou="2"))
    asked = page.get_by_label("Which player is you?")
    expect(asked).to_be_in_viewport()
    asked.select_option("Sarah")
    press(page, "That's me")
    expect(line(page, "1 Sarah 13 3.54 13")).to_be_visible()
    expect(button(page, "me")).to_have_count(0)
    expect(page.get_by_text("A rank takes at least 5 games")).to_be_visible()

    page.get_by_label("Span").select_option("This week")
    expect(line(page, "1 Tommy 7 3.00")).to_be_visible()
    expect(line(page, "December 2023 so far Tommy 3.00")).to_be_visible()
    press(page, "Copy")
    expect(button(page, "Copied")).to_be_visible()
    assert "1. Tommy 3.00 (7 games)" in page.evaluate("navigator.clipboard.readText()")
    page.get_by_label("Head to head with").select_option("Tommy")
    expect(page.get_by_label("Puzzles won")).to_have_text("Sarah0Tommy7Tied0")

    press(page, "Dates and rules")
    page.get_by_label("From", exact=True).fill("2023-12-06")
    page.get_by_label("Missed day").fill("7")
    page.get_by_label("Missed day").press("Enter")
    expect(line(page, "– Lou 1 6.58 ended")).to_be_visible()
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONES["short"][0]

    paste(page, posts(Tom="45X453333333"))
    press(page, "Merge Tommy into Tom")
    expect(button(page, "Tommy")).to_have_count(0)
    page.get_by_text("Rename or merge").click()
    page.get_by_label("A new name").fill("Sal")
    press(page, "Rename")
    expect(heading(page, "Sal")).to_be_visible()
    expect(page.get_by_label("Your name")).to_have_value("Sal")


def test_typing_your_name_joins_me_to_it_whatever_its_case(page):
    visit(page, "journal")
    paste(page, "Wordle 899 3/6")
    expect(heading(page, "me")).to_be_visible()
    paste(page, posts(Zoe="34", Bob="44"))
    expect(button(page, "Zoe")).to_be_visible()
    page.get_by_label("Your name").fill("zOE")
    page.get_by_label("Your name").press("Enter")
    expect(line(page, "1 Zoe 3 100% 3.33")).to_be_visible()
    expect(button(page, "me")).to_have_count(0)


def test_an_old_journal_is_shown_at_once_and_judged_meanwhile(page):
    set_day(page, "2024-03-17")
    visit(page, "journal")
    page.get_by_label("An exported chat").set_input_files(FIXTURES / "journal-1.json")
    expect(heading(page, "Against the solver")).to_be_visible()
    expect(page.get_by_text("Skill, ")).to_be_visible()
    expect(page.get_by_text("being worked out")).to_have_count(0)
    expect(page.get_by_text("it makes no streak")).to_be_visible()
    expect(page.get_by_text("Too few games to name any habits")).to_be_visible()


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
    paste(page, "Wordle 900 X/6")
    expect(heading(page, "me")).to_be_visible()
    visit(page, "solve?date=900&rows=crane:BBBBB,moist:BBYBG,fight:GGGGG")
    press(page, "Save to journal")
    press(page, "Replace it")
    expect(page.locator("main")).to_contain_text("Saved Wordle 900 (2023-12-06) for me: won in 3")
    page.get_by_role("link", name="See your stats").press("Enter")
    expect(page.get_by_role("row", name="CRANE 1 100% 3.00")).to_be_visible()
    expect(heading(page, "Against the solver")).to_be_visible()


def test_a_reviewed_game_is_saved(page):
    visit(page, "review?words=classic&guesses=crane,moist,fight")
    press(page, "Save to journal")
    expect(page.locator("main")).to_contain_text("for me: won in 3")
