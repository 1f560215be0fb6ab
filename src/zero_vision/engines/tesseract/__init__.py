"""The `tesseract` engine: the system's Tesseract program."""

import os
import re
import shutil
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...config import Config
from ...errors import UnavailableError
from ...system.children import run
from ...system.deadlines import Deadline
from ...text.lines import Line
from ..contract import Reading, Request
from .languages import pack_for
from .words import legible, lines_of

if TYPE_CHECKING:
    from PIL.Image import Image

FAST_SIDE = 1600

_STRIP_HEIGHT = 4000
# One block, row by row: layout is ours to do, and Tesseract's drops short cells.
_OPTIONS = ["--psm", "6", "--dpi", "300", "-c", "tessedit_create_tsv=1"]
# Its threads cost more than they save, and stall when cores are shared.
_ONE_THREAD = {"OMP_THREAD_LIMIT": "1"}


def check(config: Config) -> str:
    program = _program()
    packs = _installed_packs(program, Deadline(10))
    if not packs:
        raise _missing(["eng"])
    return f"{program}, with the packs {', '.join(packs)}"


def read(image: "Image", request: Request) -> Reading:
    from ..slicing import slices, within
    from .prepare import MARGIN, prepare

    program = _program()
    deadline = request.time_limit("tesseract", request.config.engines.tesseract.timeout_ms)
    packs = list(dict.fromkeys(map(pack_for, request.languages))) or ["eng"]
    # Given two packs and lacking one, Tesseract would carry on with the other.
    installed = _installed_packs(program, deadline)
    if missing := [pack for pack in packs if pack not in installed]:
        raise _missing(missing)
    command = [program, "stdin", "stdout", "-l", "+".join(packs), *_OPTIONS]
    fast = request.level == "fast"
    lines: list[Line] = []
    for top, strip in slices(image, _STRIP_HEIGHT):
        page = prepare(strip, longest_side=FAST_SIDE - 2 * MARGIN) if fast else prepare(strip)
        if page is None:
            continue
        done = run(command, deadline, name="tesseract", stdin=page.png, env=_ONE_THREAD)
        if done.status or not done.stdout:
            raise done.failure("check that `tesseract --version` is 4 or later, and reinstall it")
        found = lines_of(done.output, margin=MARGIN, scale=page.scale)
        lines += (within(line.moved(0, top), image.size) for line in found)
    lines, warnings = legible(lines)
    if fast and max(image.size) > FAST_SIDE:
        warnings.append(f"level fast read it at {FAST_SIDE} px, so small text may be wrong")
    return Reading(lines=tuple(lines), warnings=tuple(warnings))


def _program() -> str:
    # Its Windows installer does not add it to PATH.
    beside = os.path.expandvars(r"%ProgramFiles%\Tesseract-OCR") if os.name == "nt" else ""
    if program := shutil.which("tesseract") or shutil.which("tesseract", path=beside):
        return program
    raise UnavailableError(f"tesseract is not installed; {_how_to_install([])}")


def _installed_packs(program: str, deadline: Deadline) -> list[str]:
    done = run([program, "--list-langs"], deadline, name="tesseract")
    names = re.findall(r"^[\w/]+$", done.output, re.MULTILINE)
    if done.status and not names:
        raise done.failure("reinstall it")
    return [name for name in names if name != "osd"]


def _missing(packs: Sequence[str]) -> UnavailableError:
    names = ", ".join(packs)
    return UnavailableError(f"tesseract has no language pack {names}; {_how_to_install(packs)}")


def _how_to_install(packs: Sequence[str]) -> str:
    debian = " ".join(f"tesseract-ocr-{pack.replace('_', '-')}" for pack in packs)
    return {
        "darwin": f"run: brew install {'tesseract-lang' if packs else 'tesseract'}",
        "win32": "run `winget install -i UB-Mannheim.TesseractOCR` and choose its languages",
    }.get(sys.platform, f"run: sudo apt install {debian or 'tesseract-ocr'}")
