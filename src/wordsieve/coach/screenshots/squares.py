"""Finds the patches of even colour in a picture that are shaped like a tile."""

import numpy as np

from wordsieve.coach.screenshots.pixels import Values
from wordsieve.words.lexicon import Indices, Mask

_SMALLEST = 9
# Height against width. A low window squashes tiles, and some games stretch them.
_FLATTEST, _TALLEST = 0.68, 1.6
_LEAST_FILLED = 0.4
_MOST_SQUARES = 400


def steepness(light: Values) -> Values:
    """How much the brightness varies around each corner where four pixels meet."""
    high, low = np.maximum(light[1:], light[:-1]), np.minimum(light[1:], light[:-1])
    return np.maximum(high[:, 1:], high[:, :-1]) - np.minimum(low[:, 1:], low[:, :-1])


def squares_in(even: Mask) -> Values:
    """The centre x, centre y, width and height of each patch that could be a tile, largest first.

    `even` marks the corners of low `steepness`. A letter is only a hole in its tile's patch.
    """
    stride = even.shape[1] + 2
    changes = np.flatnonzero(np.diff(np.pad(even, ((0, 0), (1, 1))).ravel()))
    starts, ends = changes[::2], changes[1::2]
    # Without the shortest runs there is less to join, and no leak through a pinhole in an edge.
    starts, ends = starts[ends - starts > 1], ends[ends - starts > 1]
    if not len(starts):
        return np.empty((0, 4))
    patches = components(len(starts), *_touching(starts, ends, stride))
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


def _touching(starts: Indices, ends: Indices, stride: int) -> tuple[Indices, Indices]:
    """Each pair of a run of pixels and a run just below it."""
    first = np.searchsorted(ends, starts + stride, side="right")
    counts = np.searchsorted(starts, ends + stride, side="left") - first
    upper = np.repeat(np.arange(len(starts)), counts)
    return upper, np.arange(len(upper)) + np.repeat(first - (counts.cumsum() - counts), counts)
