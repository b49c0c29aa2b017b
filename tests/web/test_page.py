import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-background-networking"]
        )


@pytest.fixture
def page(browser, site, client):
    """A page that must raise no script error, and ask nothing of any other host."""
    page = browser.new_page(base_url=site)
    errors, requests = [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))
    yield page
    page.close()
    assert errors == []
    assert all(url.startswith(site) for url in requests)


def enter(page, word):
    page.get_by_label("Your guess", exact=True).fill(word)
    page.get_by_label("Your guess", exact=True).press("Enter")


def tile(page, row, place):
    return page.get_by_label(f"Row {row}, tile {place}:")


def heading(page, text):
    return page.get_by_role("heading", name=text, exact=True)


def test_solve_reload_and_back(page):
    page.goto("/")
    expect(heading(page, "14,855 words left")).to_be_visible()
    enter(page, "SALET")
    tile(page, 1, 2).click()
    tile(page, 1, 5).click()
    expect(heading(page, "154 words left")).to_be_visible()
    expect(tile(page, 1, 5)).to_have_accessible_name("Row 1, tile 5: t, yellow")
    page.get_by_label("Groups of").first.click()
    expect(page.get_by_role("list", name="Groups")).to_contain_text("attic")
    page.get_by_label(re.compile("^Play ")).first.click()
    expect(tile(page, 2, 1)).to_be_visible()
    page.reload()
    expect(tile(page, 2, 1)).to_be_visible()
    page.go_back()
    expect(heading(page, "154 words left")).to_be_visible()
    expect(tile(page, 2, 1)).to_have_count(0)


def test_any_row_can_be_edited_and_a_win_leads_to_its_review(page):
    page.goto("/#solve?words=classic&rows=SALEP:01001,train:GGGGG")
    page.get_by_label("Edit row 1").click()
    enter(page, "salet")
    expect(page).to_have_url(re.compile("rows=salet:BYBBY,train:GGGGG"))
    page.get_by_role("link", name="Review this game").click()
    expect(page.get_by_label("Turn 2")).to_be_visible()
    page.get_by_role("link", name="Solve").click()
    page.get_by_label("Edit row 2").click()
    page.get_by_role("button", name="Remove row 2").click()
    expect(heading(page, "21 words left")).to_be_visible()


def test_the_only_candidate_wins_with_one_tap_even_during_an_edit(page):
    page.goto("/#solve?words=classic&rows=salet:BBBBB,courd:BBBBB,nymph:BBBBY")
    expect(page.get_by_label("Play whiff")).to_be_visible()
    page.get_by_label("Edit row 1").click()
    page.get_by_label("Play whiff").click()
    expect(heading(page, "Solved in 4")).to_be_visible()


def test_a_double_click_adds_one_row_and_any_word_can_be_compared(page):
    page.goto("/#solve?words=classic&rows=salet:BBBBB")
    page.get_by_text("How does another word compare?").click()
    page.get_by_label("A word to compare").fill("round")
    page.get_by_role("button", name="Compare").click()
    expect(page.get_by_text("2.77 guesses expected")).to_be_visible()
    page.get_by_label("Play courd").evaluate("button => { button.click(); button.click(); }")
    expect(heading(page, "14 words left")).to_be_visible()
    expect(page).to_have_url(re.compile("rows=salet:BBBBB,courd:BBBBB$"))


def test_a_mistyped_row_is_corrected_with_one_tap(page):
    page.goto("/#solve?words=classic&rows=speed:BBBYB")
    expect(heading(page, "No word fits")).to_be_visible()
    page.get_by_role("button", name="tile 3 was probably yellow").first.click()
    expect(heading(page, "283 words left")).to_be_visible()


def test_a_slow_reply_does_not_replace_a_newer_one(page):
    page.goto("/#solve?words=classic&rows=salet:BBBBB")
    expect(heading(page, "221 words left")).to_be_visible()
    held = []

    def hold_the_first(route):
        if held:
            route.continue_()
        else:
            held.append((route, route.fetch()))

    page.route("**/api/suggest", hold_the_first)
    tile(page, 1, 2).click()
    while not held:
        page.wait_for_timeout(20)
    tile(page, 1, 5).click()
    expect(heading(page, "21 words left")).to_be_visible()
    route, reply = held[0]
    assert reply.json()["remaining"] == 102
    route.fulfill(response=reply)
    page.wait_for_timeout(300)
    assert heading(page, "21 words left").is_visible()


def test_markup_stays_text(page):
    markup = "<img/src/onerror>"
    page.goto("/#solve?words=classic")
    enter(page, "<b>hi</b>")
    expect(page.get_by_role("alert")).to_contain_text("<b>hi</b>")
    expect(page.get_by_label("Your guess")).to_have_value("<b>hi</b>")
    for address in (f"solve?rows={markup}:{markup}", f"review?guesses={markup}"):
        page.goto(f"/#{address}")
        expect(page.get_by_role("alert").last).to_contain_text("<img")
        assert page.locator("main img, main b").count() == 0


def test_spoilers_stay_behind_hints(page):
    page.goto("/#solve?words=classic&rows=salet:BBBBB&hints=1")
    page.get_by_role("button", name="Give me a hint").click()
    expect(page.get_by_text("starts with C")).to_be_visible()
    assert "courd" not in page.content().lower()
    page.get_by_role("button", name="Show the best guesses").click()
    expect(page.get_by_label("Play courd")).to_be_visible()


def test_the_keyboard_alone(page):
    page.goto("/#solve?words=classic")
    expect(heading(page, "2,315 words left")).to_be_visible()
    page.keyboard.type("salet\n")
    expect(heading(page, "221 words left")).to_be_visible()
    for keys in ["ArrowRight", "Space", "Tab", "Tab", "Tab", "Enter"]:
        page.keyboard.press(keys)
    expect(heading(page, "21 words left")).to_be_visible()
    expect(tile(page, 1, 5)).to_be_focused()


def test_play_to_the_review(page, client):
    answer = client.post("/api/play", json={"seed": 4, "guesses": ["fuzzy"] * 6}).json()["answer"]
    page.goto("/#play?seed=4")
    enter(page, "qqqqq")
    expect(page.get_by_role("alert")).to_contain_text("not in the word list")
    enter(page, "crane")
    expect(page.get_by_role("img", name="crane:")).to_be_visible()
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".notice")).to_contain_text("can still be the answer")
    for letter in [*answer, "Enter"]:
        page.get_by_role("group", name="Keyboard").get_by_role(
            "button", name=re.compile(f"^{letter}(,|$)")
        ).click()
    expect(heading(page, "You won in 2")).to_be_visible()
    expect(page.get_by_label("Turn 2")).to_be_visible()


def test_review(page):
    page.goto("/#review?words=classic")
    page.get_by_label("Your guesses").fill("salet courd, nymph whiff")
    page.get_by_role("button", name="Review").click()
    expect(page.locator("[data-score=skill] strong").first).to_have_text("99")
    expect(page.get_by_role("figure")).to_have_count(3)
    page.get_by_label("The grid that you shared").fill("🟩🟩🟩🟩🟩")
    page.get_by_role("button", name="Review").click()
    expect(page.get_by_role("alert")).to_contain_text("has 1 row")


def test_compare_and_walk_the_tree(page):
    page.goto("/#compare?strategies=optimal")
    results, tree = page.get_by_label("Results"), page.get_by_label("Optimal tree")
    expect(results).to_contain_text("3.421 guesses")
    page.get_by_label("blend").check()
    expect(results.get_by_label("Games by number")).to_have_count(2)
    expect(page.get_by_label("Letter counts")).to_contain_text("1,233")
    tree.get_by_role("button", name="COURD").first.click()
    expect(tree).to_contain_text("609 guesses for 221")
    page.go_back()
    expect(tree).to_contain_text("7,920 guesses")


def test_another_language_brings_its_keyboard(page):
    page.goto("/#solve?words=classic")
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("Language").select_option("tr")
    expect(page.get_by_role("button", name="ğ", exact=True)).to_be_visible()
    enter(page, "İZMİR")
    expect(tile(page, 1, 1)).to_have_text("İ")
    expect(page).to_have_url(re.compile("rows=izmir"))


def test_themes_last(page):
    def colours():
        style = "element => getComputedStyle(element).backgroundColor"
        return page.locator("body").evaluate(style), tile(page, 1, 1).evaluate(style)

    page.goto("/#solve?words=classic&rows=salet:GBBBB")
    before = colours()
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("Theme").select_option("dark")
    page.get_by_label("Colour-blind").check()
    page.reload()
    page.wait_for_load_state("networkidle")
    assert all(old != new for old, new in zip(before, colours(), strict=True))


@pytest.mark.parametrize(
    "address",
    [
        "solve?rows=salet:BYBBY",
        "solve?length=10&rows=government:BYBBYBBBBB",
        "play?seed=1&guesses=crane&hints=2",
        "review?words=classic&guesses=salet,train",
        "compare?strategies=blend",
    ],
)
def test_it_fits_a_phone(page, address):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"/#{address}")
    page.wait_for_load_state("networkidle")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
