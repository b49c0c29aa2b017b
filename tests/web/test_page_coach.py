"""Compare's opener and card, a review's sentences, and drills."""

import pytest
from playwright.sync_api import expect
from web.browsing import enter, heading, press, settle, violations, visit

pytestmark = pytest.mark.long

PHONE = (375, 667)


def test_an_opener_gets_its_total_and_a_card_that_fits_a_phone_and_a_page(page):
    visit(page, "compare?strategies=none", PHONE)
    assert page.locator(".strategies").bounding_box()["height"] < PHONE[1] / 2
    expect(page.get_by_text("The most information")).to_be_visible()
    page.get_by_label("Your opener").fill("Salet")
    press(page, "Show")
    expect(page.get_by_text("SALET takes 3.4212 guesses a game")).to_contain_text("7,920 in all")
    page.get_by_label("A card to learn").select_option("5 words")
    expect(heading(page, "SALET, then one of 5 words")).to_be_visible()
    expect(page.locator(".opener-card")).to_contain_text("8,177 in all")
    assert page.locator(".opener-card").bounding_box()["height"] < PHONE[1]
    assert violations(page) == []
    assert page.pdf().count(b"/Type /Page\n") == 1


def test_a_review_gives_reasons_and_keeps_the_figures_for_whoever_asks(page):
    visit(page, "review?guesses=adieu,story,moose,goose,loose&date=1883", PHONE)
    turn = page.get_by_role("region", name="Turn 4")
    expect(turn).to_contain_text("Three likely words were left: GOOSE, LOOSE and NOOSE.")
    expect(turn).to_contain_text("GOOSE had already been the answer")
    expect(page.get_by_text("Par is 3.6")).to_be_visible()
    expect(turn.get_by_text("bits, gained")).to_be_hidden()
    turn.get_by_text("Groups and bits").click()
    expect(turn.get_by_text("bits, gained")).to_be_visible()
    assert violations(page) == []


def test_a_round_of_drills_to_its_end(page):
    visit(page, "play", PHONE)
    page.get_by_role("link", name="Drill").click()
    settle(page)
    enter(page, "zzzzz")
    expect(page.get_by_role("alert")).to_contain_text("ZZZZZ is not in the word list")
    for position in range(1, 9):
        expect(page.get_by_text(f"{position} of 8.")).to_be_visible()
        enter(page, "climb")
        expect(heading(page, "CLIMB")).to_be_visible()
        if position == 1:
            page.reload()
            expect(page.locator("[data-score=skill]")).to_be_visible()
            assert violations(page) == []
        press(page, "Next" if position < 8 else "Another round")
    expect(page.get_by_text("1 of 8.")).to_be_visible()
