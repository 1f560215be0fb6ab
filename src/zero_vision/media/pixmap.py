"""One picture for both Pillow and NumPy, which keep pixels differently."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[np.uint8]

_BAND = 64  # Rows.


class Pixmap(Image.Image):
    """An RGB image that is an array too. The form it lacks is made once, when first needed.

    A change to one form would miss the other, so copy it before drawing on it.
    """

    def __init__(self, source: Image.Image | Pixels) -> None:
        super().__init__()
        self._mode = "RGB"
        if isinstance(source, Image.Image):
            self._size, self._image = source.size, source
            self.format, self.info = source.format, source.info
        else:
            self._size, self.pixels = (source.shape[1], len(source)), np.ascontiguousarray(source)

    @cached_property
    def pixels(self) -> Pixels:
        """Copied in bands, since NumPy's view of a whole image takes two more copies of it."""
        pixels = np.empty((self.height, self.width, 3), np.uint8)
        for top in range(0, self.height, _BAND):
            bottom = min(top + _BAND, self.height)
            pixels[top:bottom] = np.asarray(self._image.crop((0, top, self.width, bottom)))
        return pixels

    @cached_property
    def _image(self) -> Image.Image:
        return Image.fromarray(self.pixels)

    def load(self) -> Any:
        """Pillow calls this before it touches an image's pixels."""
        access = self._image.load()
        self.im = self._image.im
        return access


def pixmap_of(image: Image.Image) -> Pixmap:
    return image if isinstance(image, Pixmap) else Pixmap(image)


def pixels_of(image: Image.Image) -> Pixels:
    return pixmap_of(image).pixels
