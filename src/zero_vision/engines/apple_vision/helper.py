"""Keeping one Vision child warm, and replacing it after anything goes wrong."""

import atexit
import json
import subprocess
import threading
from contextlib import suppress
from typing import Any

from ...system.children import python_module, start, stop
from ...system.deadlines import Deadline


class Helper:
    def __init__(self) -> None:
        # The Neural Engine stalls under concurrent requests.
        self._turn = threading.Lock()
        self._child: subprocess.Popen[bytes] | None = None
        atexit.register(self.close)

    def ask(self, job: dict[str, Any], deadline: Deadline) -> dict[str, Any]:
        """The reply has `lines`, or else `error` and `code`."""
        if not self._turn.acquire(timeout=deadline.left):
            raise deadline.missed_by("apple-vision")
        reply: dict[str, Any] = {}
        try:
            child = self._running()
            reply = deadline.wait_for("apple-vision", lambda: _exchange(child, job))
            return reply
        finally:
            try:
                # A process in which Vision has failed once can go on failing.
                if "lines" not in reply:
                    self.close()
            finally:
                self._turn.release()

    def close(self) -> None:
        child, self._child = self._child, None
        if child is not None:
            stop(child)

    def _running(self) -> "subprocess.Popen[bytes]":
        if self._child is None or self._child.poll() is not None:
            self.close()
            self._child = start(
                python_module(f"{__package__}.child"),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        return self._child


def _exchange(child: "subprocess.Popen[bytes]", job: dict[str, Any]) -> dict[str, Any]:
    assert child.stdin is not None and child.stdout is not None
    with suppress(OSError, ValueError):
        child.stdin.write(json.dumps(job).encode() + b"\n")
        child.stdin.flush()
        return dict(json.loads(child.stdout.readline()))
    return {"error": f"its process crashed with status {child.wait()}", "code": None}
