"""How well and how fast screenshots are read, as they are and after rough handling.

    python benchmarks/screenshots.py FOLDER [--every N] [--only NAME] [--list]

The folder's rows.tsv has a line for each picture, after a heading: its file name, a tab, and its
true rows, as in "salet:BYBBY crank:GGGGG". The time is processor time, decoding included.
"""

import argparse
import csv
import statistics
import tempfile
import time
from collections import Counter
from functools import partial
from itertools import zip_longest
from pathlib import Path

import numpy as np
from PIL import Image
from timing import row, table

from wordsieve import WordsieveError, load_lexicon
from wordsieve.screenshots.pixels import pixels_of
from wordsieve.screenshots.reading import board_in, read_pixels

# The colours of the page, and of green, yellow and grey tiles.
THEMES = {
    "dark": "121213 538d4e b59f3b 3a3a3c",
    "light": "ffffff 6aaa64 c9b458 787c7e",
    "dark contrast": "121213 f5793a 85c0f9 3a3a3c",
    "light contrast": "ffffff f5793a 85c0f9 787c7e",
}


def board_box(image):
    """The left, top, right and bottom of a picture's tiles, as the reader finds them."""
    layout = board_in(np.asarray(image), 5).layout
    scale = round(image.width / layout.pixels.shape[1])
    axes = [axis.scaled(scale) for axis in (layout.across, layout.down)]
    near = [max(axis.first - 0.46 * axis.pitch, 0) for axis in axes]
    far = [axis.first + (axis.tiles - 0.54) * axis.pitch for axis in axes]
    return [round(at) for at in (*near, *map(min, far, image.size))]


def scaled(image, width):
    """A picture whose board is so many pixels wide."""
    left, _, right, _ = board_box(image)
    size = [round(side * width / (right - left)) for side in image.size]
    return image.resize(size, Image.Resampling.BILINEAR)


def repainted(image, theme):
    """A dark picture in another theme. Each colour is taken as a blend of two of the theme's."""

    def ends(name):
        page, *colours = np.frombuffer(bytes.fromhex(THEMES[name]), np.uint8).reshape(-1, 3) * 1.0
        return np.array(colours * 2), np.array([page] * 3 + [(255, 255, 255)] * 3)

    indexed = image.quantize(256, dither=Image.Dither.NONE)
    palette = np.reshape(indexed.getpalette(), (-1, 1, 3))
    (tile, other), (new_tile, new_other) = ends("dark"), ends(theme)
    shares = ((palette - tile) * (other - tile)).sum(axis=2) / ((other - tile) ** 2).sum(axis=1)
    shares = shares.clip(0, 1)[..., None]
    nearest = np.abs(tile + shares * (other - tile) - palette).sum(axis=2).argmin(axis=1)
    blends = (new_tile + shares * (new_other - new_tile))[np.arange(len(palette)), nearest]
    indexed.putpalette(blends.round().astype(np.uint8).tobytes())
    return indexed.convert("RGB")


# Each is a change to the picture, a format and a quality.
HANDLINGS = {
    "cropped to the tiles": (lambda image: image.crop(board_box(image)), "png", 0),
    "JPEG, quality 30": (lambda image: image, "jpeg", 30),
    "WebP, quality 30": (lambda image: image, "webp", 30),
    "board 1,200 px wide": (lambda image: scaled(image, 1200), "jpeg", 80),
    "board 150 px wide": (lambda image: scaled(image, 150), "png", 0),
    "150 px, JPEG 50": (lambda image: scaled(image, 150), "jpeg", 50),
    **{theme: (partial(repainted, theme=theme), "png", 0) for theme in list(THEMES)[1:]},
    **{
        f"{theme}, 150 px, JPEG 70": (
            lambda image, theme=theme: repainted(image, theme).resize(scaled(image, 150).size),
            "jpeg",
            70,
        )
        for theme in list(THEMES)[1:]
    },
}


def handled(path, name, scratch):
    """The file of a picture after one kind of handling."""
    if name not in HANDLINGS:
        return path
    change, kind, quality = HANDLINGS[name]
    with Image.open(path) as image:
        change(image.convert("RGB")).save(scratch, kind, quality=quality, compress_level=1)
    return scratch


def verdicts(path, truth, lexicon):
    """What became of each row of a picture, and what was read."""
    try:
        reading = read_pixels(pixels_of(path), lexicon)
    except WordsieveError as error:
        return ["refused"] * len(truth), str(error)
    found = []
    for true, read in zip_longest(truth, reading.rows):
        if read and true == f"{read.guess}:{read.tiles}":
            found.append("right, flagged" if read.doubt else "right")
        else:
            found.append("wrong, flagged" if read and read.doubt else "wrong, silent")
    return found, " ".join([str(reading), *reading.warnings])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only every Nth picture")
    parser.add_argument("--only", default="", help="run the handlings that have this in their name")
    parser.add_argument("--list", action="store_true", help="name each picture with a wrong row")
    options = parser.parse_args()
    with (options.folder / "rows.tsv").open(newline="") as file:
        truths = list(csv.reader(file, delimiter="\t"))[1 :: options.every]
    lexicon = load_lexicon("nyt")
    kinds = ("right, flagged", "wrong, flagged", "wrong, silent", "refused")
    table("pictures", "rows", "right", *kinds, "median ms", "slowest ms")
    for name in (name for name in ("as they are", *HANDLINGS) if options.only in name):
        counts, times = Counter(), []
        for file_name, truth in truths:
            with tempfile.TemporaryDirectory() as scratch:
                path = handled(options.folder / file_name, name, Path(scratch, "picture"))
                started = time.process_time()
                found, read = verdicts(path, truth.split(), lexicon)
                times.append(1000 * (time.process_time() - started))
            counts.update(found)
            if options.list and not all(kind.startswith("right") for kind in found):
                print(f"{file_name}: {truth}\n    {read}")
        right = (counts["right"] + counts["right, flagged"]) / counts.total()
        speeds = f"{statistics.median(times):.0f}", f"{max(times):.0f}"
        row(name, counts.total(), f"{right:.2%}", *(counts[kind] for kind in kinds), *speeds)


if __name__ == "__main__":
    main()
