"""Addresses and browser storage open for ever."""

import json
from pathlib import Path
from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect
from web.browsing import heading, open_tab, setting, tile, visit

pytestmark = pytest.mark.long

STORAGE = Path(__file__).parent.parent / "fixtures" / "browser-storage-1.json"
GRID = "Wordle+1%2C000+2%2F6*%0A⬛🟨⬛⬛🟨%0A🟩🟩🟩🟩🟩"


def state_of(address):
    view, _, query = address.rpartition("#")[2].partition("?")
    return view, parse_qs(query)


def store(page, values):
    page.add_init_script(f"Object.assign(localStorage, {json.dumps(values)})")


@pytest.mark.parametrize(
    ("address", "text"),
    [
        ("solve?words=wordlebot&strict=1&strategy=entropy&rows=salet:BYBBY", "words left"),
        ("solve?date=2024-01-02&hard=1&rows=salet:BYBBY,train:GGGGG", "Solved in 2"),
        ("solve?no_history=1&hints=1&rows=salet:BYBBY", "Give me a hint"),
        ("play?words=classic&hard=1&seed=4&guesses=crane&hints=2", "The answer has the letter"),
        ("review?words=classic&guesses=" + "fuzzy," * 5 + "mummy&answer=train", "Lost to TRAIN"),
        (f"review?guesses=salet,train&share={GRID}", "2024-03-15"),
        ("compare?words=wordlebot&hard=1&strategies=none&path=BBBBB", "‹ Up"),
        pytest.param(
            "solve?language=fr&length=6&fold_accents=1&rows=maison:BBBBBB",
            "words left",
            marks=pytest.mark.server,
        ),
    ],
)
def test_the_first_release_s_addresses_open_whole(page, address, text):
    visit(page, address)
    expect(page.locator("main")).to_contain_text(text)
    expect(page.get_by_role("alert")).to_have_count(0)
    assert state_of(page.url) == state_of(address)


def test_the_first_release_s_look_is_kept(page):
    store(page, {"theme": "dark", "colourBlind": "on"})
    visit(page, "solve?words=classic&rows=salet:GBBBB")
    expect(setting(page, "Theme")).to_have_value("dark")
    expect(tile(page, 1, 1)).to_have_accessible_name("Row 1, tile 1: s, orange")


@pytest.mark.parametrize(("day", "words"), [("2026-01-05", "21"), ("2026-01-06", "2,315")])
def test_games_are_resumed_but_not_yesterday_s_puzzle(page, day, words):
    page.clock.set_fixed_time(f"{day}T12:00:00")
    store(page, json.loads(STORAGE.read_text()))
    page.goto("./")
    expect(heading(page, f"{words} words left")).to_be_visible()
    expect(setting(page, "Hard mode")).to_be_checked()
    open_tab(page, "Play")
    expect(page.get_by_role("img", name="crane:")).to_be_visible()


def test_the_page_works_with_storage_switched_off(page):
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw 0 } })")
    visit(page, "solve?words=classic&rows=salet:BYBBY")
    open_tab(page, "Review")
    open_tab(page, "Solve")
    expect(heading(page, "21 words left")).to_be_visible()
