"""Compares the ink on each tile with the capitals of a few open typefaces."""

from functools import cache
from importlib import resources
from typing import NamedTuple

import numpy as np

from wordsieve.screenshots.cells import CELL, FACE, Cells
from wordsieve.screenshots.pixels import Values, brightness, sample
from wordsieve.words.lexicon import Mask

GLYPH = 24
"""The side of a template in samples."""
CAP_HEIGHT = 14
"""The height of a capital in a template."""

_SHIFTS_ACROSS = np.array([-1.2, -0.6, 0, 0.6, 1.2])
_SHIFTS_DOWN = np.array([-0.6, 0, 0.6])
# A colour this far from any blend of the tile and its ink is a mark drawn over them.
_MARK = 60
_FAINTEST_INK = 25
_FINE = 4
# The share of a clean letter that no template explains, as the game's typeface is not among them.
_USUAL_MISFIT = 0.005
_HIDDEN_MISFIT = 0.6


class Ink(NamedTuple):
    """What is written on the tiles, by row, column, y and x."""

    amounts: Values
    """From 0 on bare tile to 1 on a letter's stroke."""
    known: Values
    """1 where the tile can be seen, and 0 where it is cut off or drawn over."""
    centre: float
    """The centre line of the capitals, which all of a board's tiles share."""
    height: float


def ink_of(cells: Cells) -> Ink | None:
    """The ink on a board's tiles, light or dark, or None if most of them are bare."""
    fills = cells.fills[:, :, None, None]
    visible = cells.seen & FACE
    steps = (brightness(cells.colours) - brightness(fills)) * visible
    middle = steps[..., CELL // 4 : -CELL // 4, CELL // 4 : -CELL // 4]
    darkest, lightest = np.percentile(middle, (4, 96), axis=(2, 3), keepdims=True)
    strongest = np.where(lightest > -darkest, lightest, darkest)
    if np.median(np.abs(strongest[cells.typical])) < _FAINTEST_INK:
        return None
    strongest = np.copysign(np.maximum(np.abs(strongest), _FAINTEST_INK), strongest)
    known = (visible & ~_marks(cells)) | ~FACE
    amounts = (steps / strongest).clip(0, 1) * known
    lines = _inked_lines(amounts[cells.typical])
    return Ink(amounts, known.astype(np.float32), *_lettering(lines)) if len(lines) else None


def misfits(ink: Ink, aspect: float = 1) -> Values:
    """For each row, column and letter from a to z, the share of the ink left unexplained.

    `aspect` is how much wider than usual the letters are in the samples.
    """
    amounts = _glyphs(ink.amounts, ink, aspect, _SHIFTS_DOWN, _SHIFTS_ACROSS)
    known = _glyphs(ink.known, ink, aspect, np.zeros(1), np.zeros(1)) ** 4
    shapes = templates().reshape(-1, GLYPH * GLYPH).T
    overlap = (known * amounts) @ shapes
    sizes = (known * amounts**2).sum(axis=-1, keepdims=True) * (known @ shapes**2)
    explained = (overlap**2 / (sizes + 1e-3)).reshape(*amounts.shape[:2], -1, 26).max(axis=2)
    # What cannot be seen could be anything, so it counts against every letter alike.
    hidden = 1 - known @ shapes.mean(axis=1) / shapes.mean(axis=1).sum()
    return np.asarray(1 - explained * (1 - _HIDDEN_MISFIT * hidden**2) + _USUAL_MISFIT)


@cache
def templates() -> Values:
    """The capitals of each typeface, by typeface, letter, y and x."""
    with (resources.files(__package__) / "capitals.npz").open("rb") as file:
        return _soften(np.load(file)["capitals"] / np.float32(255))


def _marks(cells: Cells) -> Mask:
    """Which samples are drawn over. Ink only takes colour from a tile; a mark adds another."""
    # Blurring cancels the coloured fringes with which some screens sharpen text.
    colours = np.moveaxis(cells.colours, -1, 0)
    tints = _soften(_soften(colours - brightness(cells.colours)))
    own = (np.moveaxis(cells.fills, -1, 0) - brightness(cells.fills))[..., None, None]
    kept = ((tints * own).sum(axis=0) / ((own**2).sum(axis=0) + 1)).clip(0, 1)
    return np.asarray(((tints - kept * own) ** 2).sum(axis=0) > _MARK**2)


def _inked_lines(amounts: Values) -> Mask:
    """For each tile with any ink, which of its lines have some, in fractions of a sample."""
    heaviest = amounts.max(axis=3).reshape(-1, CELL)
    inked = sample(heaviest, (np.arange(CELL * _FINE) + 0.5) / _FINE, axis=1) > 0.5
    return np.asarray(inked[inked.any(axis=1)])


def _lettering(lines: Mask) -> tuple[float, float]:
    """The centre line and the height of a typical capital."""
    top = float(np.median(lines.argmax(axis=1))) / _FINE
    bottom = CELL - float(np.median(lines[:, ::-1].argmax(axis=1))) / _FINE
    return (top + bottom) / 2, bottom - top


def _glyphs(values: Values, ink: Ink, aspect: float, down: Values, across: Values) -> Values:
    """Each tile at the scale of the templates, by row, column, small shift and sample."""
    steps = np.arange(GLYPH) + 0.5 - GLYPH / 2
    scale = ink.height / CAP_HEIGHT
    lines = sample(values, ink.centre + scale * (down[:, None] + steps), axis=2)
    glyphs = sample(lines, CELL / 2 + scale * aspect * (across[:, None] + steps), axis=4)
    return _soften(glyphs.swapaxes(3, 4)).reshape(*values.shape[:2], -1, GLYPH * GLYPH)


def _soften(glyphs: Values) -> Values:
    """Glyphs blurred a little, so that the weight of a stroke matters less than its path."""
    for _ in range(2):
        blurred = glyphs * 0.6
        blurred[..., 1:] += glyphs[..., :-1] * 0.2
        blurred[..., :-1] += glyphs[..., 1:] * 0.2
        glyphs = blurred.swapaxes(-1, -2)
    return glyphs
