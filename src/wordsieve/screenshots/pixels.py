"""A picture as an array of pixels: decoding, checking, halving and sampling it."""

import io
import warnings
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordsieve.errors import FileError, WordsieveError, optional_module
from wordsieve.messages import quote

MAX_PIXELS = 40_000_000
_TOO_LARGE = f"over the limit of {MAX_PIXELS // 1_000_000} million. Crop it to the board."

Pixels = NDArray[np.uint8]
"""Height, width, then red, green and blue."""

Values = NDArray[np.floating[Any]]

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
_LUMA = np.array([0.299, 0.587, 0.114], dtype=np.float32)


def pixels_of(file: Path | bytes) -> Pixels:
    """The pixels of a picture file, or of its content, the right way up. Only this needs Pillow."""
    images = optional_module("PIL.Image", "images")
    operations = optional_module("PIL.ImageOps", "images")
    source = io.BytesIO(file) if isinstance(file, bytes) else file
    name = "The input" if isinstance(file, bytes) else quote(file, 200)
    try:
        # Pillow warns of flaws in metadata, and of sizes that are refused here anyway.
        with warnings.catch_warnings(action="ignore"), images.open(source, "r", _FORMATS) as image:
            _check_size(*image.size)
            return np.asarray(operations.exif_transpose(image).convert("RGB"))
    except WordsieveError:
        raise
    except images.DecompressionBombError as error:
        raise WordsieveError(f"The picture has far too many pixels, {_TOO_LARGE}") from error
    except images.UnidentifiedImageError as error:
        raise FileError(f"{name} is not a PNG, JPEG or WebP picture.") from error
    except (OSError, SyntaxError, EOFError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "the picture is damaged or incomplete"
        raise FileError(f"{name} cannot be read: {cause}.") from error


def _check_size(width: int, height: int) -> None:
    """Refuse a picture past the limit, which can be done before it is decoded."""
    if width * height > MAX_PIXELS:
        raise WordsieveError(f"The picture has {width:,} by {height:,} pixels, {_TOO_LARGE}")


def as_pixels(array: ArrayLike) -> Pixels:
    """An RGB or RGBA array, of bytes or of fractions, as RGB bytes."""
    try:
        given = np.asarray(array)
    except ValueError:
        given = np.empty(0)
    if given.ndim != 3 or given.shape[2] not in (3, 4) or given.dtype.kind not in "uif":
        raise WordsieveError("Expected a picture: an array of height by width by RGB or RGBA.")
    _check_size(given.shape[1], given.shape[0])
    colours = given[..., :3]
    if colours.dtype == np.uint8:
        return colours
    if colours.dtype.kind == "f" and colours.max(initial=0) <= 1:
        colours = colours * 255
    return np.asarray(np.nan_to_num(colours).round().clip(0, 255), dtype=np.uint8)


def brightness(colours: NDArray[Any]) -> Values:
    """How bright each colour is, from 0 to 255. Compression keeps this sharper than hue."""
    red, green, blue = (colours[..., band] * _LUMA[band] for band in range(3))
    return np.asarray(red + green + blue)


def halve(pixels: Pixels) -> Pixels:
    """The picture at half its width and height."""
    even = pixels[: pixels.shape[0] // 2 * 2, : pixels.shape[1] // 2 * 2]
    pairs = np.add(even[::2], even[1::2], dtype=np.uint16)
    return np.asarray((pairs[:, ::2] + pairs[:, 1::2]) >> 2, dtype=np.uint8)


def sample(values: NDArray[Any], places: Values, axis: int) -> Values:
    """The values at fractional places along one axis, where pixel i spans from i to i + 1."""
    last = values.shape[axis] - 1
    within = np.clip(places - 0.5, 0, last)
    before = within.astype(np.intp)
    share = (within - before).astype(np.float32)
    share = share.reshape(share.shape + (1,) * (values.ndim - 1 - axis))
    after = np.minimum(before + 1, last)
    return np.asarray(values.take(before, axis) * (1 - share) + values.take(after, axis) * share)
