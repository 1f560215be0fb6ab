"""The system clipboard: reading an image from it, and putting an image or text on it."""

import io
import os
import re
import shutil
import sys
import time

from ..errors import InputMissingError, UnavailableError, UnreadableError, ZeroVisionError
from ..system.children import Command, Finished, private_file, run
from ..system.deadlines import Deadline
from .source import check_size, kind_of, read_file

_NO_DISPLAY = re.compile(r"open (the |X )?display|connect to a Wayland|create display", re.I)
_NO_IMAGE = re.compile(
    "nothing is copied|no selection|no suitable type|not available|cannot convert|no owner", re.I
)
_APPLESCRIPT_DATA = re.compile(rb"PNGf((?:[0-9A-Fa-f]{2})++)")
_APPLESCRIPT_FILE = "POSIX path of (the clipboard as «class furl»)"
_APPLESCRIPT_COPY = "set the clipboard to (read (POSIX file (item 1 of argv)) as «class PNGf»)"


def clipboard_tool() -> str:
    """The name of what reaches the clipboard here. Raises `UnavailableError` if nothing does."""
    if _system() == "win32":
        return "Windows"
    if _system() == "darwin":
        return "osascript"
    wayland, x11 = os.environ.get("WAYLAND_DISPLAY"), os.environ.get("DISPLAY")
    if wayland and (shutil.which("wl-paste") or shutil.which("wl-copy")):
        return "wl-clipboard"
    if x11 and shutil.which("xclip"):
        return "xclip"
    if not wayland and not x11:
        raise no_display("the clipboard")
    needed = "wl-clipboard (wl-paste and wl-copy)" if wayland else "xclip"
    raise UnavailableError(
        f"the clipboard needs {needed}; install it: sudo apt install {needed.split()[0]}"
    )


def no_display(what: str) -> UnavailableError:
    return UnavailableError(
        f"{what} needs a display; run this on a desktop, or pass on its DISPLAY or WAYLAND_DISPLAY"
    )


def require_display(done: Finished) -> None:
    if done.status and _NO_DISPLAY.search(done.complaint):
        raise no_display(f"{done.name} ({done.complaint})")


def read_clipboard_image() -> bytes:
    """The encoded image that is on the clipboard."""
    readers = {
        "Windows": _read_windows,
        "osascript": _read_macos,
        "wl-clipboard": lambda: _paste(["wl-paste", "-t", "image"]),
        "xclip": _read_x11,
    }
    data = readers[clipboard_tool()]()
    if kind_of(data) != "image":
        raise InputMissingError(
            "the clipboard is empty or holds no image; copy an image first", "CLIPBOARD_EMPTY"
        )
    check_size(len(data), "the clipboard")
    return data


def copy_image(png: bytes) -> None:
    tool = clipboard_tool()
    if tool == "osascript":
        with private_file("snap.png", png) as path:
            script = ["-e", "on run argv", "-e", _APPLESCRIPT_COPY, "-e", "end run"]
            _copy(["osascript", *script, path], None)
    elif tool == "wl-clipboard":
        _copy(["wl-copy", "--type", "image/png"], png)
    elif tool == "xclip":
        _copy(["xclip", "-selection", "clipboard", "-t", "image/png", "-i"], png)
    # On Windows the snipping tool, the only source of images here, has already copied it.


def copy_text(text: str) -> None:
    commands = {
        "osascript": ["pbcopy"],
        "wl-clipboard": ["wl-copy", "--type", "text/plain;charset=utf-8"],
        "xclip": ["xclip", "-selection", "clipboard", "-i"],
    }
    if (tool := clipboard_tool()) == "Windows":
        _copy_windows(text)
    else:
        _copy(commands[tool], text.encode())


def _system() -> str:
    return sys.platform


def _deadline() -> Deadline:
    return Deadline(10, "the program that owns the clipboard is not answering, so copy again")


def _copy(command: Command, content: bytes | None) -> None:
    # pbcopy decodes its input by the locale.
    env = {"LC_ALL": "en_US.UTF-8"} if command[0] == "pbcopy" else None
    done = run(command, _deadline(), stdin=content, env=env, forks=True)
    require_display(done)
    if done.status:
        raise done.failure("check that it can reach the clipboard from this terminal")


def _copy_windows(text: str) -> None:
    """Not with clip.exe, which copies a byte-order mark, and without one guesses the encoding."""
    import pywintypes
    import win32clipboard

    deadline = _deadline()
    while True:
        try:
            win32clipboard.OpenClipboard()
            break
        except pywintypes.error:  # Another program has it open, as they do after each change.
            if not deadline.left:
                raise deadline.missed_by("the clipboard") from None
            time.sleep(0.05)
    try:
        win32clipboard.EmptyClipboard()
        win32clipboard.SetClipboardText(text.replace("\n", "\r\n"), win32clipboard.CF_UNICODETEXT)
    finally:
        win32clipboard.CloseClipboard()


def _paste(command: Command) -> bytes:
    done = run(command, _deadline())
    require_display(done)
    if done.status and done.complaint and not _NO_IMAGE.search(done.complaint):
        raise done.failure("copy the image again")
    return b"" if done.status else done.stdout


def _read_x11() -> bytes:
    def paste(target: str) -> bytes:
        return _paste(["xclip", "-selection", "clipboard", "-t", target, "-o"])

    if png := paste("image/png"):
        return png
    other = re.search(rb"^image/(jpeg|webp|gif|bmp|tiff|avif|heic)$", paste("TARGETS"), re.M)
    return paste(other[0].decode()) if other else b""


def _read_macos() -> bytes:
    def ask(script: str) -> bytes:
        # osascript prints nothing when the clipboard holds nothing that converts.
        return run(["osascript", "-e", script], _deadline()).stdout

    # Plain text also converts to a file's address, so see first whether there really is one.
    kinds = ask("clipboard info")
    if b"furl" in kinds and (path := ask(_APPLESCRIPT_FILE).removesuffix(b"\n")):
        try:
            return read_file(os.fsdecode(path))
        except ZeroVisionError:
            if b"icns" in kinds:  # Finder copied it, and the only pixels here are the file's icon.
                raise
    digits = _APPLESCRIPT_DATA.search(ask("get the clipboard as «class PNGf»"))
    return bytes.fromhex(digits[1].decode()) if digits else b""


def _read_windows() -> bytes:
    from PIL import ImageGrab

    try:
        content = ImageGrab.grabclipboard()
    except OSError as error:
        raise UnreadableError(f"cannot read the clipboard ({error}); copy again") from error
    if not content:
        return b""
    if isinstance(content, list):  # Files copied in Explorer.
        return read_file(content[0])
    png = io.BytesIO()
    content.save(png, "PNG", compress_level=1)
    return png.getvalue()
