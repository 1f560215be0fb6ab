"""Letting the user pick a region of the screen. Each picker gives None if they cancel."""

import os
import re
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from ..errors import InputMissingError, UnavailableError
from ..system.children import Command, Finished, no_temporary_space, private_folder, run
from ..system.deadlines import Deadline
from .clipboard import no_display, read_clipboard_image, require_display

PICK_SECONDS = 600

_CANCELLED = re.compile("cancel", re.IGNORECASE)
_NOT_WLROOTS = re.compile(r"(doesn't|does not) support", re.IGNORECASE)
_ESCAPE_KEY = 0x1B
_ALLOW = (
    "allow the terminal Screen Recording in System Settings > Privacy & Security, and restart it"
)
# No `redirect-uri`: only a packaged app can be called back, and for others the tool may not open.
_SNIP = "ms-screenclip://capture/image?rectangle&user-agent=zero-vision"


@dataclass(frozen=True)
class Picker:
    name: str
    pick: Callable[[], bytes | None]


def find_picker(*, may_ask: bool = False) -> Picker:
    """The picker for this desktop. Raises `UnavailableError` if there is none.

    With `may_ask`, the system may show the user its request for a permission.
    """
    system: str = sys.platform
    if system == "darwin":
        _require_screen_recording(may_ask)
        return Picker("screencapture", _pick_macos)
    if system == "win32":
        return Picker("the Windows snipping tool", _pick_windows)
    if os.environ.get("WAYLAND_DISPLAY"):
        if shutil.which("slurp") and shutil.which("grim"):
            return Picker("slurp and grim", _pick_wlroots)
        from .capture_portal import require_portal

        require_portal()
        return Picker("the desktop portal", _pick_portal)
    if not os.environ.get("DISPLAY"):
        raise no_display("capturing the screen")
    if not shutil.which("maim"):
        raise UnavailableError("capturing on X11 needs maim; install it: sudo apt install maim")
    return Picker("maim", lambda: _capture(["maim", "-s", "-u"]))


def _require_screen_recording(may_ask: bool) -> None:
    """Without the permission, screencapture can succeed with a picture of the bare wallpaper."""
    with suppress(ImportError):
        import Quartz

        if not Quartz.CGPreflightScreenCaptureAccess():
            if may_ask:  # This also puts the terminal on the list in System Settings.
                Quartz.CGRequestScreenCaptureAccess()
            raise UnavailableError(f"macOS hides other windows from this terminal; {_ALLOW}")


def _deadline() -> Deadline:
    return Deadline(PICK_SECONDS, "run it again, and drag over a region")


def _capture(command: Command) -> bytes | None:
    """Run a program whose last argument is the file to write."""
    with private_folder() as folder:
        path = folder / "snap.png"
        done = run([*command, path], _deadline())
        # maim reports success for a file that it could not finish.
        if path.exists() and not shutil.disk_usage(folder).free:
            raise no_temporary_space(f"{folder.parent} is full")
        if not done.status and path.exists() and path.stat().st_size:
            return path.read_bytes()
    _require_cancelled(done)
    return None


def _require_cancelled(done: Finished) -> None:
    """A picker that made nothing was either cancelled or has failed."""
    if "could not create image" in done.complaint:
        raise UnavailableError(f"screencapture: {done.complaint}; {_ALLOW}")
    require_display(done)
    if _NOT_WLROOTS.search(done.complaint):
        raise UnavailableError(f"{done.name}: {done.complaint}", "NOT_WLROOTS")
    # On Escape, screencapture says nothing, and exits 0 or 1 by version.
    silent = not done.status or (done.status == 1 and not done.complaint)
    if not silent and not _CANCELLED.search(done.complaint):
        raise done.failure("check that it works when run by itself")


def _pick_macos() -> bytes | None:
    program = shutil.which("screencapture") or "/usr/sbin/screencapture"
    # Not -c, which would hide a cancellation.
    return _capture([program, "-i", "-x", "-t", "png"])


def _pick_wlroots() -> bytes | None:
    try:
        chosen = run(["slurp"], _deadline())
        if chosen.status or not chosen.output.strip():
            _require_cancelled(chosen)
            return None
        return _capture(["grim", "-g", chosen.output.strip()])
    except UnavailableError as error:
        if error.code != "NOT_WLROOTS":
            raise
    # They are installed, but GNOME and KDE do not let them work.
    return _pick_portal()


def _pick_portal() -> bytes | None:
    from .capture_portal import pick

    return pick(_deadline())


def _pick_windows() -> bytes | None:
    """The snipping tool tells no one when it ends, so watch the clipboard and the Escape key."""
    import ctypes

    user32 = vars(ctypes)["windll"].user32
    before, deadline = user32.GetClipboardSequenceNumber(), _deadline()
    user32.GetAsyncKeyState(_ESCAPE_KEY)  # Forget an earlier press.
    try:
        vars(os)["startfile"](_SNIP)
    except OSError as error:
        raise UnavailableError(
            f"cannot open Snipping Tool ({error.strerror}); install it from the Microsoft Store"
        ) from error
    while deadline.left:
        if user32.GetAsyncKeyState(_ESCAPE_KEY):
            return None
        if user32.GetClipboardSequenceNumber() != before:
            with suppress(InputMissingError):  # It empties the clipboard before it fills it.
                return read_clipboard_image()
        time.sleep(0.05)
    raise deadline.missed_by("the snipping tool")
