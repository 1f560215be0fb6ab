"""Finding the debug port of a Chrome that is already running."""

import http.client
import json
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from ..errors import ConfigError, InputMissingError
from ..messages import Message, Option

LOOPBACK = "127.0.0.1"
AGENT_PORTS = (1948, 9223)
USER_PORT = 9222
PROBE_CONNECT_SECONDS = 0.15
ANSWER_SECONDS = 3.0
_ALLOW = "ZEROVISION_ALLOW_USER_CHROME"


@dataclass(frozen=True)
class Search:
    """Where the arguments and the environment allow Chrome to be."""

    host: str
    ports: tuple[int, ...]
    port_given: bool
    user_chrome: bool


@dataclass(frozen=True)
class Endpoint:
    address: str  # An IP address, because Chrome refuses other names in the Host header.
    port: int
    path: str
    # Opened from chrome://inspect: it serves no HTTP, and asks the user about each connection.
    asks_user: bool = False

    @property
    def url(self) -> str:
        address = f"[{self.address}]" if ":" in self.address else self.address
        return f"ws://{address}:{self.port}{self.path}"

    @property
    def is_local(self) -> bool:
        return self.address in (LOOPBACK, "::1")

    def ids_by_recency(self) -> list[str]:
        if self.asks_user:
            return []
        try:
            _, listing = _get(self.address, self.port, "/json/list", ANSWER_SECONDS)
            return [target["id"] for target in listing or []]
        except (OSError, ValueError, http.client.HTTPException):
            return []


def plan_search(port: int | None, host: str | None) -> Search:
    host = host or LOOPBACK
    user_chrome = port is not None or os.environ.get(_ALLOW) == "1"
    if given := port or _port_in("ZEROVISION_PORT"):
        if given == USER_PORT and not user_chrome:
            raise InputMissingError(
                Message(
                    f"ZEROVISION_PORT is {USER_PORT}, often a person's own Chrome; pass ",
                    Option("port"),
                    f" {USER_PORT} or set {_ALLOW}=1",
                ),
                "NO_CHROME",
            )
        return Search(host, (given,), True, user_chrome)
    wanted = dict.fromkeys((_port_in("AGENT_CHROME_PORT"), *AGENT_PORTS, USER_PORT))
    ports = tuple(each for each in wanted if each and (each != USER_PORT or user_chrome))
    return Search(host, ports, False, user_chrome)


def find_endpoint(search: Search) -> Endpoint:
    hurried = search.host == LOOPBACK and not search.port_given
    denied: list[Path] = []
    is_own = search.user_chrome and search.host == LOOPBACK
    profiles = dict(_open_profiles(denied)) if is_own else {}
    for port in search.ports:
        try:
            address, version = _get(
                search.host,
                port,
                "/json/version",
                PROBE_CONNECT_SECONDS if hurried else ANSWER_SECONDS,
            )
            if version is not None:
                return Endpoint(address, port, urlsplit(version["webSocketDebuggerUrl"]).path)
            if port in profiles:
                return Endpoint(address, port, profiles[port], asks_user=True)
        except (OSError, ValueError, LookupError, TypeError, http.client.HTTPException):
            continue
    if profiles and not search.port_given:
        return Endpoint(LOOPBACK, *next(iter(profiles.items())), asks_user=True)
    if denied:
        settings = " (System Settings > Privacy & Security > Full Disk Access)"
        raise InputMissingError(
            f"permission to read {denied[0]} is denied, so a Chrome opened from chrome://inspect "
            f"cannot be found; let this terminal read it{settings * (sys.platform == 'darwin')}, "
            f"or start another Chrome with: {start_command(search.ports[0])}",
            "NO_CHROME",
        )
    raise no_chrome(search)


def no_chrome(search: Search) -> InputMissingError:
    ports = ", ".join(map(str, search.ports))
    command = start_command(search.ports[0])
    return InputMissingError(
        f"no debug Chrome answers on {search.host} port {ports}; start one with: {command}",
        "NO_CHROME",
    )


def start_command(port: int) -> str:
    """Chrome ignores the port flag on its default profile, so the command names another."""
    profile = '"$HOME/.zero-vision-chrome"'
    if sys.platform == "darwin":
        program = 'open -na "Google Chrome" --args'
    elif sys.platform == "win32":
        # This form means the same in cmd and in PowerShell.
        program, profile = "cmd /c start chrome", f'"{Path.home() / ".zero-vision-chrome"}"'
    else:
        names = ("google-chrome", "chromium", "chromium-browser")
        program = next(filter(shutil.which, names), names[0])
    return f"{program} --remote-debugging-port={port} --user-data-dir={profile}"


def _port_in(variable: str) -> int | None:
    value = os.environ.get(variable, "").strip()
    if value and not (value.isdecimal() and len(value) < 6 and 0 < int(value) < 65536):
        raise ConfigError(f"{variable} is {value!r}; set it to a port from 1 to 65535")
    return int(value) if value else None


def _get(host: str, port: int, path: str, connect_seconds: float) -> tuple[str, Any]:
    """The address that answered and its JSON, or None if it has none. No proxy is consulted."""
    with closing(http.client.HTTPConnection(host, port, timeout=connect_seconds)) as client:
        client.connect()
        client.sock.settimeout(ANSWER_SECONDS)
        address = client.sock.getpeername()[0]
        client.request("GET", path, headers={"Host": f"localhost:{port}"})
        response = client.getresponse()
        return address, json.loads(response.read(10_000_000)) if response.status == 200 else None


def _open_profiles(denied: list[Path]) -> Iterator[tuple[int, str]]:
    """The port and path of each everyday profile that has been opened for debugging.

    Those that may not be read, as macOS can decide, are added to `denied`.
    """
    if sys.platform == "darwin":
        home = Path.home() / "Library/Application Support"
        names = ["Google/Chrome", "Chromium", "Microsoft Edge"]
    elif sys.platform == "win32":
        home = Path(os.environ.get("LOCALAPPDATA", ""))
        names = ["Google/Chrome/User Data", "Chromium/User Data", "Microsoft/Edge/User Data"]
    else:
        home = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
        names = ["google-chrome", "chromium", "microsoft-edge"]
    for name in names:
        try:
            port, path = (home / name / "DevToolsActivePort").read_text("ascii").split()
            yield int(port), path
        except PermissionError:
            denied.append(home / name)
        except (OSError, ValueError):
            continue
