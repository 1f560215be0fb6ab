"""Decoding an image into upright, opaque, 8-bit RGB."""

import io
import math
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from numbers import Integral

from PIL import Image, ImageChops, ImageFile, ImageOps

from ..errors import UnreadableError, UsageError
from ..results import Region
from .source import check_size, is_folder, kind_of, read_file

MAX_PIXELS = 120_000_000
FORMATS = "PNG, JPEG, WebP, GIF, BMP, TIFF, HEIC, AVIF"
_MP_ENTRIES = 0xB002

Source = str | os.PathLike[str] | bytes | Image.Image


def path_of(source: Source) -> str | None:
    return os.fspath(source) if isinstance(source, str | os.PathLike) else None


def folder_of(source: Source) -> str | None:
    path = path_of(source)
    return path if path and is_folder(path) else None


def name_of(source: Source) -> str:
    return path_of(source) or "the image"


def load_bytes(source: Source) -> bytes:
    if isinstance(source, str | os.PathLike):
        return read_file(source)
    if not isinstance(source, bytes | bytearray | memoryview):
        raise UsageError(f"cannot read a {type(source).__name__}; give a path, bytes or an image")
    check_size(len(source), name_of(source))
    return bytes(source)


def load_picture(source: Source, warnings: list[str] | None = None) -> Image.Image:
    """The first picture of any source that is not a PDF or a video, with a warning of others."""
    name = name_of(source)
    if isinstance(source, Image.Image):
        return upright(source, name)
    image = open_image(data := load_bytes(source), name)
    if warnings is not None and (is_animation(image) or count_pages(image, name) > 1):
        warnings.append(f"{name}: holds several pictures, and only the first was used")
    return upright(image, name, data)


def is_animation(image: Image.Image) -> bool:
    return image.format in ("GIF", "WEBP", "PNG") and getattr(image, "is_animated", False)


def open_image(data: bytes, name: str) -> Image.Image:
    """Read the header alone."""
    if (kind := kind_of(data)) == "pdf":
        message = f"{name}: is a PDF, not an image; read it as text, or give a picture of its page"
        raise UnreadableError(message, "NOT_AN_IMAGE")
    if kind != "image":
        cause = "is not an image" if data else "is empty"
        remedy = "read it as a video, or give" if kind == "video" else "give"
        raise UnreadableError(f"{name}: {cause}; {remedy} one of {FORMATS}", "NOT_AN_IMAGE")
    if data[4:8] == b"ftyp" and data[8:11] != b"avi":
        from pillow_heif import register_heif_opener

        register_heif_opener()
    try:
        return Image.open(io.BytesIO(data))
    except Image.DecompressionBombError as error:
        raise _too_many_pixels(name) from error
    except Image.DecompressionBombWarning as error:  # The caller has made warnings errors.
        remedy = "split it, or ignore Pillow's DecompressionBombWarning"
        raise UnreadableError(f"{name}: {error} To read it, {remedy}", "TOO_LARGE") from error
    except Exception as error:  # Each of Pillow's decoders has its own kinds of failure.
        raise _damaged(name, "bad header") from error


def count_pages(image: Image.Image, name: str) -> int:
    """The frames of a GIF, a WebP or a PNG are drawn over each other, and are no pages."""
    try:
        if image.format == "MPO":
            return _count_photos(image)
        has_pages = image.format in ("TIFF", "HEIF", "AVIF")
        return int(getattr(image, "n_frames", 1)) if has_pages else 1
    except Exception as error:  # As in open_image.
        raise _damaged(name, "bad list of pages") from error


def _count_photos(image: Image.Image) -> int:
    """Up to the last that is no preview, gain map or depth map. Those are smaller, or grey."""
    count = 1
    # An editor may drop the later pictures and keep the list. A failed seek spoils the image.
    with suppress(OSError, ValueError, SyntaxError, EOFError):
        other = Image.open(getattr(image, "fp", io.BytesIO()))
        for at, entry in enumerate(getattr(other, "mpinfo", {})[_MP_ENTRIES][1:], 1):
            other.seek(at)
            kind = entry["Attribute"]["MPType"]
            is_alike = math.prod(other.size) >= math.prod(image.size) and other.mode == image.mode
            if "Multi-Frame" in kind or (is_alike and "Thumbnail" not in kind):
                count = at + 1
    return count


def page_numbers(pages: str | int | None, count: int, name: str) -> list[int]:
    """Expand `3`, `2-5`, `7-`, `1,4-6` or `all`. A range stops at the last page."""
    wanted = "1" if pages is None else str(pages).replace(" ", "").lower()
    numbers: list[int] = []
    for part in ("1-" if wanted == "all" else wanted).split(","):
        match = re.fullmatch(r"([1-9]\d{0,8})(?:[-–]([1-9]\d{0,8})?|())", part)
        if not match or int(match[1]) > int(match[2] or match[1]):
            raise UsageError(f"pages {pages!r} is not a range; write it like 3, 2-5 or all")
        first = int(match[1])
        if first > count:
            raise UsageError(f"{name}: there is no page {first}; the last is {count}")
        last = first if match[3] is not None else int(match[2] or count)
        numbers += range(first, min(last, count) + 1)
    return list(dict.fromkeys(numbers))


def upright(image: Image.Image, name: str, data: bytes = b"") -> Image.Image:
    """With the `data` that it was opened from, a PNG is decoded sooner."""
    if image.width * image.height > MAX_PIXELS:
        raise _too_many_pixels(name)
    if not image.width or not image.height:
        raise _damaged(name, "no pixels")
    if data and image.format == "PNG":
        from .png import quickly_decoded

        image = quickly_decoded(data, image) or image
    try:
        if isinstance(image, ImageFile.ImageFile):
            image.load()
        with suppress(SyntaxError):  # Bad EXIF data leaves the pixels sound.
            if image.getexif().get(0x0112, 1) != 1:
                image = ImageOps.exif_transpose(image)
        return _opaque_rgb(_with_square_pixels(image))
    except Exception as error:  # As in open_image.
        raise _damaged(name, str(error).strip()) from error


def _with_square_pixels(image: Image.Image) -> Image.Image:
    """A standard fax has half as many dots to the inch down as across."""
    across, down = map(float, image.info.get("dpi", (1, 1))) if image.mode == "1" else (1, 1)
    if not 1.4 * down < across < 2.2 * down or 2 * math.prod(image.size) > MAX_PIXELS:
        return image
    size = image.width, round(image.height * across / down)
    return image.convert("L").resize(size, Image.Resampling.BICUBIC)


def _opaque_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        deep = image.convert("F")
        darkest, brightest = (float(str(value)) for value in deep.getextrema())
        scale = 255 / ((brightest - darkest) or 1)
        image = deep.point(lambda value: (value - darkest) * scale).convert("L")
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    image = image if image.mode == "RGBA" else image.convert("RGBA")
    alpha = image.getchannel("A")
    if alpha.getextrema() in ((255, 255), (0, 0)):  # Some programs leave the channel unset.
        return image.convert("RGB")
    background = Image.new("RGB", image.size, (_backdrop(image, alpha),) * 3)
    background.paste(image, mask=alpha)
    background.info["icc_profile"] = image.info.get("icc_profile")
    return background


def _backdrop(image: Image.Image, alpha: Image.Image) -> int:
    """White, black or grey, whichever hides least of the writing on the clear parts.

    Writing is told by its corners. A pale box beside a black label is larger, but has only four.
    """
    steps = (ImageChops.subtract(alpha, ImageChops.offset(alpha, *by)) for by in ((2, 0), (0, 2)))
    corners = ImageChops.darker(*steps).point(lambda step: step > 40)
    counts = [pair for pair in enumerate(image.convert("L").histogram(corners)) if pair[1]]
    return min(
        (255, 0, 128),
        key=lambda level: sum(n * math.exp(-(((ink - level) / 50) ** 2)) for ink, n in counts),
    )


def fit_region(region: Sequence[int] | None, size: tuple[int, int]) -> Region:
    """The part of `region` that lies on an image of this size; the whole image for None."""
    width, height = size
    if region is None:
        return Region(0, 0, width, height)
    whole_numbers = len(region) == 4 and all(isinstance(n, Integral) for n in region)
    if not whole_numbers or min(region[:2]) < 0 or min(region[2:]) < 1:
        raise UsageError("region must be X,Y,W,H in whole pixels, with W and H above 0")
    x, y, w, h = map(int, region)
    if x >= width or y >= height:
        raise UsageError(f"region starts outside the {width}x{height} image; move it inside")
    return Region(x, y, min(w, width - x), min(h, height - y))


def crop(image: Image.Image, region: Region) -> Image.Image:
    from .pixmap import Pixmap

    x, y, width, height = region
    if (width, height) == image.size:
        return image
    if isinstance(image, Pixmap):  # Pillow would first copy the whole of it.
        return Pixmap(image.pixels[y : y + height, x : x + width])
    return image.crop((x, y, x + width, y + height))


def _too_many_pixels(name: str) -> UnreadableError:
    limit = f"{MAX_PIXELS // 10**6} million pixels"
    return UnreadableError(f"{name}: is over the limit of {limit}; split it", "TOO_LARGE")


def _damaged(name: str, cause: str) -> UnreadableError:
    return UnreadableError(f"{name}: the image is cut off or damaged ({cause}); save it again")
