"""Compare's opener and card, a review's sentences, and drills."""

import pytest
from playwright.sync_api import expect
from web.browsing import heading, press, violations, visit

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
