"""Picture files as pixels. This is the only part of the reader that needs Pillow."""

import warnings
from pathlib import Path

import numpy as np

from wordsieve.coach.screenshots.pixels import Pixels, check_size, too_large
from wordsieve.errors import FileError, optional_module, quoted

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")


def pixels_of(path: Path) -> Pixels:
    """The pixels of a picture file, the right way up."""
    images = optional_module("PIL.Image", "images")
    operations = optional_module("PIL.ImageOps", "images")
    try:
        # Pillow warns of flaws in metadata, and of sizes that are refused here anyway.
        with warnings.catch_warnings(action="ignore"), images.open(path, formats=_FORMATS) as image:
            check_size(*image.size)
            return np.asarray(operations.exif_transpose(image).convert("RGB"))
    except images.DecompressionBombError as error:
        raise too_large("The picture has hundreds of millions of pixels") from error
    except images.UnidentifiedImageError as error:
        raise FileError(f"{quoted(path.name)} is not a PNG, JPEG or WebP picture.") from error
    except (OSError, SyntaxError, EOFError) as error:
        cause = getattr(error, "strerror", None) or "the picture is damaged or incomplete"
        raise FileError(f"Cannot read {quoted(path, 200)}: {cause}.") from error
