"""The process that touches pixels. It does one job at a time for the server that started it.

Both sides write pickled tuples. The server sends `(job, options)`. The worker sends any number
of `progress`, `entry` and `recall` messages, and then one `done` or `failed`.
"""

import logging
import os
import pickle
import queue
import signal
import sys
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from ..engines.contract import Reading
from ..errors import UsageError, ZeroVisionError
from ..media.source import HEAD_BYTES, kind_of, open_regular
from ..results import Perception
from ..system.children import claim_stdin, claim_stdout
from ..system.deadlines import Deadline
from ..system.memory import release_freed, use_one_heap
from ..system.pillow import ignore_size_warning
from .calls import Progress, explained

# What was read of a folder is given before the server's time limit would lose it.
_FOLDER_SECONDS = 200.0


class _Server:
    """The other end of the pipes. It keeps the models' `Answers`, so that they outlive us."""

    def __init__(self) -> None:
        self._replies = claim_stdout()
        self._inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        threading.Thread(target=self._listen, args=(claim_stdin(),), daemon=True).start()

    def send(self, *message: object) -> None:
        try:
            self._replies.write(pickle.dumps(message))
            self._replies.flush()
        except OSError:
            _end_with_children()

    def receive(self) -> Any:
        return self._inbox.get()

    def answer(
        self, engine: str, key: Hashable, deadline: Deadline | None, ask: Callable[[], Reading]
    ) -> Reading:
        self.send("recall", engine, key, deadline)
        known: Reading | ZeroVisionError | None = self.receive()
        if isinstance(known, ZeroVisionError):
            raise known
        if known is None:
            try:
                known = ask()
            finally:
                self.send("answer", known)
        return known

    def _listen(self, requests: BinaryIO) -> None:
        try:
            while True:
                self._inbox.put(pickle.load(requests))
        finally:
            _end_with_children()


def _end_with_children() -> None:
    """The server is gone, perhaps killed outright, so nobody else will stop the work."""
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    import psutil

    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
    os._exit(1)


def _image(server: _Server, source: str | bytes | None, **options: Any) -> Perception:
    from ..api.read_image import ImageOptions, read_image_with
    from ..media.clipboard import read_clipboard_image

    is_folder = isinstance(source, str) and Path(source).is_dir()

    def report(done: int, total: int) -> None:
        unit = "file" if is_folder else "page"
        server.send("progress", Progress(done, total, f"{unit} {done + 1} of {total}"))

    if isinstance(source, str) and not is_folder:
        with open_regular(source) as file:
            if kind_of(file.read(HEAD_BYTES)) == "video":
                raise UsageError(f"{source}: is a video; use ocr_video", "NOT_AN_IMAGE")
    source = read_clipboard_image() if source is None else source
    asked = ImageOptions(source=source, on_progress=report, **options)
    return read_image_with(asked, server, seconds=_FOLDER_SECONDS)


def _video(server: _Server, **options: Any) -> Perception:
    from ..api.read_video import VideoOptions, read_video_with

    def report(t: float, duration: float | None) -> None:
        server.send("progress", Progress(t, duration, f"at {t:.0f} s of the video"))

    on_entry = partial(server.send, "entry")
    return read_video_with(VideoOptions(on_progress=report, on_entry=on_entry, **options), server)


def _see(server: _Server, **options: Any) -> object:
    from ..api.see import SeeOptions, see_with

    return see_with(SeeOptions(**options), server)


def _diff(_: _Server, **options: Any) -> object:
    from ..api.diff_images import diff_images

    return diff_images(**options)


_JOBS: dict[str, Callable[..., object]] = {
    "image": _image,
    "video": _video,
    "see": _see,
    "diff": _diff,
}


def _work(server: _Server, job: str, options: dict[str, Any]) -> None:
    try:
        server.send("done", _JOBS[job](server, **options))
    except Exception as error:  # The server hears of every failure, and nothing is logged.
        failure = explained(error)
        server.send("failed", failure.message, failure.code)


def main() -> None:
    use_one_heap()
    logging.disable()
    ignore_size_warning()
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A core file would hold the picture.
    server = _Server()
    while True:
        _work(server, *server.receive())
        release_freed()


if __name__ == "__main__":
    main()
