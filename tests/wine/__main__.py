"""Set up a Windows Python under Wine, and run pytest with it. `scripts/wine.py` starts this."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from support import ROOT

from .lender import lending

HERE, HOME, PINS = Path(__file__).parent, ROOT / ".venv-wine", ROOT / "constraints.txt"
PYTHON, PREFIX = HOME / "python", HOME / "prefix"
VERSION = "3.12"
UV = sys.executable, "-m", "uv", "--quiet"
# Wine's desktop starts on first use and holds that process's streams open, so it is started here.
PYTEST = (
    "import ctypes, pytest, sys; ctypes.windll.user32.GetDesktopWindow(); sys.exit(pytest.main())"
)
# The Windows x265 leaves two stray pixels in this film, which date a slide one frame late anywhere.
LEFT_OUT = ["--deselect", "tests/media/test_frames.py::test_formats[ten-bit"]
SETTINGS = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;ucrtbase=n,b",
    "WINEPATH": str(PYTHON / "Library" / "bin"),
    "LC_ALL": "C.UTF-8",
}


def run(*command):
    if status := subprocess.run(command, cwd=ROOT, check=False).returncode:
        sys.exit(status)


@contextmanager
def windows():
    """Gives a function that runs a Windows program, with a screen and a clipboard of its own."""
    run("gcc", "-shared", "-fPIC", "-o", amx := HOME / "amx.so", HERE / "linux" / "amx.c")
    piped = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    # A Windows Python cannot take a Linux terminal or file for its streams, but can take a pipe.
    with (
        subprocess.Popen(["cat"], stdin=subprocess.PIPE) as relay,
        subprocess.Popen(["Xvfb", "-displayfd", "1", "-noreset"], **piped) as screen,
    ):
        os.environ["DISPLAY"] = f":{screen.stdout.readline().decode().strip()}"

        def wine(*command, env=None):
            streams = {"input": b"", "stdout": relay.stdin, "stderr": relay.stdin}
            env = os.environ | {"LD_PRELOAD": str(amx)} | (env or {})
            done = subprocess.run(["wine", *command], cwd=ROOT, env=env, check=False, **streams)
            if done.returncode:
                sys.exit(done.returncode)

        try:
            yield wine
        finally:
            screen.terminate()  # First, or without Wine this would wait for it for ever.
            subprocess.run(["wineserver", "--kill"], check=False)


def install_dependencies(wine):
    if not (PYTHON / "python.exe").exists():
        if not shutil.which("micromamba"):
            sys.exit("micromamba fetches the Windows Python; install it, and run this again")
        create = "micromamba", "create", "--quiet", "--yes", "--platform", "win-64"
        run(*create, "--channel", "conda-forge", "--prefix", PYTHON, f"python={VERSION}")
        shutil.rmtree(PYTHON / "lib", ignore_errors=True)  # Windows would take it for Lib.
        # `platform` can do without it, and it calls a function that Wine 8 lacks.
        (PYTHON / "DLLs" / "_wmi.pyd").unlink()
    run(
        *(*UV, "pip", "install", "--target", PYTHON / "Lib" / "site-packages"),
        *("--python-platform=x86_64-pc-windows-msvc", f"--python-version={VERSION}"),
        *("--constraint", PINS.name, "--requirements", "pyproject.toml"),
        *("--extra=anthropic", "--extra=gemini", "--extra=openai"),
        *("pip", "pytest", "hypothesis", "markdown-it-py"),
    )
    for source in HERE.glob("*.c"):
        library = PYTHON / f"{source.stem}.dll"
        run("x86_64-w64-mingw32-gcc", "-shared", "-o", library, source, "-ladvapi32")
    wine("wineboot", "--init")
    wine("winecfg", "-v", "win10")


def install_product(wine):
    """From a wheel, with Windows' own pip, so that the tests run a real zrv.exe."""
    with tempfile.TemporaryDirectory() as folder:
        run(*UV, "build", "--wheel", "--out-dir", folder)
        (wheel,) = Path(folder).glob("*.whl")
        flags = "--quiet --no-deps --no-index --force-reinstall --no-warn-script-location"
        wine(PYTHON / "python.exe", "-m", "pip", "install", *flags.split(), f"Z:{wheel}")


def main():
    HOME.mkdir(exist_ok=True)
    os.environ.update(SETTINGS)
    os.environ.pop("CI", None)  # With it, a test that needs a Linux program is not skipped.
    recipe = b"".join(path.read_bytes() for path in (ROOT / "pyproject.toml", PINS))
    stamp = HOME / f"installed-{hashlib.sha256(recipe).hexdigest()[:16]}"
    tests = sys.argv[1:] or [f"@{(HERE / 'selection.txt').relative_to(ROOT)}", *LEFT_OUT]
    with lending() as lender, windows() as wine:
        if not stamp.exists():
            install_dependencies(wine)
            stamp.touch()
        install_product(wine)
        wine(PYTHON / "python.exe", "-c", PYTEST, "-p", "no:cacheprovider", *tests, env=lender)


main()
