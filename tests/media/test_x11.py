"""`snap` and the clipboard, end to end on a virtual X server."""

import io
import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
from engines.stand_ins import HELLO, picture, wait_until
from PIL import Image
from support import ZRV, require, zrv

from zero_vision import InputMissingError
from zero_vision.media.clipboard import copy_text, read_clipboard_image

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs X11")


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options) as p:
        try:
            yield p
        finally:
            p.terminate()


@pytest.fixture(autouse=True)
def display(no_desktop, monkeypatch):
    for program in ("xdotool", "xclip", "maim"):
        require(program)
    screen = ("-screen", "0", "640x300x24", "-noreset", "-nolisten", "tcp")
    with running(require("Xvfb"), "-displayfd", "1", *screen) as server:
        monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().decode().strip()}")
        yield


def xdotool(steps):
    return subprocess.run(["xdotool", *steps.split()], capture_output=True, check=False).stdout


def paste(target="UTF8_STRING"):
    command = ["xclip", "-selection", "clipboard", "-t", target, "-o"]
    return subprocess.run(command, capture_output=True, check=False).stdout


def copy(data, target):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run(
        ["xclip", "-selection", "clipboard", "-t", target], input=data, check=True, **quiet
    )
    wait_until(lambda: paste(target) == data)


DRAG = " sleep .2 ".join(
    ["mousemove 10 10", "mousedown 1", "mousemove 200 60", "mousemove 410 110", "mouseup 1"]
)


def snap(*flags, steps=DRAG):
    with running(ZRV, "snap", *flags) as command:
        wait_until(
            lambda: xdotool("search --onlyvisible --class slop") or command.poll() is not None
        )
        xdotool(f"sleep .5 {steps}")
        stdout, stderr = command.communicate(timeout=60)
    return command.returncode, stdout.decode(), stderr.decode()


def test_a_dragged_region_is_copied_and_saved(tmp_path, scratch):
    assert snap("--save", tmp_path / "out.png") == (0, "", "")
    assert wait_until(lambda: paste("image/png") == (tmp_path / "out.png").read_bytes())
    assert Image.open(tmp_path / "out.png").size == pytest.approx((400, 100), abs=1)
    assert not list(scratch.iterdir())


def test_the_text_of_a_real_window_is_printed_and_copied():
    look = ("-geometry", "44x8+0+0", "-fa", "DejaVu Sans Mono", "-fs", "16", "-b", "20")
    show = rf"printf '\033[?25l{HELLO}\033]2;shown\007'; sleep 120"
    with running(require("xterm"), *look, "-e", "sh", "-c", show):
        wait_until(lambda: xdotool("search --onlyvisible --name shown"))
        assert snap("--ocr")[:2] == (0, f"{HELLO}\n")
    assert wait_until(lambda: paste() == HELLO.encode())


def test_escape_changes_nothing(tmp_path, scratch):
    copy(b"before", "UTF8_STRING")
    escape = "keydown Escape sleep .3 keyup Escape"
    assert snap("--save", tmp_path / "out.png", steps=escape) == (130, "", "")
    assert paste() == b"before"
    assert not (tmp_path / "out.png").exists() and not list(scratch.iterdir())


def test_ctrl_c_ends_the_picker_and_leaves_no_file(scratch):
    with running(ZRV, "snap") as command:
        wait_until(lambda: xdotool("search --onlyvisible --class slop"))
        command.send_signal(signal.SIGINT)
        assert (*command.communicate(timeout=60), command.returncode) == (b"", b"", 130)
    assert wait_until(lambda: not xdotool("search --onlyvisible --class slop"))
    assert not list(scratch.iterdir())


def test_ocr_reads_the_clipboard_and_an_empty_one_is_exit_2():
    empty = zrv("ocr", "--clipboard")
    assert (empty.returncode, empty.stdout) == (2, "")
    picture().save(file := io.BytesIO(), "PNG")
    copy(file.getvalue(), "image/png")
    assert zrv("ocr", "--clipboard").stdout == f"{HELLO}\n"


def test_text_is_copied_as_it_is_and_is_no_image():
    copy_text("größe\n  你好")
    assert wait_until(lambda: paste().decode() == "größe\n  你好")
    with pytest.raises(InputMissingError, match="no image"):
        read_clipboard_image()


def test_the_name_snap_starts_snap(tmp_path):
    (tmp_path / "snap").symlink_to(ZRV)
    done = subprocess.run(
        [tmp_path / "snap", "--help"], capture_output=True, check=True, env=os.environ
    )
    assert b"Pick a region" in done.stdout
