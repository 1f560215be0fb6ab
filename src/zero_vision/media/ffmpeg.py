"""Loading PyAV beside OpenCV, whose macOS wheel holds a second copy of FFmpeg.

Each library calls only its own copy. But Objective-C has one table of classes for a process, so it
warns of crashes when both copies add their classes for cameras and microphones. We open files only.
"""

import os
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

__all__ = ["av"]

_NOTE = re.compile(rb"^objc\[\d+\]: Class AVF\w+Receiver is implemented in both .*\n", re.MULTILINE)


@contextmanager
def without_duplicate_class_notes() -> Iterator[None]:
    """Whatever else is written to stderr meanwhile is passed on."""
    with tempfile.TemporaryFile() as held, os.fdopen(os.dup(2), "wb") as stderr:
        os.dup2(held.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(stderr.fileno(), 2)
            held.seek(0)
            stderr.write(_NOTE.sub(b"", held.read()))


if sys.platform == "darwin":
    with without_duplicate_class_notes():
        import av
        import cv2  # noqa: F401
else:
    import av
