"""What only Windows does. `scripts/wine.py` runs these on Linux."""

import io
import json
import shutil
import subprocess
import sys

import pytest
from engines.stand_ins import is_gone, wait_until
from PIL import Image
from support import CASES, ZRV, zrv

from zero_vision import UnreadableError
from zero_vision.browser.endpoint import start_command
from zero_vision.media.clipboard import copy_text
from zero_vision.system.children import run
from zero_vision.system.deadlines import Deadline

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")

PATH = CASES / "images" / "palette.png"
TEXT = PATH.with_suffix(".txt").read_text("utf-8")


def test_wildcards_and_home_are_expanded_in_file_names_only(tmp_path):
    (folder := tmp_path / "shots [old]").mkdir()
    for name in ("B.PNG", "a.png", "c.jpg"):
        shutil.copy(PATH, folder / name)
    home = {"USERPROFILE": str(tmp_path)}
    done = zrv("ocr", "--json", r"~\shots [old]\*.png", "--find", "*", cwd=folder, env=home)
    results = list(map(json.loads, done.stdout.splitlines()))
    assert [each["path"] for each in results] == [str(folder / "a.png"), str(folder / "B.PNG")]
    done = zrv("ocr", "*.gif", cwd=folder)
    assert done.returncode == 2 and "*.gif: no such file" in done.stderr


def test_a_closed_pipe_ends_a_batch_quietly():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([ZRV, "ocr", "--json", *[PATH] * 200], **pipes) as process:
        assert json.loads(process.stdout.readline())["ok"]
        process.stdout.close()
        assert (process.wait(120), process.stderr.read()) == (0, b"")


def test_a_timeout_ends_the_child_and_what_it_started(tmp_path):
    child = (
        "import subprocess, sys, pathlib\n"
        "helper = subprocess.Popen([sys.executable, '-S', '-c', 'import time; time.sleep(300)'])\n"
        "pathlib.Path(sys.argv[1]).write_text(str(helper.pid))\n"
        "helper.wait()"
    )
    with pytest.raises(UnreadableError, match="timed out"):
        run([sys.executable, "-S", "-c", child, tmp_path / "pid"], Deadline(10))
    assert wait_until(lambda: is_gone(int((tmp_path / "pid").read_text())))


def test_the_command_that_starts_chrome_needs_no_shell_variable(monkeypatch):
    monkeypatch.setenv("USERPROFILE", r"C:\Users\A B")
    assert start_command(9223) == (
        "cmd /c start chrome --remote-debugging-port=9223 "
        r'--user-data-dir="C:\Users\A B\.zero-vision-chrome"'
    )


@pytest.fixture
def clipboard():
    """Gives a function that reads the clipboard in one format, or first fills it."""
    api = pytest.importorskip("win32clipboard")

    def use(kind, content=None):
        api.OpenClipboard()
        try:
            if content is None:
                return api.GetClipboardData(getattr(api, kind))
            api.EmptyClipboard()
            return api.SetClipboardData(getattr(api, kind), content)
        finally:
            api.CloseClipboard()

    return use


@pytest.mark.parametrize("text", ["größe\n  写真 😀", "写"], ids=["lines", "short"])
def test_text_is_copied_exactly(clipboard, text):
    copy_text(text)
    assert clipboard("CF_UNICODETEXT") == text.replace("\n", "\r\n")


def test_the_clipboard_holds_pixels_a_file_or_no_image(clipboard):
    Image.open(PATH).convert("RGB").save(bitmap := io.BytesIO(), "DIB")
    clipboard("CF_DIB", bitmap.getvalue())
    assert zrv("ocr", "--clipboard").stdout == TEXT
    # A DROPFILES record: where the names start, a point, a flag, and that they are wide.
    header = b"".join(number.to_bytes(4, "little") for number in (20, 0, 0, 0, 1))
    clipboard("CF_HDROP", header + f"{PATH}\0\0".encode("utf-16-le"))
    assert zrv("ocr", "--clipboard").stdout == TEXT
    copy_text("words")
    assert zrv("ocr", "--clipboard").returncode == 2
