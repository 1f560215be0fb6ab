"""One worker process, as the server sees it."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress
from typing import Any

from ..system.children import private_folder, python_module, start, stop


class WorkerLostError(Exception):
    """The process ended, or was ended, in the middle of a job."""


class Worker:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._killed = False
        self._cleanup = ExitStack()
        env = dict(os.environ)
        if sys.platform == "win32":  # Elsewhere a killed worker's files sweep themselves up.
            env["TMPDIR"] = str(self._cleanup.enter_context(private_folder()))
        self._child = start(
            python_module(f"{__package__}.worker"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=env,
            start_new_session=True,
        )

    @property
    def is_alive(self) -> bool:
        return not self._killed and self._child.poll() is None

    def send(self, message: object) -> None:
        assert self._child.stdin is not None
        try:
            pickle.dump(message, self._child.stdin)
            self._child.stdin.flush()
        except (OSError, ValueError) as error:
            raise WorkerLostError from error

    def receive(self) -> Any:
        assert self._child.stdout is not None
        try:
            return pickle.load(self._child.stdout)
        except (OSError, ValueError, EOFError, pickle.UnpicklingError) as error:
            raise WorkerLostError from error

    def kill(self) -> None:
        """End it and its children, from any thread. Whoever is waiting for it wakes."""
        with self._lock:
            if self._killed:
                return
            self._killed = True
            if sys.platform == "win32":
                stop(self._child)
            else:
                with suppress(OSError):
                    os.killpg(self._child.pid, signal.SIGKILL)

    def close(self) -> str:
        """Release all that it holds, and say how it ended."""
        self.kill()
        status = self._child.wait()
        stop(self._child)
        with suppress(OSError):
            self._cleanup.close()
        return f"exit {status}" if status >= 0 else f"signal {-status}"
