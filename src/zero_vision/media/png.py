"""Decoding the usual kinds of PNG with kornia-rs, which is four times as fast as Pillow."""

import re
from importlib.util import find_spec

import cv2
import numpy as np
from PIL import Image

from .pixmap import Pixmap

# By the bit depth and colour type in the file's header. A palette's indices come as one channel.
_CHANNELS = {b"\x08\x02": "rgb", b"\x08\x03": "mono", b"\x08\x06": "rgba"}
_MAY_TURN_IT = re.compile(rb"eXIf|exif\0|adobe\.xmp")


def quickly_decoded(data: bytes, header: Image.Image) -> Image.Image | None:
    """None leaves it to Pillow: a rarer kind, a damaged file, or a Python with no kornia-rs."""
    channels = _CHANNELS.get(data[24:26])
    is_plain = not getattr(header, "is_animated", False) and "transparency" not in header.info
    # The header does not tell of an orientation that is given after the pixels.
    if not (channels and is_plain) or _MAY_TURN_IT.search(data, data.rfind(b"IDAT")):
        return None
    palette = header.palette.tobytes() if header.palette else b""
    if (channels == "mono" and len(palette) not in range(3, 769, 3)) or not find_spec("kornia_rs"):
        return None
    from kornia_rs import io

    try:
        pixels = io.decode_image_png_u8(data, (header.height, header.width), channels)
    except Exception:  # It raises nothing narrower.
        return None
    if channels == "mono":
        colours = np.frombuffer(palette.ljust(768, b"\0"), np.uint8).reshape(256, 1, 3)
        pixels = cv2.applyColorMap(pixels, colours)
    elif channels == "rgba" and cv2.extractChannel(pixels, 3).min() == 255:
        pixels = cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB)
    image = Pixmap(pixels) if pixels.shape[2] == 3 else Image.fromarray(pixels)
    image.format, image.info = header.format, header.info
    return image
