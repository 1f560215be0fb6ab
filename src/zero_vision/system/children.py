"""Running other programs so that neither they nor their files outlive the call.

A child stays in our process group, so whoever ends the group ends the child too.
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from ..errors import UnavailableError, UnreadableError
from ..messages import Message
from ..text.safe import one_line
from .deadlines import Deadline

Command = Sequence[str | Path]

_COLOUR = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
_GRACE_SECONDS = 1.0


@dataclass(frozen=True)
class Finished:
    name: str
    status: int
    stdout: bytes
    stderr: bytes

    @property
    def output(self) -> str:
        return _plain(self.stdout)

    @property
    def complaint(self) -> str:
        """Its last words on one line. Of a Python traceback, only the exception."""
        text = _plain(self.stderr) or _plain(self.stdout[-300:])
        _, traceback, frames = text.rpartition("Traceback (most recent call last):\n")
        if traceback:
            return one_line(re.sub(r"\A( .*\n)*", "", frames), 200)
        lines = [line for line in text.splitlines() if line.strip()]
        count = 3
        while count > 1 and len(" ".join(lines[-count:])) > 200:
            count -= 1
        return one_line(" ".join(lines[-count:]), 200)

    def failure(self, remedy: str) -> UnreadableError:
        ending = f"exit {self.status}" if self.status >= 0 else f"signal {-self.status}"
        cause = f": {self.complaint}" if self.complaint else ""
        return UnreadableError(
            Message(f"{self.name} failed ({ending}){cause}; ", remedy), "RUNNER_FAILED"
        )


def find_program(name: str) -> str | None:
    """Look on PATH, then beside our own command, where pip puts an extra's programs."""
    return shutil.which(name) or shutil.which(name, path=sysconfig.get_path("scripts"))


def python_module(name: str) -> list[str]:
    # -P keeps the working folder's files from being imported.
    return [sys.executable, "-P", "-m", name]


def start(command: Command, **options: Any) -> "subprocess.Popen[bytes]":
    try:
        return subprocess.Popen(command, **options)
    except OSError as error:
        raise UnavailableError(
            f"cannot start {command[0]}: {error.strerror}; check that it runs from a terminal"
        ) from error


def run(
    command: Command,
    deadline: Deadline,
    *,
    name: str | None = None,
    stdin: bytes | None = None,
    env: Mapping[str, str] | None = None,
    forks: bool = False,
) -> Finished:
    """Run to the end. `forks` is for a program that is meant to leave a server behind."""
    name = name or Path(command[0]).name
    with ExitStack() as cleanup:
        # Such a server would hold a pipe open for as long as it lives.
        with _temporary_space():
            log = cleanup.enter_context(tempfile.TemporaryFile()) if forks else None
        child = start(
            command,
            stdin=subprocess.DEVNULL if stdin is None else subprocess.PIPE,
            stdout=log or subprocess.PIPE,
            stderr=log or subprocess.PIPE,
            env={**os.environ, **(env or {})},
            start_new_session=forks,
        )
        cleanup.callback(stop, child)
        try:
            stdout, stderr = child.communicate(stdin, deadline.left)
        except subprocess.TimeoutExpired:
            raise deadline.missed_by(name) from None
        if log:
            log.seek(0)
            stdout, stderr = b"", log.read()
        return Finished(name, child.returncode, stdout, stderr)


def stop(child: "subprocess.Popen[bytes]") -> None:
    """End a child and all that it started: ask first, then insist."""
    if child.poll() is None:
        import psutil

        family = []
        with suppress(psutil.Error):
            family = psutil.Process(child.pid).children(recursive=True)
        try:
            child.terminate()
            with suppress(subprocess.TimeoutExpired):
                child.wait(_GRACE_SECONDS)
        finally:
            child.kill()
            for process in family:
                with suppress(psutil.Error):
                    process.kill()
            child.wait()
    for pipe in (child.stdin, child.stdout, child.stderr):
        if pipe is not None:
            with suppress(OSError):
                pipe.close()


@contextmanager
def private_folder() -> Iterator[Path]:
    """A folder that only this user can read. On POSIX it goes even if we are killed outright."""
    with ExitStack() as cleanup:
        with _temporary_space():
            folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix="zrv-"))
        if os.name == "posix":
            # The shell wakes when our end of its stdin closes, for whatever reason.
            sweeper = ["/bin/sh", "-c", 'read -r _; command -p rm -rf -- "$0"', folder]
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            cleanup.enter_context(
                start(sweeper, stdin=subprocess.PIPE, start_new_session=True, **quiet)
            )
        yield Path(folder)


@contextmanager
def private_file(name: str, content: bytes) -> Iterator[Path]:
    with private_folder() as folder:
        path = folder / name
        with _temporary_space():
            path.touch(mode=0o600)
            path.write_bytes(content)
        yield path


@contextmanager
def _temporary_space() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise no_temporary_space(str(error.strerror)) from error


def no_temporary_space(cause: str) -> UnreadableError:
    return UnreadableError(
        f"cannot write a temporary file ({cause}); free some space, or point TMPDIR elsewhere"
    )


def claim_stdin() -> BinaryIO:
    """Keep stdin for requests. On Windows, a blocked read of it would block loading a library."""
    requests = os.fdopen(os.dup(0), "rb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return requests


def claim_stdout() -> BinaryIO:
    """Keep stdout for replies, and send what libraries print to stderr."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return replies


def _plain(output: bytes) -> str:
    return _COLOUR.sub("", output.decode(errors="replace")).replace("\r\n", "\n")
