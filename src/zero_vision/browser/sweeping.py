"""Scrolling one editor or grid from end to end, and putting it back."""

import json
import time
from collections.abc import Iterator
from typing import Any

from ..document.model import Element, build
from .connection import Json
from .frame import Frame
from .scrolling import Scrolling
from .session import WORK_SECONDS
from .waiting import REQUEST_SECONDS, is_fetching

# How long a pane that has moved may take to draw something new, and how many frames it may go on.
_ANSWER_SECONDS = 0.6
_MAX_FRAMES = 12
_MAX_TRIES = 8


class Sweep:
    def __init__(self, frame: Frame, scrolling: Scrolling, options: Json, depth: int) -> None:
        self._frame = frame
        self._scrolling = scrolling
        self._options = options
        self._depth = depth

    def passes(self, key: int, *, across: bool) -> list[list[Element]]:
        """For each height from the top, the views across the pane. Empty if it cannot move."""
        if not self._frame.run("beginSweep", key, across):
            return []
        stops: list[float] = []
        passes = [
            [self._view() for _ in (self._across(stops) if across else [None])]
            for _ in self._positions("down")
        ]
        for _ in range(_MAX_TRIES):
            before = self._call("state")
            if not self._call("goHome"):
                break
            self._await_rest(before, 0)
        self._frame.run("endSweep", key)
        return passes

    def _across(self, stops: list[float]) -> Iterator[None]:
        """The first pass notes its stops, and the later ones go to and fro between them."""
        if not stops:
            for _ in self._positions("across"):
                stops.append(self._call("offsetOf", "across"))
                yield
            return
        stops.reverse()
        yield
        for offset in stops[1:]:
            before = self._call("state")
            self._call("revisit", "across", offset)
            self._scrolling.count_step()
            self._await_rest(before, _ANSWER_SECONDS)
            yield

    def _positions(self, direction: str) -> Iterator[None]:
        # The wheel may be allowed only so far at a time, and a chat adds history above.
        while self._scrolling.may_go_on() and self._move(direction, to_start=True):
            pass
        yield
        while self._scrolling.may_go_on() and self._move(direction, to_start=False):
            yield

    def _move(self, direction: str, *, to_start: bool) -> bool:
        before = self._call("state")
        if not self._call("move", direction, to_start):
            return False
        self._scrolling.count_step()
        self._await_rest(before, _ANSWER_SECONDS)
        return bool(self._call("hasMoved"))

    def _await_rest(self, before: Json, patience: float) -> None:
        """Wait for new text, and then for a frame in which nothing more changes."""
        start, last, frames = time.monotonic(), None, 0
        while True:
            self._scrolling.await_drawing(self._frame)
            state, waited = self._call("state"), time.monotonic() - start
            if is_fetching(self._frame.session) and waited < REQUEST_SECONDS:
                last = None
                continue
            if state["text"] != before["text"] or waited >= patience:
                frames += 1
                if state == last or frames > _MAX_FRAMES:
                    return
            last = state

    def _view(self) -> Element:
        events = self._frame.run("collectPane", self._options, seconds=WORK_SECONDS)
        document = build(json.loads(events), self._depth)
        return next(document.outermost(lambda each: "pane" in each.attributes), document)

    def _call(self, method: str, *values: object) -> Any:
        return self._frame.run("sweeping", method, *values)
