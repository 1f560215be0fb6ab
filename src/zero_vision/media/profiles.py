"""Colours as a style sheet names them, from a picture that was saved for one display."""

import io
from collections.abc import Callable
from contextlib import suppress

from PIL import Image

Colour = tuple[int, ...]


def to_srgb(picture: Image.Image) -> Callable[[Colour], Colour]:
    """A conversion for the picture's colours. Without a usable ICC profile, they stay the same."""
    if profile := picture.info.get("icc_profile"):
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            transform = ImageCms.buildTransform(io.BytesIO(profile), srgb, "RGB", "RGB")
            return lambda colour: tuple(transform.apply(Image.new("RGB", (1, 1), colour)).tobytes())
    return lambda colour: colour
