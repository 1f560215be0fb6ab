"""What happens to a screen's pixels on the way to us: scaling, blur, noise and compression."""

from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from random import Random

import av
import cv2
import numpy as np
from PIL import Image

from .truth import Truth

# A picture that has its truth beside it, or something that draws a new one.
Source = Path | Callable[[Random], tuple[np.ndarray, Truth]]


def load_degraded(random: Random, source: Source, smallest: float) -> tuple[np.ndarray, Truth]:
    """A screen, which may be shrunk until its usual text is `smallest` pixels in size."""
    if isinstance(source, Path):
        pixels = cv2.imread(str(source), cv2.IMREAD_COLOR_RGB)
        truth = Truth.load(source.with_suffix(".npz"))
    else:
        pixels, truth = source(random)
    size = float(np.median(truth.characters["size"])) if len(truth.characters) else 14
    if random.random() < (0.33 if size < 20 else 0.65):
        least, most = min(1, smallest / size), 1.6 if size < 20 else 1
        scale = least * (most / least) ** random.random()
        smooth = cv2.INTER_AREA if scale < 0.7 else cv2.INTER_LINEAR
        method = random.choice(
            (smooth, smooth, cv2.INTER_AREA, cv2.INTER_CUBIC if scale > 0.6 else smooth)
        )
        pixels = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=method)
        truth, size = truth.scaled(scale), size * scale
    if random.random() < 0.025:
        _add_dots(random, pixels, size)
    return _damaged(random, pixels, size), truth


def _add_dots(random: Random, pixels: np.ndarray, size: float) -> None:
    """As on a whiteboard or a design tool's canvas."""
    step, side = round(size * random.uniform(0.5, 1.6)), random.choice((1, 2, 2))
    for y, x in np.ndindex(side, side):
        dots = pixels[y::step, x::step]
        dots[:] = dots * 0.4 + 0.6 * 140


def watermarked(random: Random, pixels: np.ndarray) -> np.ndarray:
    """With a faint, slanted copy of its own text across it."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    ink, size = cv2.absdiff(grey, cv2.medianBlur(grey, 15)), grey.shape[::-1]
    turn = cv2.getRotationMatrix2D(
        (size[0] / 2, size[1] / 2), random.uniform(15, 45), random.uniform(1, 2)
    )
    cover = cv2.warpAffine(ink, turn, size)[..., None] * np.float32(random.uniform(0.2, 0.6) / 255)
    return (pixels + (np.float32(128) - pixels) * cover).astype(np.uint8)


def draw_pointer_line(random: Random, pixels: np.ndarray, x: float, y: float, size: float) -> None:
    """A sloping line through a point, such as people draw to point at something."""
    angle = random.choice((-1, 1)) * random.choice((random.uniform(0.04, 0.3), random.random()))
    way = np.array([np.cos(angle), np.sin(angle)])
    step = size * random.uniform(0.35, 0.9)
    dash = step * random.choice((1, random.uniform(0.5, 0.8)))
    colour = random.choice(([random.randint(90, 170)] * 3, random.sample((230, 40, 40), 3)))
    for along in np.arange(-9 * size, 9 * size, step):
        ends = (np.rint(16 * ((x, y) + way * at)).astype(int) for at in (along, along + dash))
        cv2.line(pixels, *ends, colour, 1 + (size > 17), cv2.LINE_AA, 4)


def _damaged(random: Random, pixels: np.ndarray, size: float) -> np.ndarray:
    if size > 16 and random.random() < 0.15:  # As in a photograph or a scan.
        pixels = cv2.GaussianBlur(pixels, (0, 0), random.uniform(0.02, 0.055) * size)
        grain = np.random.default_rng(random.getrandbits(32)).standard_normal(
            (*pixels.shape[:2], 1), np.float32
        )
        pixels = (pixels + grain * random.uniform(0, 7)).clip(0, 255).astype(np.uint8)
    if 10.5 < size < 15 and random.random() < 0.15:
        pixels = _through_clear_type(pixels, random.uniform(0.1, 0.3))
    codec = random.random() if size >= 10.5 else 1  # Smaller text would not survive it.
    if codec < 0.17:
        quality = random.randint(30 if size > 16 else 60, 93)
        encoded = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
        return cv2.imdecode(encoded, cv2.IMREAD_COLOR)
    if codec < 0.23:
        return _through_h264(pixels, random.randint(20, 37 if size > 16 else 29))
    if codec < 0.27:
        image = Image.fromarray(pixels)
        palette = image.quantize(random.choice((64, 256)), Image.Quantize.FASTOCTREE)
        return np.array(image.quantize(palette=palette).convert("RGB"))
    return pixels


def _through_clear_type(pixels: np.ndarray, spill: float) -> np.ndarray:
    """Each stroke spills sideways, in red to one side and in blue to the other."""
    sides = ((1.6 * spill, 0.1 * spill), (0.6 * spill, 0.6 * spill), (0.1 * spill, 1.6 * spill))
    kernels = (np.array([[left, 1 - left - right, right]]) for left, right in sides)
    return cv2.merge(
        [cv2.filter2D(p, -1, k) for p, k in zip(cv2.split(pixels), kernels, strict=True)]
    )


def _through_h264(pixels: np.ndarray, quantiser: int) -> np.ndarray:
    height, width = pixels.shape[:2]
    even = cv2.copyMakeBorder(pixels, 0, height % 2, 0, width % 2, cv2.BORDER_REPLICATE)
    encoder = av.CodecContext.create("libx264", "w")
    encoder.height, encoder.width = even.shape[:2]
    encoder.pix_fmt, encoder.time_base, encoder.thread_count = "yuv420p", Fraction(1, 30), 1
    encoder.options = {"qp": str(quantiser), "preset": "superfast"}
    packets = encoder.encode(av.VideoFrame.from_ndarray(even)) + encoder.encode()
    decoder = av.CodecContext.create("h264", "r")
    frames = [frame for packet in (*packets, None) for frame in decoder.decode(packet)]
    return np.ascontiguousarray(frames[0].to_ndarray(format="rgb24")[:height, :width])
