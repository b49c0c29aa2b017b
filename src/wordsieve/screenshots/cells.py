"""Cuts a layout into cells, and tells which rows have been entered and what colours they got."""

from typing import NamedTuple

import numpy as np

from wordsieve.rules.tiles import GREEN, GREY, YELLOW
from wordsieve.screenshots.layouts import Axis, Layout
from wordsieve.screenshots.pixels import Values, brightness, sample
from wordsieve.words.lexicon import Indices, Mask

CELL = 48
"""The side of a cell in samples. A cell is a tile with half of the gap on each side."""

_OFFSETS = (np.arange(CELL) + 0.5) / CELL - 0.5
_OUTWARD = np.maximum.outer(np.abs(_OFFSETS), np.abs(_OFFSETS))
FACE = _OUTWARD < 0.39
"""The samples that are safely inside the tile."""
_RIM = (_OUTWARD > 0.25) & (_OUTWARD < 0.37)

# Degrees of hue. Orange and blue are the game's high-contrast green and yellow.
_HUES = ((GREEN, 72, 180), (YELLOW, 36, 72), (GREEN, 5, 36), (YELLOW, 185, 230))
_PAINTS = np.array([*(tile for tile, _, _ in _HUES), GREY])
# Colourfulness is taken against the step in brightness from the page, so that dimming cancels
# out. Grey tiles come to under 0.1 and the others to over 0.6.
_COLOURFUL = 0.36
_FAINTEST_COLOUR, _FAINTEST_STEP = 21, 9
_LIGHT_PAGE = 110
# The game's messages are lighter than this on a dark page, and darker than that on a light one.
_LIGHTEST_GREY, _DARKEST_GREY = 135, 50
# Of a marked board, only the empty rows may have been found.
_ROWS_ABOVE, _ROWS_BELOW = 5, 2
_MOST_ROWS = 30
# Green and yellow are this bright, on a light page and on a dark one. The game's greys are darker.
_MID_TONES = {True: (133, 200), False: (90, 200)}


class Cells(NamedTuple):
    """The entered rows of a board. Each array is indexed by row and column first."""

    colours: Values
    """The samples of each cell, by y, x and band."""
    seen: Mask
    """Which samples lie inside the picture."""
    fills: Values
    """The colour of each tile."""
    tiles: list[str]
    clarity: Values
    """The share of each tile's rim that has its paint, out of the part that has any."""
    shown: Values
    """The share of each tile's whole rim that has its paint."""
    hides_rows: bool
    """Whether the picture goes on below the last of these rows, but with no tiles there."""
    has_mid_tones: bool
    """Whether any tile of the board is as bright as a green or a yellow one."""

    @property
    def typical(self) -> Mask:
        """Which rows to judge the whole board by: those that the picture's edge cuts least."""
        shares = self.seen.mean(axis=(1, 2, 3))
        return np.asarray(shares > 0.8 * shares.max())


def entered_cells(layout: Layout) -> Cells:
    """The rows of a layout that have been painted, with any next to it that are partly hidden."""
    above = min(_ROWS_ABOVE, round(layout.down.first / layout.down.pitch))
    rows = np.arange(-above, min(layout.down.tiles, _MOST_ROWS) + _ROWS_BELOW)
    found = (rows >= 0) & (rows < layout.down.tiles)
    colours, seen = _cut(layout, rows)
    light = brightness(colours)
    page = _page_brightness(light[found])
    votes = _paints(colours[:, :, _RIM], page) & seen[:, :, _RIM]
    enough = np.maximum(0.5 * seen[:, :, _RIM].sum(axis=-1), 0.1 * _RIM.sum())
    painted = (votes.any(axis=0).sum(axis=-1) > enough).sum(axis=1) >= 2
    # Some games fill their empty tiles with grey.
    bare = np.ptp(light[:, :, FACE], axis=-1).max(axis=1) < _FAINTEST_STEP
    painted &= ~bare | votes[:-1].any(axis=(0, 2, 3))
    kept = _span(painted & (found | _has_gaps(_steps(light, page), seen)), found)
    below = int(rows[kept.stop - 1]) + 1
    is_missing = sum(layout.squares[max(below, 0) :][:1]) < 2
    hides_rows = is_missing and below < len(rows) - above and seen[kept.stop].mean() > 0.9
    darkest, lightest = _MID_TONES[page > _LIGHT_PAGE]
    rims = np.median(light[found][:, :, _RIM], axis=-1)
    has_mid_tones = bool(((darkest < rims) & (rims < lightest)).any())
    paint = _paint_of(colours[kept], votes[:, kept])
    return Cells(colours[kept], seen[kept], *paint, bool(hides_rows), has_mid_tones)


def _cut(layout: Layout, rows: Indices) -> tuple[Values, Mask]:
    """The samples of some rows of cells, and which of them lie inside the picture."""
    ys, xs = _places(layout.down, rows), _places(layout.across, np.arange(layout.across.tiles))
    left, right = max(int(xs.min()) - 1, 0), int(xs.max()) + 2
    strips = sample(layout.pixels[:, left:right], ys, axis=0)
    colours = sample(strips, xs - left, axis=2).swapaxes(1, 2)
    height, width = layout.pixels.shape[:2]
    seen = ((ys > 0) & (ys < height))[:, None, :, None] & ((xs > 0) & (xs < width))[:, None, :]
    return colours, seen


def _places(axis: Axis, tiles: Indices) -> Values:
    return axis.first + axis.pitch * (tiles[:, None] + _OFFSETS)


def _page_brightness(light: Values) -> float:
    """The brightness of the gaps between tiles, where blur has mixed least into them."""
    darkest, middle, lightest = np.percentile(light[:, 1:, :, 0], (10, 50, 90))
    rims = light[:, :, _RIM].mean()
    dividing = rims if abs(middle - rims) > _FAINTEST_STEP else _LIGHT_PAGE
    return float(lightest if middle > dividing else darkest)


def _steps(light: Values, page: float) -> Values:
    """How much darker than a light page each sample is, or how far from a dark one.

    Only on a page that is far from black, as Termo's is, can a tile be darker still.
    """
    return page - light if page > _LIGHT_PAGE else np.maximum(light - page, 0.7 * page - 6 - light)


def _paints(colours: Values, page: float) -> Mask:
    """For each of the paints that a tile may have, which colours are that paint."""
    red, green, blue = np.moveaxis(colours, -1, 0)
    chroma = np.maximum(np.maximum(red, green), blue) - np.minimum(np.minimum(red, green), blue)
    hue = np.degrees(np.arctan2(3**0.5 * (green - blue), 2 * red - green - blue)) % 360
    light = brightness(colours)
    step = _steps(light, page)
    colourful = chroma > np.maximum(_COLOURFUL * step, _FAINTEST_COLOUR)
    grey = light > _DARKEST_GREY if page > _LIGHT_PAGE else light < _LIGHTEST_GREY
    paints = [colourful & (hue >= low) & (hue < high) for _, low, high in _HUES]
    return np.asarray(np.stack([*paints, grey & ~colourful]) & (step > _FAINTEST_STEP))


def _has_gaps(steps: Values, seen: Mask) -> Mask:
    """Which rows have gaps where a board's are, unlike a keyboard or a banner."""
    inset = CELL // 8
    beside = np.minimum(steps[:, 1:, :, inset], steps[:, :-1, :, -1 - inset])
    parted = (steps[:, 1:, :, 0] < 0.8 * beside) & (beside > _FAINTEST_STEP)
    lines = seen[:, 1:, :, 0] & FACE.any(axis=1)
    whole = (parted & lines).sum(axis=2) > 0.6 * lines.sum(axis=2)
    return np.asarray(whole.mean(axis=1) >= 0.5)


def _span(entered: Mask, found: Mask) -> slice:
    """The rows from the first entered one to the last, if those beyond the layout adjoin it."""
    inside, top = np.flatnonzero(entered & found), found.argmax()
    first, last = (inside[0], inside[-1]) if len(inside) else (top, top - 1)
    while first > 0 and entered[first - 1]:
        first -= 1
    while last + 1 < len(entered) and entered[last + 1]:
        last += 1
    return slice(first, last + 1)


def _paint_of(colours: Values, votes: Mask) -> tuple[Values, list[str], Values, Values]:
    """The fills, tiles, clarity and share shown, by the paint that most of each rim has."""
    counts = votes.sum(axis=-1)
    paints, most = counts.argmax(axis=0), counts.max(axis=0)
    voters = np.take_along_axis(votes, paints[None, ..., None], axis=0)[0]
    fills = _median(colours[:, :, _RIM], voters | (most == 0)[..., None])
    tiles = ["".join(row) for row in np.where(most, _PAINTS[paints], GREY)]
    clarity = most / np.maximum(counts.sum(axis=0), 1)
    return fills, tiles, clarity, most / _RIM.sum()


def _median(colours: Values, chosen: Mask) -> Values:
    """The median of the chosen samples of each cell, band by band."""
    ordered = np.sort(np.where(chosen[..., None], colours, np.inf), axis=2)
    middle = chosen.sum(axis=2)[..., None, None] // 2
    return np.take_along_axis(ordered, middle, axis=2)[:, :, 0]
