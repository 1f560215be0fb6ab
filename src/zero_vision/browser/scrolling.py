"""Scrolling through a frame and its inner scrollers, so that they load all they hold."""

import time
from collections.abc import Iterator

from .frame import Frame
from .screen import Screen
from .session import WORK_SECONDS
from .waiting import POLL_SECONDS, REQUEST_SECONDS, await_quiet, is_fetching

MAX_SECONDS = 30.0
MAX_STEPS = 1000
_STEP = 0.8
_TO_TOP = -1e6
_QUIET_SECONDS = 0.04
# How long to wait for an answer to a step: from a scroller that has given none in its first few
# steps, from any other, and at the end, where a feed asks for more.
_STILL_SECONDS, _LIVE_SECONDS, _END_SECONDS = 0.04, 0.3, 1.0
_FIRST_STEPS = 4
_DRAW_SECONDS = 2.0


class Scrolling:
    """One bound on time and steps, shared by all the frames of a read."""

    def __init__(self, screen: Screen) -> None:
        self.stopped_early = False
        self._screen = screen
        self._deadline = time.monotonic() + MAX_SECONDS
        self._steps = 0

    def changes(self, frame: Frame) -> Iterator[None]:
        """Scroll, and yield whenever the frame has something new to show."""
        frame.session.send("Network.enable")
        frame.run("stopCounting")
        frame.run("countChanges", True, seconds=WORK_SECONDS)
        yield
        while self.may_go_on() and (found := frame.run("nextScroller", seconds=WORK_SECONDS)):
            if found["scrolls"]:
                yield from self._through_scroller(frame)
        frame.run("restoreScroll")
        self.await_drawing(frame)

    def _through_scroller(self, frame: Frame) -> Iterator[None]:
        is_live, first_step, screens = False, self._steps, _TO_TOP
        while self.may_go_on():
            changes = frame.run("countChanges")
            moved = frame.run("scroll", screens)
            self.count_step()
            if moved:
                is_young = self._steps - first_step <= _FIRST_STEPS
                patience = _LIVE_SECONDS if is_live or is_young else _STILL_SECONDS
            else:
                patience = 0 if screens == _TO_TOP else _END_SECONDS
            if self._await_change(frame, changes, patience):
                is_live = True
                yield
                if moved and screens == _TO_TOP:
                    continue  # A chat adds its history above.
            if not moved and screens != _TO_TOP and not frame.run("hasMoreBelow"):
                return
            screens = _STEP

    def _await_change(self, frame: Frame, changes: int, patience: float) -> bool:
        self.await_drawing(frame)
        start = time.monotonic()
        while frame.run("countChanges") == changes:
            waited = time.monotonic() - start
            if waited >= patience and (waited > REQUEST_SECONDS or not is_fetching(frame.session)):
                return False
            frame.session.pause(POLL_SECONDS / 2)
        await_quiet(frame, _QUIET_SECONDS, REQUEST_SECONDS if is_fetching(frame.session) else 0.3)
        return True

    def await_drawing(self, frame: Frame) -> None:
        frame.run("expectDrawing")
        self._screen.draw()
        deadline = time.monotonic() + _DRAW_SECONDS
        while not frame.run("hasDrawn") and time.monotonic() < deadline:
            frame.session.pause(POLL_SECONDS / 4)
            self._screen.draw()

    def count_step(self) -> None:
        self._steps += 1

    def may_go_on(self) -> bool:
        self.stopped_early = self._steps >= MAX_STEPS or time.monotonic() > self._deadline
        return not self.stopped_early
