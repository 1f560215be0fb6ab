"""What the protocol's side of a call shares with the thread that does its work."""

import threading
from dataclasses import dataclass, field
from typing import NamedTuple

from ..errors import ZeroVisionError
from ..system.deadlines import check_cancelled
from ..text.safe import one_line


class Progress(NamedTuple):
    done: float
    total: float | None
    message: str


@dataclass(eq=False)
class Call:
    cancel: threading.Event = field(default_factory=threading.Event)
    progress: Progress | None = None

    def check_cancelled(self) -> None:
        check_cancelled(self.cancel)


def explained(error: Exception) -> ZeroVisionError:
    """Any failure, as one that has a code, a cause and a remedy."""
    if isinstance(error, ZeroVisionError):
        return error
    is_machine = isinstance(error, OSError | MemoryError)
    remedy = "check free space, memory and permissions" if is_machine else "run `zrv doctor`"
    return ZeroVisionError(f"{type(error).__name__}: {one_line(str(error), 200)}; {remedy}")
