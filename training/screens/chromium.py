"""A Chromium that draws text as one kind of system does."""

import base64
import json
import os
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from websockets.sync.client import ClientConnection, connect

from ..truth import Truth
from .assets import MODULES
from .compose import Screen
from .fonts import KEPT_OUT

_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-extensions --hide-scrollbars "
    "--allow-file-access-from-files --remote-debugging-port=0 --no-proxy-server"
).split()
_LEGIBLE_UNSMOOTHED = (
    "Tahoma",
    "Liberation",
    "DejaVu",
    "Gulim",
    "Dotum",
    "UMing",
    "Ume ",
    "Zen Hei",
)
_STAGE = Path(__file__).with_name("stage.html")


@dataclass(frozen=True)
class Rendering:
    scale: float
    hinting: str  # none, slight or full
    smoothing: str  # grey, subpixel or none


class Stage:
    def __init__(self, socket: ClientConnection, scale: float) -> None:
        self._socket, self._scale, self._session = socket, scale, {}
        target = self._call("Target.createTarget", url=_STAGE.as_uri())
        self._session = self._call("Target.attachToTarget", **target, flatten=True)
        while not self._evaluate("document.readyState == 'complete' && 'show' in globalThis"):
            time.sleep(0.05)

    def save(self, screen: Screen, path: Path) -> None:
        """As a PNG, with its truth beside it."""
        size = {"width": screen.width, "height": screen.height, "deviceScaleFactor": self._scale}
        self._call("Emulation.setDeviceMetricsOverride", **size, mobile=False)
        measured = self._evaluate(f"show({json.dumps(asdict(screen))}).then(measure)")
        shot = self._call("Page.captureScreenshot", optimizeForSpeed=True)
        png, truth = (
            base64.b64decode(shot["data"]),
            Truth.measured(json.loads(measured), self._scale),
        )
        truth.cut_unseen(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR))
        truth.save(path.with_suffix(".npz"))
        path.with_suffix(".new").write_bytes(png)
        path.with_suffix(".new").replace(path)

    def _evaluate(self, expression: str) -> Any:
        reply = self._call("Runtime.evaluate", expression=expression, awaitPromise=True)
        if "exceptionDetails" in reply:
            raise RuntimeError(reply["exceptionDetails"])
        return reply["result"].get("value")

    def _call(self, method: str, **params: Any) -> dict[str, Any]:
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params} | self._session))
        while "id" not in (reply := json.loads(self._socket.recv(120))):
            pass
        return reply["result"]


def _font_settings(rendering: Rendering, made_fonts: Path, kept_out: bool) -> str:
    edits = {
        "antialias": "<bool>true</bool>",
        "embeddedbitmap": f"<bool>{rendering.smoothing == 'none'}</bool>",
        "hinting": f"<bool>{rendering.hinting != 'none'}</bool>",
        "hintstyle": f"<const>hint{rendering.hinting}</const>",
        "rgba": f"<const>{'rgb' if rendering.smoothing == 'subpixel' else 'none'}</const>",
    }
    rejected = () if kept_out else (name for names in KEPT_OUT.values() for name in names)
    return "".join((
        f"<fontconfig><dir>/usr/share/fonts</dir><dir>/usr/share/wine/fonts</dir>"
        f"<dir>{made_fonts}</dir>",
        f"<dir>{MODULES}/winstrap/dist/fonts</dir>",
        f"<cachedir>/var/cache/fontconfig</cachedir><cachedir>"
        f"{made_fonts.parent}/font-cache</cachedir>",
        "<selectfont><rejectfont><glob>*.pcf.gz</glob><glob>*.fon</glob><glob>"
        "*ding*s.ttf</glob><glob>*/glyphs/*</glob>",
        *(f'<pattern><patelt name="family"><string>'
          f'{name}</string></patelt></pattern>' for name in rejected),
        '</rejectfont></selectfont><match target="font">',
        *(f'<edit name="{name}" mode="assign">{value}</edit>' for name, value in edits.items()),
        "</match>",
        *(f'<match target="font"><test name="family" compare="contains">'
          f'<string>{name}</string></test>'
          '<edit name="antialias" mode="assign"><bool>false</bool></edit></match>'
          for name in _LEGIBLE_UNSMOOTHED if rendering.smoothing == "none"),
        '<match><edit name="family" mode="append"><string>Noto Sans</string></edit></match>',
        "</fontconfig>",
    ))  # fmt: skip


@contextmanager
def open_stage(rendering: Rendering, made_fonts: Path, kept_out: bool) -> Iterator[Stage]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        settings = Path(profile, "fonts.conf")
        settings.write_text(_font_settings(rendering, made_fonts, kept_out))
        flags = [
            *_FLAGS,
            "--host-resolver-rules=MAP * ~NOTFOUND",
            f"--user-data-dir={profile}",
            f"--font-render-hinting={rendering.hinting}",
        ]
        flags += ["--no-sandbox"] * (os.geteuid() == 0)
        flags.append(
            "--enable-lcd-text" if rendering.smoothing == "subpixel" else "--disable-lcd-text"
        )
        flags += ["--enable-font-subpixel-positioning"] * (rendering.hinting == "none")
        environment = os.environ | {"FONTCONFIG_FILE": str(settings)}
        if rendering.smoothing == "none":  # The hinting that such fonts were made for.
            environment["FREETYPE_PROPERTIES"] = "truetype:interpreter-version=35"
        program = shutil.which("chromium") or "google-chrome"
        process = subprocess.Popen(
            [program, *flags], env=environment, stderr=subprocess.DEVNULL, process_group=0
        )
        try:
            address = Path(profile, "DevToolsActivePort")
            while process.poll() is None and not (address.exists() and address.read_text()):
                time.sleep(0.05)
            url = "ws://127.0.0.1:" + "".join(address.read_text().split())
            with connect(url, max_size=None, proxy=None, compression=None) as socket:
                yield Stage(socket, rendering.scale)
        finally:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
