"""Recognising a line's pixels again, anywhere on a later frame and through compression noise."""

import threading
from typing import Generic, TypeVar

import cv2
import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
T = TypeVar("T")

_MOST_BYTES = 24_000_000
_MOST_OF_ONE_SIZE = 80
_NOISE = 0.33  # The most that a pixel may differ, as a share of the strongest ink near it.


class InkCache(Generic[T]):
    """What was read from the most recently seen lines."""

    def __init__(self) -> None:
        self._by_size: LRUCache[tuple[int, ...], list[tuple[Pixels, int, T]]] = LRUCache(
            _MOST_BYTES, lambda alike: sum(_weight(core) for core, _, _ in alike)
        )
        self._lock = threading.Lock()

    def find(self, ink: Pixels) -> tuple[T, int] | None:
        """What was read, and how many pixels further right it starts in this crop."""
        core, left, size = _core(ink)
        with self._lock:
            candidates = self._by_size.get(size, [])
        for other, other_left, value in candidates:
            if is_same_ink(core, other):
                return value, left - other_left
        return None

    def add(self, ink: Pixels, value: T) -> None:
        core, left, size = _core(ink)
        room = min(_MOST_OF_ONE_SIZE, _MOST_BYTES // _weight(core))
        with self._lock:
            self._by_size[size] = [(core, left, value), *self._by_size.pop(size, [])][:room]


def largest_difference(one: Pixels, other: Pixels) -> int:
    """`cv2.norm` of two arrays crashes if Ctrl-C comes while it chooses among its forms."""
    return int(cv2.absdiff(one, other).max())


def is_same_ink(ink: Pixels, other: Pixels) -> bool:
    """Whether two crops of one size differ by no more than compression makes them."""
    largest, highest = largest_difference(ink, other), int(ink.max())
    if largest > _NOISE * highest:
        return False
    if largest <= _NOISE * (highest // 3) + 6:  # As much is allowed anywhere.
        return True
    strongest = np.maximum(ink, other).max(axis=0, keepdims=True)
    nearby = cv2.dilate(strongest, np.ones((1, len(ink) | 1), np.uint8))
    nearby = np.maximum(nearby, strongest.max() // 3)  # Blank stretches have noise too.
    return bool((cv2.absdiff(ink, other).max(axis=0) <= _NOISE * nearby + 6).all())


def _weight(core: Pixels) -> int:
    return 2 * core.size + 1000  # With an allowance for what was read.


def _core(ink: Pixels) -> tuple[Pixels, int, tuple[int, ...]]:
    """The crop without its faint rim, which noise makes wider or narrower."""
    x, y, width, height = cv2.boundingRect((ink >= 0.3 * int(ink.max())).astype(np.uint8))
    return ink[y : y + height, x : x + width].copy(), x, (height, width, len(ink) // (2 * height))
