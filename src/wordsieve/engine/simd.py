"""A vector of 64 numbers, as kernels use it. `compile.simd_llvm` has the instructions.

Each lane holds one word's value. Operators work lane by lane, a plain number stands for itself in
every lane, and comparisons give 1 or 0. LLVM maps the vectors to whatever the processor has.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

WIDTH = 64

Array = NDArray[Any]
Lanes = Any


def round_up(count: int) -> int:
    """A count rounded up to whole vectors."""
    return -(-count // WIDTH) * WIDTH


def allocate(shape: tuple[int, ...], kind: DTypeLike, *, zeroed: bool = True) -> Array:
    """An array that starts on a cache line. Untouched pages cost no memory, save in a browser."""
    size = math.prod(shape) * np.dtype(kind).itemsize
    raw = (np.zeros if zeroed else np.empty)(size + WIDTH, dtype=np.uint8)
    start = -raw.ctypes.data % WIDTH
    return raw[start : start + size].view(kind).reshape(shape)


def in_lanes(words: Array) -> Array:
    """A copy of some words with room for the last vector to be loaded whole."""
    copy = allocate((len(words), round_up(words.shape[1])), words.dtype)
    copy[:, : words.shape[1]] = words
    return copy


# The rest are only for kernels to call.


def load(array: Array, index: tuple[Any, ...]) -> Lanes:
    """The 64 items that start at an index."""


def store(array: Array, index: tuple[Any, ...], lanes: Lanes) -> None:
    """Write the 64 items that start at an index."""


def prefetch(array: Array, index: tuple[Any, ...]) -> None:
    """A hint, harmless even past the array's end."""


def fill(array: Array, number: Any) -> Lanes:
    """A number in every lane, with the array's type."""


def lane_numbers(array: Array) -> Lanes:
    """0 to 63, with the array's type."""


def where(test: Lanes, yes: Lanes, no: Lanes) -> Lanes:
    """`yes` where the test is not zero, and `no` elsewhere."""


def widen(lanes: Lanes, array: Array) -> Lanes:
    """The same integers, with the array's type."""


def minimum(lanes: Lanes, other: Lanes) -> Lanes:
    """The lesser of each two integers."""


def count_bits(lanes: Lanes) -> Lanes:
    """How many bits are set in each lane."""


def largest(lanes: Lanes) -> Any:
    """The greatest of some integers."""


def smallest(lanes: Lanes) -> Any:
    """The least of some floats."""


def bitmask(lanes: Lanes) -> Any:
    """One bit for each lane that is not zero."""


def lowest_bit(mask: Any) -> Any:
    """The place of the lowest set bit."""
