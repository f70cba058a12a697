"""Open a student's own picture as a modest RGB array, however it was saved."""

import os
import warnings
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from lowrank.checks.outcome import CheckFailed


def _upright_and_small(picture: Image.Image, longest: int) -> Image.Image:
    picture.draft(None, (longest, longest))  # a large JPEG is then decoded at a smaller size
    picture = ImageOps.exif_transpose(picture)
    if picture.mode.startswith("I"):  # 16-bit grey, which Pillow would clip at 255
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    picture = picture.convert("RGBA")
    picture.thumbnail((longest, longest))
    return picture


def load(path: str | os.PathLike[str], longest: int = 640) -> NDArray[np.uint8]:
    """The picture as uint8 `(h, w, 3)`: upright, on white, and no side over `longest`.

    Pillow refuses pictures of more than about 179 million pixels.
    """
    file = Path(path).expanduser()
    if not file.is_file():
        raise CheckFailed(
            f"There is no file {file.absolute()}",
            "Put the picture beside this notebook, and give its name with the extension.",
        )
    try:
        quiet = warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning)
        with quiet, Image.open(file) as opened:
            picture = _upright_and_small(opened, longest)
    except Image.DecompressionBombError as error:
        raise CheckFailed(
            f"{file.name} has too many pixels to open", "Save a smaller copy, and use that."
        ) from error
    except (OSError, ValueError, SyntaxError) as error:  # Pillow raises each for a damaged file
        raise CheckFailed(
            f"{file.name} cannot be read as a picture", "Save a copy as JPEG or PNG, and use that."
        ) from error
    paper = Image.new("RGBA", picture.size, "white")
    return np.array(Image.alpha_composite(paper, picture).convert("RGB"))
