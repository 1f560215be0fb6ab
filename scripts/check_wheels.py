"""Check that an install compiles nothing on any supported system: python scripts/check_wheels.py

An installer takes the newest version even if that has no wheel for the system. So what it would
pick must be the same as what it would pick among wheels alone. Run it with the tests' environment.
"""

import os
import subprocess
import sys
from itertools import product

from environment import PINS, ROOT

SYSTEMS = {
    "macOS 14 on arm64": "aarch64-apple-darwin",
    "macOS 14 on Intel": "x86_64-apple-darwin",
    "Windows x64": "x86_64-pc-windows-msvc",
    "Linux aarch64": "aarch64-manylinux_2_28",
    "Linux x86-64": "x86_64-manylinux_2_28",
}
PYTHONS = ("3.11", "3.12", "3.13")
EXTRAS = ("anthropic", "gemini", "openai")
WHEELS_ONLY = "--only-binary=:all:"


def resolve(platform, python, *flags):
    command = [sys.executable, "-m", "uv", "pip", "compile", ROOT / "pyproject.toml", *flags]
    command += [f"--python-platform={platform}", f"--python-version={python}"]
    command += ["--quiet", "--no-header", "--no-annotate", *(f"--extra={x}" for x in EXTRAS)]
    env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0"}
    return set(subprocess.check_output(command, env=env, text=True).splitlines())


def fault(platform, python):
    try:
        compiled = resolve(platform, python) - resolve(platform, python, WHEELS_ONLY)
        resolve(platform, python, WHEELS_ONLY, f"--constraint={PINS.as_uri()}")
    except subprocess.CalledProcessError:
        return "no set of wheels fits; uv says why above"
    return f"no wheel for {', '.join(sorted(compiled))}" if compiled else None


if __name__ == "__main__":
    failed = False
    for (system, platform), python in product(SYSTEMS.items(), PYTHONS):
        found = fault(platform, python)
        failed |= found is not None
        print(f"{system}, Python {python}: {found or 'ok'}", flush=True)
    sys.exit(failed)
