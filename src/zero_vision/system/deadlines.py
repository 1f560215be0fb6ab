"""What ends work early: time limits that know which setting raises them, and cancelling."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import TypeVar

from ..errors import UnreadableError, ZeroVisionError

T = TypeVar("T")

_THREAD_PREFIX = "zero-vision awaits "


class CancelledError(ZeroVisionError):
    code = "CANCELLED"
    exit_code = 130


def check_cancelled(cancel: threading.Event) -> None:
    if cancel.is_set():
        raise CancelledError("the read was cancelled; ask again to start over")


@dataclass(frozen=True)
class Deadline:
    """A limit that starts to run when it is made."""

    seconds: float
    remedy: str = "try again"
    start: float = field(default_factory=time.monotonic)

    @classmethod
    def set_by(cls, setting: str, milliseconds: int) -> "Deadline":
        return cls(milliseconds / 1000, f"raise `{setting}` in the config")

    @property
    def left(self) -> float:
        return max(0.0, self.start + self.seconds - time.monotonic())

    def or_sooner(self, other: "Deadline | None") -> "Deadline":
        return other if other is not None and other.left < self.left else self

    def missed_by(self, what: str) -> UnreadableError:
        message = f"{what} timed out after {self.seconds:g} s; {self.remedy}"
        return UnreadableError(message, "TIMEOUT")

    def wait_for(self, what: str, work: Callable[[], T], *, daemon: bool = True) -> T:
        """Do `work` on another thread, and stop waiting for it when time is up.

        Native code can abort the process if the interpreter exits under it, so work of that
        kind passes `daemon=False`.
        """
        outcome: Future[T] = Future()

        def run() -> None:
            try:
                outcome.set_result(work())
            except BaseException as error:  # Raised again in the waiting thread.
                outcome.set_exception(error)

        if self.left:
            threading.Thread(target=run, name=_THREAD_PREFIX + what, daemon=daemon).start()
        try:
            outcome.exception(self.left)
        except TimeoutError:
            raise self.missed_by(what) from None
        return outcome.result()


def work_is_left() -> bool:
    """Whether work that is no longer awaited would hold up the interpreter's exit."""
    return any(t.name.startswith(_THREAD_PREFIX) and not t.daemon for t in threading.enumerate())
