"""Reading the rows of a screenshot that the browser has decoded."""

import base64
import zlib
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from wordsieve.coach.screenshots.pixels import Pixels
from wordsieve.coach.screenshots.reading import Reading, read_pixels
from wordsieve.errors import WordsieveError
from wordsieve.service.fields import Limit, Note
from wordsieve.service.requests import GameRequest, empty_board
from wordsieve.service.routing import route

MAX_BYTES = 4_000_000
MAX_PIXELS = 4_000_000


@dataclass(frozen=True, kw_only=True)
class ScreenshotRequest(GameRequest):
    """A picture of at most four million pixels, and the game whose words it holds."""

    width: Annotated[int, Limit(1, MAX_PIXELS)]
    height: Annotated[int, Limit(1, MAX_PIXELS)]
    pixels: Annotated[
        str,
        Limit(0, MAX_BYTES),
        Note("A byte each of red, green and blue, line by line, packed by zlib, in Base64."),
    ]


@route("read", max_bytes=MAX_BYTES)
def read(request: ScreenshotRequest) -> Reading:
    """Reads the entered rows of a board."""
    return read_pixels(_unpacked(request), empty_board(request.options).lexicon)


def _unpacked(request: ScreenshotRequest) -> Pixels:
    """The request's pixels. No more is unpacked than its width and height call for."""
    area = request.width * request.height
    if area > MAX_PIXELS:
        raise WordsieveError(
            f"A request takes at most {MAX_PIXELS:,} pixels. Scale the picture down."
        )
    try:
        content = zlib.decompressobj().decompress(base64.b64decode(request.pixels), 3 * area + 1)
    except (ValueError, zlib.error) as error:
        raise WordsieveError("The pixels must be packed by zlib, in Base64.") from error
    if len(content) != 3 * area:
        raise WordsieveError("There must be three bytes for each pixel of the width and height.")
    return np.frombuffer(content, dtype=np.uint8).reshape(request.height, request.width, 3)
