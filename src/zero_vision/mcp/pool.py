"""The workers: started on demand, kept warm, and replaced after a crash, a hang or a cancel."""

import threading
import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from ..engines import Engine
from ..engines.answers import AnswerCache
from ..engines.contract import Reading
from ..errors import UnreadableError, ZeroVisionError
from ..results import TranscriptEntry
from ..system.deadlines import Deadline
from .calls import Call
from .process import Worker, WorkerLostError

MAX_WORKERS = 4
IDLE_SECONDS = 300.0
REMEMBERED_ANSWERS = 64
# How many jobs of a kind run at once. Videos leave workers free for images, the Neural Engine
# stalls above two requests, and every run of a local model loads its gigabytes again.
LANES = {"video": 2, "apple-vision": 2, "model": 1}

_WATCH_SECONDS = 0.05
_REST_SECONDS = 1.0


@dataclass(frozen=True)
class Job:
    name: str
    options: dict[str, Any]
    seconds: float
    remedy: str
    lanes: Sequence[str] = ()
    on_entry: Callable[[TranscriptEntry], None] = lambda _: None


@dataclass(frozen=True)
class _Duty:
    job: Job
    call: Call
    deadline: Deadline


def lanes_for(engines: list[Engine | None], model_server: str | None) -> list[str]:
    lanes = {"apple-vision": "apple-vision", "apple-fm": "model"}
    if model_server is None:
        lanes["local-vlm"] = "model"
    return [lanes[engine.name] for engine in engines if engine and engine.name in lanes]


class _UnansweredError(Exception):
    """The model failed. The worker knows why, and there is nothing to remember."""


class Pool:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._idle: dict[Worker, float] = {}
        self._busy: dict[Worker, _Duty] = {}
        self._watching = False
        self._answers = AnswerCache(REMEMBERED_ANSWERS)

    def run(self, job: Job, call: Call) -> Any:
        with self._worker(job, call) as (worker, deadline):
            try:
                kind, *content = self._converse(worker, job, call)
            except WorkerLostError:
                ending = worker.close()
                call.check_cancelled()
                if not deadline.left:
                    raise deadline.missed_by("the read") from None
                raise UnreadableError(
                    f"the reader crashed ({ending}); the file may be damaged or too large, so "
                    "save it again or read a part of it",
                    "WORKER_CRASHED",
                ) from None
        if kind == "failed":
            raise ZeroVisionError(*content)
        return content[0]

    def close(self) -> None:
        """For after the last call has ended."""
        with self._changed:
            while self._idle:
                self._idle.popitem()[0].close()

    def _converse(self, worker: Worker, job: Job, call: Call) -> Sequence[Any]:
        worker.send((job.name, job.options))
        while True:
            kind, *content = worker.receive()
            if kind == "progress":
                call.progress = content[0]
            elif kind == "entry":
                job.on_entry(content[0])
            elif kind == "recall":
                self._recall(worker, *content)
            else:
                return kind, *content

    def _recall(self, worker: Worker, engine: str, key: Hashable, limit: Deadline | None) -> None:
        """Give the worker a remembered answer, or let it ask the model and remember that."""
        asked = False

        def ask() -> Reading:
            nonlocal asked
            asked = True
            worker.send(None)
            reading: Reading | None = worker.receive()[1]
            if reading is None:
                raise _UnansweredError
            return reading

        try:
            reading = self._answers.answer(engine, key, limit, ask)
        except _UnansweredError:
            return
        except ZeroVisionError as error:
            worker.send(error)
        else:
            if not asked:
                worker.send(reading)

    @contextmanager
    def _worker(self, job: Job, call: Call) -> Iterator[tuple[Worker, Deadline]]:
        with self._changed:
            call.check_cancelled()
            while not self._has_room(job):
                self._changed.wait(_WATCH_SECONDS)
                call.check_cancelled()
            self._release_idle()
            # The one used last, so that the others can go idle.
            worker = self._idle.popitem()[0] if self._idle else Worker()
            duty = self._busy[worker] = _Duty(job, call, Deadline(job.seconds, job.remedy))
            if not self._watching:
                self._watching = True
                threading.Thread(target=self._watch, daemon=True).start()
            self._changed.notify_all()
        try:
            yield worker, duty.deadline
        except BaseException:
            worker.close()
            raise
        finally:
            with self._changed:
                del self._busy[worker]
                self._idle[worker] = time.monotonic()
                self._release_idle()
                self._changed.notify_all()

    def _has_room(self, job: Job) -> bool:
        taken = [lane for duty in self._busy.values() for lane in duty.job.lanes]
        is_free = all(taken.count(lane) < LANES[lane] for lane in job.lanes)
        return is_free and len(self._busy) < MAX_WORKERS

    def _watch(self) -> None:
        with self._changed:
            while self._busy or self._idle:
                for worker, duty in self._busy.items():
                    if duty.call.cancel.is_set() or not duty.deadline.left:
                        worker.kill()
                self._changed.wait(_WATCH_SECONDS if self._busy else _REST_SECONDS)
                self._release_idle()
            self._watching = False

    def _release_idle(self) -> None:
        for worker, since in list(self._idle.items()):
            if not worker.is_alive or time.monotonic() - since > IDLE_SECONDS:
                del self._idle[worker]
                worker.close()
