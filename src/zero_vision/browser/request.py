"""Which page to get and how, whether from a tab or over HTTP."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from ..document.model import Event, plain_events
from ..document.options import PageOptions
from ..document.view import Capture
from ..errors import UnreadableError
from ..messages import Message, Option
from ..results import Block, Perception
from ..system.deadlines import check_cancelled
from ..text.charts import Spot, chart_lines

# Takes the bytes of an image or a PDF, and the engine's name or None. Reads every page.
PixelReader = Callable[[bytes, str | None], Perception]

MAX_DOWNLOAD_BYTES = 50_000_000


@dataclass(frozen=True, kw_only=True)
class PageRequest(PageOptions):
    read_pixels: PixelReader
    cancel: threading.Event

    def check_cancelled(self) -> None:
        check_cancelled(self.cancel)

    def transcribe(
        self, data: bytes, capture: Capture, canvas: tuple[float, float] | None = None
    ) -> list[Event]:
        """Read an image or a PDF, and note in `capture` that an engine ran.

        `canvas` is the size on the page of a picture that may be a chart.
        """
        self.check_cancelled()
        perception = self.read_pixels(data, self.engine)
        capture.engine = perception.engine
        capture.warnings += perception.warnings
        spots = [_spot(block, *canvas) for block in perception.blocks or ()] if canvas else []
        return plain_events("\n".join(chart_lines(spots) or [perception.text]))

    def check_status(self, url: str, status: int) -> None:
        if status >= 400 and not self.any_status:
            raise UnreadableError(
                Message(
                    f"{url} did not load: HTTP {status}; check the address, or add ",
                    Option("any_status"),
                    " to read the error page",
                ),
                "LOAD_FAILED",
            )


def _spot(block: Block, width: float, height: float) -> Spot:
    box = block.bbox  # Shares of the picture, from its bottom left.
    top, bottom = (1 - box.y - box.h) * height, (1 - box.y) * height
    return Spot(block.text, box.x * width, top, (box.x + box.w) * width, bottom)


def load_failed(url: str, cause: str) -> UnreadableError:
    return UnreadableError(f"{url} did not load: {cause}; check the address", "LOAD_FAILED")


def too_large(url: str, limit: int) -> UnreadableError:
    return UnreadableError(
        f"{url} is over the limit of {limit // 10**6} MB; download it and read the file",
        "TOO_LARGE",
    )
