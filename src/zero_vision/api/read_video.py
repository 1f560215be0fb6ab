"""Reading a video as a timed transcript."""

import math
import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import get_args

from ..engines import Engine
from ..engines.answers import Answers
from ..engines.choice import prepare
from ..engines.contract import Reading, Request
from ..engines.incremental import read_new_lines
from ..engines.ink_cache import InkCache
from ..errors import UsageError, require_choice
from ..media.frames import Plane, Video, VideoFrame
from ..media.pictures import fit_region
from ..media.pixmap import Pixmap
from ..messages import Message, Option
from ..results import Level, Perception, TranscriptEntry
from ..text.lines import Line
from ..video.captions import with_second_looks
from ..video.carrying import Carried
from ..video.doubts import Doubts, Look
from ..video.formats import Mode, seconds_of, stamped
from ..video.losses import is_blank
from ..video.rows import ScreenRow, rows_of
from ..video.sampling import between, every
from ..video.scenes import Scenes, Shot
from ..video.transcript import TranscriptBuilder

DEFAULT_INTERVAL = 2.0
_MOST_LEAPS = 10


@dataclass(frozen=True, kw_only=True)
class VideoOptions:
    """The arguments of `read_video`."""

    path: str | os.PathLike[str]
    engine: str | None = None
    level: Level = "accurate"
    lang: str | Sequence[str] = ()
    region: Sequence[int] | None = None
    mode: Mode | None = None
    interval: float | None = None
    start: float | str = 0
    end: float | str | None = None
    max_frames: int | None = None
    changes: bool = False
    time_limit: float | None = None
    on_entry: Callable[[TranscriptEntry], None] | None = None
    on_progress: Callable[[float, float | None], None] | None = None


def read_video(
    path: str | os.PathLike[str],
    *,
    engine: str | None = None,
    level: Level = "accurate",
    lang: str | Sequence[str] = (),
    region: Sequence[int] | None = None,
    mode: Mode | None = None,
    interval: float | None = None,
    start: float | str = 0,
    end: float | str | None = None,
    max_frames: int | None = None,
    changes: bool = False,
    time_limit: float | None = None,
    on_entry: Callable[[TranscriptEntry], None] | None = None,
    on_progress: Callable[[float, float | None], None] | None = None,
) -> Perception:
    """Read the text that a video shows. The options are those of `zrv ocr`.

    `time_limit` bounds the seconds of work. `on_entry` is given each entry as it is found, and
    `on_progress` the time reached and the duration, if that is known.
    """
    return read_video_with(VideoOptions(**locals()))


def read_video_with(options: VideoOptions, answers: Answers | None = None) -> Perception:
    started = time.monotonic()
    mode = options.mode or ("scene" if options.interval is None else "interval")
    first = seconds_of("start", options.start)
    last = None if options.end is None else seconds_of("end", options.end)
    _check(mode, options.interval, first, last, options.max_frames)
    chosen, request = prepare(options.engine, options.level, options.lang)
    if chosen.cloud:
        raise UsageError(f"engine {chosen.name} does not read video; use screen or tesseract")
    chosen.check(request.config)
    request = replace(request, line_cache=InkCache(), retry_doubtful=False)
    stop_at = math.inf if options.time_limit is None else started + options.time_limit
    path = os.fspath(options.path)
    video = Video(path, request.config.threads or 0)
    engine = chosen.remembering(answers)
    job = _Job(
        engine,
        request,
        video,
        stop_at,
        options.on_entry,
        options.on_progress,
        TranscriptBuilder(options.changes),
    )
    decoded = video.frames(first, keys_only=mode == "all-idr", skips_repeats=mode == "scene")
    with closing(decoded):
        paced = job.paced(between(decoded, first, last))
        frames = (_cropped(frame, options.region) for frame in paced)
        job.read(job.shots(frames, mode, options.interval or DEFAULT_INTERVAL), options.max_frames)
    return Perception(
        engine=chosen.name,
        task="transcribe",
        path=path,
        text="\n".join(map(stamped, job.entries)),
        transcript=tuple(job.entries),
        next_start=job.next_start,
        ms=round((time.monotonic() - started) * 1000),
        model=job.model,
        warnings=tuple(job.notes()),
    )


def _check(
    mode: str, interval: float | None, start: float, end: float | None, max_frames: int | None
) -> None:
    require_choice("mode", mode, get_args(Mode))
    if interval is not None and not 0.001 <= interval < math.inf:
        raise UsageError(f"interval {interval} is not a length of time; give 0.001 seconds or more")
    if interval is not None and mode != "interval":
        raise UsageError(f"an interval does not go with mode {mode}; drop one of them")
    if end is not None and end <= start:
        raise UsageError(f"end ({end:g} s) is not after start ({start:g} s); swap or correct them")
    if max_frames is not None and max_frames < 1:
        raise UsageError("the most frames to read must be 1 or more")


def _cropped(frame: VideoFrame, region: Sequence[int] | None) -> VideoFrame:
    def cut(plane: Plane) -> Plane:
        x, y, width, height = fit_region(region, (plane.shape[1], plane.shape[0]))
        return plane[y : y + height, x : x + width]

    return VideoFrame(frame.t, lambda: cut(frame.brightness()), lambda: cut(frame.pixels()))


@dataclass
class _Job:
    engine: Engine
    request: Request
    video: Video
    stop_at: float
    on_entry: Callable[[TranscriptEntry], None] | None
    on_progress: Callable[[float, float | None], None] | None
    transcript: TranscriptBuilder
    entries: list[TranscriptEntry] = field(default_factory=list)
    next_start: float | None = None
    model: str | None = None
    _bound: str = ""
    _carried: Carried = field(default_factory=Carried)
    _scenes: Scenes = field(default_factory=Scenes)
    _known: InkCache[list[Line]] = field(default_factory=InkCache)
    _doubts: Doubts = field(default_factory=Doubts)

    def paced(self, frames: Iterable[VideoFrame]) -> Iterator[VideoFrame]:
        """Pass frames on until time is up, reporting progress and finished entries."""
        reported = -math.inf
        for number, frame in enumerate(frames):
            if number == 0 and self.video.duration and frame.t > self.video.duration:
                length = f"{self.video.duration:g} s"
                raise UsageError(f"start is past the end of the video ({length}); start earlier")
            if number and time.monotonic() > self.stop_at:
                self._stop(frame.t, "the time limit")
                return
            if frame.t - reported >= 1:
                reported = frame.t
                if self.on_progress:
                    self.on_progress(frame.t, self.video.duration)
            yield frame
            self._emit(frame.t)

    def shots(self, frames: Iterable[VideoFrame], mode: Mode, interval: float) -> Iterator[Shot]:
        if mode == "scene":
            return self._scenes.shots(frames)
        chosen = every(frames, interval) if mode == "interval" else frames
        return (Shot(frame.t, frame.pixels()) for frame in chosen)

    def read(self, shots: Iterable[Shot], max_frames: int | None) -> None:
        t = 0.0
        try:
            for done, shot in enumerate(shots):
                t = max(t, shot.t)
                if done == max_frames:
                    self._stop(t, f"the limit of {max_frames} frames")
                    break
                look = self._look(shot.pixels)
                self.transcript.add(
                    t,
                    look.screen,
                    since=shot.since,
                    uncovers=shot.uncovers,
                    has_pointer=shot.has_pointer,
                    is_blank=self.transcript.gives_losses and is_blank(shot.pixels, look.screen),
                )
                self._doubts.add(t, look, *self.transcript.place)
        finally:
            self._emit(math.inf)

    def _look(self, pixels: Plane) -> Look:
        found: list[Line] = []
        readings = []
        for band in self._carried.bands(pixels):
            reading = self._read(pixels[band])
            readings.append((band, reading))
            if reading.lines is None:  # With no boxes nothing is carried, so the band is whole.
                rows = [ScreenRow(text, y) for y, text in enumerate(reading.text.splitlines())]
                return Look(pixels, readings, rows)
            found += (line.moved(0, band.start) for line in reading.lines)
        new = self._carried.new_among(found)
        if self.engine.in_process:
            new = with_second_looks(pixels, new, self._read_again)
        unused = [line for line in found if line not in new]
        lines = self._carried.joined(new)
        self._scenes.found(lines)
        return Look(pixels, readings, rows_of(lines, len(pixels)), lines, unused)

    def _read(self, pixels: Plane) -> Reading:
        if self.engine.in_process or self.engine.describes:
            reading = self.engine.read(Pixmap(pixels), self.request)
        else:
            reading = read_new_lines(self.engine, pixels, self.request, self._known)
        self.model = reading.model or self.model
        return reading

    def _read_again(self, pixels: Plane, takes_care: bool) -> Sequence[Line]:
        request = replace(self.request, line_cache=None, retry_doubtful=takes_care)
        return self.engine.read(Pixmap(pixels), request).lines or ()

    def _stop(self, t: float, bound: str) -> None:
        self.next_start, self._bound = math.ceil(round(t * 1000, 3)) / 1000, bound

    def _emit(self, now: float) -> None:
        for entry in self.transcript.settled(now):
            self.entries.append(entry)
            if self.on_entry:
                self.on_entry(entry)

    def notes(self) -> Iterator[str]:
        if self.next_start is not None:
            at = f"{self.next_start:.3f}".rstrip("0").rstrip(".")
            yield Message(
                f"stopped at {at} s by {self._bound}; continue with ", Option("start"), f" {at}"
            )
        yield from self.video.warnings
        if leaps := self.transcript.leaps:
            times = ", ".join(f"{t:.1f}" for t in leaps[:_MOST_LEAPS])
            later = " and later" * (len(leaps) > _MOST_LEAPS)
            yield f"at {times} s{later}: text scrolled too fast to follow, so lines may be missing"
        yield from self._doubts.warnings(entry.text for entry in self.entries)
        if not any(entry.text for entry in self.entries):
            yield "no text was found"
