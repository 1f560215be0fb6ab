"""The `apple-vision` engine: macOS's own text recognition, in a child process."""

import sys
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from ...config import Config
from ...errors import UnavailableError, UnreadableError, UsageError, ZeroVisionError
from ...messages import Message, Option
from ...system.installing import install_command
from ...text.lines import Line
from ...text.safe import one_line
from ..contract import Reading, Request
from .helper import Helper

if TYPE_CHECKING:
    from PIL.Image import Image

# Vision shrinks what it is given, which would lose the text of a long screenshot.
_STRIP_HEIGHT = 4200

helper = Helper()


def check(config: Config) -> str:
    if find_spec("Vision") is None:
        raise _unavailable("there is no Vision framework here")
    return "Apple Vision, through PyObjC"


def read(image: "Image", request: Request) -> Reading:
    # The child imports this package too, and has no use for imaging libraries.
    from ..models.questions import encode
    from ..slicing import slices, within

    check(request.config)
    deadline = request.time_limit("apple-vision", request.config.engines.apple_vision.timeout_ms)
    lines: list[Line] = []
    for top, strip in slices(image, _STRIP_HEIGHT):
        job = {
            "image": encode(strip).base64,
            "level": request.level,
            "languages": request.languages,
        }
        reply = helper.ask(job, deadline)
        if "lines" not in reply:
            raise _failure(reply["error"], reply["code"])
        found = (_line(item, strip.size) for item in reply["lines"] if item["text"].strip())
        lines += (within(line.moved(0, top), image.size) for line in found)
    return Reading(lines=tuple(lines))


def _line(item: dict[str, Any], size: tuple[int, int]) -> Line:
    """Vision's boxes are fractions of the picture, from its bottom left."""
    (x, y, w, h), (width, height) = item["box"], size
    edges = x * width, (1 - y - h) * height, (x + w) * width, (1 - y) * height
    return Line(item["text"], *edges, item["confidence"], loose=True)


def _failure(message: str, code: str | None) -> ZeroVisionError:
    if code == UsageError.code:
        return UsageError(message)
    if code == UnavailableError.code:
        return _unavailable(one_line(message, 160))
    return UnreadableError(
        Message(
            f"apple-vision failed: {one_line(message, 200)}; try again, or use ",
            Option("level"),
            " fast",
        ),
        "RUNNER_FAILED",
    )


def _unavailable(cause: str) -> UnavailableError:
    command = install_command("pyobjc-framework-Vision")
    mend = f" with `{command}`" if sys.platform == "darwin" else " with PyObjC"
    return UnavailableError(
        Message(
            f"apple-vision unavailable: {cause}; it needs macOS 13 or later{mend}, so "
            "elsewhere use ",
            Option("engine"),
            " screen",
        )
    )
