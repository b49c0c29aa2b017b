"""Picture files as pixels. This is the only part of the reader that needs Pillow."""

import io
import warnings
from pathlib import Path

import numpy as np

from wordsieve.coach.screenshots.pixels import Pixels, check_size, too_large
from wordsieve.errors import FileError, WordsieveError, optional_module
from wordsieve.messages import quoted

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")


def pixels_of(file: Path | bytes) -> Pixels:
    """The pixels of a picture file, or of its content, the right way up."""
    images = optional_module("PIL.Image", "images")
    operations = optional_module("PIL.ImageOps", "images")
    source = io.BytesIO(file) if isinstance(file, bytes) else file
    name = "The input" if isinstance(file, bytes) else quoted(file, 200)
    try:
        # Pillow warns of flaws in metadata, and of sizes that are refused here anyway.
        with warnings.catch_warnings(action="ignore"), images.open(source, "r", _FORMATS) as image:
            check_size(*image.size)
            return np.asarray(operations.exif_transpose(image).convert("RGB"))
    except WordsieveError:
        raise
    except images.DecompressionBombError as error:
        raise too_large("The picture has far too many pixels") from error
    except images.UnidentifiedImageError as error:
        raise FileError(f"{name} is not a PNG, JPEG or WebP picture.") from error
    except (OSError, SyntaxError, EOFError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "the picture is damaged or incomplete"
        raise FileError(f"{name} cannot be read: {cause}.") from error
