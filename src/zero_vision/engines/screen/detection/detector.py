"""Running the detector over a picture, at the scales that its text needs."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from ..networks import WEIGHTS, Floats, load_network
from ..pixels import Pixels, median_colour, resized
from ..threads import spread
from . import maps
from .blanks import maps_of
from .box import LARGE, LineBox
from .decoding import Found, found_in

_TILE = 1024  # The network's memory grows with the area of a tile.
_OVERLAP = 32
_RIM = 8  # Of background, around text that touches the picture's edge.
_WORTH_HALVING = 1_300_000
_CLEAR_SIZE = 9.5  # Text of this size is found as well as any larger.
_AMPLE_SIZE = 22  # In a close snip, larger text is found with holes unless it is halved.
_TELLING_LINES = 8  # Among fewer, small text may have been taken for larger throughout.


@dataclass(frozen=True)
class Detector:
    threads: int = 1
    weights: Path = WEIGHTS / "detector.onnx"

    def find(self, pixels: Pixels) -> Found:
        """Very large text may come twice, from two scales."""
        height, width = pixels.shape[:2]
        half = resized(pixels, 0.5) if min(height, width) > LARGE else pixels[:0]
        found, scale = Found(), 0.5
        if half.size and height * width > _WORTH_HALVING:
            found = self._found(half, scale)
        sizes = [box.size for box in found.lines]
        if len(sizes) < _TELLING_LINES or found.tiny or min(sizes) < _CLEAR_SIZE / scale:
            found = self._found(pixels, scale := 1.0)
            if _is_a_large_snip(found, height):
                found = self._found(resized(pixels, 0.5), scale := 0.5)
        if min(height, width) > LARGE / scale:
            coarse = self._found(resized(half, scale / 3), scale / 6).lines
            found = _with_large_type(found, coarse, LARGE / scale)
        return found

    def _found(self, scaled: Pixels, scale: float) -> Found:
        return found_in(self._maps(scaled), _RIM, scale)

    def _maps(self, pixels: Pixels) -> Floats:
        sides = [_round_up(side + 2 * _RIM) for side in pixels.shape[:2]]
        below, beside = (
            side - own - _RIM + 1 for side, own in zip(sides, pixels.shape, strict=False)
        )
        padded = cv2.copyMakeBorder(
            pixels,
            _RIM + 1,
            below,
            _RIM + 1,
            beside,
            cv2.BORDER_CONSTANT,
            value=_rim_colour(pixels),
        )
        output = np.empty((maps.MAP_COUNT, *(side // maps.STRIDE for side in sides)), np.float32)
        network = load_network(self.weights)

        def run(tile: tuple[range, range]) -> None:
            top, left = (max(0, span.start - _OVERLAP) for span in tile)
            bottom, right = (span.stop + _OVERLAP + 2 for span in tile)
            given = maps_of(network, np.asarray(padded[top:bottom, left:right]))
            rows, columns = (_cells(span, 0) for span in tile)
            output[:, rows, columns] = given[:, _cells(tile[0], top), _cells(tile[1], left)]

        halves = 1 + (math.prod(sides) > 300_000)  # So that a usual screen takes two cores.
        tiles = (
            (rows, columns)
            for rows in _spans(sides[0], halves)
            for columns in _spans(sides[1], 1, 2 * _TILE)
        )
        for _ in spread(run, tiles, self.threads):
            pass
        return output


def _is_a_large_snip(found: Found, height: int) -> bool:
    likely = [box for box in found.lines if box.score > 0.5]
    is_snip = any(height < 5 * box.size < box.right - box.left for box in likely)
    return is_snip and not found.tiny and min(box.size for box in likely) > _AMPLE_SIZE


def _with_large_type(finer: Found, coarse: list[LineBox], large: float) -> Found:
    """Letters that are too large for a scale are found there in pieces, or as controls."""
    clear = 0.7 * large
    sure = [box for box in finer.lines if box.score > 0.9 and box.size < large]
    headings = [
        box
        for box in coarse
        if box.size >= large
        and box.score >= 0.7
        # Ordinary text, seen from afar, can look like a heading.
        and not any(
            other.right - other.left > max(2 * other.size, box.size) and _lies_on(other, box)
            for other in sure
        )
    ]
    lines = [
        box
        for box in finer.lines
        if box.size < clear or box.score > 0.85 or not any(_lies_on(box, h) for h in headings)
    ]
    spans = [box.spanning(box.left - box.size, box.right).rect for box in headings]
    controls = [c for c in finer.controls if not any(span.holds(*c.centre) for span in spans)]
    return replace(finer, lines=headings + lines, controls=controls)


def _lies_on(box: LineBox, heading: LineBox) -> bool:
    shared = min(box.right, heading.right) - max(box.left, heading.left)
    shorter = min(box.right - box.left, heading.right - heading.left)
    return shared > shorter / 2 and box.crosses(heading)


def _round_up(length: float) -> int:
    return math.ceil(length / maps.MULTIPLE) * maps.MULTIPLE


def _spans(length: int, multiple: int, longest: int = _TILE // 2) -> Iterator[range]:
    step = _round_up(length / (multiple * math.ceil(length / longest / multiple)))
    return (range(start, min(length, start + step)) for start in range(0, length, step))


def _cells(span: range, origin: int) -> slice:
    return slice((span.start - origin) // maps.STRIDE, (span.stop - origin) // maps.STRIDE)


def _rim_colour(pixels: Pixels) -> list[int]:
    rim = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    return median_colour(rim[:: len(rim) // 200 + 1])
