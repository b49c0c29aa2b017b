"""The reader of screenshots, on pictures that scripts/draw_boards.py draws and on real ones."""

import csv
import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageEnhance, ImageOps

from wordsieve import WordsieveError, load_lexicon
from wordsieve.screenshots import letters
from wordsieve.screenshots.layouts import components
from wordsieve.screenshots.reading import read_pixels
from wordsieve.words.lexicon import Lexicon

PICTURES = Path(__file__).with_name("pictures")
LEFT, TOP, TILE, PITCH = 30, 110, 62, 67
BOARD = 4 * PITCH + TILE


def truths(folder):
    with (folder / "rows.tsv").open(newline="") as file:
        return {line["file"]: line["rows"] for line in csv.DictReader(file, delimiter="\t")}


ROWS = truths(PICTURES)


def picture(name, folder=PICTURES):
    with Image.open(folder / name) as image:
        return image.convert("RGB")


def read(image, lexicon=None):
    return read_pixels(np.asarray(image), lexicon or load_lexicon("nyt"))


def doubted(reading):
    return [number for number, row in enumerate(reading.rows, 1) if row.doubt]


def tile_box(row, column):
    x, y = LEFT + column * PITCH, TOP + row * PITCH
    return x, y, x + TILE, y + TILE


def saved(image, kind, quality):
    file = io.BytesIO()
    image.save(file, kind, quality=quality)
    return Image.open(file).convert("RGB")


def scaled(image, board_width):
    return image.resize([round(side * board_width / BOARD) for side in image.size])


def on_a_desktop(image):
    desktop = Image.new("RGB", (1920, 1080), "#313338")
    desktop.paste(scaled(image, 160), (1201, 333))
    return desktop


HANDLINGS = {
    "whole": lambda image: image,
    "cropped": lambda image: image.crop((LEFT, TOP, LEFT + BOARD, TOP + 5 * PITCH + TILE)),
    "trimmed": lambda image: image.crop((LEFT + 12, TOP + 8, LEFT + BOARD - 12, 600)),
    "large": lambda image: scaled(image, 1100),
    "small JPEG": lambda image: saved(scaled(image, 150), "jpeg", 60),
    "WebP": lambda image: saved(image, "webp", 40),
    "squashed": lambda image: image.resize((image.width, image.height * 9 // 10)),
    "dimmed": lambda image: ImageEnhance.Brightness(image).enhance(0.5),
    "on a desktop": on_a_desktop,
}


@pytest.mark.parametrize("handling", HANDLINGS)
@pytest.mark.parametrize("name", ROWS)
def test_the_entered_rows_are_read_and_nothing_else(name, handling):
    reading = read(HANDLINGS[handling](picture(name)))
    assert (str(reading), reading.warnings) == (ROWS[name], [])


def test_real_screenshots_are_read(corpora):
    folder = corpora / "screens"
    for name, rows in truths(folder).items():
        reading = read(picture(name, folder))
        assert str(reading) == rows
        assert not reading.warnings or name == "scribbled.png"


def test_a_covered_letter_is_settled_by_the_list_and_flagged():
    image = picture("dark.png")
    ImageDraw.Draw(image).rectangle((160, 100, 230, 158), "white")
    reading = read(image)
    assert (str(reading), doubted(reading)) == (ROWS["dark.png"], [1])
    assert reading.warnings == [
        "Check row 1, read as fjord:BBBBB. Part of it is covered or cut off."
    ]


def test_the_other_rows_settle_a_letter_that_the_list_leaves_open():
    image = picture("dark.png")
    ImageDraw.Draw(image).rectangle(tile_box(4, 2), "#3a3a3c")
    ImageDraw.Draw(image).rectangle(tile_box(5, 2), "#538d4e")
    # Chink and chank are words too, but the yellow u of the row before has no other place.
    assert read(image).rows[5].guess == "chunk"
    assert doubted(read(image)) == [5, 6]


@pytest.mark.long
@pytest.mark.parametrize("row", range(6))
@pytest.mark.parametrize("colour", ["red", "white", "black"])
def test_a_row_that_is_struck_out_is_flagged(row, colour):
    image = picture("dark.png")
    middle = TOP + row * PITCH + TILE // 2
    ImageDraw.Draw(image).line((10, middle, 380, middle), colour, 20)
    reading = read(image)
    assert len(reading.rows) == 6
    assert row + 1 in doubted(reading)


def test_marked_rows_are_not_lost_when_only_the_empty_ones_are_whole():
    image = picture("light-contrast.png")
    for y in range(TOP + 8, TOP + 3 * PITCH, PITCH):
        for offset in (0, 46):
            ImageDraw.Draw(image).line((10, y + offset, 380, y + offset), "purple", 2)
    assert str(read(image)) == ROWS["light-contrast.png"]


def test_a_row_that_the_edge_cuts_through_is_flagged():
    reading = read(picture("dark.png").crop((0, TOP + 40, 390, 760)))
    assert str(reading).split()[1:] == ROWS["dark.png"].split()[1:]
    assert doubted(reading) == [1]


def test_a_row_that_is_still_turning_over_is_flagged():
    image = picture("light-contrast.png")
    ImageDraw.Draw(image).rectangle(tile_box(2, 4), "white", "grey", 2)
    assert 3 in doubted(read(image))


def test_rows_that_no_answer_fits_are_flagged():
    image = picture("dark.png")
    image.paste(picture("dark-contrast.png").crop((0, TOP, 390, TOP + TILE)), (0, TOP))
    reading = read(image)
    assert reading.rows[0][:2] == ("salet", "BYBGB")
    assert doubted(reading) == [1]
    assert "together with the other rows" in reading.warnings[0]


def test_a_clear_word_that_is_not_in_the_list_is_kept_and_flagged():
    reading = read(picture("light-contrast.png"), Lexicon("few", ["mourn", "crane", "dolor"]))
    assert str(reading) == ROWS["light-contrast.png"]
    assert [row.doubt for row in reading.rows] == [None, "That word is not in the list.", None]


def test_the_list_does_not_overrule_a_clear_letter():
    reading = read(picture("light-contrast.png"), Lexicon("near", ["mourn", "crane", "donop"]))
    assert (str(reading), doubted(reading)) == (ROWS["light-contrast.png"], [2])


@pytest.mark.parametrize(
    ("name", "words", "doubts"),
    [
        ("unlisted-six-letters.png", ["tailed", "rudely", "needle"], [1, 3]),
        ("dialog-hides-rows.png", None, [2]),
        ("termo.png", ["boiar", "lutem", "pando", "vesgo", "ficha", "radar"], []),
        ("tall-tiles.png", None, []),
    ],
)
def test_pictures_of_other_games_are_read(corpora, name, words, doubts):
    reading = read(picture(name, corpora / "clones"), words and Lexicon("its own", words))
    assert (str(reading), doubted(reading)) == (truths(corpora / "clones")[name], doubts)


@pytest.mark.parametrize("colour", ["white", "#121213", "#6aaa64"])
@pytest.mark.parametrize("bottom", [TOP + 4 * PITCH, 700])
def test_rows_under_a_dialog_are_said_to_be_missing(colour, bottom):
    image = picture("dark.png")
    ImageDraw.Draw(image).rectangle((15, TOP + 2 * PITCH - 1, 375, bottom), colour)
    reading = read(image)
    assert {f"{row.guess}:{row.tiles}" for row in reading.rows if not row.doubt} < set(
        ROWS["dark.png"].split()
    )
    assert reading.warnings


def side_by_side(gap):
    image = Image.new("RGB", (2 * BOARD + gap + 20, 420), "#121213")
    for at, name in enumerate(["dark.png", "dark-contrast.png"]):
        board = picture(name).crop((LEFT, TOP, LEFT + BOARD, TOP + 6 * PITCH))
        image.paste(board, (10 + at * (BOARD + gap), 10))
    return image


@pytest.mark.parametrize("gap", [5, 25, 72, 200])
def test_a_second_board_gets_a_warning(gap):
    (warning,) = read(side_by_side(gap)).warnings
    assert "more than one board" in warning


def test_boards_that_run_together_are_refused():
    with pytest.raises(WordsieveError, match="more than one board"):
        read(side_by_side(12))


@pytest.mark.parametrize("name", [name for name in ROWS if name != "one-row.png"])
def test_a_greyscale_picture_is_refused(name):
    with pytest.raises(WordsieveError, match="has no colour"):
        read(picture(name).convert("L").convert("RGB"))


@pytest.mark.parametrize(("name", "row"), [("dark.png", 5), ("light-contrast.png", 2)])
def test_so_is_a_greyscale_picture_of_a_win_alone(name, row):
    image = picture(name).crop((0, TOP + row * PITCH - 3, 390, TOP + (row + 1) * PITCH))
    with pytest.raises(WordsieveError, match="has no colour"):
        read(image.convert("L").convert("RGB"))


def test_a_row_that_is_all_grey_needs_no_colour():
    reading = read(picture("one-row.png").convert("L").convert("RGB"))
    assert (str(reading), reading.warnings) == (ROWS["one-row.png"], [])


def test_a_picture_in_shades_of_a_single_tint_is_refused():
    with pytest.raises(WordsieveError, match="has no colour"):
        read(ImageOps.colorize(picture("light.png").convert("L"), "#000008", "#f8f8ff"))


def test_tiles_may_be_stretched_with_their_letters():
    image = picture("dark.png")
    reading = read(image.resize((image.width, image.height * 7 // 5)))
    assert (str(reading), reading.warnings) == (ROWS["dark.png"], [])


def test_empty_tiles_may_be_filled_with_grey():
    image = picture("dark-contrast.png")
    for row, column in np.ndindex(4, 5):
        ImageDraw.Draw(image).rectangle(tile_box(row + 2, column), "#2a2a2c")
    reading = read(image)
    assert (str(reading), reading.warnings) == (ROWS["dark-contrast.png"], [])


def test_words_that_differ_by_an_accent_are_in_doubt():
    lexicon = Lexicon("accents", ["mourn", "crane", "donor", "donór", "слово"])
    assert doubted(read(picture("light-contrast.png"), lexicon)) == [2]


def test_the_length_of_a_row_is_the_lexicons():
    image = picture("light-contrast.png").crop((0, 0, LEFT + 4 * PITCH - 2, 500))
    assert read(image, Lexicon("four", ["mour", "cran", "dono"])).rows[2][:2] == ("mour", "GGGG")
    with pytest.raises(WordsieveError, match="rows of 4 tiles, but this game's words have 5"):
        read(image)


def test_alpha_and_fractions_are_pixels_too():
    rgba = np.asarray(picture("one-row.png").convert("RGBA"))
    assert str(read(rgba)) == str(read(rgba / 255)) == ROWS["one-row.png"]


@pytest.mark.parametrize(
    ("pixels", "message"),
    [
        (lambda: picture("shared-grid.png"), "shared grid, which has no letters"),
        (lambda: picture("empty.png"), "no entered row"),
        (lambda: picture("dark.png").crop((0, 515, 390, 760)), "No Wordle board"),
        (lambda: picture("dark.png").crop((0, 515, 198, 585)), "No Wordle board"),
        (lambda: np.random.default_rng(1).integers(0, 256, (300, 300, 3)), "No Wordle board"),
        (lambda: np.zeros((0, 0, 3)), "No Wordle board"),
        (lambda: np.zeros((1, 500_000, 3), np.uint8), "No Wordle board"),
        (lambda: np.zeros((50, 50)), "Expected a picture"),
        (lambda: np.broadcast_to(np.uint8(0), (7000, 6000, 3)), "limit of 40 million"),
    ],
)
def test_a_picture_with_nothing_to_read_gets_a_message(pixels, message):
    with pytest.raises(WordsieveError, match=message):
        read(pixels())


def test_the_templates_have_the_size_that_the_reader_assumes():
    capitals = letters.templates()
    assert capitals.shape[1:] == (26, letters.GLYPH, letters.GLYPH)
    heights = (capitals[:, ord("h") - ord("a")].max(axis=2) > 0.5).sum(axis=1)
    assert set(heights) == {letters.CAP_HEIGHT}


@pytest.mark.parametrize("seed", range(10))
def test_components_match_a_plain_merge(seed):
    these, those = np.random.default_rng(seed).integers(0, 60, (2, 45))
    firsts = list(range(60))
    for one, other in zip(these, those, strict=True):
        joined = firsts[one], firsts[other]
        firsts = [min(joined) if first in joined else first for first in firsts]
    assert components(60, these, those).tolist() == firsts
