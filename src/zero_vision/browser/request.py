"""Which page to get and how, whether from a tab or over HTTP."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from ..document.model import Event, plain_events
from ..document.options import PageOptions
from ..document.view import Capture
from ..errors import UnreadableError
from ..results import Perception
from ..system.deadlines import check_cancelled

# Takes the bytes of an image or a PDF, and the engine's name or None. Reads every page.
PixelReader = Callable[[bytes, str | None], Perception]

MAX_DOWNLOAD_BYTES = 50_000_000


@dataclass(frozen=True, kw_only=True)
class PageRequest(PageOptions):
    read_pixels: PixelReader
    cancel: threading.Event

    def check_cancelled(self) -> None:
        check_cancelled(self.cancel)

    def transcribe(self, data: bytes, capture: Capture) -> list[Event]:
        """Read an image or a PDF, and note in `capture` that an engine ran."""
        self.check_cancelled()
        perception = self.read_pixels(data, self.engine)
        capture.engine = perception.engine
        capture.warnings += perception.warnings
        return plain_events(perception.text)


def load_failed(url: str, cause: str) -> UnreadableError:
    return UnreadableError(f"{url} did not load: {cause}; check the address", "LOAD_FAILED")


def too_large(url: str, limit: int) -> UnreadableError:
    return UnreadableError(
        f"{url} is over the limit of {limit // 10**6} MB; download it and read the file",
        "TOO_LARGE",
    )
