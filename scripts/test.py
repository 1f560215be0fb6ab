"""Install what the tests need, and run them: python3 scripts/test.py [PYTEST ARGS]"""

import os
import shutil
import sys

from environment import PROGRAMS, ROOT, prepare, run
from packages import install_node_packages, install_system_packages

PACKAGES = (ROOT / "tests" / "debian-packages.txt").read_text().split()

# Node.js often comes from elsewhere, and Debian's would clash.
install_system_packages(PACKAGES if shutil.which("npm") else [*PACKAGES, "npm"])
install_node_packages(ROOT)
if os.environ.get("CI"):  # Codex, dsh and PyTorch are too large to install unasked.
    install_node_packages(ROOT / "tests" / "hosts")
    prepare("dev", "training")
prepare("dev")
run(PROGRAMS / "python", "-m", "pytest", *sys.argv[1:], cwd=ROOT)
