"""The frames of a video or an animation, upright and with their own times."""

import struct
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any, cast

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ..errors import UnreadableError, UnsupportedVideoError
from . import pictures
from .clock import Clock, asf_duration
from .decoding import Stillness, decoded_ahead
from .ffmpeg import av
from .source import HEAD_BYTES, is_raw_stream, kind_of, locate, open_regular

MAX_FRAME_PIXELS = 8192 * 4352
_REMEDY = "convert it to MP4 with H.264"
# Only containers that hold their own data. Playlists and the like would open other files.
_CLOSED = {
    "format_whitelist": "mov,matroska,webm,avi,flv,ogg,mpegts,mpeg,asf",
    "protocol_whitelist": "file",
}
_UNINDEXED = ("mpegts", "mpeg")  # A seek may land on any frame, and times may start again.
# Before version 19, PyAV refuses a file whose title is not UTF-8 unless told otherwise.
_LENIENT: dict[str, Any] = (
    {"metadata_errors": "replace"} if av.__version__.startswith("18.") else {}
)
_PLANAR = ("yuv420p", "yuvj420p", "yuv422p", "yuv444p", "yuvj444p", "nv12", "gray")
_PILLOW_FAULTS = (
    UnreadableError,
    OSError,
    ValueError,
    IndexError,
    struct.error,
    Image.DecompressionBombError,
)
_TURNS = {1: cv2.ROTATE_90_COUNTERCLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_CLOCKWISE}
_SHORTEST_HOLD = 0.02  # Browsers show an animation's frame for 0.1 s if it asks for less.

Plane = NDArray[np.uint8]


@dataclass(frozen=True)
class VideoFrame:
    """Its pixels are converted only when asked for, since most frames are passed over."""

    t: float
    brightness: Callable[[], Plane]
    pixels: Callable[[], Plane]


class Video:
    def __init__(self, path: str, threads: int) -> None:
        self.duration: float | None = None
        self.warnings: list[str] = []
        self._name, self._threads = path, threads

    def frames(
        self, start: float, *, keys_only: bool, skips_repeats: bool = False
    ) -> Generator[VideoFrame]:
        """In order, from `start` or some time before it."""
        with open_regular(self._name) as file:
            head = file.read(HEAD_BYTES)
        if not head:
            raise UnreadableError(f"{self._name}: is empty; record it again")
        if kind_of(head) == "image":
            return self._animation()
        if is_raw_stream(head):
            cause = "is a raw video stream, which does not say when each frame shows"
            raise UnsupportedVideoError(f"{self._name}: {cause}; {_REMEDY}")
        return self._decoded(start, keys_only, skips_repeats)

    def _animation(self) -> Generator[VideoFrame]:
        image = pictures.open_image(pictures.load_bytes(self._name), self._name)
        t = 0.0
        for number in count():
            try:
                if not getattr(image, "is_animated", False):
                    message = f"{self._name}: is a still image; read it as an image"
                    raise UnsupportedVideoError(message)
                image.seek(number)
                picture = pictures.upright(image, self._name).copy()
            except EOFError:
                self.duration = t
                return
            except _PILLOW_FAULTS as error:
                if not number:
                    message = f"{self._name}: its first frame is damaged; save it again"
                    raise UnreadableError(message) from error
                self._broke_off(t)
                return
            yield VideoFrame(
                t, partial(_converted, picture, "L"), partial(_converted, picture, "RGB")
            )
            hold = image.info.get("duration", 0) / 1000
            t += hold if hold >= _SHORTEST_HOLD else 0.1

    def _decoded(self, start: float, keys_only: bool, skips_repeats: bool) -> Generator[VideoFrame]:
        # By name, since Ctrl-C would be lost in the decoder's calls to a Python file object.
        url = f"file:{locate(self._name)}"
        try:
            container = av.open(url, "r", container_options=_CLOSED, **_LENIENT)
        except (av.FFmpegError, OSError, ValueError) as error:
            raise UnsupportedVideoError(
                f"{self._name}: has no video stream that can be opened: it is cut off before its "
                f"index, or is audio, a playlist or another format; {_REMEDY}"
            ) from error
        with container:
            stream = self._stream(container)
            decoder = stream.codec_context
            decoder.thread_type, decoder.thread_count = "AUTO", self._threads
            decoder.options = {"max_pixels": str(MAX_FRAME_PIXELS)}
            tick = float(stream.time_base or 1)
            origin = (container.start_time or 0) / av.time_base
            if container.format.name == "avi" and stream.frames > (stream.duration or 0):
                # FFmpeg shortens a cut-off AVI's duration to what is left. Its header does not.
                self.duration = stream.frames * tick
            elif container.format.name == "asf":
                self.duration = asf_duration(self._name)
            elif stream.duration:
                self.duration = ((stream.start_time or 0) + stream.duration) * tick - origin
            elif container.duration:
                self.duration = container.duration / av.time_base
            if start > 0 and container.format.name not in _UNINDEXED:
                with suppress(av.FFmpegError):  # Then it is decoded from its beginning.
                    container.seek(int(min((start + origin) / tick, 2**62)), stream=stream)
            t = None
            pixels = decoder.width * decoder.height
            # Other codecs have no such frames, or small packets that show a stored picture.
            still = (
                Stillness(pixels) if skips_repeats and decoder.name in ("h264", "hevc") else None
            )
            frames = self._salvaged(container, stream, origin, keys_only, still)
            with closing(decoded_ahead(frames, pixels)) as ready:
                for frame in ready:
                    guess = 0 if t is None else t + 1 / float(stream.guessed_rate or 25)
                    t = max(t or 0.0, guess if frame.pts is None else frame.pts * tick - origin)
                    yield VideoFrame(t, partial(_brightness, frame), partial(_pixels, frame))
        if t is None and not start:
            raise UnsupportedVideoError(f"{self._name}: no frame of it could be decoded; {_REMEDY}")

    def _stream(self, container: av.container.InputContainer) -> av.VideoStream:
        cover = av.stream.Disposition.attached_pic
        streams = [stream for stream in container.streams.video if not stream.disposition & cover]
        if not streams:
            raise UnsupportedVideoError(f"{self._name}: has no video stream; give a video")
        # A HEIC sequence lists its still cover first.
        stream = next((stream for stream in streams if stream.frames != 1), streams[0])
        codec = stream.codec_context
        if codec is None:
            raise UnsupportedVideoError(f"{self._name}: its video codec is unknown; {_REMEDY}")
        if codec.width * codec.height > MAX_FRAME_PIXELS:
            message = f"{self._name}: its frames are over the limit of 8192x4352; scale it down"
            raise UnreadableError(message, "TOO_LARGE")
        return stream

    def _salvaged(
        self,
        container: av.container.InputContainer,
        stream: av.VideoStream,
        origin: float,
        keys_only: bool,
        still: Stillness | None,
    ) -> Generator[av.VideoFrame]:
        """Whatever decodes, with a warning for what does not."""
        reached, damaged = 0.0, None
        others_reached = 0.0
        clock = Clock() if container.format.name in _UNINDEXED else None
        try:
            for packet in container.demux():
                if clock and packet.stream is stream and clock.restarts_at(packet):
                    self.duration = None  # It was measured from the first time to the last.
                end = ((packet.pts or 0) + (packet.duration or 0)) * float(packet.time_base or 0)
                if packet.stream is not stream:
                    others_reached = max(others_reached, end - origin)
                    continue
                reached = max(reached, end - origin)
                if keys_only and packet.size and not packet.is_keyframe:
                    continue
                if still and packet.pts is not None:
                    is_repeat = still.holds_after(packet.size)
                    stream.codec_context.skip_frame = "NONREF" if is_repeat else "DEFAULT"
                try:
                    yield from stream.decode(packet)
                except av.FFmpegError:
                    damaged = reached if damaged is None else damaged
        except (av.FFmpegError, IndexError):
            self._broke_off(reached)
            yield from stream.decode(None)
            return
        is_own = stream.duration and container.format.name != "asf"  # Which states only the file's.
        ended = reached if is_own else max(reached, others_reached)
        if self.duration and ended < self.duration - 1:
            self._broke_off(reached)
        elif damaged is not None:
            self.warnings.append(f"the recording is damaged near {damaged:.1f} s; frames were lost")
        self.duration = self.duration or ended

    def _broke_off(self, t: float) -> None:
        self.warnings.append(f"the recording breaks off at {t:.1f} s; the rest could not be read")


def _converted(picture: Image.Image, mode: str) -> Plane:
    return np.asarray(picture.convert(mode))


def _brightness(frame: av.VideoFrame) -> Plane:
    plane = (frame if frame.format.name in _PLANAR else frame.reformat(format="gray")).planes[0]
    rows = np.frombuffer(cast(bytes, plane), np.uint8, plane.line_size * plane.height)
    return _upright(rows.reshape(plane.height, -1)[:, : plane.width], frame)


def _pixels(frame: av.VideoFrame) -> Plane:
    return _upright(np.asarray(frame.to_ndarray(format="rgb24"), np.uint8), frame)


def _upright(pixels: Plane, frame: av.VideoFrame) -> Plane:
    turns = round(frame.rotation / 90) % 4
    return np.asarray(cv2.rotate(pixels, _TURNS[turns]), np.uint8) if turns else pixels
