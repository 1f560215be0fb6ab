"""However a call ends, its child processes and temporary files end with it."""

import os
import signal
import subprocess

import pytest
from engines.stand_ins import is_gone, picture, read, wait_until
from support import ZRV

from zero_vision import UnreadableError
from zero_vision.system.children import Finished


def test_a_timeout_ends_the_child_and_what_it_started(programs, scratch, configure):
    programs.add("fm", "import signal; signal.signal(signal.SIGTERM, signal.SIG_IGN); hang()")
    configure({"engines": {"apple-fm": {"timeoutMs": 2000}}})
    with pytest.raises(UnreadableError, match=r"timed out.*engines.apple-fm.timeoutMs"):
        read("apple-fm")
    call = programs.calls("fm")[-1]
    assert is_gone(call["pid"]) and wait_until(lambda: is_gone(call["helper"]))
    assert not list(scratch.iterdir())


@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_cancel_leaves_nothing(programs, scratch, tmp_path, ending):
    programs.add("fm", "hang()")
    picture().save(path := tmp_path / "hello.png")
    with subprocess.Popen(
        [ZRV, "see", path, "--no-ocr", "--engine", "apple-fm"],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        wait_until(lambda: len(programs.calls("fm")) == 2)
        assert list(scratch.iterdir())
        (os.killpg if ending == "SIGKILL" else os.kill)(command.pid, getattr(signal, ending))
        assert command.communicate()[0] == b""
    assert command.returncode == (-9 if ending == "SIGKILL" else 130)
    call = programs.calls("fm")[-1]
    assert wait_until(lambda: is_gone(call["pid"]) and is_gone(call["helper"]))
    assert wait_until(lambda: not list(scratch.iterdir()))


def test_an_unusable_temporary_folder_is_named(programs, scratch):
    programs.add("fm")
    scratch.rmdir()
    with pytest.raises(UnreadableError, match="TMPDIR"):
        read("apple-fm")


def test_a_traceback_is_folded_to_its_exception():
    stderr = b'Traceback (most recent call last):\n  File "a.py", line 1\nValueError: no \xff\n'
    assert Finished("runner", 1, b"", stderr).complaint == "ValueError: no \ufffd"
