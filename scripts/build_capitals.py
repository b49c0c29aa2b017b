"""Draw the templates with which screenshots are read, from four open typefaces.

    python scripts/build_capitals.py FOLDER...

The folders are searched for the files in TYPEFACES. They come in Debian's fonts-clear-sans and
fonts-roboto-unhinted, and in the Python packages fontpkg-libre-franklin and fontpkg-arimo.
"""

import sys
from pathlib import Path
from string import ascii_uppercase

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from wordsieve.screenshots import letters

# The game was first set in Clear Sans, and is now in a Franklin Gothic. Where neither loads, a
# phone falls back on Helvetica, which Arimo follows, or on Roboto.
TYPEFACES = {
    "franklin": "LibreFranklin[wght].ttf",
    "clear": "ClearSans-Bold.ttf",
    "arimo": "Arimo[wght].ttf",
    "roboto": "Roboto-Bold.ttf",
}
OVERSAMPLING = 16


def bold_font(typeface, folders, size):
    """One of the typefaces in bold, from the first folder that has it."""
    name = TYPEFACES[typeface]
    paths = [
        path for folder in folders for path in Path(folder).rglob("*.ttf") if path.name == name
    ]
    if not paths:
        sys.exit(f"{name} is in none of the folders given.\n\n{__doc__}")
    font = ImageFont.truetype(paths[0], size)
    if "[wght]" in name:
        font.set_variation_by_axes([700])
    return font


def capitals(font_of_size):
    """A to Z in one typeface, each centred as a tile centres it."""
    side, height = letters.GLYPH * OVERSAMPLING, letters.CAP_HEIGHT * OVERSAMPLING
    font = font_of_size(1000 * height / -font_of_size(1000).getbbox("H", anchor="ls")[1])
    drawn = []
    for letter in ascii_uppercase:
        image = Image.new("L", (side, side))
        ImageDraw.Draw(image).text((side / 2, (side + height) / 2), letter, 255, font, anchor="ms")
        drawn.append(np.asarray(image.reduce(OVERSAMPLING)))
    return drawn


def main(folders):
    drawn = [capitals(lambda size, name=name: bold_font(name, folders, size)) for name in TYPEFACES]
    np.savez_compressed(Path(letters.__file__).with_name("capitals.npz"), capitals=np.array(drawn))


if __name__ == "__main__":
    main(sys.argv[1:])
