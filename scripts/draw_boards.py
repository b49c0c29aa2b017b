"""Draw the pictures on which the screenshot reader is tested, and list their rows.

    python scripts/draw_boards.py FOLDER...

The folders hold the typefaces that build_capitals.py names.
"""

import sys
from pathlib import Path
from typing import NamedTuple

from build_capitals import bold_font
from PIL import Image, ImageDraw

from wordsieve import score

PICTURES = Path(__file__).parents[1] / "tests" / "screenshots" / "pictures"
WIDTH, HEIGHT, TILE, PITCH, LEFT, TOP = 390, 760, 62, 67, 30, 110
OVERSAMPLING = 4


class Theme(NamedTuple):
    page: str
    text: str
    outline: str
    key: str
    tiles: dict
    """For G, Y and B, the colour of the tile and of its letter."""


def tile_colours(green, yellow, grey, ink="white"):
    return {"G": (green, ink), "Y": (yellow, ink), "B": (grey, "white")}


DARK = Theme(
    "#121213", "white", "#3a3a3c", "#818384", tile_colours("#538d4e", "#b59f3b", "#3a3a3c")
)
LIGHT = Theme("white", "black", "#d3d6da", "#d3d6da", tile_colours("#6aaa64", "#c9b458", "#787c7e"))
DARK_CONTRAST = DARK._replace(tiles=tile_colours("#f5793a", "#85c0f9", "#3a3a3c", "black"))
LIGHT_CONTRAST = LIGHT._replace(tiles=tile_colours("#f5793a", "#85c0f9", "#787c7e"))


class Screen(NamedTuple):
    theme: Theme
    typeface: str
    answer: str
    guesses: str
    typed: str = ""
    """Letters that are typed but not entered."""
    lettered: bool = True
    """Whether this is the game, and not a shared grid."""

    @property
    def rows(self):
        return [(guess, score(guess, self.answer)) for guess in self.guesses.split()]


# Each of the first two has every letter.
SCREENS = {
    "dark": Screen(DARK, "franklin", "chunk", "fjord vibex waltz gymps quick chunk"),
    "light": Screen(LIGHT, "clear", "quack", "waltz vibex fjord nymph gucks", typed="quack"),
    "dark-contrast": Screen(DARK_CONTRAST, "roboto", "abbey", "salet beamy", typed="abb"),
    "light-contrast": Screen(LIGHT_CONTRAST, "arimo", "mourn", "crane donor mourn"),
    "one-row": Screen(LIGHT, "franklin", "pound", "salet", typed="courd"),
    "empty": Screen(DARK, "franklin", "pound", "", typed="salet"),
    "shared-grid": Screen(DARK, "franklin", "mourn", "salet crane donor mourn", lettered=False),
}


class Canvas:
    """A phone's screen, drawn large so that its edges come out smooth."""

    def __init__(self, screen, folders):
        size = (WIDTH * OVERSAMPLING, HEIGHT * OVERSAMPLING)
        self.image = Image.new("RGB", size, screen.theme.page)
        self.draw = ImageDraw.Draw(self.image)
        self.font = bold_font(screen.typeface, folders, 10)

    def box(self, x, y, width, height, fill, outline=None, radius=0):
        corners = [at * OVERSAMPLING for at in (x, y, x + width, y + height)]
        self.draw.rounded_rectangle(corners, radius * OVERSAMPLING, fill, outline, 2 * OVERSAMPLING)

    def text(self, x, y, text, colour, size):
        font = self.font.font_variant(size=size * OVERSAMPLING)
        if "[wght]" in str(self.font.path):
            font.set_variation_by_axes([700])
        self.draw.text((x * OVERSAMPLING, y * OVERSAMPLING), text, colour, font, anchor="mm")


def draw_board(canvas, screen):
    theme = screen.theme
    rows = [*screen.rows, (screen.typed, ""), *[("", "")] * 6][:6]
    for row, (guess, tiles) in enumerate(rows):
        for place, letter in enumerate(guess.upper().ljust(5)):
            x, y = LEFT + place * PITCH, TOP + row * PITCH
            fill, ink = theme.tiles[tiles[place]] if tiles else (None, theme.text)
            canvas.box(x, y, TILE, TILE, fill, fill or theme.outline)
            canvas.text(x + TILE / 2, y + TILE / 2, letter, ink, 32)


def draw_keyboard(canvas, screen):
    shown = sorted(
        (pair for row in screen.rows for pair in zip(*row, strict=True)),
        key=lambda pair: "BYG".index(pair[1]),
    )
    colours = {letter: screen.theme.tiles[tile] for letter, tile in shown}
    for row, keys in enumerate(("qwertyuiop", "asdfghjkl", "zxcvbnm")):
        for place, letter in enumerate(keys):
            x, y = (WIDTH - 38 * len(keys) + 6) / 2 + 38 * place, TOP + 6 * PITCH + 10 + 66 * row
            fill, ink = colours.get(letter, (screen.theme.key, screen.theme.text))
            canvas.box(x, y, 32, 58, fill, radius=4)
            canvas.text(x + 16, y + 29, letter.upper(), ink, 20)


def draw_shared_grid(canvas, screen):
    for row, (_, tiles) in enumerate(screen.rows):
        for place, tile in enumerate(tiles):
            fill = screen.theme.tiles[tile][0]
            canvas.box(LEFT + place * 25, TOP + row * 28, 22, 22, fill, radius=3)


def picture(screen, folders):
    """A whole phone screen."""
    canvas = Canvas(screen, folders)
    canvas.text(WIDTH / 2, 60, "Wordle", screen.theme.text, 28)
    for part in (draw_board, draw_keyboard) if screen.lettered else (draw_shared_grid,):
        part(canvas, screen)
    return canvas.image.reduce(OVERSAMPLING)


def main(folders):
    PICTURES.mkdir(parents=True, exist_ok=True)
    lines = ["file\trows"]
    for name, screen in SCREENS.items():
        small = picture(screen, folders).quantize(32, dither=Image.Dither.NONE)
        small.save(PICTURES / f"{name}.png", optimize=True)
        if screen.lettered and screen.rows:
            lines.append(f"{name}.png\t{' '.join(map(':'.join, screen.rows))}")
    (PICTURES / "rows.tsv").write_text("\n".join(lines) + "\n", newline="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
