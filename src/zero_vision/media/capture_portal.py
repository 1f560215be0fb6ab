"""Picking a region through the XDG desktop portal, as GNOME and KDE require on Wayland."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote_to_bytes, urlsplit

from ..errors import UnavailableError
from ..system.deadlines import Deadline
from .source import read_file

_BUS_NAME = "org.freedesktop.portal.Desktop"
_PATH = "/org/freedesktop/portal/desktop"
_REQUEST = "org.freedesktop.portal.Request"
_CALL_SECONDS = 10
_SUCCESS, _CANCELLED, _ENDED = 0, 1, 2


def require_portal() -> None:
    with _session_bus() as bus:
        from jeepney import message_bus

        listings = (message_bus.ListNames(), message_bus.ListActivatableNames())
        if not any(_BUS_NAME in _call(bus, listing)[0] for listing in listings):
            raise _unavailable("none is running")


def pick(deadline: Deadline) -> bytes | None:
    with _session_bus() as bus:
        code, results = _screenshot(bus, deadline)
    # GNOME reports Escape as an ending with no picture.
    on_gnome = "GNOME" in os.environ.get("XDG_CURRENT_DESKTOP", "").upper()
    if code == _CANCELLED or (code == _ENDED and on_gnome):
        return None
    if code != _SUCCESS or "uri" not in results:
        raise UnavailableError(
            "the desktop portal gave no picture; allow screenshots in the desktop's settings"
        )
    # The portal saved this file for us alone, usually among the user's pictures.
    path = Path(os.fsdecode(unquote_to_bytes(urlsplit(results["uri"][1]).path)))
    data = read_file(path)
    with suppress(OSError):
        path.unlink()
    return data


def _screenshot(bus: Any, deadline: Deadline) -> tuple[int, dict[str, Any]]:
    from jeepney import DBusAddress, HeaderFields, MatchRule, message_bus, new_method_call

    portal = DBusAddress(_PATH, _BUS_NAME, "org.freedesktop.portal.Screenshot")
    options = {"interactive": ("b", True), "handle_token": ("s", f"zrv_{uuid.uuid4().hex}")}
    # Subscribe first: the response may come before the call returns.
    responses = MatchRule(type="signal", interface=_REQUEST, member="Response")
    _call(bus, message_bus.AddMatch(responses))
    with bus.filter(responses, bufsize=16) as queue:
        (handle,) = _call(bus, new_method_call(portal, "Screenshot", "sa{sv}", ("", options)))
        while True:
            try:
                signal = bus.recv_until_filtered(queue, timeout=deadline.left)
            except TimeoutError:
                raise deadline.missed_by("the desktop portal") from None
            if signal.header.fields[HeaderFields.path] == handle:
                return signal.body[0], signal.body[1]


@contextmanager
def _session_bus() -> Iterator[Any]:
    if not os.environ.get("DBUS_SESSION_BUS_ADDRESS"):
        raise _unavailable("there is no session bus")
    try:
        from jeepney import DBusErrorResponse
        from jeepney.io.blocking import open_dbus_connection
    except ImportError as error:
        raise _unavailable("the jeepney package is missing") from error
    try:
        with open_dbus_connection() as bus:
            yield bus
    except (OSError, RuntimeError, ValueError, DBusErrorResponse) as error:
        raise _unavailable(str(error) or "it does not answer") from error


def _call(bus: Any, message: Any) -> Any:
    from jeepney.wrappers import unwrap_msg

    return unwrap_msg(bus.send_and_get_reply(message, timeout=_CALL_SECONDS))


def _unavailable(cause: str) -> UnavailableError:
    return UnavailableError(
        f"capturing on Wayland needs slurp and grim, or the desktop portal ({cause}); on Sway or "
        "Hyprland run `sudo apt install slurp grim`, and elsewhere install xdg-desktop-portal"
    )
