"""Finds where equal squares stand in rows and columns, as the tiles of a board do."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wordsieve.screenshots.pixels import Pixels, Values, brightness, halve
from wordsieve.words.lexicon import USUAL_LENGTH, Indices, Mask

# A step in brightness that counts as an edge: for a usual picture, a noisy one and a dimmed one.
_EDGES = (11, 22, 5)
# Pictures are searched from a small copy up to a large one, of about these many pixels.
_FEWEST_PIXELS, _MOST_PIXELS = 60_000, 4_200_000
# A layout is trusted from this pitch up. A finer one is first sought again in a larger copy.
_CLEAR_PITCH = 24
_LARGEST_PITCH = 80
_SMALLEST = 9
# Height against width. A low window squashes tiles, and some games stretch them.
_FLATTEST, _TALLEST = 0.68, 1.6
_LEAST_FILLED = 0.4
_FEWEST_SQUARES, _MOST_SQUARES = 3, 400
_MOST_LAYOUTS = 9
_MOST_MISSED_COLUMNS = 2
# Keys are taller than this for their width, and at most two of their rows line up.
_KEY_SHAPE, _KEY_ROWS = 1.22, 2


class Axis(NamedTuple):
    """Evenly spaced tiles along one direction, in pixels."""

    first: float
    """The centre of the first tile."""
    pitch: float
    tiles: int

    @property
    def last(self) -> float:
        """The centre of the last tile."""
        return self.first + (self.tiles - 1) * self.pitch

    def scale(self, factor: float) -> "Axis":
        """The same tiles in a copy of another size."""
        return Axis(self.first * factor, self.pitch * factor, self.tiles)


class Layout(NamedTuple):
    """A place that may hold a board, in a copy of the picture whose size suits reading it."""

    pixels: Pixels
    across: Axis
    down: Axis
    squares: tuple[int, ...]
    """How many tiles were seen in each row."""

    def is_apart_from(self, other: "Layout") -> bool:
        """Whether two layouts are in different parts of the picture."""
        scale = self.pixels.shape[1] / other.pixels.shape[1]
        pairs = (self.across, other.across.scale(scale)), (self.down, other.down.scale(scale))
        return any(
            a.last + a.pitch / 2 < b.first or b.last + b.pitch / 2 < a.first for a, b in pairs
        )

    def widen(self, columns: int) -> Iterator["Layout"]:
        """Each way to reach more columns, as an outer one may be trimmed or too faint to find."""
        first, pitch, tiles = self.across
        if 0 < columns - tiles <= _MOST_MISSED_COLUMNS:
            for left in range(columns - tiles + 1):
                yield self._replace(across=Axis(first - left * pitch, pitch, columns))


def layouts_in(pixels: Pixels) -> Iterator[list[Layout]]:
    """The layouts in each copy of a picture, cheapest to find and fullest first."""
    copies = [pixels]
    while _area(copies[-1]) >= 4 * _FEWEST_PIXELS and min(copies[-1].shape[:2]) >= 4:
        copies.append(halve(copies[-1]))
    fine = []
    for copy in reversed(copies):
        if _area(copy) > _MOST_PIXELS or min(copy.shape[:2]) < 2:
            break
        steep = _steepness(brightness(copy))
        found = [layout for edge in _EDGES for layout in _layouts(copy, _squares_in(steep < edge))]
        found.sort(key=lambda layout: -sum(layout.squares) * layout.across.pitch)
        clear = [layout for layout in found if layout.across.pitch >= _CLEAR_PITCH]
        fine = [layout for layout in found if layout.across.pitch < _CLEAR_PITCH]
        yield list(map(_shrink, clear[:_MOST_LAYOUTS]))
    yield fine[:_MOST_LAYOUTS]


def _area(pixels: Pixels) -> int:
    return int(pixels.shape[0] * pixels.shape[1])


def _shrink(layout: Layout) -> Layout:
    """The layout in a copy small enough to be sampled without skipping pixels."""
    while layout.across.pitch > _LARGEST_PITCH:
        axes = layout.across.scale(0.5), layout.down.scale(0.5)
        layout = Layout(halve(layout.pixels), *axes, layout.squares)
    return layout


def _steepness(light: Values) -> Values:
    """How much the brightness varies around each corner where four pixels meet."""
    high, low = np.maximum(light[1:], light[:-1]), np.minimum(light[1:], light[:-1])
    return np.maximum(high[:, 1:], high[:, :-1]) - np.minimum(low[:, 1:], low[:, :-1])


def _squares_in(even: Mask) -> Values:
    """The centre x, centre y, width and height of each patch that could be a tile, largest first.

    `even` marks the corners of low `_steepness`. A letter is only a hole in its tile's patch.
    """
    stride = even.shape[1] + 2
    changes = np.flatnonzero(np.diff(np.pad(even, ((0, 0), (1, 1))).ravel()))
    starts, ends = changes[::2], changes[1::2]
    # Without the shortest runs there is less to join, and no leak through a pinhole in an edge.
    starts, ends = starts[ends - starts > 1], ends[ends - starts > 1]
    if not len(starts):
        return np.empty((0, 4))
    patches = components(len(starts), *_touching_pairs(starts, ends, stride))
    order = np.argsort(patches, kind="stable")
    starts, ends = starts[order], ends[order]
    firsts = np.flatnonzero(np.diff(patches[order], prepend=-1))
    left = np.minimum.reduceat(starts % stride, firsts)
    top = np.minimum.reduceat(starts // stride, firsts)
    width = np.maximum.reduceat(ends % stride, firsts) - left + 1
    height = np.maximum.reduceat(starts // stride, firsts) - top + 2
    area = np.add.reduceat(ends - starts, firsts)
    square = (width >= _SMALLEST) & (height >= _FLATTEST * width) & (height <= _TALLEST * width)
    kept = np.flatnonzero(square & (area >= _LEAST_FILLED * width * height))
    kept = kept[np.argsort(-area[kept], kind="stable")[:_MOST_SQUARES]]
    return np.stack([left + width / 2, top + height / 2, width, height], axis=1)[kept]


def components(count: int, these: Indices, those: Indices) -> Indices:
    """For each of `count` things, the first that a chain of the given pairs joins it to."""
    roots = np.arange(count)
    while len(these):
        np.minimum.at(roots, np.maximum(these, those), np.minimum(these, those))
        while not np.array_equal(jumped := roots[roots], roots):
            roots = jumped
        apart = roots[these] != roots[those]
        these, those = roots[these[apart]], roots[those[apart]]
    return roots


def _touching_pairs(starts: Indices, ends: Indices, stride: int) -> tuple[Indices, Indices]:
    """Each pair of a run of pixels and a run just below it."""
    first = np.searchsorted(ends, starts + stride, side="right")
    counts = np.searchsorted(starts, ends + stride, side="left") - first
    upper = np.repeat(np.arange(len(starts)), counts)
    return upper, np.arange(len(upper)) + np.repeat(first - (counts.cumsum() - counts), counts)


def _layouts(pixels: Pixels, squares: Values) -> Iterator[Layout]:
    """A layout for each cluster of like squares that stand side by side."""
    centres, sizes = squares[:, :2], squares[:, 2:]
    alike = np.asarray((np.abs(sizes[:, None] - sizes) <= 1 + 0.1 * sizes).all(axis=2))
    steps = (centres[:, None] - centres) / sizes
    aligned, adjacent = np.abs(steps) < 0.12, (steps > 1) & (steps < 1.6)
    beside = alike & adjacent[..., 0] & aligned[..., 1]
    below = alike & adjacent[..., 1] & aligned[..., 0]
    clusters = components(len(squares), *np.nonzero(beside | below))
    for cluster in np.flatnonzero(np.bincount(clusters) >= _FEWEST_SQUARES):
        members = clusters == cluster
        pitches = [_pitch(centres[:, 0], beside & members), _pitch(centres[:, 1], below & members)]
        if not pitches[0]:
            continue
        width, height = np.median(sizes[members], axis=0)
        pitches[1] = pitches[1] or pitches[0] - width + height
        axes = [_axis(centres[members, way], pitches[way]) for way in range(2)]
        # A mark across the board can cut a cluster in two, so take in what lines up with it.
        members |= alike[members].any(axis=0) & _in_line(centres, *axes)
        across, down = (_axis(centres[members, way], axes[way].pitch) for way in range(2))
        rows = np.bincount(
            ((centres[members, 1] - down.first) / down.pitch).round().clip(0).astype(int)
        )
        if height < _KEY_SHAPE * width or np.count_nonzero(rows > 2) > _KEY_ROWS:
            yield Layout(pixels, across, down, tuple(rows.tolist()))


def _pitch(centres: Values, neighbours: Mask) -> float:
    """The usual distance between neighbours, or 0 if there are none."""
    later, earlier = np.nonzero(neighbours)
    return float(np.mean(centres[later] - centres[earlier])) if len(later) else 0


def _axis(centres: Values, pitch: float) -> Axis:
    """The even spacing that best fits some centres, given roughly its pitch."""
    places = np.round((centres - centres.min()) / pitch)
    if places.any():
        spread = places - places.mean()
        pitch = float((spread * centres).sum() / (spread * spread).sum())
    return Axis(float(np.mean(centres - places * pitch)), pitch, int(places.max()) + 1)


def _in_line(centres: Values, across: Axis, down: Axis) -> Mask:
    """Which centres lie on a layout, or on it if it went on a little further each way."""
    places = (centres - (across.first, down.first)) / (across.pitch, down.pitch)
    reach = np.array([2.5 if across.tiles < USUAL_LENGTH else 1.5, 2.5])  # not into the next board
    near = (places > -reach) & (places - reach < (across.tiles - 1, down.tiles - 1))
    return np.asarray((near & (np.abs(places - places.round()) < 0.08)).all(axis=1))
