"""Choosing frames by the clock."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..media.frames import VideoFrame

_SLACK = 1e-4


def between(frames: Iterable[VideoFrame], start: float, end: float | None) -> Iterator[VideoFrame]:
    """The frames shown from `start` to `end`, beginning with the one on show at `start`."""
    showing = None
    for frame in frames:
        if frame.t <= start + _SLACK:
            showing = replace(frame, t=start)
            continue
        if showing:
            yield showing
            showing = None
        if end is not None and frame.t >= end - _SLACK:
            return
        yield frame
    if showing:
        yield showing


def every(
    frames: Iterable[VideoFrame], interval: float, *, repeats: int = 0
) -> Iterator[VideoFrame]:
    """The frame on show at each tick, and the last frame.

    A frame that stays for several ticks is given again, up to `repeats` times.
    """
    showing, origin, tick = None, 0.0, 0
    for frame in frames:
        if showing is None:
            origin = frame.t
        elif (passed := math.ceil((frame.t - origin - _SLACK) / interval) - tick) > 0:
            yield showing
            for later in range(1, min(passed, repeats + 1)):
                yield replace(showing, t=origin + (tick + later) * interval)
            tick += passed
        showing = frame
    if showing:
        yield showing
