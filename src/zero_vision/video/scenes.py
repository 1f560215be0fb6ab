"""Deciding when a changing picture is worth reading.

The picture is compared, tile by tile, with the one that was last read. Each patch of changed
tiles is judged alone: new text is read once it is still, a scroll is read as it goes, a fade is
waited out, and a pointer, a caret or a webcam is left be.
"""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from ..engines.ink_cache import largest_difference
from ..media.frames import Plane, VideoFrame
from ..text.lines import Line
from .distractions import Insets, Pointer, is_caret
from .motion import has_settled_ink, is_fading, is_pushed_aside, is_still_near
from .sampling import every
from .tiles import NOISE, TILE, Patch, around, edges_of, patches_of, sharpness, strongest

LOOK_INTERVAL = 0.1
LONGEST_FADE = 4.0
_FAINTEST_CHANGE = 22
# How long text that keeps moving goes unread. Each is a little short of whole looks.
_RACING_WAIT, _FIRST_WAIT, _SCROLL_WAIT = 0.0, 0.19, 0.29
_FOOTAGE_WAIT = 0.59
_CREEPING_GAP = 0.39  # The least time between shots of a log that is far from losing a line.
_LONGEST_TRANSITION = 2.0
_POINTER_MEMORY = 1.5


@dataclass(frozen=True)
class Shot:
    """A picture to read, and when it became readable."""

    t: float
    pixels: Plane
    uncovers: bool = False  # It only shows what the pointer hid on the last one.
    has_pointer: bool = False  # One has been moving, and may hide a letter.
    since: float | None = None  # When the change from the last one began, if that is known.


class Scenes:
    def __init__(self) -> None:
        self._lines: Sequence[Line] = ()
        self._renewed = 0.0

    def found(self, lines: Sequence[Line]) -> None:
        """Say where the last shot had text."""
        earlier = {line.text for line in self._lines}
        self._renewed = sum(line.text not in earlier for line in lines) / max(len(lines), 1)
        self._lines = lines

    def shots(self, frames: Iterable[VideoFrame]) -> Iterator[Shot]:
        watch, shown = None, None
        for frame in every(frames, LOOK_INTERVAL, repeats=7):
            if frame.brightness is not shown:  # A frame that stays is looked at several times.
                shown, brightness = frame.brightness, frame.brightness()
            if watch is None or brightness.shape != watch.shape:
                watch = _Watch(frame, brightness)
                yield Shot(frame.t, watch.picture)
                continue
            watch.look(frame.t, brightness, self._lines)
            if due := watch.due(self._lines, self._renewed):
                yield watch.take(frame, due)
        if watch is not None and (unread := watch.unread()):
            yield watch.take(frame, unread)


class _Watch:
    """How each tile has behaved since the picture was last read."""

    def __init__(self, frame: VideoFrame, brightness: Plane) -> None:
        self.shape, self.picture = brightness.shape, frame.pixels()
        self._recent = deque([brightness] * 4, maxlen=4)
        self._remember(brightness)
        grid = self._threshold.shape
        self._t = self._taken_at = frame.t
        self._moved_at = np.full(grid, frame.t)
        self._changed_at = np.full(grid, np.inf)
        self._change = self._hardest_step = np.zeros(grid, np.uint8)
        self._insets, self._pointer = Insets(grid), Pointer(grid)
        self._patches: list[Patch] = []
        self._left_be: list[Patch] = []
        self._faded_at = self._transition_at = self._pointed_at = self._taken_moving_at = -math.inf
        self._drift = 0.0
        self._measured = brightness  # What `_change` is measured from.

    def _remember(self, brightness: Plane) -> None:
        self._read = brightness
        self._edges = around(strongest(edges_of(brightness)))
        self._threshold = np.maximum(0.3 * self._edges, _FAINTEST_CHANGE)

    def look(self, t: float, brightness: Plane, lines: Sequence[Line]) -> None:
        self._recent.append(brightness)
        seconds, self._t = t - self._t, t
        last = self._recent[-2]
        largest = 0 if brightness is last else largest_difference(brightness, last)
        # A slow fade moves little from one look to the next.
        if self._drift + largest <= NOISE and not (self._patches or self._insets.boxes):
            self._drift += largest
            self._insets.update(None, seconds, lines)
            return
        step = cv2.absdiff(brightness, last)
        tiles = strongest(step) if largest else np.zeros_like(self._change)
        hidden = self._insets.tiles.sum()
        self._insets.drop_flicker(np.asarray(step), tiles)
        self._insets.update(tiles if largest > NOISE else None, seconds, lines)
        self._insets.follow_labels(self._read, brightness, lines)
        self._drift += int(tiles.max(initial=0, where=~self._insets.tiles))
        self._moved_at[self._insets.tiles & (tiles > _FAINTEST_CHANGE)] = t
        is_uncovered = self._insets.tiles.sum() < hidden
        if self._drift > NOISE or self._patches or is_uncovered:
            self._update(sharpness(step, tiles), has_changed=largest > 0 or is_uncovered)

    def _update(self, step: Plane, *, has_changed: bool = True) -> None:
        if has_changed or self._drift or self._measured is not self._read:
            self._change = sharpness(cv2.absdiff(self._recent[-1], self._read))
        self._drift, self._measured = 0.0, self._read
        changed = (self._change > self._threshold) & ~self._insets.tiles
        self._hardest_step = np.where(changed, np.maximum(self._hardest_step, step), 0)
        # What follows a hard step, such as a codec sharpening the new text, is not movement.
        moved = step > np.maximum(NOISE, around(self._hardest_step, columns=9) // 4)
        self._moved_at[moved] = self._t
        if 0 < np.count_nonzero((self._changed_at < np.inf) & ~changed & moved) <= 16:
            self._pointed_at = self._t
        undone = {self._since(p): p for p in self._patches if p.of(changed).mean() < 0.7}
        self._changed_at = np.where(changed, np.minimum(self._changed_at, self._t), np.inf)
        self._patches = patches_of(changed)
        self._pointer.tiles &= changed
        self._pointer.follow(undone, [patch for patch in self._patches if patch.of(moved).any()])

    def _since(self, patch: Patch) -> float:
        return float(patch.of(self._changed_at).min())

    def _until(self, patch: Patch) -> float:
        return float(patch.of(self._moved_at).max())

    def due(self, lines: Sequence[Line], renewed: float) -> list[Patch]:
        """The patches for whose sake the latest frame should be read.

        `lines` are those of the last shot, and `renewed` is the share of them that were new.
        """
        if not self._patches:
            return []
        t, ready, is_settling = self._t, [], False
        is_creeping = 0 < renewed < 0.12 and t - self._taken_at < _CREEPING_GAP
        logs = [patch for patch in self._patches if is_creeping and patch.count_lines(lines) > 3]
        if logs and not any(map(self._has_run_on, logs)):
            return []
        oldest = t - min(map(self._since, self._patches), default=t)
        self._left_be = []
        for patch in self._patches:
            waited = t - self._since(patch)
            if self._pointer.is_in(patch) or self._is_caret(patch):
                self._left_be.append(patch)
            elif waited < _FOOTAGE_WAIT and self._insets.may_uncover(patch):
                return []
            elif waited < LONGEST_FADE and self._is_gradual(patch) and self._is_fading(patch):
                self._left_be.append(patch)
                self._faded_at = t
                moved_at = self._moved_at[patch.area]
                np.maximum(moved_at, t - 2 * LOOK_INTERVAL, out=moved_at)
            elif waited < _FOOTAGE_WAIT and self._is_faint(patch):
                self._left_be.append(patch)  # The first step of a fade, if frames are few.
            elif oldest < _LONGEST_TRANSITION and self._is_in_transition(patch, lines):
                return []
            elif self._until(patch) < t or waited >= self._patience(patch, lines, renewed):
                ready.append(patch)
            else:
                is_settling = is_settling or waited < _SCROLL_WAIT
        if is_settling and all(0 < t - self._until(patch) < _SCROLL_WAIT for patch in ready):
            return []
        is_mid_fade = t - self._faded_at < 1.5 * LOOK_INTERVAL
        return [] if is_mid_fade and all(map(self._is_gradual, ready)) else ready

    def _patience(self, patch: Patch, lines: Sequence[Line], renewed: float) -> float:
        """How long a patch that keeps moving may go unread."""
        is_tall = len(patch.tiles) > len(self._change) / 4
        if patch.count_lines(lines) < 2 and not (is_tall and self._is_on_still_background(patch)):
            looks = (
                plane[patch.pixels] for plane in (self._read, self._recent[-3], self._recent[-1])
            )
            return _FOOTAGE_WAIT if has_settled_ink(*looks) else _LONGEST_TRANSITION
        if not self._is_following():
            return _FIRST_WAIT
        return _RACING_WAIT if renewed > 0.33 or self._has_run_on(patch) else _SCROLL_WAIT

    def _has_run_on(self, patch: Patch) -> bool:
        """A scroll may start slowly and then leap, as it does for Page Down."""
        read, now = self._read[patch.pixels], self._recent[-1][patch.pixels]
        return (
            len(read) > len(self._read) / 4
            and read.shape[1] > TILE
            and not is_still_near(read, now)
        )

    def _is_in_transition(self, patch: Patch, lines: Sequence[Line]) -> bool:
        """Whether text is being wiped away or pushed aside, which shows halves of two slides."""
        moving = patch.of(self._moved_at) == self._t
        if self._is_following() or not (moving.any() and patch.count_lines(lines)):
            return False
        is_front = (patch.of(self._changed_at)[moving] == self._t).mean() > 0.6
        is_wiped = is_front and (patch.of(self._edges) > _FAINTEST_CHANGE).mean() > 0.5
        if self._since(patch) == self._t:
            return bool(is_wiped) and self._is_on_still_background(patch)
        if moving.mean() < 0.3 and (patch.of(self._changed_at) == self._since(patch)).mean() > 0.8:
            return False  # It came in one cut, and only a pointer moves on it.
        before, after = (self._recent[at][patch.pixels[0]] for at in (-2, -1))
        is_under_way = self._t - self._transition_at < 1.5 * LOOK_INTERVAL
        if self._is_on_still_background(patch) and (
            is_wiped or is_under_way or is_pushed_aside(before, after)
        ):
            self._transition_at = self._t
        return self._transition_at == self._t

    def _is_following(self) -> bool:
        """Whether the last shot was of something that is still moving."""
        return self._t - self._taken_moving_at < _FOOTAGE_WAIT

    def _is_on_still_background(self, patch: Patch) -> bool:
        change = cv2.absdiff(self._recent[-1][patch.pixels], self._read[patch.pixels])
        return bool(np.count_nonzero(change > 2) < change.size / 2)

    def _is_faint(self, patch: Patch) -> bool:
        return bool(patch.of(self._change).max() < 0.55 * patch.of(self._edges).max())

    def unread(self) -> list[Patch]:
        """At the end of the video, whatever has changed."""
        self._update(np.zeros_like(self._change))
        self._left_be = [p for p in self._patches if self._pointer.is_in(p) or self._is_caret(p)]
        return [p for p in self._patches if not any(p is other for other in self._left_be)]

    def _is_caret(self, patch: Patch) -> bool:
        return self._pointer.is_small(patch) and is_caret(
            np.asarray(cv2.absdiff(self._recent[-1][patch.pixels], self._read[patch.pixels]))
        )

    def _is_gradual(self, patch: Patch) -> bool:
        """Next to none of it, or no more than a pointer, came in one step."""
        hard = patch.of(self._hardest_step) > 0.7 * patch.of(self._change).max()
        return bool(hard.sum() <= min(len(hard) // 4, 12))

    def _is_fading(self, patch: Patch) -> bool:
        return is_fading(self._read[patch.pixels], [look[patch.pixels] for look in self._recent])

    def take(self, frame: VideoFrame, due: list[Patch]) -> Shot:
        """The frame, with insets blanked and the last picture in place of what is left be."""
        picture, brightness = frame.pixels().copy(), self._recent[-1].copy()
        kept = []
        for patch in self._left_be:
            change = cv2.absdiff(brightness[patch.pixels], self._read[patch.pixels])
            if np.median(_rim(np.asarray(change))) <= NOISE:
                picture[patch.pixels] = self.picture[patch.pixels]
                brightness[patch.pixels] = self._read[patch.pixels]
                kept.append(patch)
        for box in self._insets.boxes:
            picture[box.pixels] = np.median(_rim(picture), axis=0)
            brightness[box.pixels] = np.median(_rim(brightness))
        for area in self._insets.labels:
            picture[area], brightness[area] = self.picture[area], self._read[area]
        self._insets.mark_read()
        pointer = self._pointer
        uncovers = all(pointer.is_small(p) and self._since(p) == pointer.set_off for p in due)
        has_pointer = self._t - self._pointed_at < _POINTER_MEMORY or bool(pointer.tiles.any())
        since = max(self._since(p) for p in self._patches if not any(p is k for k in self._left_be))
        shot = Shot(max(map(self._until, due)), picture, uncovers, has_pointer, since)
        self._taken_at = self._t
        if shot.t == self._t:
            self._taken_moving_at = self._t
        if not any(map(pointer.is_in, kept)):
            self._pointer = Pointer(pointer.tiles.shape)
        self.picture, self._patches = picture, kept
        self._remember(brightness)
        waiting = np.zeros_like(pointer.tiles)
        for patch in kept:
            waiting[patch.area] |= patch.tiles
        self._changed_at[~waiting] = np.inf
        self._hardest_step[~waiting] = 0
        return shot


def _rim(plane: Plane) -> Plane:
    return np.concatenate([plane[0], plane[-1], plane[:, 0], plane[:, -1]])
