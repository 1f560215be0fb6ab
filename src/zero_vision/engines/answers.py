"""A server's memory of what models said, so that a repeated question is not billed again."""

import hashlib
import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Protocol

from cachetools import LRUCache

from ..config import Config
from ..system.deadlines import Deadline
from .contract import Reading, Request

if TYPE_CHECKING:
    from PIL.Image import Image


class Answers(Protocol):
    def answer(
        self, engine: str, key: Hashable, deadline: Deadline | None, ask: Callable[[], Reading]
    ) -> Reading:
        """The answer that is kept under `key`, or else what `ask` gives."""


def recall(
    answers: Answers,
    engine: str,
    image: "Image",
    request: Request,
    read: Callable[["Image", Request], Reading],
) -> Reading:
    """Read through `answers`, which is given a digest of the picture and never its pixels."""
    # Settings outside `engines` do not change what a model is asked.
    config = Config(engines=request.config.engines)
    asked = replace(request, config=config, deadline=None, line_cache=None)
    key = (engine, image.size, hashlib.sha256(image.tobytes()).digest(), asked)
    return answers.answer(engine, key, request.deadline, lambda: read(image, request))


@dataclass
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    reading: Reading | None = None


class AnswerCache:
    """The most recently used answers."""

    def __init__(self, size: int) -> None:
        self._slots: LRUCache[Hashable, _Slot] = LRUCache(size)
        self._lock = threading.Lock()

    def answer(
        self, engine: str, key: Hashable, deadline: Deadline | None, ask: Callable[[], Reading]
    ) -> Reading:
        with self._lock:
            slot = self._slots.setdefault(key, _Slot())
        # The same question asked twice at once waits for the first answer.
        if not slot.lock.acquire(timeout=deadline.left if deadline else -1) and deadline:
            raise deadline.missed_by(engine)
        try:
            if slot.reading is not None:
                return replace(slot.reading, tokens=None, cost_usd=None)
            slot.reading = ask()
            return slot.reading
        finally:
            slot.lock.release()
