"""RapidOCR's PP-OCR models, for Chinese and Japanese, and for text at a slant.

The models are run from their files, so nothing is ever downloaded, shrunk or dropped unasked.
"""

from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ...config import Config, config_path
from ...errors import UnavailableError
from .networks import Network, characters_of, load_network
from .pixels import Pixels
from .recognition.reading import Glyph

_HEIGHT = 48
_WIDEST = 4000  # Attention makes the cost of one call grow with the square of its width.


@dataclass(frozen=True)
class PpOcr:
    detector: Path
    recogniser: Path
    is_users_own: bool

    def recognise(self, crop: Pixels, is_japanese: bool = False) -> list[Glyph]:
        """Read one line of dark text on a pale background, or of a photo's own colours."""
        height, width = crop.shape[:2]
        columns = max(16, round(width * _HEIGHT / height))
        if columns > _WIDEST:
            third = width // 3
            cut = third + int(crop[:, third : 2 * third].std(axis=0).sum(axis=1).argmin())
            rest = self.recognise(crop[:, cut:], is_japanese)
            first = self.recognise(crop[:, :cut], is_japanese)
            return first + [g._replace(x=g.x + cut) for g in rest]
        method = cv2.INTER_AREA if height > _HEIGHT else cv2.INTER_CUBIC
        scaled = cv2.resize(crop, (columns, _HEIGHT), interpolation=method)
        frames = _run(load_network(self.recogniser), scaled)[0]
        if is_japanese:
            frames *= _japanese_prior(self.recogniser)
            frames /= frames.sum(axis=1, keepdims=True)
        classes = ["", *characters_of(self.recogniser), " "]
        best, step = frames.argmax(axis=1), width / len(frames)
        edges = np.flatnonzero(np.diff(best, prepend=-1, append=-1)).tolist()
        return [
            Glyph(
                classes[best[start]],
                (start + stop) / 2 * step,
                float(frames[start:stop, best[start]].max()),
            )
            for start, stop in pairwise(edges)
            if best[start]
        ]

    def detect(self, pixels: Pixels, scale: float, threads: int) -> list[NDArray[np.float32]]:
        """The corners of each line, clockwise from the top left."""
        from rapidocr.ch_ppocr_det.utils import DBPostProcess

        height, width = pixels.shape[:2]
        size = [max(32, round(side * scale / 32) * 32) for side in (width, height)]
        method = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
        heat = _run(
            load_network(self.detector, threads), cv2.resize(pixels, size, interpolation=method)
        )
        outline = DBPostProcess(0.3, 0.5, 10_000, unclip_ratio=1.6, use_dilation=True)
        return [np.asarray(quad, np.float32) for quad in outline(heat, (height, width))[0]]


@cache
def _japanese_prior(recogniser: Path) -> NDArray[np.float32]:
    """Simplified Chinese draws many characters nearly as Japanese does: 变 and 変."""
    is_used = [c < "\u4e00" or bool(c.encode("cp932", "ignore")) for c in characters_of(recogniser)]
    return np.where([True, *is_used, True], 1, 0.02).astype(np.float32)


def ppocr_for(config: Config) -> PpOcr:
    folder = config.engines.screen.model_dir
    own: list[Path | None] = [None, None]
    if folder is not None:
        root = Path(folder).expanduser()
        own = [min(root.glob(f"*{part}*.onnx"), default=None) for part in ("det", "rec")]
        if not any(own):
            raise UnavailableError(
                f"{root}: holds no *det*.onnx or *rec*.onnx; "
                f"correct engines.screen.modelDir in {config_path()}"
            )
    return PpOcr(own[0] or _shipped("det"), own[1] or _shipped("rec"), bool(own[1]))


@cache
def _shipped(part: str) -> Path:
    package = find_spec("rapidocr")
    if package is None or package.origin is None:
        raise UnavailableError("RapidOCR is missing; reinstall zero-vision with its dependencies")
    return Path(package.origin).with_name("models") / f"PP-OCRv6_{part}_small.onnx"


def _run(network: Network, rgb: NDArray[Any]) -> NDArray[np.float32]:
    return network(cv2.dnn.blobFromImage(rgb, 1 / 127.5, mean=(127.5,) * 3, swapRB=True))[0]
