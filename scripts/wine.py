"""Run the tests with a Windows Python under Wine: python3 scripts/wine.py [PYTEST ARGS]

It needs Debian on x86-64 and micromamba, and keeps what it installs in .venv-wine.
"""

import sys

from environment import PROGRAMS, ROOT, prepare, run
from packages import install_system_packages

install_system_packages(["wine", "wine64", "gcc", "libc6-dev", "gcc-mingw-w64-x86-64-win32"])
install_system_packages((ROOT / "tests" / "debian-packages.txt").read_text().split())
prepare("dev")
run(PROGRAMS / "python", "-m", "wine", *sys.argv[1:], cwd=ROOT / "tests")
