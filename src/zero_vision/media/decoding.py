"""Making a video's decoder do less, and do it while other work goes on."""

from collections import deque
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import TypeVar

T = TypeVar("T")

_AHEAD_PIXELS = 24_000_000
_MOST_AHEAD = 24
_SETTLED = 4  # Empty packets. Those just after a change tell when it came.


def decoded_ahead(frames: Generator[T], frame_pixels: int) -> Generator[T]:
    """The same frames, from a thread that keeps some ready."""
    depth = min(max(_AHEAD_PIXELS // max(frame_pixels, 1), 1), _MOST_AHEAD)
    pool = ThreadPoolExecutor(1, thread_name_prefix="zero-vision decoder")
    with closing(frames):
        try:
            ready = deque(pool.submit(next, frames, None) for _ in range(depth))
            while (frame := ready.popleft().result()) is not None:
                ready.append(pool.submit(next, frames, None))
                yield frame
        finally:
            pool.shutdown(cancel_futures=True)


class Stillness:
    """Tells from the sizes of its packets when a picture stands still.

    Frames that no other depends on can then go undecoded. Whatever one of them shows either is in
    the next frame too, or lasted for less than a look.
    """

    def __init__(self, frame_pixels: int) -> None:
        self._empty_bytes = 56 + frame_pixels // 40_000
        self._run = 0

    def holds_after(self, packet_bytes: int) -> bool:
        self._run = self._run + 1 if 0 < packet_bytes <= self._empty_bytes else 0
        return self._run > _SETTLED
